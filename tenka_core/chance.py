"""The one seam for chance. The rules ask it for the deal, each throw and each shuffle, and know no more."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any

from tenka_core.dealing import Below, lay_out, shuffled
from tenka_core.errors import BadReveal

if TYPE_CHECKING:
    from tenka_core.position import Position, Reveal
    from tenka_core.variants.missions import Mission

#: The attacker's dice and the defender's, each highest first.
Throw = tuple[tuple[int, ...], tuple[int, ...]]


class Chance(ABC):
    """A source of chance. It holds no state: how far it has gone is in the position that it is handed."""

    @abstractmethod
    def deal(self, p: Position) -> None:
        """Sets the first seat, the owners, the armies and the deck."""

    @abstractmethod
    def throw(self, p: Position, nth: int, attackers: int, defenders: int) -> Throw:
        """Returns the dice of this move's `nth` throw, counted from 0."""

    @abstractmethod
    def shuffle(self, p: Position, cards: Sequence[int]) -> tuple[int, ...]:
        """Returns a new deck made of these cards."""

    @abstractmethod
    def missions(self, p: Position, pool: Sequence[Mission]) -> tuple[Mission | None, ...]:
        """Returns a mission from the pool for each seat."""

    def expect(self, p: Position, reveal: Reveal) -> None:
        """Takes in a reveal before its move is played. Raises BadReveal."""
        raise BadReveal("reveal_unwanted")

    def confirm(self, p: Position, reveal: Reveal) -> None:
        """Holds a reveal against the move just played. Raises BadReveal."""
        raise BadReveal("reveal_unwanted")

    def reveal(self, p: Position, seats: Sequence[int | None]) -> Reveal | None:
        """Returns what someone who sits at these seats must be told of the last move."""
        return None

    def private_to(self, p: Position) -> int | None:
        """Returns the seat that must be told more of the last move than the others."""
        return None

    def proof(self) -> dict[str, Any] | None:
        """Returns the commitment, the values and the secret as far as they are known, in a sealed game."""
        return None


@dataclass(frozen=True)
class Seeded(Chance):
    """The classic game's chance: one Mulberry32 stream, whose state starts as the seed."""

    def deal(self, p: Position) -> None:
        lay_out(p, _below(p))

    def throw(self, p: Position, nth: int, attackers: int, defenders: int) -> Throw:
        # The generator is written out again here, since dice are most of what a replay costs.
        state, digits = p._stream, 0
        for _ in range(attackers + defenders):
            state = (state + 0x6D2B79F5) & 0xFFFFFFFF
            t = ((state ^ (state >> 15)) * (state | 1)) & 0xFFFFFFFF
            t ^= (t + (t ^ (t >> 7)) * (t | 61)) & 0xFFFFFFFF
            digits = digits * 6 + ((t ^ (t >> 14)) * 6 >> 32)
        p._stream = state
        mine, theirs = divmod(digits, 36 if defenders == 2 else 6)
        return _BY_DIGITS[attackers][mine], _BY_DIGITS[defenders][theirs]

    def shuffle(self, p: Position, cards: Sequence[int]) -> tuple[int, ...]:
        return shuffled(cards, _below(p))

    def missions(self, p: Position, pool: Sequence[Mission]) -> tuple[Mission | None, ...]:
        return shuffled(pool, _below(p))[: len(p.hands)]


def _below(p: Position) -> Below:
    def below(n: int) -> int:
        p._stream = state = (p._stream + 0x6D2B79F5) & 0xFFFFFFFF
        t = ((state ^ (state >> 15)) * (state | 1)) & 0xFFFFFFFF
        t ^= (t + (t ^ (t >> 7)) * (t | 61)) & 0xFFFFFFFF
        return (t ^ (t >> 14)) * n >> 32

    return below


#: One side's dice as thrown, to the same dice highest first.
SORTED_DICE = {
    dice: tuple(sorted(dice, reverse=True)) for count in (1, 2, 3) for dice in product(range(1, 7), repeat=count)
}
#: The same by the count of dice, then by the dice as thrown, read as a number in base 6.
_BY_DIGITS = [[ordered for ordered in SORTED_DICE.values() if len(ordered) == count] for count in range(4)]
