"""Moves, typed and compact. The compact list, such as `["a", 0, 1, 3]`, is what is stored and sent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from tenka_core.errors import MalformedMove

Compact = list[Any]


@dataclass(frozen=True, slots=True)
class Place:
    kind: ClassVar[str] = "place"
    territory: int
    armies: int

    def compact(self) -> Compact:
        return ["p", self.territory, self.armies]


@dataclass(frozen=True, slots=True)
class Trade:
    kind: ClassVar[str] = "trade"
    cards: tuple[int, ...]

    def compact(self) -> Compact:
        return ["x", *self.cards]


@dataclass(frozen=True, slots=True)
class Attack:
    kind: ClassVar[str] = "attack"
    source: int
    target: int
    dice: int

    def compact(self) -> Compact:
        return ["a", self.source, self.target, self.dice]


@dataclass(frozen=True, slots=True)
class Blitz:
    kind: ClassVar[str] = "blitz"
    source: int
    target: int

    def compact(self) -> Compact:
        return ["b", self.source, self.target]


@dataclass(frozen=True, slots=True)
class Occupy:
    kind: ClassVar[str] = "occupy"
    armies: int

    def compact(self) -> Compact:
        return ["o", self.armies]


@dataclass(frozen=True, slots=True)
class EndAttack:
    kind: ClassVar[str] = "endAttack"

    def compact(self) -> Compact:
        return ["e"]


@dataclass(frozen=True, slots=True)
class Fortify:
    kind: ClassVar[str] = "fortify"
    source: int
    target: int

    def compact(self) -> Compact:
        return ["f", self.source, self.target]


@dataclass(frozen=True, slots=True)
class Shift:
    kind: ClassVar[str] = "shift"
    armies: int

    def compact(self) -> Compact:
        return ["s", self.armies]


@dataclass(frozen=True, slots=True)
class EndTurn:
    kind: ClassVar[str] = "endTurn"

    def compact(self) -> Compact:
        return ["t"]


@dataclass(frozen=True, slots=True)
class Capital:
    kind: ClassVar[str] = "capital"
    territory: int

    def compact(self) -> Compact:
        return ["c", self.territory]


Move = Place | Trade | Attack | Blitz | Occupy | EndAttack | Fortify | Shift | EndTurn | Capital

_FORMS: dict[str, tuple[int, Callable[..., Move]]] = {
    "p": (2, Place),
    "x": (3, lambda *cards: Trade(cards)),
    "a": (3, Attack),
    "b": (2, Blitz),
    "o": (1, Occupy),
    "e": (0, EndAttack),
    "f": (2, Fortify),
    "s": (1, Shift),
    "t": (0, EndTurn),
    "c": (1, Capital),
}


def check_shape(data: object) -> None:
    """Raises MalformedMove unless `data` is a compact move: a known letter, then its count of whole numbers."""
    if not isinstance(data, (list, tuple)) or not data:
        raise MalformedMove("move_not_list")
    letter = data[0]
    if type(letter) is not str or letter not in _FORMS:
        raise MalformedMove("move_letter")
    count = _FORMS[letter][0]
    if len(data) != count + 1:
        raise MalformedMove("move_length", {"letter": letter, "count": count, "given": len(data) - 1})
    for number in data[1:]:
        if type(number) is not int:
            raise MalformedMove("move_number")


def parse_move(data: Sequence[object]) -> Move:
    """Returns the typed move for a compact one. Raises MalformedMove."""
    check_shape(data)
    return _FORMS[str(data[0])][1](*data[1:])
