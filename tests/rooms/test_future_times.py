"""A room that a fast clock wrote to is mended when the clock has come back."""

import pytest

from tenka_server.eventlog.durations import DAY, HOUR, MINUTE
from tenka_server.rooms import clocks, due, ending, future_times, stand_ins, subscriptions
from tests.rooms.lone_room import POLICY, ROOMS, LoneRoom
from tests.rooms.test_random_lives import STEPS, Life, assert_replays_equal


def while_a_day_fast(lone, *commands):
    """The jump looks like an outage to the relay, which forgets that once the clock is back."""
    lone.be_down_for(DAY)
    for command, *arguments in commands:
        lone.do(command, *arguments)
    lone.now -= DAY
    assert lone.do(clocks.allow_for_downtime, lone.outages) == []
    lone.outages.clear()
    assert lone.do(clocks.correct_for_fast_clock) and not lone.do(clocks.correct_for_fast_clock)


@pytest.mark.parametrize("paused", ["never", "before", "meanwhile"])
def test_the_turn_keeps_the_time_that_it_had_left(paused):
    lone = LoneRoom.started(turn_seconds=3600)
    lone.wait(20 * MINUTE)
    lone.do(clocks.set_paused, paused == "before")
    while_a_day_fast(lone, (clocks.set_paused, paused != "never"), (subscriptions.subscribe, 0, "push", True))
    lone.do(clocks.set_paused, False)
    assert clocks.running_deadline(lone.room) == lone.now + 40 * MINUTE


def test_a_vacation_is_not_cut_short():
    lone = LoneRoom.started(turn_seconds=3600)
    lone.do(clocks.take_vacation, 1, 3, 21)
    while_a_day_fast(lone, (clocks.set_clock, 7200))
    assert clocks.running_deadline(lone.room) == lone.now + 3 * DAY + 2 * HOUR


def test_a_computer_moves_again_and_a_notice_goes_out():
    lone = LoneRoom.started(turn_seconds=3600)
    lone.do(subscriptions.subscribe, 0, "push", True)
    lone.now += DAY
    lone.turn()
    lone.do(stand_ins.step_away, 2, "classic")
    lone.now -= DAY
    lone.do(clocks.correct_for_fast_clock)
    assert due.computer_due(lone.room, POLICY) == lone.now
    lone.wait()
    assert (lone.room.to_play, lone.heard()) == (0, ["turn"])
    while_a_day_fast(lone, (ending.close,))
    lone.wait()
    assert lone.heard()[-1] == "abandoned"


def test_any_room_is_mended_by_one_entry():
    for seed in range(30):
        life = Life(seed)
        lone = life.lone
        for _ in range(STEPS // 2):
            if not lone.deleted:
                life.step()
        lone.now = lone.room.active_at - DAY
        assert len(lone.do(clocks.correct_for_fast_clock)) == 1 and not future_times.holds_any(lone.room, lone.now)
        if (deadline := clocks.running_deadline(lone.room)) is not None:
            began = max(lone.now, lone.room.seats[lone.room.awaited].vacation_until)
            assert deadline <= began + (lone.room.clock.turn_seconds + (lone.room.clock.bank_seconds or 0)) * 1000
        if due.computer_level(lone.room):
            assert ROOMS.next_due(lone.room) <= lone.now
        assert_replays_equal(lone)
