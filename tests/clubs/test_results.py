"""Points, tie-breaks and ratings."""

import pytest
from openskill.models import PlackettLuce

from tenka_server.clubs import acts, games, members, ratings, standings, view
from tenka_server.clubs.club import SeatReport
from tenka_server.eventlog.durations import DAY
from tenka_server.hub.clubs.fixture_rooms import take_report
from tenka_server.rooms import lobby
from tests.clubs.lone_club import LoneClub


def table(lone):
    return [(row.rank, row.member, row.points) for row in standings.of(lone.club.contests[-1])]


def shown(lone):
    return [member["rating"] for member in view.overview(lone.club)["members"]]


def report(lone, number, places, **by_member):
    """Gives a game a result by hand. `places` is by member, and `m2={…}` changes member 2's row."""
    rows = [
        SeatReport(member, places[member], places[member] == 1, turns=10)._replace(**by_member.get(f"m{member}", {}))
        for member in lone.club.game(number).members
    ]
    lone.act(games.report, number, lone.club.game(number).room, "board", rows)
    lone.catch_up()


def test_head_to_head_parts_those_who_are_level_and_a_circle_of_wins_shares_the_rank():
    for winners, expected in (
        (
            {(1, 2): 2, (1, 3): 1, (1, 4): 1, (2, 3): 3, (2, 4): 2, (3, 4): 4},
            [(1, 2, 4), (2, 1, 4), (3, 4, 2), (4, 3, 2)],
        ),
        (
            {(1, 2): 2, (1, 3): 1, (1, 4): 1, (2, 3): 3, (2, 4): 2, (3, 4): 3},
            [(1, 1, 4), (1, 2, 4), (1, 3, 4), (4, 4, 0)],
        ),
    ):
        lone = LoneClub(4)
        lone.start(together=True)
        for number, pair in lone.club.playing.items():
            lone.play(number, *set(pair) - {winners[tuple(sorted(pair))]})
        assert table(lone) == expected


def test_a_table_is_rated_as_openskill_rates_it_less_a_seat_that_a_computer_mostly_played():
    lone = LoneClub(4)
    lone.start(seats=4, games_each=1)
    report(lone, 1, {1: 2, 2: 1, 3: 2, 4: 4}, m2={"stand_in_turns": 6}, m3={"stand_in_turns": 5})
    model = PlackettLuce()
    first, third, fourth = (round(60 * one.mu) for (one,) in model.rate([[model.rating()] for _ in "abc"], [2, 2, 4]))
    assert shown(lone) == [first, 1500, third, fourth]
    assert table(lone) == [(1, 2, 6), (2, 1, 3), (2, 3, 3), (4, 4, 0)]


def test_resigning_early_at_a_large_table_can_cost_rating_and_earns_none():
    lone = LoneClub(4)
    lone.start(seats=4, games_each=1)
    early = {"resigned": True, "stand_in_turns": 8}
    report(lone, 1, {1: 1, 2: 2, 3: 3, 4: 4}, m2=early, m4=early)
    assert shown(lone)[0] > 1500 == shown(lone)[1] > shown(lone)[3]


def test_a_member_who_goes_holds_up_no_round():
    for by in (1, 3):
        lone = LoneClub(3)
        lone.start(together=True)
        lone.do(members.remove, by, 3)
        lone.catch_up()
        assert [sorted(pair) for pair in lone.club.playing.values()] == [[1, 2]]
        assert (table(lone), shown(lone)) == ([(1, 1, 2), (1, 2, 2), (3, 3, 0)], [1500, 1500])


def test_where_all_forfeit_the_better_seed_goes_through_and_a_cancelled_final_has_no_winner():
    lone = LoneClub(3)
    lone.start("cup")
    report(lone, 1, {2: 2, 3: 1}, m2={"forfeited": True}, m3={"forfeited": True})
    assert lone.club.playing == {2: (1, 2)}
    lone.act(acts.cancel, 1, 1, None)
    lone.catch_up()
    assert view.game(lone.club, lone.club.game(2))["through"] is None
    assert [rank for rank, _, _ in table(lone)] == [1, 1, 3]


def test_teammates_are_rated_together_and_take_no_points_from_each_other():
    lone = LoneClub(4)
    lone.start(seats=4, games_each=1, rules={"teams": 2})
    seated = lone.club.game(1).members
    report(lone, 1, dict(zip(seated, (1, 3, 1, 3), strict=True)))
    model = PlackettLuce()
    won, lost = (round(60 * team[0].mu) for team in model.rate([[model.rating(), model.rating()] for _ in "ab"]))
    assert [shown(lone)[member - 1] for member in seated] == [won, lost, won, lost]
    assert [points for _, _, points in table(lone)] == [4, 4, 0, 0]


