"""How evenly entrants meet in a league whose rounds run one after another, at each size of table.

Run `python -m benchmarks.schedules`. The gap is between the most times that any pair meets and the fewest. It tries
the default league for every number of entrants up to 64, then every league of up to 8 games for up to 24, and then
times the largest leagues that a club may have.
"""

import math
import time
from collections import Counter

from tenka_server.clubs import limits, plans, schedule


def least_pairs(things: int, boxes: int) -> float:
    """Returns the fewest pairs of things that share a box, which is when they are shared out evenly."""
    if not boxes:
        return math.inf if things else 0
    each, more = divmod(things, boxes)
    return boxes * math.comb(each, 2) + more * each


def must_be_uneven(entrants: int, seats: int, games: int, rounds: int) -> bool:
    """Says whether counting proves that so few rounds have a gap of at least two.

    Count the ways to choose two entrants and two tables at which both sit. A gap of one fixes that count. But each
    entrant is common to some pairs of tables, which are never of one round, and that may force a higher count.
    """
    tables = entrants * games // seats
    pairs_of_tables = math.comb(tables, 2) - int(least_pairs(tables, rounds))
    if_even = least_pairs(tables * math.comb(seats, 2), math.comb(entrants, 2))
    return least_pairs(entrants * math.comb(games, 2), pairs_of_tables) > if_even


def measure(entrants: int, seats: int, games: int) -> tuple[int, float]:
    """Returns a league's gap, and the CPU time that working it out takes."""
    began = time.process_time()
    fewest, most = schedule.meetings(schedule.league(entrants, seats, games), entrants)
    return most - fewest, time.process_time() - began


def verdict(entrants: int, seats: int, games: int, gap: int) -> str:
    rounds = games if entrants % seats == 0 else schedule.most_rounds(entrants, seats, games)
    if gap == 2:
        return "2, proved least" if must_be_uneven(entrants, seats, games, rounds) else "2, not proved"
    return "0 or 1" if gap < 2 else "3 or more"


def main() -> None:
    columns = ("0 or 1", "2, proved least", "2, not proved", "3 or more")
    print(f"| Leagues | Seats | {' | '.join(columns)} | Slowest |\n{'| --- ' * 7}|")
    for seats in range(2, 7):
        default = [(entrants, schedule.usual_games(entrants, seats)) for entrants in range(seats, 65)]
        short = [(n, games) for n in range(seats, 25) for games in range(1, 9) if n * games % seats == 0]
        for name, leagues in (("Default", default), ("Up to 8 games", short)):
            counts, slowest = Counter[str](), 0.0
            for entrants, games in leagues:
                gap, seconds = measure(entrants, seats, games)
                counts[verdict(entrants, seats, games, gap)] += 1
                slowest = max(slowest, seconds)
            cells = " | ".join(str(counts[column]) for column in columns)
            print(f"| {name} | {seats} | {cells} | {slowest:.1f} s |", flush=True)
    for seats in range(3, 7):
        longest = plans.games_allowed(limits.MEMBERS, seats, together=False)[1]
        for games in (schedule.usual_games(limits.MEMBERS, seats), longest):
            gap, seconds = measure(limits.MEMBERS, seats, games)
            print(f"{limits.MEMBERS} entrants, {seats} seats, {games} games: a gap of {gap}, in {seconds:.1f} s")


if __name__ == "__main__":
    main()
