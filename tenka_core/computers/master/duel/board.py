"""A board that the master imagines, and what the duel's network makes of it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from tenka_core.cards import ONE_OF_EACH
from tenka_core.computers.master.duel.features import MASTER, RIVAL, features
from tenka_core.computers.network import Network
from tenka_core.computers.terrain import Terrain, terrain_of
from tenka_core.state import NEUTRAL
from tenka_core.view import SeatView

_WON = 20.0


@dataclass(frozen=True)
class Board:
    """A duel during the master's turn. Owners and hands are by `MASTER` and `RIVAL`, and not by seat."""

    network: Network
    terrain: Terrain
    owners: list[int]
    armies: list[float]
    hands: tuple[int, int]
    set_worth: int
    conquered: bool
    #: Whether the master may still fortify.
    moving: bool = True

    @classmethod
    def of(cls, view: SeatView, network: Network) -> Board:
        owners = [owner if owner == NEUTRAL else MASTER if owner == view.seat else RIVAL for owner in view.owners]
        hands, worth = (view.hand_sizes[view.seat], view.hand_sizes[1 - view.seat]), view.worth(ONE_OF_EACH)
        return cls(network, terrain_of(view.map), owners, list(view.armies), hands, worth, view.conquered)

    def row(self) -> list[float]:
        cards = self.hands[MASTER] + self.conquered, self.hands[RIVAL]
        return features(self.terrain, self.owners, self.armies, cards, self.set_worth, moving=self.moving)

    @cached_property
    def score(self) -> float:
        """The log odds that the master wins, if it attacks no more in this turn."""
        return self.network.score(self.row()) if RIVAL in self.owners else _WON

    def targets(self, place: int) -> list[int]:
        return [near for near in self.terrain.neighbours[place] if self.owners[near] != MASTER]

    def front(self) -> list[int]:
        """Returns the master's territories that have something to attack, tallest first."""
        front = [place for place, owner in enumerate(self.owners) if owner == MASTER and self.targets(place)]
        return sorted(front, key=self.armies.__getitem__, reverse=True)

    def adding(self, changes: dict[int, float]) -> Board:
        """Returns the board with these armies added, or taken away, but with at least one on each territory."""
        armies = self.armies.copy()
        for place, change in changes.items():
            armies[place] = max(1, armies[place] + change)
        return replace(self, armies=armies)

    def taking(self, source: int, target: int, lost: float) -> Board:
        """Returns the board after a conquest that cost `lost` armies, where all that can have moved in."""
        owners, armies = self.owners.copy(), self.armies.copy()
        owners[target], armies[source], armies[target] = MASTER, 1, max(1, armies[source] - lost - 1)
        return replace(self, owners=owners, armies=armies, conquered=True)
