"""The numbers by which the duel's network judges the board that the master would leave to its rival.

Owners are `MASTER`, `RIVAL` and the neutral army. Armies may be fractions, since a battle that is only imagined ends
with its mean losses. A change here needs a new fit, by `python -m scripts.fit_duel`.
A turn measures hundreds of boards, so the loops compare by hand where `min` and `max` would be slower.
"""

from collections.abc import Sequence

from tenka_core.computers.chances.forces import SET_CHANCES
from tenka_core.computers.terrain import Terrain

MASTER, RIVAL = 0, 1

_OUT_OF_REACH = -6.0
_OWN = float("inf")


def features(
    terrain: Terrain, owners: Sequence[int], armies: Sequence[float], cards: Sequence[int], worth: int, *, moving: bool
) -> list[float]:
    """Returns the row for a board. `worth` is the next set's, and `moving` says that the master may still fortify."""
    # About how many armies it takes to conquer each territory, with the one that must stay there.
    costs = [0.9 * stack + 0.66 for stack in armies]
    master, rival = (_Side(side, terrain, owners, armies, costs, cards[side], worth) for side in (MASTER, RIVAL))
    ours, theirs = master.row(rival), rival.row(master)
    # A lead counts for less when both have more.
    scale = 100 / (30 + master.wealth + rival.wealth)
    shared = worth, moving, moving * master.tallest_idle, 1, len(terrain.regions)
    return [scale * amount for amount in (*ours, *theirs, *shared)]


def _ramp(share: float) -> float:
    return 0.0 if share < 0 else 1.0 if share > 1 else share


