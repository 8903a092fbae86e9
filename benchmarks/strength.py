"""Measures how often each computer player wins, as the tables of docs/bots.md.

Run `python -m benchmarks.strength`. It ends with status 1 if the planner or the master misses a target.
The seeds start at 2,000,000, and none of them is used in tuning.
"""

import argparse
import os
import sys

from benchmarks.thinking import hexagonal, lattice
from tenka_core import BUILT_IN_MAPS, Rules
from tenka_server.arena import Contest, Standing, play_all, standings

FIRST_SEED = 2_000_000
MAPS = ("world", "europe")
TARGETS = {("classic", 1): 0.93, ("classic", 3): 0.90, ("greedy", 1): 0.65, ("greedy", 3): 0.40}
MASTER_TARGETS = {1: 0.57, 3: 0.33}
VARIANTS = {
    "fixed cards": Rules(cards="fixed"),
    "no cards": Rules(cards="none"),
    "capitals": Rules(goal="capitals"),
    "missions": Rules(goal="missions"),
}


def measure(contest: Contest, games: int, jobs: int) -> Standing:
    """Returns the first player's standing."""
    results = list(play_all(contest, games + -games % len(contest.players), jobs))
    if faults := [fault for result in results for fault in result.faults.values()]:
        sys.exit(str(faults[0]))
    return standings(contest, results)[0]


def row(title: str, cells: list[Standing]) -> None:
    shown = " | ".join(f"{cell.rate:.1%} ({100 * cell.low:.1f}–{100 * cell.high:.1f})" for cell in cells)
    print(f"| {title} | {shown} |", flush=True)


def levels(player: str, games: int, jobs: int) -> bool:
    """Prints a level's rates against the levels below it, and returns whether it reached the planner's targets."""
    print(f"\n| {player} against | {' | '.join(MAPS)} |\n| --- | --- | --- |")
    reached = True
    for (rival, count), target in TARGETS.items():
        if rival != player:
            cells = [measure(Contest((player, *[rival] * count), FIRST_SEED, key), games, jobs) for key in MAPS]
            row(f"{count} {rival}", cells)
            reached &= all(cell.rate >= target for cell in cells)
    return reached


def variants(games: int, jobs: int) -> None:
    print("\n| planner, with | 1 classic | 3 classic |\n| --- | --- | --- |")
    tables = [("planner", *["classic"] * count) for count in (1, 3)]
    for title, rules in VARIANTS.items():
        row(title, [measure(Contest(players, FIRST_SEED, rules=rules), games, jobs) for players in tables])
    for key in BUILT_IN_MAPS[len(MAPS) :]:
        row(f"the {key} map", [measure(Contest(players, FIRST_SEED, key), games, jobs) for players in tables])
    print("\n| planners | against as many classic |\n| --- | --- |")
    for size in (2, 3):
        contest = Contest(("planner", "classic") * size, FIRST_SEED, rules=Rules(teams=size))
        row(f"a team of {size}", [measure(contest, games, jobs)])


def master(games: int, jobs: int) -> bool:
    """Prints the master's rates against planners, and returns whether it reached its targets."""
    print(f"\n| master against | {' | '.join(MAPS)} |\n| --- | --- | --- |")
    reached = True
    for count, target in MASTER_TARGETS.items():
        # A game of four takes longer than one of two, and the margin there is wide.
        players, played = ("master", *["planner"] * count), games if count == 1 else max(1, games // 4)
        cells = [measure(Contest(players, FIRST_SEED, key), played, jobs) for key in MAPS]
        row(f"{count} planner", cells)
        reached &= all(cell.rate >= target for cell in cells)
    return reached


def master_elsewhere(games: int, jobs: int) -> None:
    print("\n| master | Share of games won |\n| --- | --- |")
    duel, large = ("master", "planner"), lattice("300 hexagons", hexagonal, (4, 3), 5)
    row("against 1 planner, placing by hand", [measure(Contest(duel, FIRST_SEED, placing="hand"), games, jobs)])
    for title, contest in {
        "against 1 planner, on 300 territories": Contest(duel, FIRST_SEED, large),
        "against 3 greedy": Contest(("master", *["greedy"] * 3), FIRST_SEED),
        "against 3 classic": Contest(("master", *["classic"] * 3), FIRST_SEED),
    }.items():
        row(title, [measure(contest, max(1, games // 5), jobs)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    everything = ("master", "master-elsewhere", "planner", "greedy", "variants")
    parser.add_argument("--only", action="append", choices=everything, help="may be repeated")
    parser.add_argument("--games", type=int, default=1000, help="for each cell")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    arguments = parser.parse_args()
    tables, games, jobs = arguments.only or everything, arguments.games, arguments.jobs
    reached = "master" not in tables or master(games, jobs)
    if "master-elsewhere" in tables:
        master_elsewhere(games, jobs)
    reached &= "planner" not in tables or levels("planner", games, jobs)
    if "greedy" in tables:
        levels("greedy", games, jobs)
    if "variants" in tables:
        variants(games, jobs)
    sys.exit(0 if reached else "A level missed a target.")


if __name__ == "__main__":
    main()
