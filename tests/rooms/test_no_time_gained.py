"""No sequence of a seat's own calls gives it more time for a turn, vacations aside."""

from contextlib import suppress
from random import Random

import pytest

from tenka_server.eventlog.durations import SECOND
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import chat, clocks, due, lobby, play, seats, stand_ins
from tenka_server.rooms.progress import BY_COMPUTER, BY_STAND_IN
from tests.rooms.lone_room import POLICY, LoneRoom
from tests.support.games import ring_map

TURN = 30 * SECOND


def test_stepping_away_before_the_deadline_and_back_after_it_loses_the_turn_and_keeps_the_seat():
    lone = LoneRoom.started(turn_seconds=30)
    lone.now += TURN - 1
    lone.do(stand_ins.step_away, 1, "classic")
    lone.now += 2
    assert lone.refusal(play.play, 1, [0, lone.next_move()]).reason == "timeRanOut"
    lone.do(stand_ins.come_back, 1)
    assert (lone.room.seats[1].stand_in, clocks.running_deadline(lone.room)) == ("late", None)
    lone.wait()
    assert (lone.room.to_play, lone.room.seats[1].stand_in) == (2, None)


def test_a_game_that_stopped_for_want_of_people_goes_on_with_the_time_that_was_left():
    lone = LoneRoom.started(turn_seconds=30)
    lone.do(stand_ins.step_away, 0, "classic")
    lone.do(stand_ins.step_away, 2, "classic")
    for left in (20 * SECOND, 10 * SECOND):
        lone.wait(10 * SECOND)
        lone.do(stand_ins.step_away, 1, "classic")
        lone.wait(10 * TURN)
        lone.do(stand_ins.come_back, 1)
        assert clocks.running_deadline(lone.room) == lone.now + left


def test_a_stored_return_that_started_a_spent_clock_anew_replays_as_it_did():
    lone = LoneRoom.started(turn_seconds=30)
    lone.store([stand_ins.StoodIn(lone.now, 1, "away"), stand_ins.Returned(lone.now + TURN + 1, 1)])
    assert clocks.running_deadline(lone.room) == lone.now + 2 * TURN + 1


def table_of(people, computers, seed):
    lone = LoneRoom.opened(
        people + computers, seed=seed, map=ring_map(), placing=("auto", "hand")[seed % 4 == 0], turn_seconds=30
    )
    for number in range(people):
        lone.do(lobby.join, f"Player {number}", f"token {number}", host=False, value=None)
    for _ in range(computers):
        lone.do(lobby.add_computer, "classic")
    lone.do(lobby.start)
    return lone


def own_call(lone, random, seat):
    """Makes one of the calls that a seat's token allows. It may be refused."""
    calls = [
        (4, stand_ins.step_away, random.choice(("classic", "planner"))),
        (5, stand_ins.come_back),
        (3, play.play, [lone.room.move_count, lone.next_move()]),
        (1, play.queue, [random.randrange(12)]),
        (1, chat.say, "One moment", None),
        (1, seats.add_token, f"token {random.random()}"),
    ]
    _, command, *arguments = random.choices(calls, [call[0] for call in calls])[0]
    with suppress(Refusal):
        lone.do(command, seat, *arguments)


def one_step_of_the_relay(lone):
    """A relay does its due work a step at a time, and calls can come between any two steps."""
    if not lone.do(due.step, POLICY) and due.computer_level(lone.room):
        by = BY_COMPUTER if lone.room.seats[lone.room.to_play].computer else BY_STAND_IN
        lone.store([play.played(lone.room, lone.now, by, [lone.next_move()])])


def turn_of(game):
    """Each placing of a starting army is a turn of its own."""
    return game.round, game.to_play, game.move_count if game.phase == "setUp" else None


@pytest.mark.parametrize(("people", "computers"), [(2, 0), (3, 0), (1, 1), (2, 1)])
def test_no_sequence_of_a_seats_own_calls_gains_it_time(people, computers):
    calls_past_a_deadline = 0
    for seed in range(40):
        random, lone = Random(seed), table_of(people, computers, seed)
        turn, deadline = turn_of(lone.room.game), lone.now + TURN
        for _ in range(150):
            chance, seat = random.random(), lone.room.game.to_play
            if chance < 0.25:
                wait = max(0, random.choice((SECOND, *(deadline - lone.now + by for by in (-1, 0, 1)))))
                # With everyone away the game has stopped, and nobody is kept waiting.
                deadline += wait if lone.room.paused and lone.now < deadline else 0
                lone.now += wait
            elif chance < 0.5:
                one_step_of_the_relay(lone)
            else:
                calls_past_a_deadline += lone.now >= deadline and lone.room.seats[seat].stand_in is not None
                own_call(lone, random, seat if seat < people and chance < 0.9 else random.randrange(people))
            room = lone.room
            if room.status != "playing":
                break
            if turn_of(room.game) != turn:
                turn, deadline = turn_of(room.game), lone.now + TURN
            assert clocks.running_deadline(room) in (None, deadline), f"seed {seed}"
            if room.seats[room.game.to_play].stand_in and lone.now >= deadline:
                lone.refusal(play.play, room.game.to_play, [room.move_count, lone.next_move()])
    assert calls_past_a_deadline > 100
