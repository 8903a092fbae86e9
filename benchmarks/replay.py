"""How fast the Python engine replays, and whether a move's cost grows with the game.

    python benchmarks/replay.py

Times are CPU time, the best of several runs. The status is 1 if a target is missed.
"""

import sys
import time
from collections.abc import Callable
from random import Random
from statistics import median

from tenka_core import Attack, EndAttack, Game, Move, Place, Seal, deal, load
from tenka_core.computers import classic

NAMES = ["Ann", "Ben", "Cho", "Dee", "Eli", "Fay"]
RUNS = 9
LEAST_RATE = 100_000
MOST_GROWTH = 12


def cpu_seconds(work: Callable[[], object]) -> float:
    best = float("inf")
    for _ in range(RUNS):
        began = time.process_time()
        work()
        best = min(best, time.process_time() - began)
    return best


def played(game: Game, choose: Callable[[Game, Random], Move]) -> Game:
    random = Random(1)
    while not game.over:
        game = game.play(choose(game, random))
    return game


def ordinary(game: Game, random: Random) -> Move:
    return classic(game.view(game.to_play), random.random)


def unhurried(game: Game, random: Random) -> Move:
    """Places armies one by one and throws one die a turn, so that a long game's early and late moves are alike."""
    legal = game.legal_moves()
    if game.phase == "reinforce":
        return random.choice([move for move in legal if isinstance(move, Place) and move.armies == 1])
    if game.phase == "attack":
        skirmishes = [m for m in legal if isinstance(m, Attack) and m.dice == 1 and game.armies[m.target] > 1]
        return random.choice(skirmishes) if skirmishes and not game.throws else EndAttack()
    return random.choice(legal)


def play_rate(games: list[Game], reveal: bool = False) -> float:
    """Returns the moves a second of `play` on compact lists, as a relay calls it."""
    logs = [(next(game.history()), game.compact_moves()) for game in games]

    def work() -> None:
        # Games are kept, as a relay keeps them. A short one that is dropped would only reuse the last one's memory.
        kept = []
        for game, moves in logs:
            for move in moves:
                game = game.play(move)
                if reveal:
                    game.reveal(None)
            kept.append(game)

    return sum(game.move_count for game in games) / cpu_seconds(work)


def main() -> int:
    seeded = [played(deal(NAMES[:4], seed=seed), ordinary) for seed in range(30)]
    sealed = [played(deal(NAMES[:4], seal=Seal(bytes([n]) * 32, (None,) * 4)), ordinary) for n in range(30)]
    saves = [game.to_json() for game in seeded]
    load_rate = sum(game.move_count for game in seeded) / cpu_seconds(lambda: [load(save) for save in saves])
    print(f"play, classic players' games   {play_rate(seeded):9,.0f} moves/s")
    print(f"load, the same games' JSON     {load_rate:9,.0f} moves/s")
    print(f"play, sealed                   {play_rate(sealed):9,.0f} moves/s")
    print(f"play and reveal, sealed        {play_rate(sealed, reveal=True):9,.0f} moves/s")

    history = list(played(deal(NAMES, seed=1, rounds=60), unhurried).history())
    tenth = history[-1].move_count // 10
    short, long = history[tenth], history[10 * tenth]
    # In pairs, so that a change in the machine's load falls on both alike.
    growth = median(10 * play_rate([short] * 10) / play_rate([long]) for _ in range(RUNS))
    print(f"{long.move_count:,} moves take {growth:.1f} times as long as {short.move_count:,}")
    return int(load_rate < LEAST_RATE or growth > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
