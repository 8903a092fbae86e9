"""The files in formats/, opened by a real relay. formats/write.py makes them."""

import contextlib
import json
import re
import shutil
import sqlite3
from pathlib import Path

import pytest

from tenka_server.eventlog import pickling
from tenka_server.hub.clock import wall_clock
from tenka_server.store import NO_LOG, StoreRefused
from tenka_server.store.backup.lines import BackupError
from tenka_server.store.backup.restore import check, restore
from tests.clubs.lone_club import CLUBS
from tests.rooms.lone_room import ROOMS
from tests.store.formats import club_logs, player_logs, room_logs
from tests.store.formats.write import observed
from tests.support.players import Table
from tests.support.redis_servers import RedisServer
from tests.support.served_relay import Clock, ServedRelay
from tests.support.stores import FAR, add

FORMATS = Path(__file__).parent / "formats"
EXPECTED = json.loads((FORMATS / "expected-1.json").read_bytes())
BACKUP = [json.loads(line) for line in (FORMATS / "backup-1.jsonl").read_bytes().splitlines()]


def relay_at_the_time_of_writing(**settings):
    clock = Clock()
    clock.skipped = EXPECTED["now"] - wall_clock()
    return ServedRelay(clock, push_subject="mailto:games@relay.test", **settings)


def as_far_as_known(value, then):
    """Returns JSON data less the fields that have been added since `then` was written."""
    if isinstance(value, dict) and isinstance(then, dict):
        return {name: as_far_as_known(inner, then[name]) for name, inner in value.items() if name in then}
    if isinstance(value, list) and isinstance(then, list) and len(value) == len(then):
        return list(map(as_far_as_known, value, then))
    return value


async def assert_holds_the_games(**settings):
    async with relay_at_the_time_of_writing(**settings) as served:
        tables = {name: Table(served.client, room["made"]) for name, room in EXPECTED["rooms"].items()}
        for name, room in EXPECTED["rooms"].items():
            for view, then in zip(await observed(tables[name]), room["views"], strict=True):
                assert as_far_as_known(view, then) == then, name
        channels = await tables["post"].ok("GET", "/seats/2/notices", token=tables["post"].tokens[2])
        assert channels["email"] == {"address": "seat2@mail.test", "confirmed": True, "failing": False}
        assert len(channels["push"]) == 1
        assert await served.relay.notifier.addresses.rooms_of("seat2@mail.test") == [tables["post"].code]
        assert (await served.client.call("GET", "/api/relay")).json()["pushKey"] == EXPECTED["pushKey"]
        assert (await tables["finished"].view())["status"] == "over"
        await tables["sealed"].move()


async def test_a_sqlite_file_of_format_1_opens(tmp_path):
    shutil.copy(FORMATS / "sqlite-1.db", tmp_path / "tenka.sqlite3")
    await assert_holds_the_games(data=tmp_path)


async def test_a_redis_dump_of_format_1_opens(tmp_path):
    shutil.copy(FORMATS / "redis-1.dump", tmp_path / "dump.rdb")
    with RedisServer(tmp_path, appendonly="no") as server:
        await assert_holds_the_games(redis=server.url)


async def test_a_backup_of_format_1_restores(connect, tmp_path):
    store = await connect()
    with (FORMATS / "backup-1.jsonl").open("rb") as file:
        await restore(store, check(file, "The fixture", lambda *_: None), lambda *_: None)
    await store.close()
    await assert_holds_the_games(data=tmp_path / "data")


@pytest.mark.parametrize("name", room_logs.fixtures())
def test_a_room_that_uses_a_later_feature_replays_as_it_did(name):
    log = room_logs.fixtures()[name]
    _, room = ROOMS.replay(ROOMS.empty(log["room"]), log["entries"])
    assert as_far_as_known(room_logs.observed(room, log["now"]), log["views"]) == log["views"]


def test_the_players_of_the_fixtures_replay_as_they_did_and_hold_every_kind_of_event():
    kinds = set()
    for log in player_logs.fixtures():
        events, player = player_logs.PLAYERS.replay(player_logs.PLAYERS.empty(log["player"]), log["entries"])
        assert as_far_as_known(player_logs.observed(player), log["state"]) == log["state"]
        kinds |= {event.kind for event in events}
        woken = pickling.load_state(player_logs.PLAYERS, pickling.dump_state(player_logs.PLAYERS, player))
        assert player_logs.observed(woken) == player_logs.observed(player)
    assert kinds == set(player_logs.PLAYERS.events)


def test_the_clubs_of_the_fixtures_replay_as_they_did_and_hold_every_kind_of_event():
    kinds = set()
    for log in club_logs.fixtures():
        events, club = CLUBS.replay(CLUBS.empty(log["club"]), log["entries"])
        assert as_far_as_known(club_logs.observed(club, log["now"]), log["view"]) == log["view"]
        kinds |= {event.kind for event in events}
    assert kinds == set(CLUBS.events)


def test_the_fixtures_hold_every_kind_of_event_and_record():
    logs = [ROOMS.replay(ROOMS.empty(line["room"]), line["entries"])[0] for line in BACKUP if "room" in line]
    logs += [ROOMS.replay(ROOMS.empty(log["room"]), log["entries"])[0] for log in room_logs.fixtures().values()]
    assert {event.kind for log in logs for event in log} == set(ROOMS.events)
    records = {
        (line["scope"].partition(":")[0], re.sub(r"^\d+$|^[A-Z0-9]{8}:.*|:\d.*", "", line["name"]))
        for line in BACKUP
        if "scope" in line
    }
    assert records == {
        *(("keys", "relay"), ("keys", "vapid"), ("relay", "url"), ("heartbeat", "last"), ("heartbeat", "")),
        *(("room", "email"), ("room", "failing:email"), ("room", "push"), ("address", "")),
    }


async def test_a_store_or_a_backup_of_a_newer_format_is_refused(tmp_path, own_redis):
    shutil.copy(FORMATS / "sqlite-1.db", tmp_path / "tenka.sqlite3")
    with contextlib.closing(sqlite3.connect(tmp_path / "tenka.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    own_redis.client.set("tenka:{0}:format", 99)
    for store in ({"data": tmp_path}, {"redis": own_redis.url}):
        with pytest.raises(StoreRefused, match=r"format 99, newer than .* upgrade the relay"):
            await ServedRelay(**store).start()
    (tmp_path / "newer").write_text(json.dumps({**BACKUP[0], "version": 99}) + "\n")
    with (tmp_path / "newer").open("rb") as file, pytest.raises(BackupError, match="format 99, newer than"):
        check(file, "The file", lambda *_: None)


@pytest.mark.parametrize("newer", ["format", "event", "field"])
async def test_a_newer_log_is_refused_and_kept_and_hurts_no_other_room(served_on_either, newer):
    store = served_on_either.relay.store
    table = await served_on_either.client.make(players=["Ann", "Ben"])
    opened, *rest = (await store.read(table.code)).entries
    entries = {
        "format": [json.dumps({**json.loads(opened), "format": 99}), *rest],
        "event": [opened, *rest, '{"e":"notYetInvented","time":1}'],
        "field": [opened, *rest, '{"e":"paused","time":1,"notYetInvented":1}'],
    }[newer]
    head = await add(store, "22222222", entries, NO_LOG, FAR)
    answer = await served_on_either.client.call("GET", "/api/rooms/22222222")
    assert (answer.status_code, answer.json()["error"]) == (409, "unreadable")
    assert newer == "field" or "newer relay" in answer.json()["message"]
    assert (await store.read("22222222")).head == head
    await table.move()
