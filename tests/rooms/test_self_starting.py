"""Lobbies that start by themselves: reserved seats, and tables that start when they are full."""

import pytest

from tenka_core import Rules, Table, built_in_map
from tenka_server.eventlog.durations import DAY, HOUR, SECOND
from tenka_server.notify.wording import word
from tenka_server.rooms import ending, lobby, opening, rematch, reserved, seats, start_terms, subscriptions
from tenka_server.rooms.access import Viewer
from tenka_server.rooms.summary import needs
from tests.rooms.lone_room import BEGINNING, LoneRoom

A, B = "a" * 64, "b" * 64


def reserved_for(*names, host=None, links=True, sealed=False, rules=None, **settings):
    table = Table(None, names, 10, "auto", built_in_map("world"), Rules.from_data(rules))
    kept = [{"name": name, "tokens": [name] * links, "host": name == host, "reserved": True} for name in names]
    first = opening.opened(BEGINNING, table, sealed=sealed, host_tokens=[], seats=kept, start="ready", **settings)
    return LoneRoom(first, subscriptions.new_webhook(BEGINNING, "https://site.test", "json", "en"))


def seat_user(lone, name, value=None):
    lone.do(lobby.join, name, name, host=False, value=value, site_id=name)


def decline(lone, seat):
    lone.do(lobby.remove, seat, None, own=True)


def test_no_clock_runs_until_the_last_has_accepted():
    lone = reserved_for("Ann", "Ben", turn_seconds=60)
    lone.do(reserved.accept, 0)
    lone.wait(2 * DAY)
    assert (lone.room.status, lone.room.clock.deadline) == ("lobby", None)
    assert [needs(lone.room, Viewer(seat), lone.now) for seat in (0, 1)] == [None, "accept"]
    assert lone.do(reserved.accept, 0) == []
    lone.do(reserved.accept, 1)
    assert (lone.room.status, lone.room.clock.deadline) == ("playing", lone.now + 60 * SECOND)


