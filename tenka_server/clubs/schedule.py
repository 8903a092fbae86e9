"""A league's schedule: who sits with whom in which round, and in what order they play.

Entrants are numbered from 0. The same arguments always give the same schedule, so a preview is what gets played.
"""

import itertools
import math
import random
from collections import Counter

from tenka_server.clubs import designs
from tenka_server.clubs.mixing import Rounds, Table, mix

# By the seats at a table, the most games that a league has by default, even if some entrants then never meet. Past 64
# entrants, where the catalogue ends, nobody then meets more than half the others, which leaves the search room.
_USUAL_GAMES = {3: 8, 4: 8, 5: 8, 6: 6}
# The search's steps, times the seats at a table, since a step costs more at a larger one. It comes to a second or two.
_EFFORT = 42_000
# A larger league has so much choice that more rounds would gain it little.
_SEATS_SEARCHED_TWICE = 600


def games_step(entrants: int, seats: int) -> int:
    """Returns the number of which each entrant's games must be a multiple, for every table to be full."""
    return seats // math.gcd(entrants, seats)


def usual_games(entrants: int, seats: int) -> int:
    """Returns how many games each plays by default: about enough to meet everyone, if that is not too many.

    Where that number has no even schedule, the catalogue names a nearby one that has.
    """
    if seats == 2:
        return entrants - 1
    step = games_step(entrants, seats)
    enough = math.ceil((entrants - 1) / (seats - 1) / step) * step
    chosen = (design.games for design in designs.listed(entrants, seats) if design.mark == "default")
    return next(chosen, min(enough, _USUAL_GAMES[seats] // step * step))


def league(entrants: int, seats: int, games: int, together: bool = False) -> Rounds:
    """Returns rounds of full tables, each in its order of play, in which everyone plays `games` games.

    `games` is a multiple of `games_step`. `together` says that all the rounds are played at once, so that their
    number doesn't matter. It may search for a second or two.
    """
    if seats == 2:
        rounds = _pairs(entrants, games)
    else:
        longest = math.inf if together else most_rounds(entrants, seats, games)
        known = [found for found in designs.known_schedules(entrants, seats, games) if len(found) <= longest]
        if all(_spread(found, entrants) > 1 for found in known):
            known.insert(0, _searched(entrants, seats, games, together))
        rounds = min(known, key=lambda found: (_spread(found, entrants), len(found)))
    _share_out_places([table for tables in rounds for table in tables], seats)
    return rounds


def most_rounds(entrants: int, seats: int, games: int) -> int:
    """Returns how many rounds a league may take, one after another, to be more even: twice as many as it needs."""
    return 2 * math.ceil(entrants * games // seats / (entrants // seats))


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


def _searched(entrants: int, seats: int, games: int, together: bool) -> Rounds:
    """Returns the fewest rounds, mixed. More rounds are taken only if they make the meetings more even."""
    chance = random.Random(0)
    queue, in_a_round = list(range(entrants)) * games, entrants // seats * seats
    rounds = []
    for start in range(0, len(queue), in_a_round):
        playing = queue[start : start + in_a_round]
        chance.shuffle(playing)
        rounds.append([playing[first : first + seats] for first in range(0, len(playing), seats)])
    # Where the tables divide the entrants, people expect to play in every round.
    may_take_more = (together or in_a_round < entrants) and len(queue) <= _SEATS_SEARCHED_TWICE
    steps = _EFFORT // seats // (2 if may_take_more else 1)
    rounds = mix(rounds, entrants, chance, steps)
    if _spread(rounds, entrants) <= 1 or not may_take_more:
        return rounds
    apart = mix([[table] for tables in rounds for table in tables], entrants, chance, steps)
    freer = _into_rounds([table for (table,) in apart])
    fits = together or len(freer) <= most_rounds(entrants, seats, games)
    return freer if fits and _spread(freer, entrants) < _spread(rounds, entrants) else rounds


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
