"""Measures how good `win_chances` is at the starts of turns, on games between planners that it was not fitted to.

Run `python benchmarks/chances.py`. It ends with status 1 if a target is missed. The yardstick is a softmax of each
seat's share of the armies, or of that share's logarithm if that is better, fitted to the very games that it is scored
on. Seeds start at 3,000,000, and alternate between the world and Europe.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tenka_core import Game, deal, load
from tenka_core.computers import planner, win_chances

FIRST_SEED = 3_000_000
#: The least gain in Brier score over the yardstick, by seats and rounds.
TARGETS = {(2, 20): 0.20, (4, 10): 0.20, (4, 20): 0.05}
WIDEST_GAP = 0.05

Table = NDArray[np.float64]


def played(seats: int, rounds: int, seed: int, saves: Path | None) -> Game:
    file = saves and saves / f"{seats}-{rounds}-{seed}.json"
    if file and file.exists():
        return load(file.read_bytes())
    game = deal([""] * seats, seed=seed, rounds=rounds, map=("world", "europe")[seed % 2])
    while not game.over:
        game = game.play(planner(game.view(game.to_play), float))
    if file:
        file.write_text(game.to_line(), encoding="utf-8")
    return game


def turn_starts(game: Game) -> Table:
    """Returns, for each start of a turn, each seat's estimated chance, its share of the armies and its result."""
    seats, mover, rows = range(len(game.hands)), -1, []
    for then in game.history():
        if then.phase == "reinforce" and then.to_play != mover:
            mover = then.to_play
            armies = np.bincount(np.array(then.owners) + 1, then.armies, len(seats) + 1)[1:]
            rows.append([win_chances(then.view(0)), armies / armies.sum(), win_chances(game.view(0))])
    return np.array(rows)


def errors(chances: Table, results: Table) -> Table:
    squares: Table = ((chances - results) ** 2).sum(1)
    return squares


def yardstick(shares: Table, results: Table) -> Table:
    """Returns the chances of the best fit on the share of armies alone."""
    fits = [shares**power for power in np.arange(0.1, 10, 0.1)]
    fits += [np.exp(slope * shares) * (shares > 0) for slope in np.arange(0.25, 25, 0.25)]
    chances: list[Table] = [fit / fit.sum(1, keepdims=True) for fit in fits]
    return min(chances, key=lambda fit: float(errors(fit, results).mean()))


def measure(games: list[Table]) -> tuple[str, float, Table]:
    """Returns the cells that give the Brier scores, the gain, and each tenth's wins less its mean estimate."""
    chances, shares, results = np.concatenate(games).transpose(1, 0, 2)
    firsts = np.cumsum([0, *map(len, games[:-1])])
    ours, theirs = (np.add.reduceat(errors(fit, results), firsts) for fit in (chances, yardstick(shares, results)))
    gain = 1 - ours.sum() / theirs.sum()
    # A game's turns share its result, so the interval draws whole games.
    draws = np.random.default_rng(0).integers(len(games), size=(1000, len(games)))
    low, high = np.percentile(1 - ours[draws].sum(1) / theirs[draws].sum(1), (2.5, 97.5))
    tenths = np.minimum(chances[shares > 0] * 10, 9).astype(int)
    gaps = np.bincount(tenths, (results - chances)[shares > 0], 10) / np.maximum(1, np.bincount(tenths, minlength=10))
    scores = f"{ours.sum() / len(chances):.3f} | {theirs.sum() / len(chances):.3f}"
    return f"{len(chances):,} | {scores} | {gain:.1%} ({100 * low:.1f}–{100 * high:.1f})", gain, gaps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1500, help="for each row")
    parser.add_argument("--saves", type=Path, help="a folder that keeps the games, so that they are played only once")
    arguments = parser.parse_args()
    if arguments.saves:
        arguments.saves.mkdir(parents=True, exist_ok=True)
    print("| Seats | Rounds | Turns | Brier score | Armies alone | Gain | Aim | Widest gap in a tenth, points |")
    print("|" + " ---: |" * 8)
    reached = True
    for (seats, rounds), target in TARGETS.items():
        seeds = range(FIRST_SEED, FIRST_SEED + arguments.games)
        cells, gain, gaps = measure([turn_starts(played(seats, rounds, seed, arguments.saves)) for seed in seeds])
        widest = abs(gaps).max()
        print(f"| {seats} | {rounds} | {cells} | {target:.0%} | {100 * widest:.1f} |", flush=True)
        print("Wins less the estimate, by tenth:", np.round(100 * gaps, 1), file=sys.stderr)
        reached &= bool(gain >= target and widest <= WIDEST_GAP)
    sys.exit(0 if reached else "The win chances missed a target.")


if __name__ == "__main__":
    main()
