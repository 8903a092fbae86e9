"""Tunes the planner's or the master's weights by play, and prints them in the form that its `weights.py` keeps.

    python -m scripts.tune planner duel --steps 2000
    python -m scripts.tune master crowd --steps 3000

The method is simultaneous perturbation (SPSA). Each step nudges every weight up or down at random, plays one deal with
those nudges and with their opposites, and moves the weights toward the better result. A step says little, so thousands
are needed. It starts from the weights in use, and the same arguments give the same result. Its seeds start at
1,100,000,000, far from those of `benchmarks/strength.py`.
"""

import argparse
import sys
from collections.abc import Callable
from dataclasses import asdict, replace
from random import Random
from statistics import fmean
from typing import TypeVar

from tenka_core import Move, SeatView
from tenka_core.computers import Computer, planner
from tenka_core.computers.master import decide
from tenka_core.computers.master import weights as master_weights
from tenka_core.computers.planner import plan
from tenka_core.computers.planner import weights as planner_weights
from tenka_server.arena import Contest, play_game

FIRST_SEED = 1_100_000_000
MAPS = ("world", "europe")
# A nudge is a share of the weight's larger value in the two sets, but no less than this, so that a zero can move.
NUDGE, LEAST_NUDGE = 0.2, 0.04
RANGES = {
    "menace": (0.0, 1.0),
    "nerve": (0.0, 0.9),
    "leader": (0.1, 9.0),
    "steepness": (0.5, 9.0),
    "muster": (0.0, 3.0),
    "gates": (0.0, 3.0),
}

W = TypeVar("W", bound=planner_weights.Weights)


def score(player: Computer, rivals: int, step: int, seat: int) -> float:
    """Returns the share of one game against planners that the player wins."""
    contest = Contest(("tuned", *["planner"] * rivals), FIRST_SEED + step, MAPS[step % len(MAPS)])
    result = play_game(contest, seat, [player, *[planner] * rivals])
    if result.faults:
        sys.exit(str(next(iter(result.faults.values()))))
    return result.scores[0]


def tune(level: Callable[[SeatView, W, W], Move], duel: W, crowd: W, rivals: int, steps: int, pace: float) -> W:
    """Returns the mean of the weights over the second half of the steps, which is steadier than the last."""
    start = duel if rivals == 1 else crowd

    def as_weights(values: dict[str, float]) -> W:
        limited = {name: min(most, max(least, values[name])) for name, (least, most) in RANGES.items()}
        return replace(start, **{name: round(value, 3) for name, value in (values | limited).items()})

    def player(values: dict[str, float]) -> Computer:
        both = (as_weights(values), crowd) if rivals == 1 else (duel, as_weights(values))
        return lambda view, random: level(view, *both)

    values, random, trail = asdict(start), Random(0), []
    sizes = {
        name: max(LEAST_NUDGE, NUDGE * max(abs(getattr(duel, name)), abs(getattr(crowd, name)))) for name in values
    }
    for step in range(steps):
        nudges = {name: random.choice((-1, 1)) * size for name, size in sizes.items()}
        up, down = (player({name: values[name] + sign * nudges[name] for name in values}) for sign in (1, -1))
        seat = random.randrange(rivals + 1)
        lead = score(up, rivals, step, seat) - score(down, rivals, step, seat)
        values = {name: value + pace * lead * nudges[name] for name, value in values.items()}
        trail.append(values)
        if step % 100 == 99:
            print(step + 1, as_weights(values), file=sys.stderr, flush=True)
    return as_weights({name: fmean(point[name] for point in trail[steps // 2 :]) for name in values})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("level", choices=("planner", "master"))
    parser.add_argument("table", choices=("duel", "crowd"), help="two players, or four")
    parser.add_argument("--steps", type=int, default=1000, help="each is two games")
    parser.add_argument("--pace", type=float, default=0.015, help="the share of a winning nudge that is kept")
    arguments = parser.parse_args()
    if arguments.steps < 1:
        parser.error("--steps must be 1 or more")
    effort = 1 if arguments.table == "duel" else 3, arguments.steps, arguments.pace
    if arguments.level == "planner":
        tuned = tune(plan, planner_weights.DUEL, planner_weights.CROWD, *effort)
    else:
        tuned = tune(decide, master_weights.DUEL, master_weights.CROWD, *effort)
    print(f"{arguments.table.upper()} = {tuned}")


if __name__ == "__main__":
    main()
