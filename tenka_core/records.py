"""The record of a game as data: what each move was, and what came of it."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from tenka_core.attacking import losses
from tenka_core.chance import Throw
from tenka_core.moves import Attack, Blitz, Move, Occupy, Shift, Trade
from tenka_core.reinforcing import bonus_territory

if TYPE_CHECKING:
    from tenka_core.game import Game


@dataclass(frozen=True, slots=True)
class Roll:
    source: int
    target: int
    defender: int
    throws: tuple[Throw, ...]
    attacker_lost: int
    defender_lost: int
    took: bool


@dataclass(frozen=True, slots=True)
class Traded:
    cards: tuple[int, ...]
    armies: int
    bonus_territory: int | None


@dataclass(frozen=True, slots=True)
class Moved:
    source: int
    target: int
    armies: int


@dataclass(frozen=True, slots=True)
class Entry:
    """One move, numbered from 1. It says that a card was drawn, never which."""

    n: int
    round: int
    seat: int
    move: Move
    roll: Roll | None
    trade: Traded | None
    moved: Moved | None
    #: The seat that this move knocked out.
    out: int | None
    drew: bool
    winners: tuple[int, ...]
    #: Whether the game ended here by the count after the last round.
    counted: bool


def record(game: Game) -> list[Entry]:
    """Returns an entry for each move of the game."""
    steps = zip(game.moves, pairwise(game.history()), strict=True)
    return [_entry(move, before, after) for move, (before, after) in steps]


def _entry(move: Move, before: Game, after: Game) -> Entry:
    roll = trade = moved = None
    if isinstance(move, Attack | Blitz):
        lost, killed = map(sum, zip(*map(losses, after.throws), strict=True))
        took = after.owners[move.target] == before.to_play
        roll = Roll(move.source, move.target, before.owners[move.target], after.throws, lost, killed, took)
    elif isinstance(move, Trade):
        trade = Traded(move.cards, after.reserve - before.reserve, bonus_territory(before, move.cards))
    elif isinstance(move, Occupy | Shift) and (route := before.occupying or before.shifting):
        moved = Moved(route[0], route[1], move.armies)
    return Entry(
        n=after.move_count,
        round=before.round,
        seat=before.to_play,
        move=move,
        roll=roll,
        trade=trade,
        moved=moved,
        out=after.knock_outs[-1][0] if after.knock_outs != before.knock_outs else None,
        drew=after._gained is not None and after._gained[1] == "card",
        winners=after.winners,
        counted=after.over and roll is None,
    )
