"""What each viewer is sent when a room changes."""

from typing import get_args

import orjson
import pytest

from tenka_core.locales import words
from tenka_server.eventlog.reasons import ErrorCode, Reason
from tenka_server.rooms import chat, clocks, ending, play, seats, view
from tenka_server.rooms.access import SPECTATOR, Viewer
from tenka_server.rooms.frames import Change, RelayFacts, frames_for, room_view
from tenka_server.rooms.links import Links
from tenka_server.web.api.openapi import document
from tenka_server.web.responses import STATUS
from tests.rooms.lone_room import POLICY, LoneRoom
from tests.rooms.test_random_lives import STEPS, Life
from tests.support.schemas import assert_valid

LINKS = Links("https://relay.test")
HOST, SITE = Viewer(None, host=True), Viewer(None, host=True, site=True)


def facts(lone):
    return RelayFacts(lone.now, POLICY, "version", [], [])


def sent(lone, viewers, command, *arguments):
    """Runs a command, and returns the types of the frames that each viewer gets."""
    before = lone.room
    change = Change(before, lone.do(command, *arguments), lone.room)
    frames = [frames_for(viewer, LINKS, change, facts(lone)) for viewer in viewers]
    return [[frame["type"] if isinstance(frame, dict) else "moves" for frame in own] for own in frames]


def test_a_change_that_a_viewer_cannot_see_sends_them_nothing():
    lone = LoneRoom.started(placing="hand")
    viewers, own = (HOST, Viewer(0), SPECTATOR), lone.room.game.owners.index(0)
    assert sent(lone, viewers, seats.claim, 1, "asker", None) == [["room"], [], []]
    assert sent(lone, viewers, play.queue, 0, [own]) == [[], ["room"], []]
    assert sent(lone, viewers, seats.add_token, 0, "second") == [[], [], []]
    assert sent(lone, viewers, chat.say, 0, "Hello", None) == [["chat"]] * 3
    assert sent(lone, viewers, clocks.set_paused, True) == [["room"]] * 3


@pytest.mark.parametrize("sealed", [False, True])
@pytest.mark.parametrize("rules", [None, {"goal": "capitals"}, {"goal": "missions"}, {"order": "even"}])
def test_most_moves_of_a_game_take_the_short_cut_and_it_agrees_with_the_long_way(sealed, rules):
    lone = LoneRoom.started(sealed=sealed, rules=rules, turn_seconds=60, walkover=True)
    while lone.room.status == "playing":
        lone.move()  # It compares the two ways.
    assert lone.quick_moves > 0.7 * lone.room.move_count


def test_the_openapi_document_has_exactly_the_fields_that_views_have():
    seen = {name: set() for name in ("RoomView", "Seat", "ChatEntry", "Sealed", "Claim", "Position", "Features")}
    for seed in range(12):
        life = Life(seed)
        lone = life.lone
        for step in range(STEPS):
            if not lone.deleted:
                life.step()
            viewer = Viewer(0, host=True, site=True) if lone.room.seats else SITE
            data = room_view(lone.room, viewer, LINKS, facts(lone)) | view.position(lone.room, viewer)
            seen["RoomView"].update(room_view(lone.room, SPECTATOR, LINKS, facts(lone)))
            if step % 30 == 0:
                assert_valid(orjson.loads(orjson.dumps(data)), {"$ref": "#/components/schemas/RoomView"})
            parts = [data], data["seats"], data["chat"], [data.get("sealed")], data["claims"], [data["position"]]
            for name, objects in zip(seen, (*parts, [data["features"]]), strict=True):
                seen[name].update(*filter(None, objects))
    ruled = LoneRoom.started(turn_seconds=30, forfeit_after=2)
    ruled.wait(30_000)
    ruled.do(ending.rule, [0], "host")
    data = room_view(ruled.room, SITE, LINKS, facts(ruled))
    seen["RoomView"].update(data)
    seen["Seat"].update(*data["seats"])
    assert seen == {name: set(document()["components"]["schemas"][name]["properties"]) for name in seen}


def test_every_reason_has_its_sentence_and_every_error_its_status():
    assert list(get_args(Reason)) == sorted(words("en", "refusals"))
    assert set(get_args(ErrorCode)) == set(STATUS)
