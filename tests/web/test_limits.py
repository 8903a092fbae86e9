import asyncio
import base64
import inspect
import json
import sys
from urllib.parse import urlsplit

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tenka_core import Map, deal
from tenka_server.settings import Settings
from tenka_server.web import limits, rate_limits
from tests.support.people import Person
from tests.support.players import Client, until
from tests.support.receivers import MailServer
from tests.support.served_relay import SITE_KEY, ServedRelay
from tests.support.stores import add

ABSENT = "/api/rooms/22222222"


def sent_from(address):
    return {"X-Forwarded-For": address}


ELSEWHERE = sent_from("203.0.113.9")


@pytest.fixture
def limited(tmp_path, no_tracebacks):
    """The test stands as the relay's proxy, so a header says which address a request comes from."""
    defaults = {"data": tmp_path, "rate_limits": True, "trusted_proxies": "127.0.0.1"}
    return lambda **settings: ServedRelay(**defaults | settings)


def assert_limited(answer, window):
    assert (answer.status_code, answer.json()["error"]) == (429, "rate_limited")
    assert 1 <= int(answer.headers["Retry-After"]) == answer.json()["values"]["seconds"] <= window
    assert answer.headers["Access-Control-Expose-Headers"] == "Retry-After"


async def assert_turned_away(socket):
    error = await socket.next("error")
    assert error["error"] == "rate_limited" and error["values"]["seconds"] >= 1
    assert await socket.close_code() == 4429


async def make_from(client, address):
    return await client.call("POST", "/api/rooms", {"seats": 2}, headers=sent_from(address))


async def test_limit_rooms_is_shared_by_relays_and_spares_other_addresses_and_the_site(limited, shared_redis):
    settings = {"redis": shared_redis.url, "redis_prefix": "limits", "limit_rooms": 2}
    async with limited(**settings) as one, limited(**settings) as two:
        await one.client.make(seats=2)
        await two.client.make(seats=2)
        assert_limited(await make_from(one.client, "127.0.0.1"), 3600)
        assert (await make_from(two.client, "203.0.113.9")).status_code == 201
        await one.client.make(SITE_KEY, seats=2)
        assert len([room async for room in one.relay.store.rooms()]) == 4
    assert not [key for key in shared_redis.client.keys("limits:*") if "127.0.0.1" in key or "203.0.113" in key]


async def test_limit_joins_counts_seats_claims_and_transfers(limited):
    async with limited(limit_joins=1) as served:
        table = await served.client.make(seats=3)
        await table.join("Ann")
        assert_limited(await table.call("POST", "/seats", {"name": "Ben"}), 600)
        assert_limited(await table.call("POST", "/claims", {"seat": 0, "token": "t" * 22}), 600)
        assert_limited(await served.client.call("POST", "/api/transfers", {"games": []}), 600)
        assert (await table.call("POST", "/seats", {"name": "Cho"}, headers=ELSEWHERE)).status_code == 201
        assert [seat["name"] for seat in (await table.view())["seats"]] == ["Ann", "Cho"]


@pytest.mark.both_transports
async def test_limit_misses_hides_hits_from_a_guesser_but_not_from_players_at_that_address(limited):
    async with limited(limit_misses=4) as served:
        client = served.client
        table = await client.make(players=["Ann", "Ben"])
        assert (await client.call("GET", ABSENT)).status_code == 404
        assert await table.refusal("GET", token="wrong") == (401, "bad_token")
        assert (await client.call("POST", "/api/transfers/take", {"code": "22222222"})).status_code == 404
        socket = await client.open("22222222")
        await socket.send({"type": "hello"})
        assert await socket.close_code() == 4404

        assert_limited(await client.call("GET", ABSENT), 600)
        assert_limited(await table.call("GET"), 600)
        assert (await client.call("GET", "/r/22222222")).text == (await client.call("GET", f"/r/{table.code}")).text
        for code in (table.code, "22222222"):
            socket = await client.open(code)
            await socket.send({"type": "hello"})
            await assert_turned_away(socket)

        player = await table.hello(table.tokens[0])
        assert await table.move() == await player.next("moves")
        assert (await table.call("GET", headers=ELSEWHERE)).status_code == 200


async def test_limit_chat_holds_one_seat_and_not_its_moves(limited):
    async with limited(limit_chat=2) as served:
        table = await served.client.make(players=["Ann", "Ben"])
        ann, ben = table.tokens
        for text in ("one", "two"):
            await table.ok("POST", "/chat", {"text": text}, ann)
        assert_limited(await table.call("POST", "/chat", {"text": "three"}, ann), 60)
        await table.ok("POST", "/chat", {"text": "mine"}, ben)
        await table.turn()
        await table.turn()
        assert [line["text"] for line in (await table.view())["chat"]] == ["one", "two", "mine"]


