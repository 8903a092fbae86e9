"""Tunes the master's weights by play against planners, and prints them in the form that `master/weights.py` keeps.

    python -m scripts.tune_master duel --steps 30000
    python -m scripts.tune_master crowd --steps 3000

The method is simultaneous perturbation (SPSA). Each step nudges every weight up or down at random, plays one deal with
those nudges and again with their opposites, and moves the weights toward the better result. A step says little, so
thousands are needed. Its seeds start at 1,100,000,000, far from those of `benchmarks/strength.py`.
"""

import argparse
import sys
from dataclasses import asdict
from random import Random
from statistics import fmean

from tenka_core.computers import planner
from tenka_core.computers.master import decide
from tenka_core.computers.master.weights import CROWD, DUEL, MasterWeights
from tenka_server.arena import Contest, play_game

FIRST_SEED = 1_100_000_000
MAPS = ("world", "europe")
# A nudge is a share of the weight's larger value in the two sets, but no less than this, so that a zero can move.
NUDGE, LEAST_NUDGE = 0.2, 0.04
RANGES = {
    "menace": (0.0, 1.0),
    "leader": (0.1, 9.0),
    "steepness": (0.5, 9.0),
    "muster": (0.0, 3.0),
    "gates": (0.0, 3.0),
}


def as_weights(values: dict[str, float]) -> MasterWeights:
    limited = {name: min(most, max(least, values[name])) for name, (least, most) in RANGES.items()}
    return MasterWeights(**{name: round(value, 3) for name, value in (values | limited).items()})


def score(table: str, weights: MasterWeights, step: int, seat: int) -> float:
    """Returns the share of one game that a master with these weights wins."""
    duel, crowd, rivals = (weights, CROWD, 1) if table == "duel" else (DUEL, weights, 3)
    contest = Contest(("master", *["planner"] * rivals), FIRST_SEED + step, MAPS[step % len(MAPS)])
    players = [lambda view, random: decide(view, duel, crowd), *[planner] * rivals]
    result = play_game(contest, seat % len(players), players)
    if result.faults:
        sys.exit(str(next(iter(result.faults.values()))))
    return result.scores[0]


def tune(table: str, steps: int, pace: float) -> MasterWeights:
    """Returns the mean of the weights over the second half of the steps, which is steadier than the last."""
    values, random, trail = asdict(DUEL if table == "duel" else CROWD), Random(0), []
    sizes = {
        name: max(LEAST_NUDGE, NUDGE * max(abs(getattr(DUEL, name)), abs(getattr(CROWD, name)))) for name in values
    }
    for step in range(steps):
        nudges, seat = {name: random.choice((-1, 1)) * size for name, size in sizes.items()}, random.randrange(4)
        up, down = (as_weights({name: values[name] + sign * nudges[name] for name in values}) for sign in (1, -1))
        lead = score(table, up, step, seat) - score(table, down, step, seat)
        values = {name: value + pace * lead * nudges[name] for name, value in values.items()}
        trail.append(values)
        if step % 100 == 99:
            print(step + 1, as_weights(values), file=sys.stderr, flush=True)
    return as_weights({name: fmean(point[name] for point in trail[steps // 2 :]) for name in values})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=("duel", "crowd"), help="two players, or four")
    parser.add_argument("--steps", type=int, default=1000, help="each is two games")
    parser.add_argument("--pace", type=float, default=0.015, help="the share of a winning nudge that is kept")
    arguments = parser.parse_args()
    if arguments.steps < 1:
        parser.error("--steps must be 1 or more")
    print(f"{arguments.table.upper()} = {tune(arguments.table, arguments.steps, arguments.pace)}")


if __name__ == "__main__":
    main()
