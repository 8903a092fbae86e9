"""The tables and keys added to format 1, opened by a real relay. formats/write_additions.py makes the files."""

import contextlib
import json
import shutil
import sqlite3

from tenka_server.eventlog.kind import LogKind
from tenka_server.hub.clock import wall_clock
from tests.store.formats.write import FORMATS, observed
from tests.store.test_formats import as_far_as_known
from tests.support.players import Table, until
from tests.support.redis_servers import RedisServer
from tests.support.served_relay import Clock, ServedRelay
from tests.web.test_site_rooms import listed

EXPECTED = json.loads((FORMATS / "expected-1-additions.json").read_bytes())


@contextlib.asynccontextmanager
async def checked(then, **settings):
    clock = Clock()
    clock.skipped = then["now"] - wall_clock()
    async with ServedRelay(clock, **settings) as served:
        store, table = served.relay.store, Table(served.client, then["made"])
        assert await store.find("room", "playing/ann", "", 10) == [table.code]
        assert await store.check_index("room") == await store.check_index("player") == []
        assert await listed(served.client, "user=ben") == [table.code]
        assert (await store.read_latest(table.code, LogKind.longest_checkpoint)).start > 20
        assert as_far_as_known(await observed(table), then["views"]) == then["views"]
        assert (await served.client.call("GET", "/api/me", token=then["playerKey"])).json()["name"] == "Cho"
        await table.move()
        await table.ok("DELETE", "", token=table.host)
        yield


async def test_a_sqlite_file_opens_and_its_deletions_are_finished(tmp_path):
    shutil.copy(FORMATS / "sqlite-1-additions.db", tmp_path / "tenka.sqlite3")
    with contextlib.closing(sqlite3.connect(tmp_path / "tenka.sqlite3")) as db:

        def rows(*tables):
            return [db.execute(f"SELECT count(*) FROM {table}").fetchall()[0][0] for table in tables]

        tables = "logs", "indexed", "terms", "checkpoints", "deleted", "appends WHERE entries LIKE '%to be dropped%'"
        assert rows(*tables) == [1, 2, 5, 1, 1, 1]
        async with checked(EXPECTED["sqlite"], data=tmp_path):
            await until(lambda: rows(*tables) == [1, 1, 0, 0, 0, 0])


async def test_a_redis_dump_opens_and_a_deleted_room_leaves_no_key(tmp_path):
    shutil.copy(FORMATS / "redis-1-additions.dump", tmp_path / "dump.rdb")
    with RedisServer(tmp_path, appendonly="no") as server:

        def keys():
            return [len(server.client.keys(f"*}}:{name}")) for name in ("terms:room", "indexed:room", "checkpoint:*")]

        assert keys() == [1, 1, 1]
        async with checked(EXPECTED["redis"], redis=server.url):
            assert keys() == [0, 0, 0]
