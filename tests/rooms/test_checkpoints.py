"""A room from any checkpoint and the rest of its log is the room from the whole log."""

import os
import pickle

import orjson
import pytest

from tenka_server.eventlog.encoding import encode
from tenka_server.eventlog.pickling import dump_state, load_state
from tenka_server.rooms import history, view
from tenka_server.rooms.access import Viewer
from tenka_server.rooms.room import Room
from tests.rooms.lone_room import POLICY, ROOMS, LoneRoom, contents
from tests.rooms.test_random_lives import STEPS, Life


def woken(room):
    ROOMS.shrink(room := room.copy())
    return load_state(ROOMS, dump_state(ROOMS, room))


def described(room):
    """Packing merges a sealed game's disclosures, so those are compared by what they show each viewer."""
    viewers = [Viewer(seat) for seat in (None, *range(len(room.seats)))]
    views = [orjson.loads(bytes(encode(view.view(room, viewer, 0, POLICY)))) for viewer in viewers]
    started = room.started and (room.started.dealt, room.game, room.game.position, room.started.runs)
    return contents(room) | {"started": started, "moved": room.started and room.started.moved_at}, views


def assert_any_checkpoint_will_do(log, code, places):
    whole = described(ROOMS.replay(ROOMS.empty(code), log)[1])
    replayed = often_woken = ROOMS.empty(code)
    for start, end in zip([0, *places], places, strict=False):
        replayed = ROOMS.replay(replayed, log[start:end])[1]
        often_woken = woken(ROOMS.replay(often_woken, log[start:end])[1])
        assert described(ROOMS.replay(woken(replayed), log[end:])[1]) == whole
    assert described(ROOMS.replay(often_woken, log[places[-1] :])[1]) == whole
    return often_woken


def test_a_random_life_goes_on_from_any_checkpoint_as_from_its_whole_log(monkeypatch):
    monkeypatch.setattr(history, "SHORT_GAME", 3)
    for seed in range(60):
        life = Life(seed)
        for _ in range(STEPS):
            if not life.lone.deleted:
                life.step()
        log = life.lone.log
        places = sorted({len(log), *(life.random.randint(1, len(log)) for _ in range(4))})
        assert_any_checkpoint_will_do(log, life.lone.room.code, places)


@pytest.mark.parametrize("rules", [{"goal": "missions", "order": "even"}, {"teams": 2}])
def test_a_sealed_game_that_sleeps_after_every_few_moves_stays_the_same_and_in_few_pieces(rules):
    lone = LoneRoom.started(("Ann", "Ben", "Cho", "Dee"), sealed=True, rules=rules)
    while lone.room.status == "playing" and lone.room.move_count < 240:
        lone.move()
    room = assert_any_checkpoint_will_do(lone.log, lone.room.code, range(10, len(lone.log), 12))
    assert room.move_count > 2 * history.SHORT_GAME and len(room.game.moves_json()) == 3


class Forged:
    def __init__(self, *reduced):
        self.reduced = reduced

    def __reduce__(self):
        return self.reduced


def test_a_forged_pickle_calls_nothing_and_gets_hold_of_no_class(tmp_path):
    made = str(tmp_path / "made")
    for function, *arguments in ((os.mkdir, made), (open, made, "w"), (getattr, "", "join"), (woken, None)):
        with pytest.raises(pickle.UnpicklingError):
            load_state(ROOMS, pickle.dumps(Forged(function, tuple(arguments))))
    for name in (b"tenka_server.rooms.room\nRoom.copy", b"tenka_server.rooms.kind\nRoomKind", b"this\ns"):
        with pytest.raises(pickle.UnpicklingError):
            load_state(ROOMS, b"\x80\x04c%b\n." % name)
    assert not os.listdir(tmp_path)
    assert not isinstance(load_state(ROOMS, pickle.dumps(Room)), type)


def test_a_state_that_could_not_be_loaded_is_not_dumped(tmp_path):
    with pytest.raises(pickle.PicklingError, match="Path"):
        dump_state(ROOMS, Room("CODE", starts_at=tmp_path))
