"""What each viewer is sent when a room changes."""

import contextlib
from typing import get_args

import orjson

from tenka_core.locales import words
from tenka_server.eventlog.reasons import ErrorCode, Reason
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import chat, clocks, ending, play, seats, view
from tenka_server.rooms.access import SPECTATOR, Viewer
from tenka_server.rooms.frames import Change, RelayFacts, frames_for, frames_for_all, room_view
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


def test_a_change_that_is_sent_to_all_alike_holds_nothing_private():
    public = 0
    for seed in range(30):
        life = Life(seed)
        lone = life.lone
        for _ in range(STEPS):
            before = lone.room
            with contextlib.suppress(Refusal):
                change = Change(before, lone.do(*life.command()), lone.room)
                if (for_all := frames_for_all(before, change.events, lone.room)) is not None:
                    public += 1
                    viewers = (SPECTATOR, SITE, *map(Viewer, range(len(lone.room.seats))))
                    each = {orjson.dumps(frames_for(who, LINKS, change, facts(lone))) for who in viewers}
                    assert each == {orjson.dumps(for_all)}
    assert public > 100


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
