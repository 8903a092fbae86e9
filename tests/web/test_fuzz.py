"""Seeded damage, sent to a real relay. `TENKA_TEST_FUZZ=20` sends twenty times as much."""

import asyncio
import json
import os
from collections import defaultdict
from random import Random
from urllib.parse import quote

import pytest

from tenka_core import deal
from tenka_server.web.api.routes import OPERATIONS
from tests.support.games import play_out, ring_map
from tests.support.mutations import mutated
from tests.support.served_relay import SITE_KEY
from tests.support.stores import contents

TIMES = int(os.environ.get("TENKA_TEST_FUZZ", "1"))
NUMBERS = [b"-0", b"1e3", b"1e999", b"9" * 19, b"9" * 20, b"-" + b"9" * 18, b"9" * 5000, b"0.0", b"true", b'"1"']
TEXTS = [b"\0", b"\xff", b"\xef\xbb\xbf", b"\\ud800", b"\\u0000", b"{why}", b"%", b'"', b"[" * 2000, "天".encode()]
NESTED = [b"[" * depth + b"]" * depth for depth in (100, 300, 1000, 5000)]
WORDS = [
    "",
    " ",
    "..",
    "%",
    "%00",
    "%ff",
    "%2F",
    "%0d%0a",
    "-1",
    "1e3",
    "９",
    "²",
    "9" * 5000,
    "{room}",
    "[",
    "a:b",
    "天",
]


def marked(value, random):
    """Returns a copy with "@" in place of one value."""
    if not (value and isinstance(value, list | dict)):
        return "@"
    key, copy = random.choice(list(value) if isinstance(value, dict) else range(len(value))), value.copy()
    copy[key] = marked(value[key], random) if random.random() < 0.8 else "@"
    return copy


def damaged(document, random):
    """Returns a document's JSON, with one of its values or some of its bytes spoilt."""
    text = json.dumps(document).encode()
    match random.randrange(5):
        case 0:
            return text[: random.randrange(len(text))]
        case 1:
            at = random.randrange(len(text))
            return text[:at] + random.choice(TEXTS) + text[at + random.randrange(3) :]
        case 2:
            spoilt = json.dumps(marked(document, random)).encode()
            return spoilt.replace(b'"@"', random.choice(NUMBERS + NESTED))
    return json.dumps(mutated(document, random)).encode()


async def logs(served):
    return {code: log for code, (_, log) in (await contents(served.relay.store))[0].items()}


def assert_answered_well(answer, sent):
    assert answer.status_code < 500, (answer.url, sent[:300], answer.text)
    assert answer.status_code < 400 or answer.json()["message"]


@pytest.mark.both_transports
async def test_a_damaged_frame_is_refused_and_stores_nothing(served):
    random = Random(1)
    table = await served.client.make(players=["Ann", "Ben", "Cho"], seed=2026)
    socket, before = await table.hello(table.tokens[1]), await logs(served)
    # No one change makes either list legal.
    frames = [[0, ["p", 1, 4], ["a", 0, 0, 3], ["a", 0, 0, 3]], [0, ["x", 0, 1, 2], ["o", 1], ["s", 1, 2, 3]]]
    for _ in range(400 * TIMES):
        sent = damaged(random.choice(frames), random)
        await socket.send(sent if random.random() < 0.05 else sent.decode(errors="replace"))
        assert (await socket.next("error"))["error"] != "unavailable", sent[:300]
    for _ in range(100 * TIMES):
        frame = random.choice([{"type": "hello", "token": table.tokens[1]}, {"type": "looking", "looking": True}])
        stranger = await served.client.open(table.code)
        await stranger.send(damaged(frame, random).decode(errors="replace"))
        await stranger.send({"type": "ping"})
        assert (await stranger.next()).get("error") != "unavailable"
        await stranger.close()
    assert await logs(served) == before
    assert await table.move() == await socket.next("moves")


async def test_a_damaged_body_is_taken_or_refused_and_a_refusal_stores_nothing(served):
    random = Random(2)
    calls = [
        ("POST", "/moves", [0, ["p", 1, 4], ["e"], ["t"]]),
        ("POST", "/chat", {"text": "hello", "key": "k"}),
        ("PATCH", "", {"turnSeconds": 600, "paused": False}),
        ("POST", "/seats", {"name": "Dee", "token": "t" * 22, "value": "a" * 64}),
        ("POST", "/claims", {"seat": 0, "token": "c" * 22, "name": "Eli"}),
        ("POST", "/seats/0/link", {"name": "Fay"}),
        ("PUT", "/seats/1/queue", {"territories": [1, 2]}),
        ("PUT", "/seats/1/vacation", {"days": 2}),
    ]
    for method, path, body in calls * TIMES:
        starts = {"seats": 6, "sealed": True} if path == "/seats" else {"players": ["Ann", "Ben", "Cho"], "seed": 2026}
        table = await served.client.make(**starts, placing="hand" if "queue" in path else "auto")
        token = table.host if method == "PATCH" or path.endswith(("/link", "/seats")) else table.tokens[1]
        for _ in range(40):
            sent, before = damaged(body, random), await served.relay.store.read(table.code)
            answer = await table.call(method, path, token=token, content=sent)
            assert_answered_well(answer, sent)
            if answer.is_success:
                await served.settle()
            else:
                assert await served.relay.store.read(table.code) == before


