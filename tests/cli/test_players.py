import asyncio
import json
import re
import secrets

import pytest

from tenka_server.cli import player_admin
from tenka_server.cli.failure import CommandError
from tenka_server.store.backup.save import save
from tests.support.people import Person
from tests.support.served_relay import ServedRelay


async def test_players_are_looked_after_and_move_with_a_backup(tenka, tmp_path, served, shared_redis, capsys):
    table = await served.client.make(players=["Ann", "Ben"])
    ann = await Person.make(served.client, "天下🎲", label="\x1b[2JPhone")
    twins = [await Person.make(served.client, name) for name in ("Ben", "ben")]
    row = await ann.bring(table)

    async def printed(command, *args):
        """A process costs seconds, and the manual's test runs each command as one."""
        await command(served.relay, *args)
        return capsys.readouterr().out

    listed, shown = await printed(player_admin.list_players), await printed(player_admin.show, "天下🎲")
    download = await printed(player_admin.export, ann.id.lower())
    with pytest.raises(CommandError) as ambiguous:
        await player_admin.link(served.relay, "Ben")
    link = await printed(player_admin.link, ann.id)
    await save(served.relay.store, tmp_path / "all.jsonl", lambda *_: None)
    assert re.search(rf"{ann.id} +1 +1 .* 天下🎲", listed)
    assert f"{table.code}, playing" in shown and "Phone" in shown and "\x1b" not in shown
    assert json.loads(download)["name"] == "天下🎲"
    assert all(twin.id in str(ambiguous.value) for twin in twins)
    taken = await served.client.call("POST", "/api/sign-ins/take", {"code": link.partition("/me#signin=")[2]})
    assert taken.json()["id"] == ann.id

    assert "Erased" in await printed(player_admin.delete, ann.id)
    assert await ann.refusal("GET") == (401, "unknownKey")
    await twins[0].bring(table)

    prefix = secrets.token_hex(4)
    await asyncio.to_thread(tenka, "restore", "all.jsonl", "--redis", shared_redis.url, TENKA_REDIS_PREFIX=prefix)
    async with ServedRelay(redis=shared_redis.url, redis_prefix=prefix) as restored:
        assert (await ann.through(restored.client).games())[table.code]["token"] == row["token"]
