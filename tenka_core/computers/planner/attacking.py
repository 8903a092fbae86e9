"""Which attack comes next, and how many armies follow it in."""

from collections.abc import Callable
from functools import partial

from tenka_core.computers.battles import assault
from tenka_core.computers.planner.chains import Chain, best_chain
from tenka_core.computers.planner.defence import Defence
from tenka_core.computers.planner.hunts import Hunt, best_hunt
from tenka_core.computers.planner.survey import Survey
from tenka_core.moves import Attack, Blitz, EndAttack, Move, Occupy

_MOST_STACKS = 6
# A closer battle is fought a throw at a time, so that it can be broken off. A long one would take too many moves.
_SURE = 0.93
_LONG_BATTLE = 10


def attack(survey: Survey) -> Move:
    """Returns the first attack of the best hunt or chain, or the end of attacking."""
    if hunt := best_hunt(survey):
        branch = min(hunt.branches, key=lambda branch: branch.chance())
        if branch.armies > 1:
            return Blitz(branch.source, branch.route[0])
    defence, armies = Defence(survey, heedful=survey.thorough), survey.armies
    stacks = sorted((place for place in survey.front if armies[place] > 1), key=lambda place: -armies[place])
    best, source = Chain(0.02, -1, 0), -1
    for rank, place in enumerate(stacks):
        if rank >= (_MOST_STACKS if survey.thorough else 1) and source >= 0:
            break
        chain = best_chain(survey, defence, place, armies[place], card=survey.card)
        if chain.worth > best.worth:
            best, source = chain, place
    if source < 0:
        return EndAttack()
    guard = armies[best.target]
    if survey.thorough and guard <= _LONG_BATTLE and assault(armies[source], guard).chance <= _SURE:
        return Attack(source, best.target, min(3, armies[source] - 1))
    return Blitz(source, best.target)


def occupy(survey: Survey) -> Move:
    """Returns how many armies follow a conquest."""
    return move_in(survey, Defence(survey) if survey.thorough else None, partial(best_hunt, survey), (3,))


def move_in(
    survey: Survey,
    defence: Defence | None,
    find_hunt: Callable[[int, dict[int, int]], Hunt | None],
    cuts: tuple[int, ...],
) -> Move:
    """Returns the split of the winning stack that leaves its two parts the most to gain and to keep.

    With no `defence` it takes a quick guess. Otherwise it weighs the fewest and the most, and if there are `cuts`,
    half of the stack and the most less each of those.
    """
    assert survey.view.occupying
    source, target, least = survey.view.occupying
    total = survey.armies[source]
    most = total - 1
    if least == most:
        return Occupy(most)
    if hunt := find_hunt(most - least, {source: 1, target: least}):
        branches = {branch.source: branch for branch in hunt.branches}
        if source in branches or target in branches:
            return Occupy(most - branches[source].extra if source in branches else most)
    behind, ahead = (survey.terrain.around[place] & survey.foreign for place in (source, target))
    if ahead and not behind:
        return Occupy(most)
    if defence is None:
        return Occupy(least if behind and not ahead else most)

    def worth(moved: int) -> float:
        garrisons: dict[int, float] = {source: total - moved, target: moved}
        value = defence.safety(0, garrisons)
        taken = 0
        for place in sorted(garrisons, key=lambda place: -garrisons[place]):
            stack = int(garrisons[place])
            chain = best_chain(survey, defence, place, stack, taken=taken, garrisons=garrisons)
            value += chain.worth + defence.readiness(place, stack, 0)
            taken = chain.taken
        return value

    splits = {least, most}
    if most - least > 1 and ahead and cuts:
        splits |= {max(least, moved) for moved in (total // 2, *(most - cut for cut in cuts))}
    return Occupy(max(sorted(splits, reverse=True), key=worth))
