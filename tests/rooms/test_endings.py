"""Walkovers, forfeits, rulings and results. With the default table Ben plays first, then Cho, then Ann."""

from random import Random

import orjson
import pytest

from tenka_server.eventlog.durations import DAY, SECOND
from tenka_server.notify.wording import word
from tenka_server.rooms import (
    clocks,
    ending,
    exports,
    lobby,
    majority,
    play,
    rematch,
    results,
    seats,
    stand_ins,
    subscriptions,
)
from tenka_server.rooms.access import SPECTATOR
from tenka_server.rooms.host_absence import HostGone
from tenka_server.rooms.parts import Motion
from tests.rooms.lone_room import LoneRoom
from tests.support.games import ring_map

FOUR = ("Ann", "Ben", "Cho", "Dee")
TURN = 30 * SECOND


def places(lone):
    return [result.place for result in results.results(lone.room)]


def outcome(lone):
    return results.ended_by(lone.room), results.winners(lone.room), places(lone)


def pushes(lone, lang="en"):
    """Returns the bodies of the notices sent since the last call, without the marks that isolate names."""
    lone.wait()
    told, lone.told = lone.told, []
    bodies = [word(lone.room, notice, lang, time).body for time, notice in told]
    return [body.replace("\u2068", "").replace("\u2069", "") for body in bodies]


def test_a_walkover_comes_with_the_resignation_that_leaves_one_side_and_the_first_to_go_is_last():
    lone = LoneRoom.started(walkover=True, turn_seconds=30)
    lone.do(stand_ins.resign, 1)
    assert outcome(lone) == (None, [], [None, 3, None])
    lone.wait()
    lone.do(stand_ins.resign, 0)
    assert outcome(lone) == ("walkover", [2], [2, 3, 1])
    assert (lone.room.status, lone.room.to_play, lone.room.clock.deadline) == ("over", None, None)
    assert lone.refusal(play.play, 2, [lone.room.move_count, lone.next_move()]).reason == "gameEnded"
    assert lone.refusal(stand_ins.resign, 2).reason == lone.refusal(ending.rule, [0], "host").reason == "gameEnded"


def test_a_team_plays_on_while_one_of_it_does_and_one_who_resigned_has_no_share_in_its_win():
    lone = LoneRoom.started(FOUR, walkover=True, rules={"teams": 2})
    (ann, partner), rivals = sorted(set(lone.room.game.table.friends))
    lone.do(stand_ins.resign, ann)
    lone.do(stand_ins.resign, rivals[0])
    assert lone.room.status == "playing"
    lone.do(stand_ins.resign, rivals[1])
    assert outcome(lone)[:2] == ("walkover", [partner])


def test_a_computer_is_a_side():
    lone = LoneRoom.opened(2, walkover=True)
    lone.do(lobby.join, "Ann", "Ann", host=False, value=None)
    lone.do(lobby.add_computer, "classic")
    lone.do(lobby.start)
    lone.do(stand_ins.resign, 0)
    lone.wait()
    assert outcome(lone) == ("walkover", [1], [2, 1])


@pytest.mark.parametrize("walkover", [False, True])
def test_a_place_that_was_told_never_gets_worse_and_a_knock_out_can_bring_a_walkover(walkover):
    endings, improved = set(), 0
    for seed in range(30):
        random, lone = Random(seed), LoneRoom.started(FOUR, walkover=walkover, map=ring_map(), seed=seed)
        told = [4] * 4
        while lone.room.status == "playing":
            seat = random.randrange(4)
            if random.random() < 0.01 and not lone.room.game.out[seat]:
                lone.do(stand_ins.resign, seat)
                last = "resignation"
            elif lone.room.awaited is None:
                lone.wait()
                last = "move"
            else:
                lone.move()
                last = "move"
            now = [place or worst for place, worst in zip(places(lone), told, strict=True)]
            assert all(place <= worst for place, worst in zip(now, told, strict=True)), f"seed {seed}"
            improved += now != told and lone.room.status == "playing"
            told = now
        endings.add((results.ended_by(lone.room), last))
    assert improved and (("walkover", "move") in endings) == walkover


