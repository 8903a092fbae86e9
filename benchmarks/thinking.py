"""Times a computer player's turns, on the built-in maps and on the largest and most crowded that the rules allow.

Run `python benchmarks/thinking.py`. A figure is the processor time of all of one turn's moves, in milliseconds. Every
seat is a planner unless `--player` names another level, and the odds tables are built beforehand.
"""

import argparse
import time
from collections.abc import Callable
from random import random
from statistics import median, quantiles

from tenka_core import Game, Map, built_in_map, deal
from tenka_core.computers import LEVELS, Computer
from tenka_core.computers.battles import assault, blitz

WIDTH, HEIGHT = 20, 15


def lattice(name: str, touches: Callable[[int, int], bool], block: tuple[int, int], bonus: int) -> Map:
    """Returns a map of 300 territories in rows, with a region for each block of that many columns and rows."""
    cells = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
    regions = [f"r{x // block[0]}-{y // block[1]}" for x, y in cells]
    territories = [
        {
            "key": f"t{index}",
            "region": regions[index],
            "land": [other for other, (u, v) in enumerate(cells) if other != index and touches(u - x, v - y)],
        }
        for index, (x, y) in enumerate(cells)
    ]
    listed = [{"key": region, "bonus": bonus} for region in dict.fromkeys(regions)]
    return Map.from_data({"key": "lattice", "name": name, "regions": listed, "territories": territories})


def hexagonal(dx: int, dy: int) -> bool:
    return max(abs(dx), abs(dy), abs(dx + dy)) == 1


def turns(game: Game, player: Computer) -> tuple[list[float], float, int]:
    """Returns the time of each turn and of the slowest move, and the tallest stack seen."""
    times, spent, slowest, tallest = [], 0.0, 0.0, 0
    while not game.over:
        view = game.view(game.to_play)
        began = time.process_time()
        move = player(view, random)
        took = 1000 * (time.process_time() - began)
        game = game.play(move)
        spent, slowest, tallest = spent + took, max(slowest, took), max(tallest, *game.armies)
        if game.over or game.to_play != view.seat:
            times.append(spent)
            spent = 0.0
    return times, slowest, tallest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2, help="for each row of 300 territories")
    parser.add_argument("--small-games", type=int, default=20, help="for each of the other rows")
    parser.add_argument("--player", choices=LEVELS, default="planner")
    parser.add_argument("--rounds", type=int, default=60)
    arguments = parser.parse_args()
    games, player, rounds = arguments.games, LEVELS[arguments.player], arguments.rounds
    large = lattice("300 hexagons", hexagonal, (4, 3), 5)
    rich = lattice("300 hexagons, bonuses of 40", hexagonal, (4, 3), 40)
    dense = lattice("300, up to 48 neighbours each", lambda dx, dy: max(abs(dx), abs(dy)) <= 3, (10, 5), 20)
    rows = [(built_in_map(key), seats, arguments.small_games) for key in ("world", "europe") for seats in (2, 4, 6)]
    rows += [(large, 2, games), (large, 6, games), (rich, 4, games), (dense, 4, games)]
    blitz(2, 1), assault(2, 1)
    print("| Map | Seats | Turns | Median | 99th percentile | Worst | Worst move | Tallest stack |")
    print("| --- |" + " ---: |" * 7)
    for board, seats, count in rows:
        played = [turns(deal([""] * seats, seed=seed, rounds=rounds, map=board), player) for seed in range(count)]
        times = [turn for game, _, _ in played for turn in game]
        figures = median(times), quantiles(times, n=100, method="inclusive")[-1], max(times), max(p[1] for p in played)
        shown = " | ".join(f"{figure:.1f}" for figure in figures)
        print(f"| {board.title()} | {seats} | {len(times)} | {shown} | {max(p[2] for p in played)} |", flush=True)


if __name__ == "__main__":
    main()