async def test_limit_mails_holds_for_a_mailbox_however_it_is_spelt(limited):
    async with MailServer() as mail, limited(limit_mails=1, smtp_url=mail.url) as served:
        table = await served.client.make(players=["Ann", "Ben"])

        async def ask(address, **more):
            return await table.call("PUT", "/seats/0/notices/email", {"address": address}, table.tokens[0], **more)

        assert (await ask("ann@example.org")).status_code == 200
        assert_limited(await ask(" Ann+again@Example.org", headers=ELSEWHERE), 3600)
        assert (await ask("ben@example.org")).status_code == 200
        assert len(mail.mails) == 2


async def test_limit_players_holds_for_one_address_alone(limited):
    async with limited(limit_players=1) as served:
        await Person.make(served.client)
        assert_limited(await served.client.call("POST", "/api/players", {"name": "Ben"}), 3600)
        assert (await served.client.call("POST", "/api/players", {"name": "Ben"}, headers=ELSEWHERE)).status_code == 201


async def test_limit_invitations_leaves_no_seat_for_the_one_refused(limited):
    async with MailServer() as mail, limited(limit_invitations=1, smtp_url=mail.url) as served:
        ann, table = await Person.make(served.client), await served.client.make(seats=4)
        wishes = [{"room": table.code, "token": table.host, "name": n, "address": f"{n}@mail.test"} for n in "BC"]
        assert [(await ann.call("POST", "/invitations", wish)).status_code for wish in wishes] == [201, 429]
        assert len((await table.view(table.host))["seats"]) == 1


@pytest.mark.both_transports
async def test_limit_calls_spares_the_health_check_and_the_site(limited, monkeypatch):
    monkeypatch.setattr(rate_limits, "QUICK_WINDOW_SECONDS", 1000)
    async with limited(limit_calls=3) as served:
        client = served.client
        table = await client.make(players=["Ann", "Ben"])
        await client.call("POST", "/api/games", {"games": [{"room": table.code}] * 10})
        assert_limited(await table.call("GET"), 1000)
        await assert_turned_away(await client.open(table.code))
        assert (await client.call("GET", "/healthz")).status_code == 200
        assert (await table.call("GET", headers=ELSEWHERE)).status_code == 200
        await table.view(SITE_KEY)


async def test_a_refused_address_is_served_again_after_its_wait(limited, monkeypatch):
    monkeypatch.setattr(rate_limits, "QUICK_WINDOW_SECONDS", 0.5)
    async with limited(limit_calls=1) as served:

        async def gets(status):
            return (await served.client.call("GET", "/api/relay")).status_code == status

        await until(lambda: gets(429))
        await until(lambda: gets(200))


@pytest.mark.both_transports
async def test_limit_frames_refuses_one_socket_and_leaves_it_open(limited):
    async with limited(limit_frames=3) as served:
        table = await served.client.make(players=["Ann", "Ben"])
        noisy, quiet = await table.hello(), await table.hello()
        for _ in range(3):
            await noisy.send({"type": "ping"})
        error = await noisy.next("error")
        assert error["error"] == "rate_limited" and 1 <= error["values"]["seconds"] <= 10
        assert [frame["type"] for frame in noisy.frames].count("pong") == 2
        await quiet.drain()
        assert await table.move() == await noisy.next("moves")


@pytest.mark.both_transports
async def test_limit_sockets_counts_the_open_ones_of_an_address(limited):
    async with limited(limit_sockets=2) as served:
        table = await served.client.make(players=["Ann", "Ben"])
        first, second = await table.hello(), await table.hello()
        await assert_turned_away(await served.client.open(table.code))
        await (await served.client.open(table.code, additional_headers=ELSEWHERE)).drain()
        await first.close()
        await until(lambda: served.relay.rates.sockets == 2)
        await table.hello()
        await second.drain()


@pytest.mark.both_transports
async def test_limit_spectators_keeps_a_full_room_open_to_its_players(limited):
    async with limited(limit_spectators=1) as served:
        crowded, other = [await served.client.make(players=["Ann", "Ben"]) for _ in range(2)]
        for _ in range(3):
            await crowded.hello()
        late = await served.client.open(crowded.code)
        await late.send({"type": "hello"})
        await assert_turned_away(late)
        assert (await crowded.hello(crowded.tokens[0])).view["you"] == 0
        await other.hello()


