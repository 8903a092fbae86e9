"""A league's schedule: who sits with whom in which round, and in what order they play.

Entrants are numbered from 0. The same arguments always give the same schedule, so a preview is what gets played.
"""

import itertools
import math
import random
from collections import Counter
from collections.abc import Iterator

from tenka_server.clubs.mixing import Rounds, Table, mix

# At larger tables, a league is no longer than this by default, even if some entrants then never meet.
_USUAL_GAMES = 8
# A larger league has so much choice that more rounds would gain it little.
_SEATS_SEARCHED_TWICE = 600
# Seats on a circle of this many with each distance between them once. Turned step by step, they make every pair meet
# once, though no two tables can share a round.
_EVERY_GAP_ONCE = {7: (0, 1, 3), 13: (0, 1, 3, 9), 21: (0, 1, 4, 14, 16), 31: (0, 1, 3, 8, 12, 18)}
# Multiplication in the field of four elements, whose addition is exclusive or.
_TIMES_IN_FOUR = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def games_step(entrants: int, seats: int) -> int:
    """Returns the number of which each entrant's games must be a multiple, for every table to be full."""
    return seats // math.gcd(entrants, seats)


def usual_games(entrants: int, seats: int) -> int:
    """Returns how many games each plays by default: enough to meet everyone, if that is not too many."""
    if seats == 2:
        return entrants - 1
    step = games_step(entrants, seats)
    enough = math.ceil((entrants - 1) / (seats - 1) / step) * step
    return min(enough, _USUAL_GAMES // step * step)


def league(entrants: int, seats: int, games: int, together: bool = False, effort: int = 20_000) -> Rounds:
    """Returns rounds of full tables, each in its order of play, in which everyone plays `games` games.

    `games` is a multiple of `games_step`. `together` says that all the rounds are played at once, so that their
    number doesn't matter. `effort` bounds the search, which takes seconds, and at most about ten.
    """
    if seats == 2:
        rounds = _pairs(entrants, games)
    elif lines := list(itertools.islice(itertools.cycle(_parallel_lines(entrants, seats)), games)):
        rounds = [[list(table) for table in tables] for tables in lines]
    elif together and len(gaps := _EVERY_GAP_ONCE.get(entrants, ())) == seats and games % seats == 0:
        rounds = [[[(turn + gap) % entrants for gap in gaps]] for turn in range(entrants * games // seats)]
    else:
        rounds = _searched(entrants, seats, games, together, effort)
    _share_out_places([table for tables in rounds for table in tables], seats)
    return rounds


def meetings(rounds: Rounds, entrants: int) -> tuple[int, int]:
    """Returns the fewest and the most times that any two entrants share a table."""
    met = Counter(pair for tables in rounds for table in tables for pair in itertools.combinations(sorted(table), 2))
    return min(met.values()) if len(met) == math.comb(entrants, 2) else 0, max(met.values())


def _pairs(entrants: int, games: int) -> Rounds:
    """The circle method: in round r, those whose numbers add up to 2r meet, and r sits out or meets the odd one."""
    circle = entrants - 1 + entrants % 2
    rounds: Rounds = []
    for played in range(0, games, entrants - 1):
        count = min(entrants - 1, games - played)
        for turn in range(count):
            tables = [[(turn + gap) % circle, (turn - gap) % circle] for gap in range(1, circle // 2 + 1)]
            rounds.append(tables if circle == entrants else [[turn, circle], *tables])
        if circle == entrants:  # Those who sat out are a game short, and these pairs of them have not met.
            rounds.append([[turn, count - 1 - turn] for turn in range(count // 2)])
    return rounds


def _parallel_lines(entrants: int, seats: int) -> Iterator[list[Table]]:
    """Yields rounds in which every pair meets exactly once, if `entrants` is a power of 3, 4 or 5 `seats`.

    The entrants are the points of a finite space, a table is a line, and a round is all the lines of one direction.
    """
    dimensions = round(math.log(entrants, seats))
    if seats == 6 or seats**dimensions != entrants:
        return

    def along(start: int, distance: int, slope: int) -> int:
        return start ^ _TIMES_IN_FOUR[distance][slope] if seats == 4 else (start + distance * slope) % seats

    points = {point: number for number, point in enumerate(itertools.product(range(seats), repeat=dimensions))}
    for direction in points:
        if next(filter(None, direction), 0) == 1:
            yield [
                [points[tuple(map(along, start, [distance] * dimensions, direction))] for distance in range(seats)]
                for start in points
                if start[direction.index(1)] == 0
            ]


def _searched(entrants: int, seats: int, games: int, together: bool, effort: int) -> Rounds:
    """Returns the fewest rounds, mixed. More rounds are taken only if they make the meetings more even."""
    chance = random.Random(0)
    queue, in_a_round = list(range(entrants)) * games, entrants // seats * seats
    rounds = []
    for start in range(0, len(queue), in_a_round):
        playing = queue[start : start + in_a_round]
        chance.shuffle(playing)
        rounds.append([playing[first : first + seats] for first in range(0, len(playing), seats)])
    rounds = mix(rounds, entrants, chance, effort + len(queue))
    # Where the tables divide the entrants, people expect to play in every round.
    may_take_more = (together or in_a_round < entrants) and len(queue) <= _SEATS_SEARCHED_TWICE
    if _spread(rounds, entrants) <= 1 or not may_take_more:
        return rounds
    apart = mix([[table] for tables in rounds for table in tables], entrants, chance, effort)
    freer = _into_rounds([table for (table,) in apart])
    is_better = _spread(freer, entrants) < _spread(rounds, entrants) and (together or len(freer) <= 2 * len(rounds))
    return freer if is_better else rounds


def _spread(rounds: Rounds, entrants: int) -> int:
    fewest, most = meetings(rounds, entrants)
    return most - fewest


def _into_rounds(tables: list[Table]) -> Rounds:
    """Puts each table into the first round in which none of its entrants plays yet."""
    rounds: list[tuple[list[Table], set[int]]] = []
    for table in tables:
        if (free := next((found for found in rounds if found[1].isdisjoint(table)), None)) is None:
            rounds.append(free := ([], set()))
        free[0].append(table)
        free[1].update(table)
    return [tables for tables, _ in rounds]


def _share_out_places(tables: list[Table], seats: int) -> None:
    """Reorders each table so that, in each run of `seats` games of theirs, an entrant takes no place twice.

    Tables and runs are the two sides of a graph, and places colour its edges. By Kőnig's theorem that always works.
    """
    # For each table and each run, what it is joined to at each place. A run is an entrant and its number.
    joined: dict[int | tuple[int, int], dict[int, int | tuple[int, int]]] = {}
    played: Counter[int] = Counter()
    for number, table in enumerate(tables):
        joined[number] = {}
        for entrant in table:
            run = entrant, played[entrant] // seats
            played[entrant] += 1
            at_table, in_run = (set(range(seats)) - joined.setdefault(end, {}).keys() for end in (number, run))
            place, other = min(at_table & in_run or at_table), min(in_run)
            # If the run has that place already, it is freed by exchanging two places all along a chain.
            chain: list[int | tuple[int, int]] = [run]
            while (onward := joined[chain[-1]].get(place if len(chain) % 2 else other)) is not None:
                chain.append(onward)
            exchanged = [other if at == place else place if at == other else at for at in range(seats)]
            for end in chain if len(chain) > 1 else ():
                joined[end] = {exchanged[at]: to for at, to in joined[end].items()}
            joined[number][place], joined[run][place] = run, number
    for number, table in enumerate(tables):
        table[:] = [run[0] for _, run in sorted(joined[number].items()) if isinstance(run, tuple)]
