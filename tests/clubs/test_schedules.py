"""What a league's schedule and a cup's bracket promise, for every size from 2 to 64 entrants."""

import itertools
import math
from collections import Counter

import pytest

from tenka_server.clubs import bracket, designs, nights, schedule

SIZES = [(entrants, seats) for seats in range(2, 7) for entrants in range(seats, 65)]


def met(rounds, entrants):
    counts = Counter(pair for tables in rounds for table in tables for pair in itertools.combinations(sorted(table), 2))
    return [counts[pair] for pair in itertools.combinations(range(entrants), 2)]


def assert_is_fair(rounds, entrants, seats, games):
    for tables in rounds:
        assert tables and all(len(table) == seats for table in tables)
        assert max(Counter(itertools.chain(*tables)).values()) == 1, "someone is at two tables of a round"
    places = Counter(pair for tables in rounds for table in tables for pair in enumerate(table))
    for entrant in range(entrants):
        taken = [places[place, entrant] for place in range(seats)]
        assert sum(taken) == games and max(taken) - min(taken) <= 1
    assert schedule.meetings(rounds, entrants) == (min(met(rounds, entrants)), max(met(rounds, entrants)))


def assert_is_even(rounds, entrants, seats, games):
    assert_is_fair(rounds, entrants, seats, games)
    fewest, most = schedule.meetings(rounds, entrants)
    assert most - fewest <= 1, (entrants, seats, games)


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("seats", range(2, 7))
def test_by_default_all_play_equally_often_take_each_place_in_turn_and_meet_evenly_to_within_one(seats, together):
    for entrants in range(seats, 65):
        games = schedule.usual_games(entrants, seats)
        assert_is_even(rounds := schedule.league(entrants, seats, games, together), entrants, seats, games)
        assert together or len(rounds) <= 2 * math.ceil(entrants * games / seats / (entrants // seats))
        assert games == entrants - 1 if seats == 2 else games <= 12 and (games >= 3 or entrants < 2 * seats)


@pytest.mark.parametrize(("entrants", "seats"), [(65, 5), (66, 6), (67, 6), (499, 4), (500, 6)])
def test_a_larger_league_is_as_even_by_default(entrants, seats):
    games = schedule.usual_games(entrants, seats)
    assert_is_even(schedule.league(entrants, seats, games), entrants, seats, games)


def test_every_schedule_in_the_catalogue_is_as_even_as_it_is_marked():
    for design in designs.catalogue():
        seats, entrants, games, mark, _ = design
        tables = list(itertools.chain(*design.rounds()))
        assert set(map(len, tables)) == {seats}
        assert Counter(itertools.chain(*tables)) == dict.fromkeys(range(entrants), games)
        meetings = met(design.rounds(), entrants)
        assert max(meetings) - min(meetings) <= {"even": 1, "default": 1, "within-two": 2}[mark], design


def test_where_no_schedule_is_even_pairs_meet_to_within_two_and_nobody_sits_out():
    # Four at a table of the second round came from three tables, so two of them meet again, while others never meet.
    assert_is_fair(rounds := schedule.league(12, 4, 2), 12, 4, 2)
    assert (len(rounds), schedule.meetings(rounds, 12)) == (2, (0, 2))
    # For these numbers the search alone gets no nearer than three.
    assert_is_fair(rounds := schedule.league(24, 6, 6), 24, 6, 6)
    assert (len(rounds), schedule.meetings(rounds, 24)) == (6, (0, 2))


def test_pairs_meet_as_evenly_as_can_be_in_a_shorter_league_or_a_longer():
    for entrants in range(2, 20):
        for games in range(step := schedule.games_step(entrants, 2), 2 * entrants + 3, step):
            assert_is_fair(rounds := schedule.league(entrants, 2, games), entrants, 2, games)
            assert max(met(rounds, entrants)) - min(met(rounds, entrants)) <= 1


@pytest.mark.parametrize(
    ("entrants", "seats", "games", "times"),
    [
        *((7, 3, 3, 1), (9, 3, 4, 1), (13, 3, 6, 1), (15, 3, 7, 1), (27, 3, 13, 1), (13, 4, 4, 1), (16, 4, 5, 1)),
        *((64, 4, 21, 1), (21, 5, 5, 1), (25, 5, 6, 1), (31, 6, 6, 1), (8, 4, 7, 3), (6, 3, 5, 2), (16, 4, 10, 2)),
        (13, 4, 12, 3),
    ],
)
def test_where_a_perfect_schedule_is_known_every_pair_meets_equally_often(entrants, seats, games, times):
    assert_is_fair(rounds := schedule.league(entrants, seats, games, together=True), entrants, seats, games)
    assert set(met(rounds, entrants)) == {times}


def test_the_same_league_gets_the_same_schedule_each_time():
    assert schedule.league(38, 4, 6) == schedule.league(38, 4, 6)


def test_a_bracket_seats_everyone_once_gives_byes_to_the_best_and_keeps_them_apart_until_the_final():
    for entrants, seats in SIZES:
        rounds = bracket.draw(entrants, seats)
        assert seats ** (len(rounds) - 1) < entrants <= seats ** len(rounds)
        enters, through = {}, []
        for number, tables in enumerate(rounds):
            assert sorted(slot.table for table in tables for slot in table if slot.entrant is None) == [
                *range(len(through))
            ]
            assert all(2 <= len(table) <= seats for table in tables)
            at_tables = [[through[s.table] if s.entrant is None else s.entrant for s in table] for table in tables]
            for slot in itertools.chain(*tables):
                assert slot.entrant is None or enters.setdefault(slot.entrant, number) == number
            through = list(map(min, at_tables))
        assert sorted(enters) == [*range(entrants)]
        assert [enters[seed] for seed in range(entrants)] == sorted(enters.values(), reverse=True)
        assert [sorted(table) for table in at_tables] == [[*range(seats)]]


def test_a_club_night_seats_everyone_at_tables_of_nearly_one_size():
    for people, seats in itertools.product(range(2, 65), range(2, 7)):
        sizes = nights.table_sizes(people, seats)
        assert sum(sizes) == people and min(sizes) >= 2 and max(sizes) <= min(6, min(sizes) + 1)
        assert people % seats or set(sizes) == {seats}
    assert [nights.table_sizes(people, 4) for people in (5, 6, 7, 9)] == [[5], [3, 3], [4, 3], [5, 4]]
