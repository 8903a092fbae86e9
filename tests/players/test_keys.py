"""Keys: signing in and out, what a key opens, where it may appear, and erasure."""

import asyncio
import logging
import secrets

from tenka_server.eventlog.durations import DAY, MINUTE
from tenka_server.players import devices, profile
from tenka_server.rooms import player_links
from tests.players.test_games import game, rematch_of
from tests.support.people import Person
from tests.support.served_relay import SITE_KEY, ServedRelay

SIGNED_OUT = (401, "unknownKey")


async def all_that_is_stored(store):
    logs = [(name, (await store.read(name)).entries) async for name, _ in store.logs()]
    return repr((logs, [record async for record in store.lasting()]))


async def test_a_sign_in_names_its_player_and_is_used_once_within_ten_minutes(served_on_either):
    served = served_on_either
    ann = await Person.make(served.client, "天下🎲")

    async def ask(what, code, **more):
        answer = await served.client.call("POST", f"/api/sign-ins/{what}", {"code": code, **more})
        return answer.status_code, answer.json()

    offer = await ann.ok("POST", "/sign-ins")
    code = offer["code"]
    assert offer["url"] == f"{served.url}/me#signin={code}"
    for typed in (code, f" {code[:4].lower()}-{code[4:]} "):
        assert await ask("preview", typed) == (200, {"id": ann.id, "name": "天下🎲", "expires": offer["expires"]})
    rivals = await asyncio.gather(*(ask("take", code, secret=letter * 22, label=letter) for letter in "abc"))
    assert sorted(status for status, _ in rivals) == [201, 404, 404]
    winner = "abc"[[status for status, _ in rivals].index(201)]
    assert await ask("take", code, secret=winner * 22) in rivals
    assert (await ask("preview", code))[1]["values"] == {"used": True}
    listed = (await ann.ok("GET", "/devices"))["devices"]
    assert [(one["label"], one["current"]) for one in listed] == [("", True), (winner, False)]

    late = (await ann.ok("POST", "/sign-ins"))["code"]
    await served.pass_time(10 * MINUTE)
    of_the_lost_phone = (await ann.ok("POST", "/sign-ins"))["code"]
    await ann.ok("DELETE", "/devices/1")
    mailed = await served.relay.players.sign_ins.offer_long_code(ann.id, DAY)
    assert await Person(served.client, {"key": mailed, "id": ann.id}).refusal("GET") == SIGNED_OUT
    await served.be_down_for(MINUTE)
    assert (await ask("take", mailed))[1]["id"] == ann.id
    for code in (mailed, late, of_the_lost_phone, "", "22222222"):
        assert (await ask("take", code))[1]["reason"] == "noSuchSignIn"


async def test_signing_out_ends_a_devices_tokens_and_sockets_on_every_relay(shared_redis, no_tracebacks):
    store = {"redis": shared_redis.url, "redis_prefix": secrets.token_hex(4)}
    async with ServedRelay(**store) as first, ServedRelay(**store) as second:
        phone, table, joined_there = await Person.make(first.client), await game(first), await game(first)
        laptop = (await phone.another_device()).through(second.client)
        await phone.bring(joined_there, thisDevice=True)
        ended = [(await phone.bring(table))["token"]]
        for _ in range(2):
            ended.append((await table.ok("POST", "/seats/0/tokens", token=ended[-1]))["token"])
        kept = [table.tokens[0], (await laptop.games())[table.code]["token"]]
        kept.append((await table.ok("POST", "/seats/0/tokens", token=kept[-1]))["token"])
        again = await rematch_of(table)
        await phone.ok("DELETE", f"/games/{table.code}")
        socket = await again.hello(ended[-1])

        await laptop.ok("DELETE", "/devices/1")
        assert await phone.refusal("GET") == SIGNED_OUT
        for room in (table, again):
            assert [await room.refusal("GET", token=token) for token in ended] == [(401, "bad_token")] * 3
            assert [(await room.view(token))["you"] for token in kept] == [0] * 3
        assert await joined_there.refusal("GET", token=joined_there.tokens[0]) == (401, "bad_token")
        assert (await joined_there.view((await laptop.games())[joined_there.code]["token"]))["you"] == 0
        assert await socket.close_code() == 4401


async def test_a_link_that_two_devices_hold_ends_with_either(served):
    phone, table = await Person.make(served.client), await game(served)
    laptop = await phone.another_device()
    kept = (await phone.bring(table, thisDevice=True))["token"]
    for _ in range(2):
        await laptop.bring(table, thisDevice=True)
    again = await rematch_of(table)
    await phone.ok("DELETE", "/devices/2")
    for room in (table, again):
        assert await room.refusal("GET", token=table.tokens[0]) == (401, "bad_token")
        assert (await room.view(kept))["you"] == 0


