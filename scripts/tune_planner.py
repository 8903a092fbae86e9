"""Tunes the planner's weights by self-play, and prints them in the form that `planner/weights.py` keeps.

    python scripts/tune_planner.py duel --steps 2000
    python scripts/tune_planner.py crowd --steps 800

The method is simultaneous perturbation (SPSA). Each step scales every weight up or down at random, plays that planner
against its mirror image from both sides of one deal, and moves the weights toward the winner's. It starts from the
weights in use, and the same arguments give the same result. Its seeds start at 1,000,000,000, far from those of
`benchmarks/strength.py`.
"""

import argparse
import sys
from dataclasses import asdict
from math import exp, log
from random import Random
from statistics import fmean

from tenka_core.computers import Computer
from tenka_core.computers.planner import plan
from tenka_core.computers.planner.weights import CROWD, DUEL, Weights
from tenka_server.arena import Contest, play_game

FIRST_SEED = 1_000_000_000
MAPS = ("world", "europe")
# Weights move by factors, so all of these are logarithms.
NUDGE = 0.45
SMALL_NUDGES = {"rivalry": 0.25, "menace": 0.25, "nerve": 0.2}
CEILINGS = {"menace": log(0.95), "nerve": log(0.9)}


def as_weights(logs: dict[str, float]) -> Weights:
    return Weights(**{name: round(exp(min(value, CEILINGS.get(name, value))), 3) for name, value in logs.items()})


def player(table: str, logs: dict[str, float]) -> Computer:
    duel, crowd = (as_weights(logs), CROWD) if table == "duel" else (DUEL, as_weights(logs))
    return lambda view, random: plan(view, duel, crowd)


def tune(table: str, steps: int, pace: float, seed: int) -> Weights:
    """Returns the mean of the weights over the second half of the steps, which is steadier than the last."""
    logs = {name: log(value) for name, value in asdict(DUEL if table == "duel" else CROWD).items()}
    pairs, random, trail = (1 if table == "duel" else 2), Random(seed), []
    for step in range(steps):
        nudges = {name: random.choice((-1, 1)) * SMALL_NUDGES.get(name, NUDGE) for name in logs}
        rivals = [player(table, {name: logs[name] + sign * nudges[name] for name in logs}) for sign in (1, -1)]
        contest = Contest(("up", "down") * pairs, FIRST_SEED + seed + step, MAPS[step % len(MAPS)])
        results = [play_game(contest, number, rivals * pairs) for number in range(2)]
        if faults := [fault for result in results for fault in result.faults.values()]:
            sys.exit(str(faults[0]))
        lead = sum(sum(result.scores[::2]) for result in results) - 1
        logs = {name: value + pace * lead * nudges[name] for name, value in logs.items()}
        trail.append(logs)
        if step % 100 == 99:
            print(step + 1, as_weights(logs), file=sys.stderr, flush=True)
    return as_weights({name: fmean(point[name] for point in trail[steps // 2 :]) for name in logs})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", choices=("duel", "crowd"), help="two players, or four")
    parser.add_argument("--steps", type=int, default=1000, help="each is two games")
    parser.add_argument("--pace", type=float, default=0.035, help="the share of a winning nudge that is kept")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.steps < 1:
        parser.error("--steps must be 1 or more")
    print(f"{arguments.table.upper()} = {tune(arguments.table, arguments.steps, arguments.pace, arguments.seed)}")


if __name__ == "__main__":
    main()
