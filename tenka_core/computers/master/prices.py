"""What each conquest is worth to the master, in armies."""

from tenka_core.computers.chances.forces import SET_CHANCES
from tenka_core.computers.master.foresight import land_prices
from tenka_core.computers.master.weights import MasterWeights
from tenka_core.computers.planner.survey import MOST_NEIGHBOURS, Survey
from tenka_core.computers.terrain import Area, members
from tenka_core.view import SeatView

# With this many rounds left or fewer, the win chances say what land is worth to the count.
_COUNT_IN_SIGHT = 5
_LAST_ROUND_LAND = 12.0
_ALL_OUT = 1.15
# The lead in armies of a player who is level with their rival, whose next reserve counts against them.
_LEVEL = 0.8
# From this many territories, every third one brings an army a turn.
_PAYING_LAND = 12
_TALL = 6
_ORDINARY_MAP, _LARGEST_MAP = 50, 300
# On the largest map, a territory is worth this many armies more: land is most of a player's income there.
_EXPANSE = 0.5
# Above this many conquests times borders, the master searches less.
_THOROUGH_WORK = 40_000


class Prices(Survey):
    """The planner's survey, with the master's own view of rivals, land and regions."""

    weights: MasterWeights

    def __init__(self, view: SeatView, duel: MasterWeights, crowd: MasterWeights) -> None:
        super().__init__(view, duel, crowd)
        spare = sum([self.armies[place] - 1 for place in self.front]) + view.reserve
        #: Whether the turn may run to so many moves that the planner would hurry. The master then weighs fewer stacks.
        self.long_turn = not self.thorough
        self.thorough = min(self.foreign.bit_count(), spare // 2) * self.terrain.borders <= _THOROUGH_WORK
        #: Whether attacks heed the regions that must be kept. In a hurried duel that gains nothing.
        self.heedful = self.thorough or len(self.sides) > 1
        self._worths: dict[int, float] = {}
        self._regions: dict[int, tuple[float, float, dict[int, float]]] = {}

    def _weigh_seats(self) -> None:
        super()._weigh_seats()
        view, weights, troops = self.view, self.weights, self.troops
        counted, strength = dict(view.counts), dict.fromkeys(self.sides, 0.0)
        hands = {rival: view.hand_sizes[rival] * self.set_worth / 3 for rival in self.rivals}
        for rival in self.rivals:
            if self.rounds_left:
                strength[view.friends[rival]] += troops[rival] + 3 * self.income[rival] + hands[rival]
            elif rival not in counted:
                strength[view.friends[rival]] += self.land[rival].bit_count() + self.income[rival] / 2
        shares = {side: amount ** (weights.leader if self.rounds_left else 4) for side, amount in strength.items()}
        total = sum(shares.values()) or 1.0
        ours = sum([troops[friend] for friend in view.friends[self.seat]]) + view.reserve
        lead = ours / sum([troops[rival] + self.income[rival] + self.muster[rival] for rival in self.rivals])
        for rival in self.rivals:
            rivalry = (
                weights.rivalry * shares[view.friends[rival]] / total
                - weights.caution * max(-0.5, min(0.5, lead - _LEVEL))
                - weights.mercy * min(1.0, hands[rival] / (troops[rival] + 3))
            )
            self.rivalry[rival] = max(0.0, rivalry, min(_ALL_OUT, lead - weights.dominance))
        if self.aims.foe is not None:
            self.rivalry[self.aims.foe] += 0.3
        self.rivalry[-1] = -weights.neutral

    def _weigh_land(self) -> None:
        super()._weigh_land()
        weights, rounds_left = self.weights, self.rounds_left
        worth = weights.land + weights.lateness * (self.set_worth / (self.set_worth + 15) - 1 / 3)
        worth += weights.count / rounds_left**2 if rounds_left else _LAST_ROUND_LAND
        worth += _EXPANSE * max(0, self.view.map.size - _ORDINARY_MAP) / (_LARGEST_MAP - _ORDINARY_MAP)
        in_sight = 0 < rounds_left <= _COUNT_IN_SIGHT and self.view.phase not in ("capital", "setUp")
        foreseen = land_prices(self) if in_sight else [0.0] * len(self.land)
        self.land_worth = [
            worth * (1 + max(0.0, rivalry)) + self.aims.land + weights.foresight * (foreseen[self.seat] + price)
            for rivalry, price in zip(self.rivalry, foreseen, strict=True)
        ]
        for rival in self.rivals:
            self.land_worth[rival] += weights.plunder

    def rivals_set_chance(self) -> float:
        """Returns the highest chance that a rival holds a set."""
        return max(SET_CHANCES[min(5, self.view.hand_sizes[rival])] for rival in self.rivals)

    def _region(self, index: int) -> tuple[float, float, dict[int, float]]:
        """Returns a region's appeal, the worth of a first foothold in it, and each player's grip on it, from 0 to 1."""
        if index not in self._regions:
            region = self.terrain.regions[index]
            appeal, foothold = self._prospect(region)
            holder = self.owners[region.mask.bit_length() - 1]
            if region.bonus and holder in self.rivals and not region.mask & ~self.land[holder]:
                foothold += self.weights.upset * self.rivalry[holder] * (1 if self.rounds_left else 2)
            self._regions[index] = appeal, foothold, self._grips(region)
        return self._regions[index]

    def _grips(self, region: Area) -> dict[int, float]:
        present = [0] * len(self.land)
        for territory in members(region.mask):
            present[self.owners[territory]] += self.armies[territory] + 1
        total, coming = sum(present), {rival: self.muster[rival] for rival in self.rivals}
        coming[self.seat] = self.view.reserve
        return {seat: ((present[seat] + more) / (total + more)) ** 3 for seat, more in coming.items()}

    def gain(self, territory: int, held: int) -> float:
        """Returns the worth of taking `territory` when the master has the territories `held`."""
        index, owner, weights = self.terrain.region_of[territory], self.owners[territory], self.weights
        appeal, foothold, _ = self._regions.get(index) or self._region(index)
        gain = self._worths.get(territory)
        if gain is None:
            gain = self._worths[territory] = self._worth(territory, index)
        region = self.terrain.regions[index]
        inside = (held & region.mask).bit_count()
        step: float = ((inside + 1) / region.size) ** weights.steepness - (inside / region.size) ** weights.steepness
        gain += appeal * weights.progress * step
        if not inside:
            gain += foothold
        if inside + 1 == region.size:
            gain += appeal * weights.complete
        if owner >= 0 and self.rounds_left:
            theirs = (self.land[owner] & ~held).bit_count()
            if theirs >= _PAYING_LAND and not theirs % 3:
                gain += weights.tax * self.rivalry[owner]
        return gain

    def _worth(self, territory: int, index: int) -> float:
        """Returns the part of a conquest's worth that doesn't depend on what else the turn takes."""
        weights, owner, armies, around = self.weights, self.owners[territory], self.armies, self.terrain.around
        worth = self.land_worth[owner] + self.aims.prizes.get(territory, 0.0)
        if not self.rounds_left:
            return worth
        appeal, _, grips = self._region(index)
        claims = weights.grip * grips[self.seat] + weights.denial * self.rivalry[owner] * grips.get(owner, 0.0)
        worth += appeal * claims / self.terrain.regions[index].size
        if owner >= 0 and armies[territory] > 2 and around[territory] & self.own:
            worth += weights.forestalling * min(armies[territory] - 2, _TALL)
        strongest = woken = 0
        neighbours = self.terrain.neighbours[territory][:MOST_NEIGHBOURS]
        hostile = [near for near in neighbours if self.hostile >> near & 1]
        for near in hostile:
            spare = min(armies[near] - 1, _TALL)
            strongest = max(strongest, spare)
            if not around[near] & self.own:
                woken = max(woken, spare)
        worth += weights.inroad * (2 * len(hostile) - len(neighbours))
        return worth - weights.waking * woken - weights.reprisal * strongest