async def test_limit_log_entries_stops_talk_but_not_the_game_or_its_host(limited):
    async with limited(limit_log_entries=4) as served:
        table, other = [await served.client.make(players=["Ann", "Ben"]) for _ in range(2)]
        for _ in range(2):
            await table.ok("POST", "/chat", {"text": "hi"}, table.tokens[0])
        assert await table.refusal("POST", "/chat", {"text": "hi"}, table.tokens[0]) == (413, "too_large")
        await other.ok("POST", "/chat", {"text": "hi"}, other.tokens[0])
        await table.move()
        await table.ok("POST", "/seats/0/link", token=table.host)
        assert (await table.ok("POST", "/close", token=table.host))["status"] == "abandoned"


async def until_refused(call, most=400):
    """Repeats `call(number)`, and returns how often it was accepted, with the refusal."""
    for number in range(most):
        if (answer := await call(number)).is_error:
            return number, answer.json()
    raise AssertionError("It was never refused.")


async def placing_by_hand(served):
    """Returns a room, and a call by which its first seat stores a kilobyte or more."""
    table = await served.client.make(players=["Ann", "Ben", "Cai"], placing="hand")
    land = (await served.relay.room(table.code).read()).game.owners.index(0)
    await table.ok("PATCH", "", {"paused": True}, table.host)
    return table, lambda n: table.call(
        "PUT", "/seats/0/queue", {"territories": [land] * (500 - n % 2)}, table.tokens[0]
    )


async def others_go_on(table):
    await table.ok("POST", "/chat", {"text": "hi"}, table.tokens[1])
    await table.ok("PATCH", "", {"paused": False}, table.host)
    for seat in (0, 2):
        await table.ok("POST", f"/seats/{seat}/resign", token=table.tokens[seat])


async def test_limit_room_bytes_refuses_only_the_excess_and_outlasts_a_restart(limited):
    async with limited(limit_room_bytes="20kB", rate_limits=False) as served:
        table, queue = await placing_by_hand(served)
        accepted, refusal = await until_refused(queue)
        assert 12 < accepted <= 20 and refusal["reason"] == "logFull"
        said, _ = await until_refused(lambda _: table.call("POST", "/chat", {"text": "天" * 500}, table.tokens[0]))
        assert said == 7
        await served.be_down_for(0)
        assert (await queue(accepted)).status_code == 413
        await others_go_on(table)


async def test_whoever_takes_over_a_seat_can_chat_but_not_without_end(limited):
    async with limited(limit_room_bytes=3000, rate_limits=False) as served:
        table, lines = await served.client.make(players=["Ann", "Ben"]), []
        for _ in range(3):
            token = (await table.ok("POST", "/seats/0/link", token=SITE_KEY))["token"]
            said, _ = await until_refused(lambda _, token=token: table.call("POST", "/chat", {"text": "hi"}, token))
            lines.append(said)
        assert lines == [12, 12, 0]


async def test_limit_address_bytes_counts_entries_and_stops_no_game(limited):
    async with limited(limit_address_bytes="60kB") as served:
        table, queue = await placing_by_hand(served)
        accepted, refusal = await until_refused(queue)
        assert 35 < accepted < 70 and refusal["error"] == "rate_limited"
        assert (await served.client.call("POST", "/api/rooms", {"seats": 2})).status_code == 429
        assert (await served.client.call("POST", "/api/rooms", {"seats": 2}, headers=ELSEWHERE)).status_code == 201
        await served.client.make(SITE_KEY, seats=2)
        await others_go_on(table)


async def test_an_address_pays_for_the_map_of_a_rematch_too(limited):
    large = _rich_world()
    large["territories"][0]["path"] = "M0 0" + "l1 1" * 10_000
    async with limited(limit_address_bytes="60kB") as served:
        table = await served.client.make(players=["Ann", "Ben"], map=large)
        await table.ok("POST", "/close", token=table.host)
        await table.ok("POST", "/rematch", token=table.host)
        assert (await served.client.call("POST", "/api/rooms", {"seats": 2})).status_code == 429


async def test_an_address_pays_for_records_too(limited):
    async with limited(limit_address_bytes="60kB", push_subject="mailto:a@example.org") as served:
        table = await served.client.make(players=["Ann", "Ben"])
        games = {"games": [{"room": table.code, "token": table.tokens[0]}] * 200}
        accepted, refusal = await until_refused(lambda _: served.client.call("POST", "/api/transfers", games))
        assert 2 < accepted < 7 and refusal["error"] == "rate_limited"
        point = (
            ec.generate_private_key(ec.SECP256R1())
            .public_key()
            .public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        )
        keys = {"p256dh": base64.urlsafe_b64encode(point).decode(), "auth": "A" * 22}
        device = {"subscription": {"endpoint": f"https://push.example.org/{'x' * 1700}", "keys": keys}}
        accepted, refusal = await until_refused(
            lambda _: table.call("PUT", "/seats/0/notices/push", device, table.tokens[0], headers=ELSEWHERE)
        )
        assert 20 < accepted < 35 and refusal["error"] == "rate_limited"