def test_someone_who_is_out_keeps_their_place_by_resigning():
    lone = LoneRoom.started(FOUR, walkover=True, map=ring_map(), seed=1)
    while not any(lone.room.game.out):
        lone.move()
    assert lone.do(stand_ins.resign, lone.room.game.out.index(True)) == []


def test_late_turns_in_a_row_forfeit_as_the_time_of_the_last_runs_out():
    lone = LoneRoom.started(("Ann", "Ben"), turn_seconds=30, forfeit_after=2, walkover=True)
    late = lone.room.to_play
    for is_late in (True, False, True):
        lone.wait(TURN) if is_late else lone.turn()
        lone.turn()
    # Neither a move nor saying that one is back makes up for a turn that is left unfinished.
    lone.move()
    lone.do(stand_ins.come_back, late)
    moves = lone.room.move_count
    lone.wait(TURN)
    assert (results.ended_by(lone.room), lone.room.move_count) == ("walkover", moves)
    assert results.results(lone.room)[late] == (2, False, False, True, 2, 4)


def test_stepping_away_is_no_way_round_a_forfeit():
    lone = LoneRoom.started(turn_seconds=30, forfeit_after=2)
    lone.do(stand_ins.step_away, 1, "classic")
    lone.wait()
    lone.turn()
    lone.turn()
    assert not lone.room.seats[1].forfeited
    lone.wait()
    assert (lone.room.status, results.results(lone.room)[1]) == ("playing", (3, False, False, True, 2, 2))
    assert lone.refusal(stand_ins.come_back, 1).reason == "forfeited"


@pytest.mark.parametrize("placing", ["auto", "hand"])
def test_a_game_that_nobody_opens_still_ends(placing):
    lone = LoneRoom.started(("Ann", "Ben"), turn_seconds=30, forfeit_after=5, walkover=True, placing=placing)
    lone.wait(DAY)
    (winner,) = results.winners(lone.room)
    assert results.results(lone.room)[winner].stand_in_turns == results.results(lone.room)[winner].turns > 0


def test_the_others_cannot_vote_a_rival_into_a_forfeit():
    lone = LoneRoom.started(turn_seconds=30, forfeit_after=1, majority=True)
    lone.store([HostGone(lone.now)])
    assert lone.refusal(majority.vote, 0, Motion("standIn", 1)).reason == "clockDecides"


def test_a_ruling_names_whole_teams_that_exist_and_a_repeat_adds_nothing():
    assert LoneRoom.opened().refusal(ending.rule, [0], "host").reason == "notStarted"
    lone = LoneRoom.started(FOUR, rules={"teams": 2})
    team, rivals = sorted(set(lone.room.game.table.friends))
    for winners, reason in (([], "noWinners"), ([4], "noSuchSeat"), ([-1], "noSuchSeat"), (team[:1], "halfATeam")):
        assert lone.refusal(ending.rule, winners, "host").reason == reason
    lone.do(clocks.set_paused, True)
    lone.do(stand_ins.resign, rivals[0])
    lone.do(ending.rule, rivals, "organiser", name="Eve")
    assert outcome(lone) == ("ruling", list(rivals), [1 if seat in rivals else 3 for seat in range(4)])
    assert results.describe(lone.room)["ruling"] == {"by": "organiser", "seat": None, "name": "Eve"}
    assert lone.do(ending.rule, rivals[::-1], "site") == []
    assert lone.refusal(ending.rule, team, "host").reason == lone.refusal(ending.close).reason == "gameEnded"


def test_turns_are_counted_without_the_set_up_and_a_latecomer_is_not_given_a_computers():
    lone = LoneRoom.opened(2, placing="hand")
    lone.do(lobby.join, "Ann", "Ann", host=False, value=None)
    lone.do(lobby.add_computer, "classic")
    lone.do(lobby.start)
    while lone.room.game.round < 4:
        lone.wait() if lone.room.awaited is None else lone.move()
    assert [result[4:] for result in results.results(lone.room)] == [(0, 3), (0, 3)]
    lone.do(seats.relink, 1, "Ben", "Ben")
    assert results.results(lone.room)[1].stand_in_turns == 3