def test_it_starts_at_the_set_time_even_past_a_lobbys_life_and_reminds_only_those_it_waits_for():
    lone = reserved_for("Ann", "Ben", starts_at=BEGINNING + 30 * DAY, sealed=True, title="Final <1>")
    lone.wait()
    lone.do(reserved.accept, 0, A)
    lone.wait(30 * DAY - 1)
    told = [((time - BEGINNING) // DAY, notice.kind, notice.facts["seat"]) for time, notice in lone.told]
    reminders = [(day, "reserved", 1) for day in (1, 3, 7)]
    assert told == [(0, "reserved", 0), (0, "reserved", 1), (0, "accepted", 0), *reminders, (29, "startsSoon", 1)]
    assert word(lone.room, lone.told[-2][1], "en", BEGINNING + 7 * DAY) == (
        "A seat is waiting for Ben",
        "The game starts once everyone has accepted. It starts in 23 days at the latest. "
        "Final <1> (room K7MQ2XHD): Ann, Ben.",
    )
    lone.wait(1)
    assert lone.room.status == "playing"
    lone.do(reserved.accept, 1, B, "own")
    assert [(seat.value, seat.tokens) for seat in lone.room.seats] == [(A, ("Ann",)), (None, ("own",))]
    assert LoneRoom(*rematch.first_events(lone.room, lone.now)).room.setup.title == "Final <1>"


def test_accepting_with_a_token_undoes_all_that_the_links_sender_prepared():
    lone = reserved_for("Ann", "Ben", sealed=True)
    lone.do(seats.add_token, 1, "spare")
    lone.do(lobby.add_value, 1, A)
    lone.do(subscriptions.subscribe, 1, "email", True)
    assert lone.refusal(reserved.accept, 1, B, "Ann").reason == "tokenInUse"
    lone.do(reserved.accept, 1, B, "own")
    ben = lone.room.seats[1]
    assert (ben.tokens, ben.value, lone.room.subscriptions.channels) == (("own",), B, frozenset())
    assert lone.refusal(reserved.accept, 1, A).reason == "valueGiven"
    lone.do(seats.relink, 1, "new", "Cho")
    assert (lone.room.seats[1].reserved, lone.room.seats[1].value) == (True, None)


def test_a_seat_that_had_no_link_keeps_its_holder():
    lone = reserved_for("Ann", "Ben", links=False)
    key = lone.room.seats[0].key
    lone.do(seats.add_token, 0, "fetched")
    lone.do(reserved.accept, 0, None, "own")
    assert (lone.room.seats[0].key, lone.room.seats[0].tokens) == (key, ("own",))


def test_the_rest_play_when_one_declines_and_the_chosen_player_still_goes_first():
    lone = reserved_for("Ann", "Ben", "Cho")
    lone.do(lobby.reorder, [0, 2, 1], None)
    lone.do(start_terms.choose_first, 1)
    lone.do(lobby.reorder, [0, 2, 1], None)
    lone.do(reserved.accept, 1)
    decline(lone, 0)
    assert lone.room.status == "lobby"
    lone.do(reserved.accept, 1)
    assert (lone.room.game.table.players, lone.room.to_play) == (("Ben", "Cho"), 1)


@pytest.mark.parametrize(("names", "rules"), [("AB", None), ("ABCD", {"teams": 2}), ("ABCDEF", {"teams": 2})])
def test_it_is_given_up_when_those_left_make_no_game(names, rules):
    lone = reserved_for(*names, rules=rules)
    decline(lone, 1)
    lone.wait()
    assert lone.room.status == "abandoned"
    assert [(notice.kind, notice.facts.get("why")) for _, notice in lone.told] == [
        ("left", None),
        ("abandoned", "declined"),
    ]


def test_a_seated_host_is_told_and_decides_and_a_removal_leaves_time_to_seat_another():
    lone = reserved_for("Ann", "Ben", host="Ann")
    lone.do(reserved.accept, 0)
    lone.do(subscriptions.subscribe, 0, "push", True)
    decline(lone, 1)
    lone.wait(HOUR)
    (pushed,) = (notice for _, notice in lone.told if notice.channel == "push")
    assert word(lone.room, pushed, "en", lone.now).title == "Ben declined their seat"
    lone.do(lobby.add_computer, "classic")
    assert lone.room.status == "playing"

    lone = reserved_for("Ann", "Ben")
    lone.do(reserved.accept, 0)
    lone.do(lobby.remove, 1, None)
    lone.wait(HOUR)
    seat_user(lone, "Cho")
    assert lone.room.status == "lobby"
    lone.do(reserved.accept, 1)
    assert lone.room.status == "playing"


def test_a_table_with_no_host_gains_none_and_starts_with_its_last_seat():
    table = Table(None, ("",) * 4, 10, "auto", built_in_map("world"), Rules.from_data({"teams": 2}))
    lone = LoneRoom(opening.opened(BEGINNING, table, sealed=False, host_tokens=[], seats=[], start="full"))
    for name in "ABCD":
        assert lone.room.status == "lobby"
        seat_user(lone, name)
    assert lone.room.status == "playing" and not any(seat.host for seat in lone.room.seats)


@pytest.mark.parametrize("value", [None, A])
def test_a_sealed_table_starts_with_its_last_seat_whatever_values_it_has(value):
    lone = LoneRoom.opened(2, sealed=True, start="full")
    seat_user(lone, "Ann", value)
    seat_user(lone, "Ben")
    assert (lone.room.status, [seat.value for seat in lone.room.seats]) == ("playing", [value, None])


def test_a_full_table_that_was_asked_to_waits_briefly_for_values_and_not_once_a_seat_is_free_again():
    lone = LoneRoom.opened(2, sealed=True, start="full", waits_for_values=True)
    seat_user(lone, "Ann", A)
    seat_user(lone, "Ben")
    lone.do(lobby.remove, 1, None, own=True)
    lone.wait(HOUR)
    seat_user(lone, "Cho")
    lone.wait(30 * SECOND - 1)
    assert [event.kind for event in lobby.add_value(lone.room, lone.now, 1, B)] == ["valueAdded", "started"]
    lone.wait(1)
    assert lone.room.status == "playing"


@pytest.mark.parametrize("locked", [False, True])
def test_the_lobby_of_a_sealed_rematch_is_locked_if_the_tables_was(locked):
    lone = LoneRoom.opened(2, sealed=True, start="full")
    lone.do(lobby.set_locked, locked)
    seat_user(lone, "Ann")
    seat_user(lone, "Ben")
    lone.do(ending.rule, [0], "site")
    again = LoneRoom(*rematch.first_events(lone.room, lone.now)).room
    assert (again.status, again.seating.locked) == ("lobby", locked)


def test_an_open_table_starts_short_at_its_time_once_it_has_enough():
    lone = LoneRoom.opened(4, start="full", starts_at=BEGINNING + HOUR, first=3, sealed=True)
    seat_user(lone, "Ann")
    lone.wait(2 * HOUR)
    seat_user(lone, "Ben")
    assert lone.room.to_play == 0


def test_a_lobby_that_uses_nothing_new_tells_its_webhook_nothing_new():
    lone = LoneRoom.opened(3)
    lone.store([subscriptions.new_webhook(lone.now, "https://site.test", "json", "en")])
    lone.do(lobby.join, "Ann", "Ann", host=False, value=None)
    decline(lone, 0)
    lone.wait()
    assert (lone.heard(), lone.log[-1]) == ([], f'{{"e":"left","time":{lone.now},"seat":0}}')
    seat_user(lone, "Ben")
    lone.wait()
    assert lone.heard() == ["joined"]


@pytest.mark.parametrize("leavers", [["Ben"], ["Ann", "Cho"], ["Cho", "Ann"], ["Dee", "Ben"]])
def test_newcomers_take_the_places_that_were_left_so_that_the_teams_stay(leavers):
    names = ["Ann", "Ben", "Cho", "Dee"]
    lone = reserved_for(*names, rules={"teams": 2}, first=0 if "Dee" in leavers else 3)
    for name in leavers:
        lone.do(lobby.remove, lone.room.seating.seat_of_token[name], name)
    for name in sorted(leavers):
        seat_user(lone, f"For {name}")
    assert [seat.name for seat in lone.room.seats] == [f"For {name}" if name in leavers else name for name in names]
    assert lone.room.setup.first == (0 if "Dee" in leavers else 3)


def test_the_rest_play_when_two_decline_and_only_one_is_replaced():
    lone = reserved_for("Ann", "Ben", "Cho", "Dee")
    decline(lone, 3)
    decline(lone, 2)
    seat_user(lone, "Eve")
    for seat in range(3):
        lone.do(reserved.accept, seat)
    assert lone.room.game.table.players == ("Ann", "Ben", "Eve")


def test_a_sealed_rematch_starts_short_although_its_last_seat_began_the_game_before():
    lone = LoneRoom.started(sealed=True, first=2)
    lone.do(ending.rule, [0], "host")
    again = LoneRoom(*rematch.first_events(lone.room, lone.now))
    again.do(lobby.remove, 1, None, own=True)
    again.wait(30 * SECOND)
    assert (again.room.status, again.room.game.first) == ("playing", 0)


def test_a_locked_rematch_that_is_left_too_few_is_given_up_and_the_site_hears_why():
    lone = reserved_for("Ann", "Ben", sealed=True)
    lone.do(lobby.start)
    lone.do(ending.rule, [0], "host")
    again = LoneRoom(*rematch.first_events(lone.room, lone.now))
    decline(again, 1)
    again.wait(30 * SECOND)
    assert (again.room.status, [notice.kind for _, notice in again.told]) == ("abandoned", ["left", "abandoned"])
