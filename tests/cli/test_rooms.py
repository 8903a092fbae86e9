import asyncio
import re
import secrets

from tenka_server.cli import room_admin
from tests.support.players import Client
from tests.support.relay_process import RelayProcess
from tests.support.stores import add

NOTICE_SECONDS = 5


async def test_rooms_are_listed_shown_relinked_and_deleted_beside_a_live_relay(tenka, tmp_path, either_store):
    redis, env = either_store.get("redis"), {"TENKA_REDIS_PREFIX": either_store.get("redis_prefix", "tenka")}
    with RelayProcess(tmp_path, redis=redis, env=env, host="party.test") as relay:

        def rooms(*args, **more):
            return tenka("rooms", *args, *(("--redis", redis) if redis else ("--data", relay.data)), **env, **more)

        async with Client(relay.url) as client:
            table = await client.make(players=["Ann", "天下🎲", {"computer": "classic"}], seed=2026)
            lobby = await client.make(seats=2)
            ann, other = [await table.hello(token) for token in table.tokens[:2]]
            listed = rooms("list")
            assert re.search(rf"{table.code} +playing +0 .* Ann, 天下🎲, ", listed) and f"{lobby.code}  lobby" in listed
            shown = rooms("show", table.code.lower())
            assert table.made["url"] in shown and "天下🎲, to play" in shown and "classic computer" in shown

            link, _, table.tokens[0] = rooms("link", table.code, "ann").strip().partition("#")
            assert link == table.made["url"]
            assert await asyncio.wait_for(ann.close_code(), NOTICE_SECONDS) == 4401
            assert (await table.view(table.tokens[0]))["you"] == 0

            host = rooms("link", table.code, "host").strip().partition("#")[2]
            assert (await table.view(host))["host"]
            assert await table.refusal("GET", token=table.host) == (401, "bad_token")

            assert table.code in rooms("delete", table.code)
            assert await asyncio.wait_for(other.close_code(), NOTICE_SECONDS) == 4404
            assert await table.refusal("GET") == (404, "no_such_room")
            await lobby.view()


async def test_a_wrong_folder_code_or_seat_is_one_sentence_and_a_damaged_room_can_go(tenka, tmp_path, served):
    assert "no store" in tenka("rooms", "list", "--data", "mistyped", fails=True)
    assert not (tmp_path / "mistyped").exists()
    data = {"TENKA_DATA": str(tmp_path / "data")}
    table = await served.client.make(players=["Ann", "Ben"])
    assert "no room" in tenka("rooms", "delete", "22222222", fails=True, **data)
    assert "0 (Ann), 1 (Ben)" in tenka("rooms", "link", table.code, "Cho", fails=True, **data)
    await add(served.relay.store, "22222222", ["damaged"])
    assert "22222222  unreadable" in tenka("rooms", "list", **data)
    tenka("rooms", "delete", "22222222", **data)
    assert [code async for code, _ in served.relay.store.rooms()] == [table.code]


async def test_replacing_one_of_a_playing_hosts_two_links_names_the_other(served, capsys):
    table = await served.client.make(seats=2)
    for name, token in (("Ann", table.host), ("Ben", None)):
        await table.join(name, token)
    for whose, is_warned in (("host", True), ("Ann", True), ("Ben", False)):
        await room_admin.link(served.relay, table.code, whose)
        assert ("all have the host's rights" in capsys.readouterr().err) == is_warned


async def test_a_backup_beside_a_live_relay_moves_to_redis_with_its_tokens(tenka, tmp_path, shared_redis):
    env = {"TENKA_REDIS_PREFIX": secrets.token_hex(4)}
    with RelayProcess(tmp_path) as first:
        async with Client(first.url) as client:
            table = await client.make(players=["Ann", "Ben"], sealed=True)
            for _ in range(5):
                await table.move()
            saving = asyncio.create_task(asyncio.to_thread(tenka, "backup", "games.jsonl.gz", "--data", first.data))
            while not saving.done():
                await table.ok("POST", "/chat", {"text": "Still here."}, table.tokens[0])
                await asyncio.wait([saving], timeout=0.05)
            assert "1 room" in await saving
            before = await table.view(table.tokens[1])
    assert "1 room" in tenka("restore", "games.jsonl.gz", "--redis", shared_redis.url, **env)
    assert "room" in tenka("restore", "games.jsonl.gz", "--redis", shared_redis.url, fails=True, **env)
    with RelayProcess(tmp_path, redis=shared_redis.url, env=env) as second:
        async with Client(second.url) as client:
            table = table.through(client)
            after = await table.view(table.tokens[1])
            for field in ("you", "moves", "position", "sealed"):
                assert after[field] == before[field]
            await table.move()
