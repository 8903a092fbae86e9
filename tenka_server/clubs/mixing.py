"""Evening out how often entrants meet, by exchanging seats.

No formula is known for most numbers (it is the social golfer problem), so this is a local search. It lowers the sum
of the squares of the meetings, which is least when they differ by at most one.
"""

import itertools
import random
from collections import Counter

Table = list[int]
Rounds = list[list[Table]]

# The chance of taking an exchange that is one step worse, which gets the search out of a dead end.
_UPHILL = 0.02
# About how many seats of other rounds are weighed for one exchange.
_SEATS_ELSEWHERE = 24


def mix(rounds: Rounds, entrants: int, chance: random.Random, effort: int) -> Rounds:
    """Returns the most even rounds found in `effort` steps. Each keeps its size, and each entrant their games."""
    search = _Search(rounds, entrants, chance)
    best, least = search.copy(), search.unevenness()
    for _ in range(effort):
        if not search.faults:
            return search.rounds
        if search.step() and (unevenness := search.unevenness()) < least:
            least = unevenness
            # A large league improves at every early step, and copying it each time would be most of the work.
            if len(search.faults) < 4 * entrants:
                best = search.copy()
    return search.rounds if search.unevenness() <= least else best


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
        self._fewest, self._most = total // len(pairs), -(-total // len(pairs))
        # The pairs that meet too often or too seldom.
        self.faults: dict[tuple[int, int], None] = {}
        # Those of them that are out by two or more. They are few, and would seldom be picked from among the rest.
        self._bad_faults: dict[tuple[int, int], None] = {}
        for one, other in pairs:
            if not self._fewest <= self._met[one][other] <= self._most:
                self._count(one, other, 0)
        seats_in_a_round = sum(map(len, rounds[0]))
        self._rounds_weighed = 0 if seats_in_a_round == entrants else max(1, _SEATS_ELSEWHERE // seats_in_a_round)

    def copy(self) -> Rounds:
        return [[list(table) for table in tables] for tables in self.rounds]

    def unevenness(self) -> tuple[int, int]:
        """Returns the gap between the most meetings and the fewest, and then the sum of their squares."""
        counts = +self._pairs_by_meetings
        return max(counts) - min(counts), sum(times * times * count for times, count in counts.items())

    def step(self) -> bool:
        """Moves one of a faulty pair to the best seat on offer, unless that is worse. Says whether it did."""
        chance, met = self._chance, self._met
        faults = self._bad_faults if self._bad_faults and chance.random() < 0.3 else self.faults
        pair = next(itertools.islice(faults, chance.randrange(min(len(faults), 500)), None))
        mover, partner = pair if chance.random() < 0.5 else pair[::-1]
        too_often = met[mover][partner] > self._most
        own = self._tables[mover]
        here = chance.choice([number for number, table in own.items() if (partner in table) == too_often])
        stayers = [entrant for entrant in own[here] if entrant != mover]
        elsewhere = (chance.randrange(len(self.rounds)) for _ in range(self._rounds_weighed))
        offers = []
        for there in (here, *(number for number in elsewhere if number not in own)):
            for table in self.rounds[there]:
                if table is not own[here]:
                    offers += self._offers(mover, stayers, here, there, table)
        if not offers:
            return False
        loss, _, there, other = min(offers)
        if loss > (faults is self._bad_faults) and chance.random() > _UPHILL**loss:
            return False
        from_table, to_table = own.pop(here), self._tables[other].pop(there)
        self._reseat(from_table, mover, other, here)
        self._reseat(to_table, other, mover, there)
        return True

    def _offers(
        self, mover: int, stayers: Table, here: int, there: int, table: Table
    ) -> list[tuple[int, float, int, int]]:
        """Returns, for each seat of a table, half of what exchanging with it would add to the sum of squares."""
        met, draw = self._met, self._chance.random
        leaving, joining = [e for e in stayers if e not in table], [e for e in table if e not in stayers]
        mine = met[mover]
        base = sum([mine[e] for e in joining]) - sum([mine[e] for e in leaving]) + 2 * len(leaving)
        offers = []
        for other in joining:
            if there == here or here not in self._tables[other]:
                theirs, loss = met[other], base - mine[other]
                for entrant in leaving:
                    loss += theirs[entrant]
                for entrant in joining:
                    loss -= theirs[entrant]
                offers.append((loss, draw(), there, other))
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
        for faults, margin in ((self.faults, 0), (self._bad_faults, 1)):
            if self._fewest - margin <= times <= self._most + margin:
                faults.pop(pair, None)
            else:
                faults[pair] = None