def test_notices_tell_of_a_forfeit_before_it_comes_and_of_how_the_game_ended():
    lone = LoneRoom.started(turn_seconds=30, forfeit_after=2)
    lone.do(subscriptions.subscribe, 1, "push", True)
    lone.wait(TURN)
    assert "Late turns in a row that forfeit this game: 2." in pushes(lone)[-1]
    lone.turn()
    lone.turn()
    assert "If this turn is late, the game is forfeited." in pushes(lone)[-1]
    lone.wait(TURN)
    assert pushes(lone)[-1].startswith("Ben forfeited by being late.")
    lone.wait(TURN)
    lone.do(ending.rule, [2], "host", seat=0)
    assert pushes(lone) == [
        "Won by Cho. Turns that a computer played for Cho: 1 of 2. The host, Ann, ruled on the result. Places: 1. Cho, "
        "2. Ann, 3. Ben (forfeited, turns by a computer: 2 of 2). Room K7MQ2XHD: Ann, Ben, Cho."
    ]
    assert exports.export(lone.room, SPECTATOR, "txt", "ja").decode().splitlines()[-2].startswith("ホストの")


def test_a_room_with_nothing_new_logs_nothing_new_and_tells_of_a_resignation_with_the_next_turn():
    lone = LoneRoom.started(("Ann", "Ben"))
    quitter = lone.room.to_play
    lone.do(subscriptions.subscribe, 1 - quitter, "push", True)
    lone.do(stand_ins.resign, quitter)
    (told,) = pushes(lone)
    assert "resigned. A computer plays that seat, which can no longer win." in told
    while lone.room.status == "playing":
        lone.wait() if lone.room.awaited is None else lone.move()
    assert outcome(lone)[:2] == ("board", [1 - quitter])
    assert not {"walkover", "forfeit_after", "bank_seconds"} & orjson.loads(lone.log[0]).keys()


def test_a_rematch_keeps_the_terms_and_seats_no_stand_in_that_would_forfeit():
    lone = LoneRoom.started(("Ann", "Ben"), turn_seconds=30, bank_seconds=10, forfeit_after=1, walkover=True)
    lone.wait(2 * TURN)
    again = LoneRoom(*rematch.first_events(lone.room, lone.now)).room
    assert (again.ending[:2], again.clock.banks) == ((True, 1), (10 * SECOND, 10 * SECOND))
    assert [seat.stand_in for seat in again.seats] == [None, None]


@pytest.mark.parametrize(("seconds", "forfeit_after", "days"), [(900, 3, 0), (901, 3, 21), (900, None, 21)])
def test_nobody_can_stall_a_live_game_with_forfeits_by_a_vacation(seconds, forfeit_after, days):
    lone = LoneRoom.started(turn_seconds=seconds, forfeit_after=forfeit_after)
    deadline = lone.room.clock.deadline
    assert clocks.vacation_days_left(lone.room, 1, 21) == days
    if not days:
        assert lone.refusal(clocks.take_vacation, 1, 1, 21).reason == "vacationInLiveGame"
    lone.do(clocks.take_vacation_until, 1, lone.now + 30 * DAY, 21)
    assert lone.room.clock.deadline == deadline + days * DAY


def test_a_stand_ins_turns_during_a_vacation_lead_to_no_forfeit():
    lone = LoneRoom.started(turn_seconds=86_400, forfeit_after=1)
    lone.do(clocks.take_vacation, 1, 7, 21)
    lone.do(stand_ins.step_away, 1, "classic")
    lone.wait(60 * SECOND)
    assert (lone.room.to_play, lone.room.seats[1].missed_turns, lone.room.seats[1].forfeited) == (2, 0, False)