async def test_a_sign_out_and_an_erasure_are_finished_by_due_work_when_their_relay_stops_half_way(served):
    phone, table = await Person.make(served.client), await game(served)
    laptop = await phone.another_device()
    lost, kept = (await phone.bring(table))["token"], (await laptop.games())[table.code]["token"]
    live = served.relay.players.live(phone.id)
    await live.submit(lambda player, now: devices.sign_out(player, now, 1) + profile.erase(player, now))
    assert await laptop.refusal("GET") == SIGNED_OUT
    again = await rematch_of(table)
    await served.be_down_for(MINUTE)
    await served.pass_time(5 * MINUTE)
    for room in (table, again):
        assert await room.refusal("GET", token=lost) == (401, "bad_token")
        assert (await room.view(kept))["you"] == 0
        assert (await served.relay.room(room.code).read()).player_links == ()
    assert [name async for name, _ in served.relay.store.logs("player")] == []


async def test_a_key_opens_only_its_own_player_and_is_never_stored_logged_or_downloaded(served_on_either, caplog):
    caplog.set_level(logging.INFO)
    served = served_on_either
    ann, table = await Person.make(served.client, "Secret Ann", label="Secret phone"), await game(served)
    ben = await Person.make(served.client, "Ben")
    laptop = await ann.another_device()
    token = (await ann.bring(table))["token"]
    for forged in (ann.id, ann.id + ben.key.removeprefix(ben.id), token, SITE_KEY, ann.key + "x", "room:" + "x" * 40):
        assert await Person(served.client, {"key": forged, "id": ann.id}).refusal("GET") == SIGNED_OUT
    assert (await served.client.call("GET", "/api/me")).json()["reason"] == "keyNeeded"
    assert await table.refusal("GET", token=ann.key) == (401, "bad_token")
    assert await ben.refusal("DELETE", "/devices/2") == (404, "noSuchDevice")
    assert await ann.refusal("PATCH", "", {"name": " \u200b"}) == (400, "badField")

    await ann.ok("PATCH", "", {"name": "Secret Anne", "lang": "ja"})
    assert (await laptop.ok("GET"))["lang"] == "ja"
    download = (await ann.call("GET", "/export")).text
    assert all(fact in download for fact in ('"Secret Ann"', "Secret Anne", "Secret phone", table.code))
    assert '"key"' not in download
    everything = download + await all_that_is_stored(served.relay.store) + caplog.text
    assert not any(secret in everything for secret in (ann.key[16:], laptop.key[16:], token))
    assert ann.id not in str(await table.view(SITE_KEY))

    assert (await ann.call("DELETE")).status_code == 204
    assert await laptop.refusal("GET") == SIGNED_OUT
    assert "Secret" not in await all_that_is_stored(served.relay.store)
    assert (await table.view(token))["you"] == (await ben.bring(table))["you"] == 0


async def test_an_idle_player_is_erased_even_from_the_file_and_a_call_puts_that_off(tmp_path, no_tracebacks):
    async with ServedRelay(data=tmp_path, keep_player_days=10) as served:
        idle, busy = await Person.make(served.client, "Secret Ann"), await Person.make(served.client, "Busy Ben")
        table = await served.client.make(players=["Ann", "Ben"])
        await idle.bring(table)
        for _ in range(2):
            await served.pass_time(6 * DAY)
            await busy.ok("GET")
        await served.pass_time(MINUTE)
        assert await idle.refusal("GET") == SIGNED_OUT
        assert player_links.player_of(await served.relay.room(table.code).read(), 0) is None
    on_disk = b"".join(file.read_bytes() for file in tmp_path.glob("tenka.sqlite3*"))
    assert b"Busy Ben" in on_disk and b"Secret Ann" not in on_disk


async def test_making_players_changing_one_and_guessing_are_limited(tmp_path, no_tracebacks):
    async with ServedRelay(data=tmp_path, rate_limits=True, limit_players=1, limit_misses=2) as served:
        ann = await Person.make(served.client)
        assert (await served.client.call("POST", "/api/players", {"name": "Ben"})).status_code == 429
        codes = ("22222222", ann.key, "44444444", (await ann.ok("POST", "/sign-ins"))["code"])
        assert [(await ann.call("PATCH", "", {"name": name})).status_code for name in "ABC"] == [200, 200, 429]
        answers = [await served.client.call("POST", "/api/sign-ins/preview", {"code": code}) for code in codes]
        assert [answer.status_code for answer in answers] == [404, 404, 429, 429]
        await ann.ok("DELETE")


async def test_a_lost_phone_that_made_a_room_is_its_host_no_more_once_it_is_signed_out(served):
    phone, table = await Person.make(served.client), await served.client.make(seats=2)
    await table.join("Ann", table.host)
    await phone.bring(table, thisDevice=True)
    laptop = await phone.another_device()
    await laptop.ok("DELETE", "/devices/1")
    assert await table.refusal("GET", token=table.host) == (401, "bad_token")
    assert (await table.view((await laptop.games())[table.code]["token"]))["host"]


async def test_a_sign_out_leaves_the_token_of_someone_who_handed_the_hosts_role_to_the_player(served):
    phone, table = await Person.make(served.client), await game(served)
    await table.ok("POST", "/host", {"seat": 0}, table.host)
    await phone.bring(table, thisDevice=True)
    await phone.ok("DELETE", "/devices/1")
    assert (await table.view(table.host))["host"]
