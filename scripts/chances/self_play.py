"""Games between planners at all kinds of table, as rows of features."""

from functools import cache
from random import Random

import numpy as np

from benchmarks.thinking import hexagonal, lattice
from scripts.fitting import Rows
from tenka_core import Game, Map, Rules, deal
from tenka_core.computers import planner
from tenka_core.computers.chances.features import features
from tenka_core.computers.chances.forces import forces_of

FIRST_SEED = 1_000_000_000
#: The columns that come before a row's features.
GAME, POSITION, SIDE, RESULT, TURN_START, FEATURES = range(6)


@cache
def large_map() -> Map:
    return lattice("300 hexagons", hexagonal, (4, 3), 5)


def dealt(number: int) -> Game:
    """Returns that game as it is dealt. About half have the classic rules, and the rest a random mix of variants."""
    seed = FIRST_SEED + number
    pick = Random(seed).choice
    if pick((True, False)):
        seats, rounds = pick(((2, 20), (2, 20), (2, 10), (3, 20), (4, 10), (4, 10), (4, 20), (4, 20)))
        return deal([""] * seats, seed=seed, rounds=rounds, map=pick(("world", "europe")))
    seats = pick((2, 2, 3, 3, 4, 4, 5, 6, 6))
    teams = pick([0, 0, *(size for size in (2, 3) if seats > size and not seats % size)])
    rules = Rules(
        cards=pick(("rising", "rising", "fixed", "none")),
        goal=pick(("world", "world", "capitals", "world" if teams else "missions")),
        teams=teams,
        order=pick(("classic", "even")),
        fortify=pick(("joined", "joined", "joined", "adjacent")),
    )
    board = large_map() if number % 40 == 0 else pick(("world", "europe", "japan"))
    rounds, placing = pick((5, 7, 10, 10, 15, 20, 20, 30, 60)), pick(("auto", "auto", "hand"))
    return deal([""] * seats, seed=seed, rounds=rounds, placing=placing, map=board, rules=rules)


def rows_of(number: int) -> Rows:
    """Plays that game, and returns a row for each side at each start of a turn and at some moves in between."""
    game, mover, position = dealt(number), -1, 0
    stride = 101 if game.table.map.size > 100 else 13 if len(game.hands) == 2 else 37
    rows: list[list[float]] = []
    while not game.over:
        view = game.view(game.to_play)
        starts = view.phase == "reinforce" and view.seat != mover
        if starts:
            mover = view.seat
        sampled = starts or not (game.move_count + FIRST_SEED + number) % stride
        if sampled and (forces := forces_of(view)).rounds_left >= 0:
            for side, row in zip(forces.sides, features(forces), strict=True):
                rows.append([number, position, side.seats[0], 0.0, starts, *row])
            position += 1
        game = game.play(planner(view, float))
    for row in rows:
        row[RESULT] = (row[SIDE] in game.winners) * len(game.table.friends[0]) / len(game.winners)
    return np.array(rows, np.float32)