def test_a_correction_gives_the_ratings_that_the_right_result_would_have_and_they_settle_in_about_ten_games():
    wrong, right = LoneClub(3), LoneClub(3)
    for lone, first_loser in ((wrong, 2), (right, 3)):
        lone.start(games_each=14, entrants=[2, 3])
        for number in range(1, 15):
            assert number > 8 or ratings.is_provisional(ratings.of(lone.club, 2))
            lone.play(number, first_loser if number == 1 else 2 + number % 2)
        assert not ratings.is_provisional(ratings.of(lone.club, 2))
    assert shown(wrong) != shown(right)
    wrong.act(acts.rule, 1, 1, [2], [], None)
    assert (wrong.club.ratings, table(wrong)) == (right.club.ratings, table(right))


def test_a_cup_is_seeded_by_rating_and_a_tie_goes_to_the_better_seed():
    lone = LoneClub(5)
    lone.start()
    lone.play_out(lambda member: member)
    lone.start("cup")
    assert list(lone.club.contests[1].seeds) == [5, 4, 3, 2, 1]
    ((number, pair),) = lone.club.playing.items()
    report(lone, number, dict.fromkeys(pair, 1))
    assert sorted(map(sorted, lone.club.playing.values())) == [[2, 5], [3, 4]]
    lone.play_out(lambda member: -member)
    assert [(rank, member) for rank, member, _ in table(lone)] == [(1, 2), (2, 3), (3, 5), (3, 4), (5, 1)]


@pytest.mark.parametrize(("by", "turns", "is_rated"), [(2, 10, True), (2, 0, False), (1, 10, False)])
def test_withdrawing_oneself_from_a_game_that_is_going_badly_is_no_way_out_of_a_rated_loss(by, turns, is_rated):
    lone = LoneClub(3)
    lone.start("cup", entrants=[2, 3])
    lone.act(acts.withdraw, by, 1, 2, None)
    report(lone, 1, {2: 2, 3: 1}, m2={"resigned": True, "turns": turns})
    _, loser, winner = shown(lone)
    assert (loser < 1500 < winner) if is_rated else (loser == winner == 1500)
    counts = [(one["games"], one["ratedGames"]) for one in view.overview(lone.club)["members"]]
    assert counts == [(0, 0), (1, is_rated), (1, is_rated)]


def test_those_who_have_withdrawn_take_no_points_from_each_other():
    lone = LoneClub(4)
    lone.start(seats=4, games_each=1)
    for member in (3, 4):
        lone.act(acts.withdraw, 1, 1, member, None)
    lone.catch_up()
    lone.play(1, 2)
    assert [(member, points) for _, member, points in table(lone)] == [(1, 6), (2, 4), (3, 0), (4, 0)]


@pytest.mark.parametrize(("has_started", "seated"), [(False, 5), (True, 4)])
def test_one_who_was_withdrawn_is_replaced_in_a_game_that_has_not_started_and_resigns_one_that_has(has_started, seated):
    lone = LoneClub(5)
    lone.start(seats=4, games_each=1, entrants=[1, 2, 3, 4])
    room, seat = lone.rooms[1], lone.club.game(1).members.index(4)
    lone.act(acts.withdraw, 1, 1, 4, None)
    if has_started:
        room.do(lobby.start)  # And the room hears of the withdrawal only with the replacement.
    else:
        lone.catch_up()
    lone.act(acts.replace, 1, 1, 4, 5, None)
    lone.catch_up()
    assert lone.club.game(1).members[seat] == room.room.fixture.members[seat] == seated
    assert room.room.seats[seat].stand_in == ("resigned" if has_started else None)


@pytest.mark.parametrize("settings", [{}, {"forfeitAfter": 1}, {"placing": "hand"}])
def test_nobody_earns_points_at_a_table_where_nobody_came(settings):
    lone = LoneClub(2)
    lone.start(**settings)
    lone.rooms[1].wait(14 * DAY)
    lone.act(take_report, lone.rooms[1].room)
    assert [(row.points, row.score.forfeits) for row in standings.of(lone.club.contests[0])] == [(0, 1), (0, 1)]


def test_a_room_that_is_made_again_reports_to_each_player_under_the_same_link():
    lone = LoneClub(2)
    lone.start()
    lost = lone.rooms.pop(1).room
    lone.send_fixture(1)
    assert len({link.id for room in (lost, lone.rooms[1].room) for link in room.player_links}) == 2
