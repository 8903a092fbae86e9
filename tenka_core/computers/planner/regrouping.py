"""The turn's one move of armies between own territories."""

from tenka_core.computers.marching import towards_front
from tenka_core.computers.planner.defence import Defence
from tenka_core.computers.planner.survey import Survey
from tenka_core.computers.terrain import members
from tenka_core.moves import EndTurn, Fortify, Move, Shift

_SOURCES = 4
_MOST_WEIGHED = 16
_DESTINATIONS = 4
_STEP = 0.5


class _Marches:
    """Values moves of armies by what they protect and by the prizes that they come next to."""

    def __init__(self, survey: Survey, defence: Defence | None) -> None:
        self._survey = survey
        self._defence = defence or Defence(survey)
        self._safe_now = self._defence.safety(0, {})
        self._outlooks: dict[int, float] = {}

    def use(self, place: int, armies: int) -> float:
        """Returns what these armies on `place` are worth to the next turn's attacks."""
        survey = self._survey
        if place not in self._outlooks:
            targets = (t for t in survey.targets(place, survey.foreign) if survey.foreign >> t & 1)
            prizes = (survey.gain(t, survey.own) + survey.rivalry[survey.owners[t]] for t in targets)
            self._outlooks[place] = survey.weights.outlook * min(4.0, max(prizes, default=0.0))
        return self._defence.readiness(place, armies, 0) + self._outlooks[place] * armies

    def gain(self, changes: dict[int, int]) -> float:
        """Returns the gain from adding these armies to these territories."""
        armies = self._survey.armies
        gain = sum([self.use(t, armies[t] + change) - self.use(t, armies[t]) for t, change in changes.items()])
        if self._safe_now:
            gain += self._defence.safety(0, {t: armies[t] + change for t, change in changes.items()}) - self._safe_now
        return gain

    def best(self, source: int, target: int) -> tuple[float, int]:
        """Returns the gain of the best number of armies to move, and that number."""
        most = self._survey.armies[source] - 1
        counts = {most, (most + 1) // 2, (2 * most + 2) // 3, (most + 3) // 4} if self._safe_now else {most}
        return max((self.gain({source: -count, target: count}), count) for count in counts)


def fortify(survey: Survey, defence: Defence | None = None) -> Move:
    """Returns the best fortifying move, or the end of the turn."""
    marches, armies, front = _Marches(survey, defence), survey.armies, survey.front
    stacks = sorted((place for place in members(survey.own) if armies[place] > 1), key=lambda place: -armies[place])
    inland = [place for place in stacks if place not in front]
    best: tuple[float, Move] = 0.05, EndTurn()
    needs: dict[int, float] = {}
    for source in dict.fromkeys([*inland[:2], *stacks[:_SOURCES]]):
        targets = towards_front(survey.view, source)
        if targets and targets[0] not in front:
            # A step of a longer march is worth a share of what the armies cost by standing idle.
            gain = _STEP * survey.weights.idle * (armies[source] - 1)
            if gain > best[0] and source not in front:
                best = gain, Fortify(source, targets[0])
            continue
        targets = sorted(targets, key=lambda place: -marches.use(place, 4))[:_MOST_WEIGHED]
        if len(targets) > _DESTINATIONS:
            needs |= {place: marches.gain({place: 4}) for place in targets if place not in needs}
            targets = sorted(targets, key=lambda place: -needs[place])[:_DESTINATIONS]
        for target in targets:
            gain, _ = marches.best(source, target)
            if gain > best[0]:
                best = gain, Fortify(source, target)
    return best[1]


def shift(survey: Survey, defence: Defence | None = None) -> Move:
    """Returns how many armies make the chosen move."""
    assert survey.view.shifting
    return Shift(_Marches(survey, defence).best(*survey.view.shifting)[1])
