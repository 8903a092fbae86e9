from tenka_server.eventlog.durations import DAY
from tenka_server.rooms import chat, clocks, ending, lobby, seats, stand_ins
from tenka_server.rooms.access import Viewer
from tenka_server.rooms.summary import summary
from tests.rooms.lone_room import LoneRoom

ANN, BEN, CHO = range(3)
HOST = Viewer(None, host=True)


def of_each_seat(lone, field):
    return [summary(lone.room, Viewer(seat), lone.now)[field] for seat in range(len(lone.room.seats))]


def waits(lone):
    """Returns what the room waits for, and what it needs of each seat and then of its host."""
    hosts = summary(lone.room, HOST, lone.now)
    return hosts["waitsFor"], [*of_each_seat(lone, "needs"), hosts["needs"]]


def test_a_lobby_needs_its_host_once_it_is_full():
    lone = LoneRoom.opened(2)
    lone.do(lobby.join, "Ann", "Ann", host=False, value=None)
    assert waits(lone) == ("players", [None, None])
    lone.do(lobby.join, "Ben", "Ben", host=False, value=None)
    assert waits(lone) == ("start", [None, None, "start"])


def test_a_turn_is_not_needed_during_a_vacation_or_a_pause():
    lone = LoneRoom.started(turn_seconds=86_400)
    assert waits(lone) == ("move", [None, "move", None, None])
    lone.do(clocks.take_vacation, BEN, 3, 21)
    assert waits(lone) == ("vacation", [None] * 4)
    lone.wait(3 * DAY)
    assert waits(lone) == ("move", [None, "move", None, None])
    lone.do(clocks.set_paused, True)
    assert waits(lone) == ("resume", [None] * 4)


def test_a_game_needs_the_return_of_someone_who_stepped_away_only_once_it_has_stopped():
    lone = LoneRoom.started()
    lone.do(stand_ins.step_away, ANN, "classic")
    lone.do(stand_ins.resign, CHO)
    assert waits(lone) == ("move", [None, "move", None, None])
    lone.do(stand_ins.resign, BEN)
    assert waits(lone) == ("return", ["return", None, None, None])
    assert [(own["place"] == 1, own["standIn"]) for own in of_each_seat(lone, "standing")] == [
        (True, "away"),
        (False, "resigned"),
        (False, "resigned"),
    ]


def test_a_request_for_a_seat_needs_the_host_until_the_game_ends():
    lone = LoneRoom.started()
    lone.do(seats.claim, CHO, "another", None)
    assert waits(lone) == ("move", [None, "move", None, "claim"])
    lone.do(ending.close)
    assert waits(lone) == (None, [None] * 4)


def test_a_line_is_listed_for_its_readers_until_they_write_one():
    lone = LoneRoom.started()
    times = []
    for seat, to in ((ANN, None), (BEN, None), (ANN, [BEN])):
        lone.wait(1000)
        lone.do(chat.say, seat, "Hello", None, to)
        times.append(lone.now)
    assert of_each_seat(lone, "chatTimes") == [[], [times[2]], [times[1], times[0]]]
    assert summary(lone.room, HOST, lone.now)["chatTimes"] == [times[1], times[0]]
    for _ in range(30):
        lone.do(chat.say, ANN, "Hello", None)
    assert [len(listed) for listed in of_each_seat(lone, "chatTimes")] == [0, 10, 10]
