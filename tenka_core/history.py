"""How a game holds its moves: the latest as a linked list, and any older ones packed as JSON text."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tenka_core.state import Reveal

_BLOCK_MOVES = 1024
# A block shorter than this takes the next moves too, so that a game packed after every move has few blocks.
_SHORT_BLOCK_BYTES = 4096
_compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True, slots=True)
class Packed:
    """A game's first moves, none of which has a reveal.

    Each block is a run of a JSON list's items, with a comma before all but the game's first. `ends` has the number of
    moves up to each block's end.
    """

    blocks: tuple[bytes, ...] = ()
    ends: tuple[int, ...] = ()

    @property
    def count(self) -> int:
        return self.ends[-1] if self.ends else 0

    def moves(self, start: int, end: int) -> list[Any]:
        """Returns the compact moves from `start` up to `end`. Only the blocks that hold them are parsed."""
        moves, first = [], 0
        for block, last in zip(self.blocks, self.ends, strict=True):
            if first < end and start < last:
                moves += json.loads(b"[%b]" % block.removeprefix(b","))[max(0, start - first) : end - first]
            first = last
        return moves

    def extended(self, steps: list[Step]) -> Packed:
        """Returns these moves with more after them."""
        blocks, ends = list(self.blocks), list(self.ends)
        for first in range(0, len(steps), _BLOCK_MOVES):
            moves = [move for move, _ in steps[first : first + _BLOCK_MOVES]]
            blocks.append((b"," if blocks else b"") + _compact(moves)[1:-1].encode())
            ends.append(self.count + first + len(moves))
            if len(blocks) > 1 and len(blocks[-2]) < _SHORT_BLOCK_BYTES:
                blocks[-2:], ends[-2:] = [blocks[-2] + blocks[-1]], ends[-1:]
        return Packed(tuple(blocks), tuple(ends))


#: A compact move, and the reveal that it was played with.
Step = tuple[tuple[Any, ...], Reveal | None]
#: A linked list of (earlier moves, move, reveal). A game shares it with the next, so a move copies no history.
History = tuple["History", tuple[Any, ...], Reveal | None] | Packed

NO_MOVES = Packed()


def unlink(history: History) -> tuple[Packed, list[Step]]:
    """Returns the packed moves, and the steps after them in order."""
    steps = []
    while isinstance(history, tuple):
        history, move, reveal = history
        steps.append((move, reveal))
    return history, steps[::-1]


def link(history: History, steps: Iterable[Step]) -> History:
    """Returns a history with these steps added."""
    for move, reveal in steps:
        history = (history, move, reveal)
    return history
