"""A player's log and a room's links to players, with no relay."""

import itertools

import pytest

from tenka_server.eventlog.durations import DAY, HOUR, MINUTE
from tenka_server.eventlog.events import after
from tenka_server.eventlog.refusal import Refusal
from tenka_server.players import devices, games, profile
from tenka_server.players.player import Player
from tenka_server.rooms import clocks, player_links, seats
from tests.rooms.lone_room import BEGINNING, LoneRoom

NOW = BEGINNING


def new_player():
    return after(Player("ANN"), [profile.Opened(NOW, 1, "Ann", "en"), devices.SignedIn(NOW, "key 1", "Phone")])


def told(player, room, stage, link="link", time=NOW):
    return after(player, games.hear(player, games.SeatReported(time, room, link, stage)))


def reason(command, *arguments):
    with pytest.raises(Refusal) as raised:
        command(*arguments)
    return raised.value.reason


@pytest.mark.parametrize("last", ["ended", "replaced"])
def test_reports_come_to_the_same_in_any_order_and_however_often(last):
    for order in itertools.permutations(["lobby", "playing", last] * 2):
        player = new_player()
        for stage in order:
            player = told(player, "ROOM", stage)
        assert [game.stage for game in player.games.values()] == [last]
        assert player.entries <= 5


def test_the_most_games_counts_only_unfinished_ones_and_never_refuses_a_rematch():
    player = new_player()
    for number in range(games.MOST_GAMES):
        games.require_free_place(player)
        player = told(told(player, f"LIVE {number}", "playing"), f"OVER {number}", "ended", time=NOW + number)
    assert reason(games.require_free_place, player) == "tooManyGames"
    listed = games.listed_rooms(told(player, "REMATCH", "playing"))
    assert "REMATCH" in listed
    assert [room for room in listed if room.startswith("OVER")] == [f"OVER {n}" for n in range(199, 149, -1)]


def test_at_the_most_devices_only_a_mailed_code_gets_in_and_it_replaces_the_longest_unused():
    player = new_player()
    for number in range(2, devices.MOST_DEVICES + 1):
        player = after(player, devices.offer(player, NOW, f"code {number}", DAY, 1))
        player = after(player, devices.offer(player, NOW, "spare", 2 * DAY, 1))
        player = after(player, devices.sign_in(player, NOW + number, f"key {number}", "", f"code {number}"))
    player = after(player, devices.note_use(player, NOW + DAY, 1))
    assert devices.note_use(player, NOW + DAY + HOUR, 1) == []
    assert reason(devices.offer, player, NOW, "code", DAY, 1) == "tooManyDevices"
    assert reason(devices.sign_in, player, NOW, "new", "", "spare") == "tooManyDevices"
    player = after(player, devices.offer(player, NOW + DAY, "mailed", DAY, None))
    player = after(player, devices.sign_in(player, NOW + DAY, "new", "", "mailed"))
    assert (player.signed_out, devices.identify(player, "new")) == ({2}, devices.MOST_DEVICES + 1)


def test_a_room_that_reports_after_a_sign_out_or_during_a_vacation_is_owed_a_look():
    player = new_player()
    assert not told(player, "ROOM", "playing").outbox.owed
    for change in (devices.sign_out(player, NOW, 1), profile.set_vacation(player, NOW, 3)):
        (owed,) = told(after(player, change), "ROOM", "playing").outbox.owed
        assert owed.facts == {"room": "ROOM"}


def test_a_fetch_that_was_on_its_way_when_its_device_was_signed_out_gets_no_token():
    lone = LoneRoom.started()
    lone.do(player_links.link, 0, "ANN")
    lone.do(player_links.sign_out, "ANN", [1])
    assert lone.refusal(player_links.add_device_token, 0, "late", 1).reason == "unknownKey"
    assert lone.do(player_links.sign_out, "ANN", [1]) == []


def test_revoking_a_seat_whose_only_token_has_ended_still_takes_it_from_its_player():
    lone = LoneRoom.started()
    lone.do(player_links.link, 0, "ANN")
    lone.do(player_links.add_device_token, 0, "Ann", 1)
    lone.do(player_links.sign_out, "ANN", [1])
    assert lone.room.seats[0].tokens == ()
    lone.do(seats.revoke, 0)
    assert [report.facts["stage"] for report in player_links.reports(lone.room)] == ["replaced"]


def test_a_late_copy_of_a_vacation_changes_nothing_and_an_old_one_leaves_the_seats_own_alone():
    lone = LoneRoom.started()
    lone.do(player_links.link, 0, "ANN")
    lone.do(clocks.take_vacation, 0, 2, 21)
    lone.do(player_links.follow_vacation, "ANN", 2, 0, 21)
    assert lone.do(player_links.follow_vacation, "ANN", 1, lone.now + 9 * DAY, 21) == []
    assert lone.room.seats[0].vacation_until == lone.now + 2 * DAY


def test_correcting_a_vacation_is_free_for_ten_minutes_but_can_not_stop_the_clock_for_ever():
    lone = LoneRoom.started(turn_seconds=3600)
    lone.do(clocks.take_vacation, 1, 21, 21)
    lone.wait(9 * MINUTE)
    lone.do(clocks.take_vacation, 1, 2, 21)
    assert lone.room.seats[1].vacation_days_taken == 2
    lone.wait(11 * MINUTE)
    lone.do(clocks.take_vacation, 1, 0, 21)
    assert lone.room.seats[1].vacation_days_taken == 1
    with pytest.raises(Refusal, match="vacation"):
        for days in [1, 2] * 30:
            lone.do(clocks.take_vacation, 1, days, 21)
            lone.wait(9 * MINUTE)


def test_a_sign_out_ends_a_mailed_code_which_that_device_may_have_read():
    player = new_player()
    player = after(player, devices.offer(player, NOW, "mailed", HOUR, None))
    player = after(player, devices.sign_out(player, NOW, 1))
    assert reason(devices.find_offer, player, NOW, "mailed") == "noSuchSignIn"