async def test_moves_count_against_an_address_and_past_its_budget_are_only_slowed(limited):
    async with limited(limit_address_bytes="5kB") as served:
        table = await served.client.make(players=["Ann", "Ben"])
        socket = await table.hello(table.tokens[0])
        for _ in range(80):
            await socket.send([5, ["t"]])
        await socket.drain()
        await socket.close()
        await until(lambda: served.relay.budgets.is_spent("127.0.0.1"))
        await table.move()
        socket = await table.hello(table.tokens[1])
        for _ in range(40):
            await socket.send([5, ["t"]])
        assert (await socket.next(where=lambda frame: "rate_limited" in str(frame)))["values"]["seconds"] == 1


async def test_limit_store_bytes_stops_new_rooms_until_some_are_deleted(either_store, no_tracebacks, caplog):
    async with ServedRelay(**either_store) as served:
        table, _ = await placing_by_hand(served)
        saved = await (await served.client.make(players=["Ann", "Ben"])).ok("GET", "/game.json")
        size = (await served.relay.store.usage()).size
    async with ServedRelay(**either_store, limit_store_bytes=size + 1_500_000) as served:
        table, store = table.through(served.client), served.relay.store
        await add(store, "filler:1", ["x" * 1000] * 3000)
        for path, body in (("/api/rooms", {"game": saved}), ("/api/transfers", {"games": []})):
            answer = await served.client.call("POST", path, body)
            assert (answer.status_code, answer.json()["reason"]) == (503, "storeFull")
        await others_go_on(table)
        await store.delete("filler:1")

        async def takes_a_room():
            return (await served.client.call("POST", "/api/rooms", {"game": saved})).is_success

        await until(takes_a_room)
    assert caplog.text.count("TENKA_LIMIT_STORE_BYTES") == 1


async def test_the_export_of_a_very_long_game_becomes_a_room_whatever_the_budgets(limited):
    game = deal(["Ann", "Ben"], seed=1, rounds=200, map=Map.from_data(_rich_world()))
    while game.move_count < 60_000:
        land = game.owners.index(game.to_play)
        game = game.play({"attack": ["e"], "fortify": ["t"]}.get(game.phase, ["p", land, 1]))
    async with limited(limit_address_bytes=1000, limit_room_bytes=1000) as served:
        table = await served.client.make(SITE_KEY, game=json.loads(game.to_json()))
        again = await served.client.make(game=await table.ok("GET", "/game.json"))
        assert len((await again.view())["moves"]) == 60_000


def _rich_world():
    """Returns a ring of ten lands, each a region worth 100 armies a turn."""
    lands = [{"key": f"t{n}", "region": f"r{n}", "land": [f"t{(n + d) % 10}" for d in (1, 9)]} for n in range(10)]
    return {
        "format": 1,
        "key": "rich",
        "regions": [{"key": f"r{n}", "bonus": 100} for n in range(10)],
        "territories": lands,
    }


@pytest.mark.both_transports
async def test_limit_hello_seconds_is_not_put_off_by_pings(limited):
    async with limited(limit_hello_seconds=1) as served:
        table = await served.client.make(players=["Ann", "Ben"])
        greeted, silent = await table.hello(), await served.client.open(table.code)
        await silent.send({"type": "ping"})
        assert await silent.close_code() == 4408
        await greeted.drain()


def test_every_limit_has_a_test_here():
    source = inspect.getsource(sys.modules[__name__])
    names = [name for name in Settings.model_fields if name.startswith("limit_")]
    assert names and not [name for name in names if f"def test_{name}_" not in source]


@pytest.mark.both_transports
async def test_size_limits_hold_with_rate_limits_off(served):
    table = await served.client.make(players=["Ann", "Ben"])
    token, padding = table.tokens[0], "x" * limits.BODY_BYTES
    assert await table.refusal("POST", "/seats", {"name": padding}) == (413, "too_large")
    assert await table.refusal("POST", "/moves", [0, [padding]], token) == (413, "too_large")
    assert await table.refusal("POST", "/chat", {"text": "天" * 501}, token) == (413, "too_large")
    saved = await table.ok("GET", "/game.json")
    for game in ({**saved, "moves": [["t"]] * (limits.SAVED_MOVES + 1)}, {"moves": "x" * limits.NEW_ROOM_BYTES}):
        assert (await served.client.call("POST", "/api/rooms", {"game": game})).json()["error"] == "too_large"
    socket = await table.hello(token)
    await socket.send([0, [padding]])
    assert await socket.close_code() == 1009