class _Side:
    """One player's land, and what they could do with their next turn."""

    def __init__(
        self,
        side: int,
        terrain: Terrain,
        owners: Sequence[int],
        armies: Sequence[float],
        costs: list[float],
        cards: int,
        worth: int,
    ) -> None:
        self._side, self._terrain, self._owners, self._armies, self._costs = side, terrain, owners, armies, costs
        self.land = [place for place, owner in enumerate(owners) if owner == side]
        self.mask = sum([1 << place for place in self.land])
        levy, hand, likely_set = max(3, len(self.land) // 3), cards * worth / 3, SET_CHANCES[min(cards, 5)] * worth
        income = levy + sum([region.bonus for region in terrain.regions if region.mask & self.mask == region.mask])
        self._holdings = levy, hand, likely_set, cards
        self._coming = income + likely_set
        self.wealth = income + hand + sum([armies[place] for place in self.land])
        self.tallest_idle = 0.0
        #: The most armies that it could bring against each territory, if all its new ones went there.
        self.reach = self._reach()

    def row(self, other: "_Side") -> list[float]:
        regions, prizes = self._regions(other)
        stacks, attackers = self._stacks(other, prizes)
        return [*self._holdings, *stacks, *self._threats(other), *self._raids(other, attackers), *regions]

    def _reach(self) -> list[float]:
        neighbours, costs, reach = self._terrain.neighbours, self._costs, [_OUT_OF_REACH] * len(self._costs)
        for place in self.land:
            reach[place] = _OWN
        marches = sorted([(self._armies[place] - 1 + self._coming, place) for place in self.land], reverse=True)
        for force, place in marches:
            for near in neighbours[place]:
                if force > reach[near]:
                    reach[near] = force
                    if force > costs[near]:
                        marches.append((force - costs[near], near))
        return reach

    def _regions(self, other: "_Side") -> tuple[list[float], list[float]]:
        """Returns how firmly it holds regions and how near it is to others, and the appeal of each to its stacks."""
        armies, costs, reach, threat = self._armies, self._costs, self.reach, other.reach
        bonuses = held = kept = firm = fast = exposed = 0.0
        near = quiet = grip = clear = takeable = narrow = tenable = 0.0
        prizes = []
        for region in self._terrain.regions:
            bonus, gates = region.bonus, len(region.gates) or 1
            if region.mask & self.mask == region.mask:
                breach = max([threat[place] - costs[place] for place in region.places])
                safety = _ramp(0.5 - breach / 5)
                bonuses += bonus
                held += 1
                kept += safety
                firm += bonus * _ramp(0.5 - breach / 16)
                fast += bonus * _ramp(-breach / 9)
                exposed = max(exposed, bonus * (1 - safety))
                prizes.append(0.0)
                continue
            need = whole = spare = tallest = 0.0
            force = danger = _OUT_OF_REACH
            for place in region.places:
                whole += costs[place]
                if danger < threat[place] < _OWN:
                    danger = threat[place]
                if reach[place] < _OWN:
                    need += costs[place]
                    if reach[place] > force:
                        force = reach[place]
                elif armies[place] > 2:
                    spare += armies[place] - 2
                    tallest = max(tallest, armies[place] - 2)
            margin, nearness = force + 0.7 * (spare - tallest) - need, 1 / (1 + need * need / 25)
            calm, soon = _ramp(1 - danger / 12), bonus * _ramp(0.5 + (margin + 3) / (6 + 0.6 * need))
            prizes.append(prize := bonus * nearness)
            near += nearness
            quiet += prize * calm
            grip += bonus * (1 - need / whole) ** 4
            clear += 0 if region.mask & other.mask else prize
            takeable += _ramp(0.5 + margin / (3 + 0.4 * need))
            narrow += soon / gates
            tenable += soon * calm * _ramp(0.3 + margin / (4 * gates))
        return [bonuses, held, kept, firm, fast, exposed, near, quiet, grip, clear, takeable, narrow, tenable], prizes

    def _stacks(self, other: "_Side", prizes: list[float]) -> tuple[list[float], list[int]]:
        """Returns where its armies stand, and its territories that touch the other player's, tallest first."""
        terrain, owners, armies = self._terrain, self._owners, self._armies
        side, foe, region_of = self._side, other._side, terrain.region_of
        # Territories, spare armies and armies beyond three: beside the other player, beside neutral land, and inland.
        facing, aside, inland = [0.0] * 3, [0.0] * 3, [0.0] * 3
        aimed = matched = preying = 0.0
        attackers = []
        for place in self.land:
            around, spare = terrain.around[place], armies[place] - 1
            sums = facing if around & other.mask else aside if around & ~self.mask else inland
            sums[0] += 1
            if sums is facing:
                attackers.append(place)
            if spare <= 0:
                continue
            prize, strongest, weakest = 0.0, 0.0, 2.0
            for near in terrain.neighbours[place]:
                if owners[near] != side and prizes[region_of[near]] > prize:
                    prize = prizes[region_of[near]]
                if owners[near] == foe:
                    strongest = armies[near] if armies[near] > strongest else strongest
                    weakest = armies[near] if armies[near] < weakest else weakest
            sums[1] += spare
            sums[2] += spare - 2 if spare > 2 else 0
            aimed += prize * (spare if spare < 8 else 8)
            if sums is facing:
                matched += min(spare, strongest - 1)
                preying += spare * (2 - weakest)
            elif spare > self.tallest_idle:
                self.tallest_idle = spare
        attackers.sort(key=armies.__getitem__, reverse=True)
        return [*facing, *aside, *inland[:2], aimed, matched, preying, self.tallest_idle], attackers

    def _threats(self, other: "_Side") -> list[float]:
        """Returns the other player's territories and spare armies that it could take, one target at a time."""
        land = spare = overrun = tallest = 0.0
        for place in other.land:
            if (left := self.reach[place] - self._costs[place]) > -2.5:
                chance = _ramp(0.5 + left / 5)
                land += chance
                overrun += _ramp(left / 12)
                if stack := chance * (self._armies[place] - 1):
                    spare += stack
                    tallest = max(tallest, stack)
        return [land, spare, overrun, tallest]

    def _raids(self, other: "_Side", attackers: list[int]) -> list[float]:
        """Returns the land that its tallest stack would take with the new armies, and that its others then would."""
        neighbours, costs, free, taken = self._terrain.neighbours, self._costs, set(other.land), [0.0, 0.0]
        for rank, source in enumerate(attackers):
            place, force = source, self._armies[source] - (2 if rank else 1 - self._coming)
            while force > 0 and (targets := [(costs[near], near) for near in neighbours[place] if near in free]):
                cost, place = min(targets)
                taken[rank > 0] += _ramp(force / cost)
                force -= cost
                free.remove(place)
        return taken
