"""How well the planner would stand if its turn ended in a given position."""

from tenka_core.computers.battles import EXACT, blitz, table
from tenka_core.computers.planner.survey import Survey
from tenka_core.computers.terrain import Area

# A force that could fall on a gate, the mask of where it stands, and the territory in its way or -1.
_Threat = tuple[float, int, int]


class Defence:
    """Values garrisons by the regions that they are likely to keep, and by the attacks that they leave open."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._odds = table(prudent=False)
        self._threats: dict[tuple[int, int], list[_Threat]] = {}
        self._stakes = [(area, stake, area.mask & ~survey.own) for area, stake in survey.stakes if stake]

    def safety(self, taken: int, garrisons: dict[int, float]) -> float:
        """Returns the worth of the areas likely to be kept, after taking `taken` and leaving these garrisons.

        A taken territory with no garrison given has one army, and any other keeps what it has.
        """
        total = 0.0
        for area, stake, missing in self._stakes:
            if not missing & ~taken:
                total += stake * self._chance_to_keep(area, taken, garrisons)
        return total

    def ceiling(self, taken: int) -> float:
        """Returns the most that `safety` can be after taking `taken`."""
        return sum([stake for _, stake, missing in self._stakes if not missing & ~taken])

    def readiness(self, territory: int, armies: float, taken: int) -> float:
        """Returns the worth of having these armies on `territory` for the next turn's attacks."""
        survey = self._survey
        if not survey.terrain.around[territory] & survey.foreign & ~taken:
            return -survey.weights.idle * (armies - 1)
        return survey.weights.mass * (armies - 3) if armies > 3 else 0.0

    def _chance_to_keep(self, area: Area, taken: int, garrisons: dict[int, float]) -> float:
        armies, menace = self._survey.armies, self._survey.weights.menace
        chance = 1.0
        for gate in area.gates:
            threats = self._threats.get((area.mask, gate))
            if threats is None:
                threats = self._threats[area.mask, gate] = self._threats_to(gate, area)
            strongest = 1.5
            for force, place, way in threats:
                if force <= strongest:
                    break
                if place & taken:
                    continue
                if way >= 0:
                    force -= 0.7 + 0.85 * (garrisons.get(way) or (1 if taken >> way & 1 else armies[way]))
                if force > strongest:
                    strongest = force
            if strongest > 1.5:
                attackers = int(strongest + 0.5)
                guard = int((garrisons.get(gate) or (1 if taken >> gate & 1 else armies[gate])) + 0.5)
                exact = attackers <= EXACT and guard <= EXACT
                chance *= 1 - menace * (self._odds[attackers][guard] if exact else blitz(attackers, guard))[0]
        return chance

    def _threats_to(self, gate: int, area: Area) -> list[_Threat]:
        """Returns the rivals' stacks within two steps of `gate`, strongest first."""
        survey = self._survey
        neighbours, owners, armies, muster = survey.terrain.neighbours, survey.owners, survey.armies, survey.muster
        hostile = survey.hostile & ~area.mask
        threats = []
        for near in neighbours[gate]:
            if area.mask >> near & 1:
                continue
            if hostile >> near & 1:
                threats.append((armies[near] + muster[owners[near]], 1 << near, -1))
            for far in neighbours[near]:
                if hostile >> far & 1:
                    threats.append((armies[far] + muster[owners[far]], 1 << far, near))
        threats.sort(reverse=True)
        return threats
