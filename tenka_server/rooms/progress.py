"""A started game, with who made each of its moves and what each showed."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from tenka_core import Game

# Who made a move. These numbers are stored.
BY_PERSON, BY_COMPUTER, BY_STAND_IN = 0, 1, 2


class Run(NamedTuple):
    """The moves from `at` up to the next run, all made for one seat by one kind of mover."""

    at: int
    seat: int
    by: int
    earlier: "Run | None"

    def __reduce__(self) -> tuple[Any, ...]:
        return _flatten(self)


class Disclosure(NamedTuple):
    """What the sealed moves from `at` up to `until` showed to everyone, and to the one seat that saw more.

    Both are the members of a JSON object of reveals, as text.
    """

    at: int
    until: int
    public: bytes
    seat: int | None
    private: bytes
    earlier: "Disclosure | None"

    def __reduce__(self) -> tuple[Any, ...]:
        return _flatten(self)


def _flatten(node: Any) -> tuple[Any, ...]:
    """Pickles a linked list as a flat one, since pickle would recurse once for each link."""
    kind, rows = type(node).__name__, []
    while node:
        rows.append(node[:-1])
        node = node.earlier
    return _link, (kind, rows)


def _link(kind: str, rows: list[tuple[Any, ...]]) -> Any:
    node: Any = None
    cls, new = {"Run": Run, "Disclosure": Disclosure}[kind], tuple.__new__
    for row in reversed(rows):
        node = new(cls, (*row, node))  # Twice as fast as calling the class.
    return node


@dataclass(slots=True)
class Progress:
    """A game that has started. `runs` and `disclosures` are linked lists, newest first, so a move copies neither."""

    dealt: Game
    game: Game
    moved_at: int
    runs: Run | None = None
    disclosures: Disclosure | None = None
