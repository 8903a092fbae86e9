"""Files written at each released format. They are never written again: a new format gets new files."""

import json
import shutil
from pathlib import Path

from tenka_server.store import NO_LOG, Log
from tenka_server.store.backup.restore import check, restore
from tests.support.redis_servers import RedisServer
from tests.support.stores import FAR, add, contents

FORMATS = Path(__file__).parent / "formats"
ENTRIES = json.loads((FORMATS / "backup-1.jsonl").read_bytes().splitlines()[1])["entries"]


async def assert_holds_the_game(store):
    head = NO_LOG.after(ENTRIES)
    assert head.length == 12
    assert await contents(store) == (
        {"K7MQ2XHD": (FAR, Log(head, ENTRIES))},
        [("keys", "example", "not a secret"), ("room:K7MQ2XHD", "note", "天下🎲")],
    )
    await add(store, "K7MQ2XHD", ["more"], head)


async def test_a_sqlite_file_of_format_1_opens(connect, tmp_path):
    shutil.copy(FORMATS / "sqlite-1.db", tmp_path / "tenka.sqlite3")
    await assert_holds_the_game(await connect(data=tmp_path))


async def test_a_redis_dump_of_format_1_opens(connect, tmp_path):
    shutil.copy(FORMATS / "redis-1.dump", tmp_path / "dump.rdb")
    with RedisServer(tmp_path, appendonly="no") as server:
        await assert_holds_the_game(await connect(server.url, prefix="tenka"))


async def test_a_backup_of_format_1_restores(connect):
    store = await connect()
    with (FORMATS / "backup-1.jsonl").open("rb") as file:
        await restore(store, check(file, "The fixture", lambda *_: None), lambda *_: None)
    await assert_holds_the_game(store)
