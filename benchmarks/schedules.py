"""How evenly entrants meet in the default league, at each size of table, for every number of them up to 64.

Run `python -m benchmarks.schedules`. The gap is between the most times that any pair meets and the fewest.
"""

import time
from collections import Counter

from tenka_server.clubs import schedule


def main() -> None:
    print("| Seats | Gap of 0 or 1 | Of 2 | Of 3 or more | Slowest (CPU) |\n| --- | --- | --- | --- | --- |")
    for seats in range(2, 7):
        gaps, slowest = Counter[int](), 0.0
        for entrants in range(seats, 65):
            began = time.process_time()
            rounds = schedule.league(entrants, seats, schedule.usual_games(entrants, seats))
            slowest = max(slowest, time.process_time() - began)
            fewest, most = schedule.meetings(rounds, entrants)
            gaps[min(3, max(1, most - fewest))] += 1
        print(f"| {seats} | {gaps[1]} | {gaps[2]} | {gaps[3]} | {slowest:.1f} s |", flush=True)


if __name__ == "__main__":
    main()
