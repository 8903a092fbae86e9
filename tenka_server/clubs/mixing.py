"""Evening out how often entrants meet, by exchanging seats.

No formula is known for most numbers (it is the social golfer problem), so this is a local search. Each further meeting
of a pair costs more than the one before, so the total cost is least when the meetings differ by at most one.
"""

import itertools
import random
from collections import Counter, OrderedDict

Table = list[int]
Rounds = list[list[Table]]
# A round and an entrant who plays in it.
_Seat = tuple[int, int]

# The chance of taking an exchange that costs one more, which gets the search out of a dead end.
_UPHILL = 0.02
# The extra cost of each meeting that takes a pair further than one from the average.
_OUTLIER = 4
# How many tables of the same round, and about how many seats of other rounds, are weighed for one exchange.
_TABLES_WEIGHED = 12
_SEATS_ELSEWHERE = 24


def mix(rounds: Rounds, entrants: int, chance: random.Random, effort: int) -> Rounds:
    """Returns the most even rounds found in `effort` steps. Each keeps its size, and each entrant their games."""
    search = _Search(rounds, entrants, chance)
    least, since_the_best = search.unevenness(), list[tuple[_Seat, _Seat]]()
    for _ in range(effort):
        if search.faults and (seats := search.choose()):
            search.exchange(*seats)
            since_the_best.append(seats)
            if (unevenness := search.unevenness()) < least:
                least, since_the_best = unevenness, []
    for (here, one), (there, other) in reversed(since_the_best):
        search.exchange((here, other), (there, one))
    return search.rounds


class _Search:
    def __init__(self, rounds: Rounds, entrants: int, chance: random.Random) -> None:
        self.rounds = [[list(table) for table in tables] for tables in rounds]
        self._chance = chance
        # For each entrant, their table in each round that they play in.
        self._tables: list[dict[int, Table]] = [{} for _ in range(entrants)]
        self._met = [[0] * entrants for _ in range(entrants)]
        for number, tables in enumerate(self.rounds):
            for table in tables:
                for entrant in table:
                    self._tables[entrant][number] = table
                for one, other in itertools.permutations(table, 2):
                    self._met[one][other] += 1
        pairs = list(itertools.combinations(range(entrants), 2))
        self._pairs_by_meetings = Counter(self._met[one][other] for one, other in pairs)
        total = sum(times * count for times, count in self._pairs_by_meetings.items())
        self._fewest, self._most, usual = total // len(pairs), -(-total // len(pairs)), round(total / len(pairs))
        # What a pair's first meeting costs, and their second, and so on, after a place that is never used.
        self._costs = [
            times + _OUTLIER * (max(0, times - usual - 1) - max(0, usual - times)) for times in range(len(rounds) + 2)
        ]
        # The pairs that meet too often or too seldom.
        self.faults = OrderedDict.fromkeys(p for p in pairs if not self._fewest <= self._met[p[0]][p[1]] <= self._most)
        seats_in_a_round = sum(map(len, rounds[0]))
        self._rounds_weighed = 0 if seats_in_a_round == entrants else max(1, _SEATS_ELSEWHERE // seats_in_a_round)

    def unevenness(self) -> tuple[int, int]:
        """Returns the gap between the most meetings and the fewest, and then the sum of their squares."""
        counts = +self._pairs_by_meetings
        return max(counts) - min(counts), sum(times * times * count for times, count in counts.items())

    def choose(self) -> tuple[_Seat, _Seat] | None:
        """Returns a seat of a faulty pair and the best seat to exchange it with, unless that would be worse."""
        chance = self._chance
        # A pair that has been looked at goes to the back, so that each has its turn.
        pair = next(iter(self.faults))
        self.faults.move_to_end(pair)
        mover, partner = pair if chance.random() < 0.5 else pair[::-1]
        too_often, own = self._met[mover][partner] > self._most, self._tables[mover]
        here = chance.choice([number for number, table in own.items() if (partner in table) == too_often])
        stayers = [entrant for entrant in own[here] if entrant != mover]
        elsewhere = (chance.randrange(len(self.rounds)) for _ in range(self._rounds_weighed))
        offers = []
        for there in (here, *(number for number in elsewhere if number not in own)):
            tables = self.rounds[there]
            for table in tables if len(tables) <= _TABLES_WEIGHED else chance.sample(tables, _TABLES_WEIGHED):
                if table is not own[here]:
                    offers += self._offers(mover, stayers, here, there, table)
        if not offers:
            return None
        cost, _, seat = min(offers)
        return ((here, mover), seat) if cost <= 0 or chance.random() < _UPHILL**cost else None

    def exchange(self, first: _Seat, second: _Seat) -> None:
        (here, one), (there, other) = first, second
        table_here, table_there = self._tables[one].pop(here), self._tables[other].pop(there)
        self._reseat(table_here, one, other, here)
        self._reseat(table_there, other, one, there)

    def _offers(
        self, mover: int, stayers: Table, here: int, there: int, table: Table
    ) -> list[tuple[int, float, _Seat]]:
        """Returns, for each seat of a table, what exchanging with it would cost, and a random number to part ties."""
        met, costs, draw = self._met, self._costs, self._chance.random
        leaving, joining = [e for e in stayers if e not in table], [e for e in table if e not in stayers]
        mine = met[mover]
        for_mover = sum([costs[mine[e] + 1] for e in joining]) - sum([costs[mine[e]] for e in leaving])
        offers = []
        for other in joining:
            if there == here or here not in self._tables[other]:
                # The two don't meet each other, and nobody meets themselves, so those terms are taken back.
                theirs, cost = met[other], for_mover - costs[mine[other] + 1] + costs[0]
                for entrant in leaving:
                    cost += costs[theirs[entrant] + 1]
                for entrant in joining:
                    cost -= costs[theirs[entrant]]
                offers.append((cost, draw(), (there, other)))
        return offers

    def _reseat(self, table: Table, old: int, new: int, number: int) -> None:
        table.remove(old)
        for entrant in table:
            self._count(entrant, old, -1)
            self._count(entrant, new, 1)
        table.append(new)
        self._tables[new][number] = table

    def _count(self, one: int, other: int, change: int) -> None:
        times = self._met[one][other] = self._met[other][one] = self._met[one][other] + change
        self._pairs_by_meetings[times - change] -= 1
        self._pairs_by_meetings[times] += 1
        pair = (one, other) if one < other else (other, one)
        if self._fewest <= times <= self._most:
            self.faults.pop(pair, None)
        else:
            self.faults[pair] = None