@pytest.mark.parametrize("kind", ["classic", "own map", "variant", "no save"])
async def test_a_damaged_new_room_is_refused_or_makes_a_room_that_reads_back(served, kind):
    random, rules = Random(3), {"cards": "fixed", "goal": "missions"}
    options = {"own map": {"map": ring_map()}, "variant": {"rules": rules}}.get(kind, {})
    game = play_out(deal(["Ann", "Ben", "Cho"], seed=5, **options), until=lambda game: game.move_count > 12)
    body = {"game": json.loads(game.to_json())}
    if kind == "no save":
        body = {"players": ["Ann", {"name": "Ben", "id": "b"}], "map": ring_map(6), "rules": {"cards": "fixed"}}
        body |= {"seed": 1, "rounds": 10, "turnSeconds": 600}
    made = []
    for _ in range(100 * TIMES):
        sent = damaged(body, random)
        answer = await served.client.call("POST", "/api/rooms", token=SITE_KEY, content=sent)
        assert_answered_well(answer, sent)
        made += [answer.json()["room"]] if answer.is_success else []
    await served.be_down_for(0)
    assert set(await logs(served)) == set(made)
    for code in made:
        for path in (f"/api/rooms/{code}", f"/api/rooms/{code}/game.txt", f"/r/{code}"):
            assert (await served.client.call("GET", path)).status_code == 200


async def status_of(port, method, path, headers):
    """Sends what an HTTP library would refuse to."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
    writer.write("\r\n".join(lines).encode(errors="surrogateescape"))
    try:
        return int((await reader.readline()).split()[1])
    finally:
        writer.close()


@pytest.mark.parametrize("public_url", [None, "https://games.test/tenka"])
async def test_odd_paths_and_headers_get_no_server_error(served, public_url):
    served.settings |= {"public_url": public_url, "metrics_key": "k" * 16, "trusted_proxies": "127.0.0.1"}
    await served.be_down_for(0)
    random = Random(4)
    table = await served.client.make(players=["Ann", "Ben"])
    before = await logs(served)
    calls = [(operation.method, operation.path) for operation in OPERATIONS]
    pages = ["/", "/play", "/r/{room}", "/static/{seat}/{claim}", "/mail/confirm/{room}/{claim}", "/openapi.json"]
    pages += ["/metrics", "/oembed", "/embed.js", "/manifest.webmanifest", "/api/rooms/{room}/socket"]
    pages += ["/me", "/c/{club}", "/mail/stop/{claim}"]
    calls += [("GET", path) for path in pages] * 4
    names = ["Host", "Authorization", "Origin", "X-Forwarded-For", "Accept-Language", "Accept-Encoding", "Content-Type"]
    values = [*WORDS, "\udcff", "Bearer", "Bearer \udcff", "[::1", "[]:1", "a:99999", '"><x>', "a b", "a@b/c?d#e"]
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    upgrade["Sec-WebSocket-Key"] = "dGhlIHNhbXBsZSBub25jZQ=="
    seen = set()
    for _ in range(700 * TIMES):
        method, path = random.choice(calls)
        room, seat, claim, query = (quote(random.choice(WORDS), safe="%[{}:") for _ in range(4))
        headers = {"Host": "relay.test", **(upgrade if "socket" in path or random.random() < 0.03 else {})}
        headers |= {name: random.choice(values) for name in random.sample(names, 2)}
        parts = defaultdict(lambda seat=seat: seat, room=table.code if random.random() < 0.7 else room, claim=claim)
        path = path.format_map(parts)
        path += random.choice(["", "", "", "/", f"?lang={query}", f"?url={query}", f"?url=http://{query}/r/{room}"])
        status = await status_of(served.port, method if random.random() < 0.9 else "HEAD", path, headers)
        assert status < 500 or status == 501, (method, path[:200], headers)
        seen.add(status)
    assert {101, 200, 400, 401, 404} <= seen and await logs(served) == before
