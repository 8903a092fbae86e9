"""Writes fixtures of the tables and keys added to format 1: `python -m tests.store.formats.write_additions`.

They hold a log of another kind, the index, a checkpoint and, in SQLite, a deleted log whose appends are still to be
dropped. Once released they must never be written again. Their keys and tokens guard nothing.
"""

import asyncio
import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tenka_server.store import NO_LOG, open_store
from tenka_server.store.sqlite import queries, schema
from tests.store.formats.write import FORMATS, observed
from tests.support.players import Table
from tests.support.redis_servers import RedisServer
from tests.support.served_relay import SITE_KEY, ServedRelay
from tests.support.stores import add


async def fill(**settings):
    """Returns what a relay should find in the store."""
    async with ServedRelay(**settings) as served:
        body = {"players": [{"name": "Ann", "id": "ann"}, {"name": "Ben", "id": "ben"}], "sealed": True}
        table = Table(served.client, (await served.client.call("POST", "/api/rooms", body, token=SITE_KEY)).json())
        for _ in range(20):
            await table.move()
        key = (await served.client.call("POST", "/api/players", {"name": "Cho"})).json()["key"]
        return {"now": served.clock(), "made": table.made, "views": await observed(table), "playerKey": key}


async def write(scratch):
    expected = {"sqlite": await fill(data=scratch)}
    store = await open_store(data=scratch)
    await add(store, "22222222", ["and more"], await add(store, "22222222", ["to be dropped"], NO_LOG))
    await store.close()
    with closing(sqlite3.connect(scratch / schema.FILE_NAME, isolation_level=None)) as db:
        queries.delete(db, "22222222", None)
        db.executescript("DELETE FROM probe; VACUUM")
    shutil.copyfile(scratch / schema.FILE_NAME, FORMATS / "sqlite-1-additions.db")

    with RedisServer(scratch / "redis", appendonly="no") as redis:
        expected["redis"] = await fill(redis=redis.url)
        for key in redis.client.scan_iter("*:checkpoint:*"):
            redis.client.persist(key)  # Or it would be gone from the fixture in a month.
        redis.client.save()
        shutil.copyfile(redis.folder / "dump.rdb", FORMATS / "redis-1-additions.dump")
    (FORMATS / "expected-1-additions.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(write(Path(folder)))