async def test_a_body_that_never_ends_is_refused(served, monkeypatch):
    monkeypatch.setattr(limits, "BODY_SECONDS", 0.05)
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    writer.write(b"POST /api/rooms HTTP/1.1\r\nHost: relay\r\nContent-Length: 50\r\n\r\n{")
    assert await reader.readline() == b"HTTP/1.1 400 Bad Request\r\n"
    writer.close()


@pytest.mark.both_transports
async def test_the_defaults_hold_a_class_of_thirty_at_one_address(limited):
    async def pupil(table, number):
        for _ in range(3):
            assert (await table.client.call("GET", ABSENT)).status_code == 404
        await table.client.make(seats=2)
        token = (await table.ok("POST", "/seats", {"name": f"Pupil {number}"}))["token"]
        for _ in range(3):
            await table.hello(token)
            await table.ok("POST", "/chat", {"text": "hello"}, token)

    async with limited() as served:
        tables = [await served.client.make(seats=6) for _ in range(5)]
        await asyncio.gather(*(pupil(tables[number % 5], number) for number in range(30)))
        for table in tables:
            await table.ok("POST", "/start", token=table.host)
        assert set(served.relay.metrics.refusals) == {"no_such_room"}


async def test_a_site_with_its_key_goes_past_the_default_for_rooms(limited):
    async with limited() as served:
        for _ in range(Settings().limit_rooms // 10 + 1):
            await asyncio.gather(*(served.client.make(SITE_KEY, seats=2) for _ in range(10)))


async def test_forwarded_for_counts_for_nothing_from_a_stranger(limited, caplog):
    for proxies in ("", "10.0.0.0/8"):
        async with limited(limit_rooms=1, trusted_proxies=proxies) as served, Client(served.url) as client:
            assert (await make_from(client, "203.0.113.1")).status_code == 201
            assert_limited(await make_from(client, "203.0.113.2"), 3600)
    assert caplog.text.count("set TENKA_TRUSTED_PROXIES") == 1


async def test_forwarded_for_names_the_last_hop_that_is_not_trusted(limited):
    same = [
        ("203.0.113.1", "198.51.100.7, 203.0.113.1"),
        ("203.0.113.2", "203.0.113.2, 10.1.2.3"),
        ("203.0.113.3", "203.0.113.3:5000"),
        ("203.0.113.4", "::ffff:203.0.113.4"),
        ("2001:db8:1:1::1", "2001:db8:1:1:ffff::2"),
        ("2001:db8:1:2::1", "[2001:db8:1:2::1]:5000"),
        ("unknown", "198.51.100.8, nonsense"),
    ]
    async with limited(limit_rooms=1, trusted_proxies="127.0.0.1, 10.0.0.0/8") as served:
        for first, again in same:
            assert (await make_from(served.client, first)).status_code == 201, first
            assert (await make_from(served.client, again)).status_code == 429, again


async def test_headers_that_do_not_end_are_refused(served):
    address = urlsplit(served.url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    request = b"GET /healthz HTTP/1.1\r\nHost: relay\r\nCookie: "
    for _ in range(3):
        writer.write(request + b"x" * (limits.HEADER_BYTES // 2) + b"\r\n\r\n")
        assert (await reader.readuntil(b"}")).startswith(b"HTTP/1.1 200")
    writer.write(request.ljust(limits.HEADER_BYTES + 1, b"x"))
    assert (await reader.read()).endswith(b"headers are too long.")
    writer.close()


@pytest.mark.both_transports
@pytest.mark.parametrize("first", [b"", b"GET /healthz HTTP/1.1\r\nHost: relay\r\n\r\n"], ids=["first", "second"])
async def test_a_request_that_never_comes_whole_loses_its_connection_and_a_socket_does_not(served, monkeypatch, first):
    address, table = urlsplit(served.url), await served.client.make(players=["Ann", "Ben"])
    monkeypatch.setattr(limits, "HEADER_SECONDS", 1)
    socket = await table.hello()
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    if first:
        writer.write(first)
        assert (await reader.readuntil(b"}")).startswith(b"HTTP/1.1 200")
    writer.write(b"GET /healthz HTTP/1.1\r\n")
    assert await asyncio.wait_for(reader.read(), 30) == b""
    writer.close()
    await socket.send({"type": "ping"})
    assert await socket.next("pong") == {"type": "pong"}
