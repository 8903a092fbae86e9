"""The time bank. With the default table Ben plays first, then Cho, then Ann."""

from contextlib import suppress
from random import Random

from tenka_server.eventlog.durations import DAY, HOUR, SECOND
from tenka_server.eventlog.refusal import Refusal
from tenka_server.notify.wording import word
from tenka_server.rooms import clocks, stand_ins, subscriptions
from tests.rooms.lone_room import POLICY, LoneRoom
from tests.rooms.test_no_time_gained import one_step_of_the_relay, own_call, turn_of
from tests.support.games import ring_map


def timed(**settings):
    return LoneRoom.started(turn_seconds=30, bank_seconds=100, **settings)


def banks(lone):
    return [bank // SECOND for bank in lone.room.clock.banks]


def seconds_left(lone):
    return (clocks.running_deadline(lone.room) - lone.now) // SECOND


def test_only_time_past_the_turns_own_is_spent_and_a_turn_is_late_once_the_bank_is_empty():
    lone = timed()
    for seconds in (70, 29, 0):
        assert seconds_left(lone) == 130
        lone.wait(seconds * SECOND)
        lone.turn()
    assert (banks(lone), seconds_left(lone)) == ([100, 60, 100], 90)
    lone.wait(90 * SECOND - 1)
    assert lone.room.awaited == 1
    lone.wait(1)
    lone.turn()
    lone.turn()
    assert (banks(lone), seconds_left(lone), lone.room.seats[1].late_turns) == ([100, 0, 100], 30, 1)


def test_a_pause_a_vacation_an_outage_an_empty_table_and_a_fast_clock_cost_nothing():
    lone = timed()
    lone.wait(40 * SECOND)
    lone.do(clocks.set_paused, True)
    lone.wait(DAY)
    lone.do(clocks.set_paused, False)
    lone.be_down_for(HOUR)
    for seat in (0, 2, 1):
        lone.do(stand_ins.step_away, seat, "classic")
    lone.wait(DAY)
    for seat in (1, 0, 2):
        lone.do(stand_ins.come_back, seat)
    lone.now -= DAY
    lone.do(clocks.correct_for_fast_clock)
    lone.wait(10 * SECOND)
    lone.do(clocks.take_vacation, 1, 2, POLICY.vacation_days)
    lone.do(clocks.take_vacation, 2, 3, POLICY.vacation_days)
    lone.wait(DAY)
    lone.turn()
    assert banks(lone) == [100, 80, 100]


def test_a_new_clock_keeps_what_was_spent_and_no_clock_is_refused():
    lone = timed()
    lone.wait(50 * SECOND)
    lone.do(clocks.set_clock, 60)
    assert (banks(lone), seconds_left(lone)) == ([100, 80, 100], 140)
    assert lone.refusal(clocks.set_clock, None).reason == "bankNeedsClock"


def test_each_go_of_the_set_up_draws_on_the_bank_and_a_stand_ins_time_does_not():
    lone = timed(placing="hand")
    first = lone.room.to_play
    lone.wait(40 * SECOND)
    lone.move()
    second = lone.room.to_play
    lone.wait(35 * SECOND)
    lone.do(stand_ins.step_away, second, "classic")
    lone.now += HOUR
    lone.wait()
    assert (banks(lone)[first], banks(lone)[second]) == (90, 95)


def test_the_warning_comes_before_the_bank_runs_out_and_notices_say_how_much_of_the_time_is_bank():
    lone = LoneRoom.started(turn_seconds=5 * 3600, bank_seconds=10 * 3600)
    lone.do(subscriptions.subscribe, 1, "push", True)
    began = lone.now
    lone.wait(15 * HOUR - 1)
    assert [(notice.kind, time - began) for time, notice in lone.told] == [("turn", 0), ("hurry", 14 * HOUR)]
    assert "15 hours, including 10 hours from the time bank" in word(lone.room, lone.told[0][1], "en", began).body


def test_no_sequence_of_a_seats_own_calls_keeps_the_others_waiting_longer_than_its_turns_and_one_bank():
    emptied = 0
    for seed in range(25):
        random, lone = Random(seed), timed(seed=seed, map=ring_map(), placing=("auto", "hand")[seed % 4 == 0])
        turn, waited, over = turn_of(lone.room.game), 0, [0, 0, 0]
        for _ in range(200):
            seat, chance = lone.room.game.to_play, random.random()
            if chance < 0.2 and lone.room.awaited is not None:
                wait = max(0, min(random.choice((5, 25, 60)) * SECOND, lone.room.clock.deadline - lone.now))
                over[seat] += max(0, waited + wait - 30 * SECOND) - max(0, waited - 30 * SECOND)
                lone.now, waited = lone.now + wait, waited + wait
            elif chance < 0.5:
                one_step_of_the_relay(lone)
            else:
                with suppress(Refusal):
                    own_call(lone, random, seat)
            if lone.room.status != "playing":
                break
            if turn_of(lone.room.game) != turn:
                turn, waited = turn_of(lone.room.game), 0
                assert lone.room.clock.banks[seat] == 100 * SECOND - over[seat], f"seed {seed}"
        emptied += 0 in lone.room.clock.banks
    assert emptied > 3
