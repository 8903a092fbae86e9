"""The planner's evaluation of a position: who is strong, and what each conquest is worth in armies."""

from collections.abc import Iterable
from itertools import islice

from tenka_core.cards import ONE_OF_EACH
from tenka_core.computers.planner.goals import VICTORY, aims_of
from tenka_core.computers.planner.weights import Weights
from tenka_core.computers.terrain import Area, members, terrain_of
from tenka_core.view import SeatView

MOST_NEIGHBOURS = 12
"""No search looks at more of one territory's neighbours, so that a crowded map takes no longer."""

# In the last round only the count matters, so a territory dwarfs the armies that it costs.
_LAST_ROUND_LAND = 12.0
_ALL_OUT = 1.15
_LEAD_THAT_COUNTS = 0.5
_FEW_CONQUESTS = 6
# Above this many conquests times borders, the planner searches less. The world and Europe stay under it.
_THOROUGH_WORK = 6000


class Survey:
    """The position as the planner weighs it. Lists by seat end with the neutral army, so an owner indexes them."""

    def __init__(self, view: SeatView, duel: Weights, crowd: Weights) -> None:
        self.view = view
        self.terrain = terrain = terrain_of(view.map)
        self.owners, self.armies, self.seat = view.owners, view.armies, view.seat
        seats = len(view.hand_sizes)
        self.land = land = [0] * (seats + 1)
        self.troops = troops = [0] * (seats + 1)
        bit = 1
        for owner, armies in zip(self.owners, self.armies, strict=True):
            land[owner] |= bit
            troops[owner] += armies
            bit <<= 1
        friends = view.friends[self.seat]
        self.rivals = [seat for seat in range(seats) if land[seat] and seat not in friends]
        self.sides = {view.friends[rival] for rival in self.rivals}
        self.weights = duel if len(self.sides) == 1 else crowd
        self.own = land[self.seat]
        self.foreign = terrain.everywhere & ~sum([land[friend] for friend in friends])
        around, foreign = terrain.around, self.foreign
        self.hostile = self.foreign & ~land[-1]
        self.rounds_left = view.rounds - view.round
        self.set_worth = 0 if view.rules.cards == "none" else view.worth(ONE_OF_EACH)
        self.aims = aims_of(view, terrain, land, self.foreign)
        #: The own territories that have something to attack.
        self.front = [t for t, owner in enumerate(self.owners) if owner == self.seat and around[t] & foreign]
        spare = sum([self.armies[t] for t in self.front]) - len(self.front) + view.reserve
        conquests = max(_FEW_CONQUESTS, min(foreign.bit_count(), spare // 2))
        #: Whether to think fully. A move costs more on a larger map, and more armies make more moves of a turn.
        self.thorough = conquests * terrain.borders <= _THOROUGH_WORK
        self._weigh_seats()
        self._weigh_land()

    def _weigh_seats(self) -> None:
        weights, land = self.weights, self.land
        self.income = income = [max(3, held.bit_count() // 3) for held in land]
        for region in self.terrain.regions:
            holder = self.owners[region.mask.bit_length() - 1]
            if land[holder] & region.mask == region.mask:
                income[holder] += region.bonus
        strength = [0.0] * len(land)
        # A rival who has been counted loses nothing by losing land, so has no strength to weaken.
        counted = dict(self.view.counts)
        self.muster = [0.0] * len(land)
        for rival in self.rivals:
            cards = self.view.hand_sizes[rival]
            set_chance = (0.0, 0.0, 0.0, 0.4, 0.8, 1.0)[min(cards, 5)]
            self.muster[rival] = weights.muster * (income[rival] + set_chance * self.set_worth)
            if self.rounds_left:
                strength[rival] = self.troops[rival] + 3 * income[rival] + cards * self.set_worth / 3
            elif rival not in counted:
                strength[rival] = land[rival].bit_count() + income[rival] / 2
        power = weights.leader if self.rounds_left else 4
        shares = {side: sum([strength[seat] for seat in side]) ** power for side in self.sides}
        total = sum(shares.values())
        self.rivalry = [0.0] * len(land)
        # With most of the armies on the board, even trades against everybody lead straight to the win.
        ours = sum([self.troops[friend] for friend in self.view.friends[self.seat]]) + self.view.reserve
        lead = ours / sum([self.troops[rival] + income[rival] + self.muster[rival] for rival in self.rivals])
        dominance = min(_ALL_OUT, lead - _LEAD_THAT_COUNTS)
        for rival in self.rivals:
            share = shares[self.view.friends[rival]] / total if total else 0.0
            self.rivalry[rival] = max(weights.rivalry * share, dominance)
        if self.aims.foe is not None:
            self.rivalry[self.aims.foe] += 0.3

    def _weigh_land(self) -> None:
        weights = self.weights
        worth = weights.land + (weights.count / self.rounds_left**2 if self.rounds_left else _LAST_ROUND_LAND)
        self.land_worth = [worth * (1 + rivalry) + self.aims.land for rivalry in self.rivalry]
        self.card = 0.0 if self.view.conquered or not self.rounds_left else weights.card * min(self.set_worth, 20)
        self._prospects: dict[int, tuple[float, float]] = {}

    def _prospect(self, region: Area) -> tuple[float, float]:
        """Returns a region's appeal, and the worth of a first foothold in it."""
        weights, foothold = self.weights, 0.0
        if not region.mask & self.own:
            for rival in self.rivals:
                held = (self.land[rival] & region.mask).bit_count()
                if held == region.size:
                    foothold = weights.breach * self.rivalry[rival] * region.bonus
                elif 2 * held > region.size:
                    foothold = weights.spoil * self.rivalry[rival] * region.bonus * held / region.size
        if not self.rounds_left:
            return 0.0, 2 * foothold
        return region.bonus / (1 + weights.gates * len(region.gates)), foothold

    def gain(self, territory: int, held: int) -> float:
        """Returns the worth of taking `territory` when the planner has the territories `held`."""
        index = self.terrain.region_of[territory]
        region, weights = self.terrain.regions[index], self.weights
        if index not in self._prospects:
            self._prospects[index] = self._prospect(region)
        appeal, foothold = self._prospects[index]
        inside = (held & region.mask).bit_count()
        step: float = ((inside + 1) / region.size) ** weights.steepness - (inside / region.size) ** weights.steepness
        gain = self.land_worth[self.owners[territory]] + appeal * weights.progress * step
        if territory in self.aims.prizes:
            gain += self.aims.prizes[territory]
        if not inside:
            gain += foothold
        if inside + 1 == region.size:
            gain += appeal * weights.complete
        return gain

    def targets(self, place: int, free: int) -> Iterable[int]:
        """Returns neighbours of `place` to consider, among which are some of `free` if it has any there."""
        neighbours = self.terrain.neighbours[place]
        if len(neighbours) <= MOST_NEIGHBOURS:
            return neighbours
        return islice(members(self.terrain.around[place] & free), MOST_NEIGHBOURS)

    def stakes(self) -> list[tuple[Area, float]]:
        """Returns each area that is worth keeping, held or not, with the worth of having it at the next turn."""
        keep = self.weights.keep if self.rounds_left else 0
        return self.aims.stakes + [(area, area.bonus * keep) for area in self.terrain.regions if area.bonus * keep]

    def quarries(self) -> list[tuple[int, float]]:
        """Returns each set of territories that pays a bounty if all of it is taken, with that bounty."""
        quarries = list(self.aims.quarries)
        if len(self.sides) == 1:
            quarries.append((self.hostile, VICTORY))
        if len(self.rivals) > 1:
            for rival in self.rivals:
                loot = self.weights.loot * self.view.hand_sizes[rival] * self.set_worth
                quarries.append((self.land[rival], self.weights.knockout + loot))
        return quarries
