"""The best chain of conquests for one stack: a beam search over paths, with each battle's exact odds."""

from typing import NamedTuple

from tenka_core.computers.battles import EXACT, assault, table
from tenka_core.computers.planner.defence import Defence
from tenka_core.computers.planner.survey import Survey

# The width and depth of the beam.
_THOROUGH = 3, 7
_HASTY = 1, 3
_LONG_SHOT = 0.2


class Chain(NamedTuple):
    """A path's expected gain over standing still, its first target (-1 to stand still), and all that it takes."""

    worth: float
    target: int
    taken: int


def best_chain(
    survey: Survey,
    defence: Defence,
    source: int,
    armies: int,
    *,
    card: float = 0.0,
    taken: int = 0,
    garrisons: dict[int, float] | None = None,
) -> Chain:
    """Returns the best chain for `armies` on `source`, where a first conquest earns `card`.

    `taken` and `garrisons` describe what the turn's other stacks are expected to have done.
    """
    best = Chain(0.0, -1, taken)
    if armies < 2 or not survey.terrain.around[source] & survey.foreign & ~taken:
        return best
    owners, defenders, rivalry = survey.owners, survey.armies, survey.rivalry
    own, foreign, gain_of, odds = survey.own, survey.foreign, survey.gain, table(prudent=True)
    width, depths = _THOROUGH if survey.thorough else _HASTY
    others = garrisons or {}
    safe_now = defence.safety(taken, {**others, source: armies})
    standing = safe_now + defence.readiness(source, armies, taken)
    # A chain that fails has spent the stack which guarded its source.
    setback = defence.safety(taken, {**others, source: min(armies, 2)}) - safe_now if safe_now else 0.0
    beam: list[tuple[float, float, int, float, int, int]] = [(0.0, 1.0, source, armies, taken, -1)]
    for depth in range(depths):
        grown = []
        for worth, chance, place, stack, path, first in beam:
            if stack < 1.5:
                continue
            size, free, held = int(stack + 0.5), foreign & ~path, own | path
            for target in survey.targets(place, free):
                if not free >> target & 1:
                    continue
                guard = defenders[target]
                exact = size <= EXACT and guard <= EXACT
                win, spent, lost, killed = odds[size][guard] if exact else assault(size, guard)
                if win < _LONG_SHOT:
                    continue
                gain = gain_of(target, held) if depth else gain_of(target, held) + card
                step = win * gain + (1 - win) * setback + rivalry[owners[target]] * killed - lost
                left = stack - spent - 1
                node = worth + chance * step, chance * win, target, max(left, 1.0), path | 1 << target
                grown.append((*node, first if depth else target))
        if not grown:
            break
        grown.sort(reverse=True)
        beam = grown[:width]
        for worth, chance, place, stack, path, first in beam if depth else grown:
            ceiling = defence.ceiling(path)
            ready = defence.readiness(place, stack, path) - standing
            if worth + chance * (ceiling + ready) <= best.worth:
                continue
            ending = ready
            if ceiling:
                ending += defence.safety(path, {**others, source: 1, place: stack})
                if setback and not depth and stack > 3:
                    # A raid: the fewest armies move in, and the rest go on guarding the source.
                    raid = defence.safety(path, {**others, source: stack - 2, place: 3})
                    ending = max(ending, raid + defence.readiness(source, stack - 2, path) - standing)
            if worth + chance * ending > best.worth:
                best = Chain(worth + chance * ending, first, path)
    return best
