"""Fits the network with which the master plays a close duel, and writes its weights into `tenka_core`.

    python -m scripts.fit_duel --generations 12 --games 16000

The first generation of games is between planners. In each later one the master plays a planner with the latest
network, which is then fitted again to all the games so far. The seeds start at 1,200,000,000, far from those of
`benchmarks/strength.py`.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from operator import gt
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from scripts.fitting import BATCH, Learner, Rows, as_text, td_targets
from tenka_core import NEUTRAL, Attack, Blitz, EndAttack, EndTurn, Game, Shift, deal
from tenka_core.computers import planner
from tenka_core.computers.battles import throw_results
from tenka_core.computers.master.duel import duel_move
from tenka_core.computers.master.duel.board import Board
from tenka_core.computers.network import Network

WEIGHTS = Path(__file__).resolve().parents[1] / "tenka_core/computers/master/duel/weights.json"
FIRST_SEED = 1_200_000_000
MAPS = (*("world", "europe") * 7, "japan", "japan")
UNITS, EPOCHS, PACE, LAMBDA = 48, 3, 0.002, 0.75
# In half of the turns each direct weight is jolted by this much for each standard deviation of its feature. Otherwise
# the network would never see what comes of the choices that it thinks poor.
EXPLORATION = 0.025
#: The columns before a row's features. The result is seat 0's, and the sign is 1 if the board is judged for seat 0.
#: Luck is the armies killed beyond the mean since the row before, in battles with the neutral army and between players.
#: The last column says that the planner left the board, so that its turns can be learnt from too.
GAME, RESULT, SIGN, NEUTRAL_LUCK, LUCK, FEATURES = range(6)
_SCALE = -3


def _luck(game: Game) -> float:
    """Returns how many more armies the last move's throws killed than such throws do on average."""
    return sum(
        sum(map(gt, attack, defence)) - sum(odds * kills for _, kills, odds in throw_results(len(attack), len(defence)))
        for attack, defence in game.throws
    )


def rows_of(number: int, data: dict[str, Any] | None = None, spread: tuple[float, ...] = ()) -> Rows:
    """Plays that game, with these weights for seat 0 if any are given, and returns rows for the ends of its turns."""
    placing, random = "hand" if number // 16 % 10 == 0 else "auto", Random(number)
    game = deal(["", ""], seed=FIRST_SEED + number, rounds=20, map=MAPS[number % len(MAPS)], placing=placing)
    network = Network({"bias": 0, "direct": [], "units": []})
    rows: list[list[float]] = []
    luck, jolted = [0.0, 0.0], 0
    while not game.over:
        view = game.view(game.to_play)
        learning = data is not None and not view.seat
        if data and learning and jolted != view.round:
            jolted, size = view.round, random.choice((0, EXPLORATION))
            jolts = [random.gauss(0, size / deviation) for deviation in spread]
            # The jolts change how boards compare, but not how good the present one seems.
            bias = data["bias"] - np.dot(jolts, Board.of(view, network).row())
            network = Network(data | {"bias": float(bias), "direct": np.add(data["direct"], jolts).tolist()})
        move = (learning and duel_move(view, network)) or planner(view, float)
        game = game.play(move)
        if isinstance(move, Attack | Blitz):
            luck[view.owners[move.target] != NEUTRAL] += _luck(game)
        elif isinstance(move, EndAttack | EndTurn | Shift) and view.rounds - view.round >= 2:
            board = replace(Board.of(view, network), armies=list(game.armies), moving=isinstance(move, EndAttack))
            row = board.row()
            rows.append([number, 0, 1 - 2 * view.seat, *luck, *row, 0 if learning else row[_SCALE + 1]])
            luck = [0.0, 0.0]
    table = np.array(rows, np.float32)
    table[:, RESULT] = (0 in game.winners) / len(game.winners)
    return table


def _chances(scores: Rows) -> Rows:
    chances: Rows = 0.5 + 0.5 * np.tanh(scores / 2)
    return chances


def fit(learner: Learner, rows: Rows, trust: float) -> None:
    """Fits the network to TD(λ) targets with `trust` as λ, less the part of them that the dice explain."""
    inputs, signs = learner.standardised(rows[:, FEATURES:]), rows[:, SIGN]
    estimates = 0.5 + signs * (_chances(learner.scores(inputs)[0]) - 0.5)
    # An army matters most in a close game on a thin board. How much is found by regression.
    stakes = np.roll(estimates * (1 - estimates) * rows[:, _SCALE], 1) * (np.roll(rows[:, GAME], 1) == rows[:, GAME])
    dice = rows[:, [NEUTRAL_LUCK, LUCK]] * (signs * stakes)[:, None]
    luck = dice @ np.linalg.lstsq(dice, estimates - np.roll(estimates, 1))[0]
    targets = 0.5 + signs * (td_targets(estimates, rows[:, RESULT], rows[:, GAME], trust, luck) - 0.5)
    random, count = np.random.default_rng(0), 1 + len(rows) // BATCH
    batches = [batch for _ in range(EPOCHS) for batch in np.array_split(random.permutation(len(rows)), count)]
    for step, batch in enumerate(batches):
        scores, hidden = learner.scores(inputs[batch])
        learner.learn(inputs[batch], hidden, _chances(scores) - targets[batch], PACE * (1 - step / len(batches)))


def learn(generations: int, games: int) -> dict[str, Any]:
    """Returns the contents of `weights.json`."""
    with ProcessPoolExecutor() as pool:
        rows = np.concatenate(list(pool.map(rows_of, range(games))))
        learner, spread = Learner(rows[:, FEATURES:], UNITS), np.maximum(rows[:, FEATURES:-1].std(0), 0.05).tolist()
        fit(learner, rows, 1.0)
        for generation in range(1, generations):
            playing = partial(rows_of, data=learner.data(-1), spread=tuple(spread))
            played = list(pool.map(playing, range(generation * games, (generation + 1) * games), chunksize=50))
            won = np.mean([game[0, RESULT] for game in played])
            print(f"Generation {generation} won {won:.1%}, while exploring.", file=sys.stderr, flush=True)
            rows = np.concatenate([rows, *played])
            fit(learner, rows, LAMBDA)
    return learner.data(-1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--generations", type=int, default=12)
    parser.add_argument("--games", type=int, default=16_000, help="in each generation")
    arguments = parser.parse_args()
    if arguments.generations < 1 or arguments.games < 1:
        parser.error("--generations and --games must be 1 or more")
    WEIGHTS.write_text(as_text(learn(arguments.generations, arguments.games)), encoding="utf-8")


if __name__ == "__main__":
    main()
