"""The checker on small histories, where each finding can be seen alone."""

import json
from types import SimpleNamespace

import pytest

from tenka_core import deal
from tests.faults.checker import check, count_dropped_by_restores
from tests.faults.history import Answer, Belief, Frame, History

DEALT = deal(["Ann", "Ben"], seed=7, rounds=10)
SEAT = DEALT.to_play
FIRST, SECOND, OTHER = (["p", territory, 1] for territory in DEALT.view(SEAT).own()[:3])
OPENING = [
    json.dumps({"e": "opened", "capacity": 2, "seed": 7, "rounds": 10, "seats": [{"name": "Ann"}, {"name": "Ben"}]}),
    json.dumps({"e": "started"}),
]


def log(*moves, time=100):
    return {"ROOM": OPENING + [json.dumps([time, SEAT, 0, move]) for move in moves]}


def findings(history, logs):
    return {violation.kind for violation in check(history, logs)}


@pytest.fixture
def history():
    """Two moves were sent, and acknowledged at the time 200."""
    history = History()
    room = history.add_room("ROOM", 0)
    room.sent = [Frame(SEAT, 0, [FIRST]), Frame(SEAT, 1, [SECOND])]
    room.acknowledged = [Answer(frame, 200, range(1)) for frame in room.sent]
    return history


@pytest.mark.parametrize(
    ("logs", "expected"),
    [
        (log(FIRST, SECOND), set()),
        (log(FIRST), {"lost"}),
        ({}, {"lost"}),
        (log(FIRST, SECOND, time=300), {"lost"}),
        (log(FIRST, SECOND, SECOND), {"doubled"}),
        (log(SECOND, FIRST), {"lost", "reordered"}),
        (log(FIRST, SECOND, OTHER), {"invented"}),
        (log(FIRST, SECOND, ["t"]), {"invented", "illegal log"}),
    ],
)
def test_a_log_is_held_against_what_was_sent_and_acknowledged(history, logs, expected):
    assert findings(history, logs) == expected


def test_a_refused_frame_must_not_be_stored(history):
    history.rooms["ROOM"].refused = [Answer(Frame(SEAT, 1, [SECOND]), 200, range(1))]
    assert findings(history, log(FIRST, SECOND)) == {"refused but stored"}


def test_a_restore_excuses_only_what_it_dropped(history):
    history.restores = [(log(FIRST, SECOND), log(FIRST))]
    assert (findings(history, log(FIRST)), count_dropped_by_restores(history, log(FIRST))) == (set(), 1)
    assert findings(history, log()) == {"rewritten"}
    history.rooms["ROOM"].acknowledged.append(Answer(Frame(SEAT, 1, [SECOND]), 400, range(1, 2)))
    assert findings(history, log(FIRST)) == {"lost"}
    history.restores = [(log(FIRST), log(FIRST))]
    history.rooms["ROOM"].acknowledged.pop()
    assert findings(history, log(FIRST)) == {"lost"}


def test_a_device_goes_back_only_at_a_restore_and_only_from_moves_that_were_stored(history):
    room = history.rooms["ROOM"]
    room.rewound = [Belief("a phone", [FIRST, SECOND], range(1))]
    assert findings(history, log(FIRST, SECOND)) == {"rewound"}
    history.restores = [(log(FIRST, SECOND), log(FIRST))]
    room.rewound = [Belief("a phone", [FIRST, SECOND], range(2))]
    assert findings(history, log(FIRST)) == set()
    room.rewound = [Belief("a phone", [FIRST, OTHER], range(2))]
    assert findings(history, log(FIRST)) == {"never stored"}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, set()),
        ({"game": DEALT.play(FIRST)}, {"diverged"}),
        ({"gone": True}, {"diverged"}),
        ({"pending": Frame(SEAT, 2, [OTHER])}, {"unanswered"}),
    ],
)
def test_every_device_must_end_on_the_stored_game(history, change, expected):
    device = {"name": "a phone", "seat": 0, "game": DEALT.play(FIRST).play(SECOND), "gone": False, "pending": None}
    history.rooms["ROOM"].devices = [SimpleNamespace(**device | change)]
    assert findings(history, log(FIRST, SECOND)) == expected


@pytest.mark.parametrize(("third_was_seated", "expected"), [(False, set()), (True, {"seats"})])
def test_those_who_were_given_a_seat_must_have_one(third_was_seated, expected):
    history = History()
    history.add_room("ROOM", 0).joins = {"Ann": True, "Ben": True, "Cho": third_was_seated}
    joins = [json.dumps({"e": "joined", "name": name}) for name in ("Ann", "Ben")]
    assert findings(history, {"ROOM": [OPENING[0], *joins]}) == expected
