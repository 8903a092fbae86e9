"""Everything that a game holds after some move."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from tenka_core.chance import Chance, Throw
    from tenka_core.table import Table
    from tenka_core.variants.missions import Mission

NEUTRAL = -1

Phase = Literal["capital", "setUp", "reinforce", "attack", "occupy", "fortify", "shift", "over"]
Reveal = dict[str, Any]
#: The moves, newest first, each with the reveal that it came with. Games share it, so a move copies nothing.
Log = tuple["Log", tuple[Any, ...], Reveal | None] | None


class Position:
    """The fields of a game. The rules change a private draft, which is then frozen as the next `Game`."""

    __slots__ = (
        "_chance",
        "_gained",
        "_log",
        "_shuffles",
        "_stream",
        "armies",
        "capitals",
        "conquered",
        "deck",
        "discards",
        "first",
        "hands",
        "knock_outs",
        "missions",
        "move_count",
        "occupying",
        "out",
        "owners",
        "phase",
        "reserve",
        "round",
        "set_up_left",
        "shifting",
        "table",
        "throws",
        "to_play",
        "trades",
        "winners",
    )

    def __init__(self, table: Table, chance: Chance) -> None:
        seats = len(table.players)
        self.table = table
        self._chance = chance
        #: Where the chance stands: the generator's state in a seeded game, the throws so far in a sealed one.
        self._stream: int = table.seed or 0
        self._shuffles = 0
        self._log: Log = None
        self.move_count = 0
        self.first = 0
        self.round = 1
        self.to_play = 0
        self.phase: Phase = "setUp"
        self.reserve = 0
        self.owners: tuple[int, ...] = ()
        self.armies: tuple[int, ...] = ()
        self.hands: tuple[tuple[int, ...], ...] = ((),) * seats
        self.deck: tuple[int, ...] = ()
        self.discards: tuple[int, ...] = ()
        self.trades = 0
        self.set_up_left: tuple[int, ...] = (0,) * seats
        #: Source, target, and the least that must move in.
        self.occupying: tuple[int, int, int] | None = None
        self.shifting: tuple[int, int] | None = None
        self.conquered = False
        self.out: tuple[bool, ...] = (False,) * seats
        #: Who went out and who did it, oldest first.
        self.knock_outs: tuple[tuple[int, int], ...] = ()
        self.winners: tuple[int, ...] = ()
        #: One to a seat under that goal, else empty. None is a capital not yet picked, or a mission not shown.
        self.capitals: tuple[int | None, ...] = ()
        self.missions: tuple[Mission | None, ...] = ()
        #: The last move's dice, throw by throw.
        self.throws: tuple[Throw, ...] = ()
        #: The cards that the last move added to a hand: the seat, how it got them, and which.
        self._gained: tuple[int, Literal["card", "captured"], tuple[int, ...]] | None = None

    def _draft(self) -> Position:
        # Spelt out, because this runs at every move and a loop over the slots takes five times as long.
        p = object.__new__(Position)
        p.table = self.table
        p._chance = self._chance
        p._stream = self._stream
        p._shuffles = self._shuffles
        p._log = self._log
        p.move_count = self.move_count
        p.first = self.first
        p.round = self.round
        p.to_play = self.to_play
        p.phase = self.phase
        p.reserve = self.reserve
        p.owners = self.owners
        p.armies = self.armies
        p.hands = self.hands
        p.deck = self.deck
        p.discards = self.discards
        p.trades = self.trades
        p.set_up_left = self.set_up_left
        p.occupying = self.occupying
        p.shifting = self.shifting
        p.conquered = self.conquered
        p.out = self.out
        p.knock_outs = self.knock_outs
        p.winners = self.winners
        p.capitals = self.capitals
        p.missions = self.missions
        p.throws = ()
        p._gained = None
        return p

    def _add_armies(self, territory: int, count: int) -> None:
        armies = list(self.armies)
        armies[territory] += count
        self.armies = tuple(armies)

    def _move_armies(self, source: int, target: int, count: int) -> None:
        armies = list(self.armies)
        armies[source] -= count
        armies[target] += count
        self.armies = tuple(armies)

    def _set_hand(self, seat: int, hand: tuple[int, ...]) -> None:
        self.hands = (*self.hands[:seat], hand, *self.hands[seat + 1 :])

    def _could_be_hidden(self, card: int) -> bool:
        """Returns whether an unknown card could be this one: it exists, and is in no place that we can see."""
        exists = 0 <= card < len(self.deck) + len(self.discards) + sum(map(len, self.hands))
        return exists and not any(card in place for place in (self.deck, self.discards, *self.hands))
