"""No request holds up another room. These check what is read, where work runs and what is held, and time nothing."""

import asyncio
import json
import time

import orjson
import pytest
from pydantic import ValidationError

from benchmarks.relay.bystander import inputs
from benchmarks.relay.bystander.visitor import Visitor, code_of, frame
from tenka_core import Game, Map, follow
from tenka_server.hub import hub
from tenka_server.hub.rooms import audience
from tenka_server.store import NO_LOG
from tenka_server.web import limits
from tenka_server.web.api.request_models import NewRoom
from tenka_server.web.sockets.direct_socket import DirectSocket
from tenka_server.workers import Priority, WorkerPool, pool, time_slices
from tests.support.players import Table, until
from tests.support.served_relay import SITE_KEY, ServedRelay


@pytest.fixture
def jobs(monkeypatch):
    """The names of the functions that were sent to a worker."""
    names, run = [], WorkerPool.run

    def noted(self, function, *args, **options):
        names.append(function.__name__)
        return run(self, function, *args, **options)

    monkeypatch.setattr(WorkerPool, "run", noted)
    return names


def forbid(monkeypatch, owner, *names):
    """Makes these methods fail in the relay's own process, and not in its workers."""
    for name in names:
        monkeypatch.setattr(owner, name, lambda *_, name=name: pytest.fail(f"{name} ran on the event loop."))


async def stored(served, kind, size=1, index=0):
    """Puts a room in the store, where the relay has yet to read it."""
    code, entries = code_of(kind, size, index), inputs.entries(kind, size)
    await served.relay.store.append(code, NO_LOG, entries, NO_LOG.after(entries), int(time.time() + 3600) * 1000)
    return Table(served.client, {"room": code, "hostToken": inputs.HOST, "tokens": inputs.TOKENS})


@pytest.fixture
async def visitor(served):
    visitor = Visitor(served.port)
    yield visitor
    visitor.leave()


async def test_a_body_is_not_waited_for_when_the_key_is_missing_or_it_is_too_long(tmp_path):
    async with ServedRelay(data=tmp_path, require_site_key=True) as served:
        visitor = Visitor(served.port)
        for token, length, status in (("", 4_000_000, 401), (SITE_KEY, 40_000_000, 413)):
            connection = await visitor.send("POST", "/api/rooms", None, token, **{"Content-Length": str(length)})
            assert await asyncio.wait_for(connection.response(), 30) == status
        visitor.leave()


def test_one_error_is_built_for_any_number_of_unknown_fields():
    unknown = dict.fromkeys(map(str, range(5000)))
    for body, place in (({"seats": 2, **unknown}, ("0",)), ({"players": ["Ann", unknown]}, ("players", 1, " ", "0"))):
        with pytest.raises(ValidationError) as caught:
            NewRoom.model_validate(body)
        assert [error["loc"] for error in caught.value.errors()] == [place]


async def test_uploads_and_files_are_a_workers_job_and_a_plain_room_is_not(served, jobs, monkeypatch):
    game = inputs.played("long", 1).game
    saved, files = json.loads(game.to_line()), {"json": game.to_json(), "csv": game.to_csv(), "txt": game.to_text()}
    await served.client.make(seats=2, map="europe")
    assert jobs == []
    forbid(monkeypatch, Game, "play")
    forbid(monkeypatch, Map, "from_data", "to_data")
    table = await served.client.make(game=saved)
    assert jobs == ["check_body", "_replay"]
    for ending, text in files.items():
        assert (await table.call("GET", f"/game.{ending}")).text == text
    assert (await table.call("GET", "/qr.svg")).text.startswith("<svg")
    assert jobs[2:] == ["export"] * 3 + ["svg"]

    await table.ok("POST", "/close", token=table.host)
    rematch = await table.ok("POST", "/rematch", token=table.host)
    assert (await served.client.call("GET", f"/api/rooms/{rematch['room']}")).json()["table"]["map"] == saved["map"]

    lists = await served.client.call("POST", "/api/rooms", {"map": {"a": [[]] * limits.NEW_ROOM_CONTAINERS}})
    assert (lists.status_code, lists.json()["reason"]) == (413, "tooManyLists")


async def test_a_full_queue_is_a_refusal_to_try_again_and_holds_up_no_plain_room(served, monkeypatch):
    table, cold = await served.client.make(players=["Ann", "Ben"]), await stored(served, "long")
    with monkeypatch.context() as patch:
        patch.setattr(pool, "JOBS_PER_OWNER", 0)
        patch.setattr(Priority.LOG, "max_waiting", -1)
        for answer in (await table.call("GET", "/game.csv"), await cold.call("GET")):
            assert (answer.status_code, answer.json()["reason"], answer.headers["Retry-After"]) == (503, "busy", "1")
        await served.client.make(seats=2)
        await table.move()
    assert (await cold.view())["status"] == "playing"


@pytest.mark.both_transports
async def test_a_long_sealed_game_is_loaded_shown_and_repeated_without_walking_it(served, jobs, monkeypatch):
    (game, seats), table = inputs.played("sealed", 1), await stored(served, "sealed")
    moves, sealed = game.compact_moves(), game.sealed_for(0)
    with monkeypatch.context() as patch:
        forbid(patch, Game, "play", "_steps")
        forbid(patch, Map, "from_data", "to_data")
        socket = await table.hello(table.tokens[0])
        for view in (socket.view, await table.view(table.tokens[0])):
            assert (view["moves"], view["sealed"]["reveals"]) == (moves, sealed["reveals"])
        for at in (0, 1500, len(moves) - 1):
            assert await table.ok("POST", "/moves", [at, moves[at]], table.tokens[seats[at]]) == [at, moves[at]]
            assert await table.refusal("POST", "/moves", [at, ["o", 9]], table.tokens[seats[at]]) == (409, "stale")
    assert jobs.count("_replay") == 1
    assert follow(view["table"], view["moves"], view["sealed"]).armies == game.armies


async def test_a_middling_log_is_replayed_in_slices_and_large_ones_do_not_linger(served, jobs, monkeypatch):
    monkeypatch.setattr(time_slices, "SLICE_SECONDS", 0)
    middling, large = await stored(served, "middling"), [await stored(served, "long", index=n) for n in range(4)]
    played, play, steps = [0], Game.play, []
    monkeypatch.setattr(Game, "play", lambda *args: (played.append(played.pop() + 1), play(*args))[1])
    reading = asyncio.ensure_future(served.relay.room(middling.code).read())
    while not reading.done():
        await asyncio.sleep(0)
        steps.append(played.pop())
        played.append(0)
    assert (jobs, sum(steps)) == ([], 3000) and max(steps) <= 120

    monkeypatch.setattr(hub, "_LINGER_BYTES", 1)
    for table in large:
        listed = await served.client.call("POST", "/api/games", {"games": [{"room": table.code}]})
        assert listed.json()["games"][0]["status"] == "playing"
    assert [live.name for live in served.relay.hub.logs.values() if live.weight] == [large[-1].code]


async def test_a_huge_blitz_is_thrown_in_a_worker_and_heard_as_any_move(served, jobs, monkeypatch):
    game, table = inputs.played("armies", 1).game, await stored(served, "armies")
    token, blitz = table.tokens[game.to_play], [game.move_count, ["b", *inputs.front(game)]]
    after = game.play(blitz[1])
    socket = await table.hello(token)
    forbid(monkeypatch, Game, "play")
    assert await table.refusal("POST", "/moves", [*blitz, ["t"]], token) == (422, "illegal_move")
    await socket.send(blitz)
    assert await socket.next() == blitz
    assert [frame["type"] for frame in await socket.drain() if isinstance(frame, dict)] == ["room", "pong"]
    assert jobs.count("_decide") == 2
    assert (await table.view())["position"]["armies"] == list(after.armies)


async def test_many_legal_moves_are_listed_in_a_worker(served, jobs, monkeypatch):
    game, table = inputs.played("dense", 4).game, await stored(served, "dense", 4)
    legal = [move.compact() for move in game.legal_moves()]
    forbid(monkeypatch, Game, "legal_moves")
    assert (await table.view(table.tokens[game.to_play]))["legal"] == legal and len(legal) > 1000
    assert jobs[-1] == "legal_moves"


async def test_a_crowd_hears_nothing_of_a_claim_and_all_else_in_order(served, monkeypatch):
    monkeypatch.setattr(audience, "_CROWD", 2)
    table = await stored(served, "long")
    await table.view(table.host)  # Spectators are told when the host first shows up.
    crowd = [await table.hello() for _ in range(4)]
    await table.ok("POST", "/claims", {"seat": 0, "token": "t" * 22})
    for socket in crowd:
        assert [frame["type"] for frame in await socket.drain()] == ["room", "pong"]
    move = await table.move()
    await table.ok("PATCH", body={"paused": True}, token=table.host)
    await table.ok("DELETE", token=table.host)
    for socket in crowd:
        assert await socket.close_code() == 4404
        kinds = [frame["type"] if isinstance(frame, dict) else frame for frame in socket.frames[2:]]
        assert kinds == [move, "room", "error"] and socket.frames[3]["paused"] == "host"


async def test_sockets_that_do_not_read_share_one_map_and_are_closed_in_the_end(served, visitor):
    table = await stored(served, "armies", 10)
    for _ in range(3):
        (await visitor.socket(table.code)).writer.transport.pause_reading()
    members = await until(lambda: len(members := served.relay.room(table.code).audience.members) == 3 and members)
    document = served.relay.room(table.code).state.setup.map.to_bytes()
    queued = 0
    for number in range(40):
        await table.ok("PATCH", body={"paused": number % 2 == 0}, token=table.host)
        for socket in (member._transport for member in members):
            assert socket._transport.get_write_buffer_size() <= 4 * limits.CHUNK_BYTES
            for waiting in socket._queue._frames if socket._queue else ():
                queued += len(waiting) > len(document)
                assert len(waiting) < 1000 or any(piece is document for piece in waiting.pieces)
        if not served.relay.room(table.code).audience.members or all(m._transport._closing for m in members):
            break
    assert queued and all(member._transport._closing for member in members)


async def test_an_address_may_tie_up_only_so_much_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ADDRESS_BYTES", 300_000)
    async with ServedRelay(data=tmp_path, rate_limits=True, trusted_proxies="127.0.0.1") as served:
        visitor, memory = Visitor(served.port), served.relay.memory
        one, two = [await stored(served, "long", index=n) for n in range(2)]
        for table, answer in ((one, "room"), (one, "room"), (two, "unavailable")):
            assert await (await visitor.socket(table.code)).answer() == answer
        await visitor.call("GET", f"/api/rooms/{two.code}")
        await visitor.call("POST", "/api/rooms", {"seats": 2, "map": " " * 100_000})
        await visitor.call("POST", "/api/rooms", {"seats": 2})
        assert visitor.answers == {"503": 2, "201": 1}
        assert (await two.view())["room"] == two.code
        visitor.leave()
        await until(lambda: not memory._bytes and not memory._holders)


async def test_one_read_of_many_frames_is_parsed_a_little_at_a_time(served, visitor, monkeypatch):
    monkeypatch.setattr(time_slices, "SLICE_SECONDS", 0)
    socket = await visitor.socket((await served.client.make(seats=2)).code)
    await visitor.hear(socket)
    parsed, parse = [], DirectSocket._parse
    monkeypatch.setattr(DirectSocket, "_parse", lambda self, data: (parsed.append(len(data)), parse(self, data)))
    socket.writer.write(frame(b"", 10) * 20_000 + frame({"type": "ping"}))
    answer, most = asyncio.ensure_future(socket.answer()), 0
    while not answer.done():
        await asyncio.sleep(0)
        most = max(most, sum(parsed))
        parsed.clear()
    assert answer.result() == "pong" and 0 < most <= 2048


async def test_pipelines_and_headers_are_limited_in_number(visitor):
    request = b"GET /api/relay HTTP/1.1\r\nHost: relay\r\n"
    connection = await visitor.connect()
    connection.writer.write((request + b"\r\n") * 50 + request + b"a: b\r\n" * 900 + b"\r\n")
    assert [await connection.response() for _ in range(51)] == [200] * 51
    connection.writer.write(request + b"a: b\r\n" * 1100 + b"\r\n")
    assert await connection.response() == 400
    connection = await visitor.connect()
    connection.writer.write((request + b"\r\n") * 1000)
    assert (await asyncio.wait_for(connection.reader.read(), 30)).count(b"200 OK") < 900


async def test_a_sealed_rematchs_lobby_is_closed_to_strangers_when_spectators_are_off(served):
    table = await served.client.make(SITE_KEY, players=["Ann", "Ben"], sealed=True, spectators=False)
    await table.ok("POST", "/close", token=table.host)
    rematch = Table(served.client, {**table.made, **await table.ok("POST", "/rematch", token=table.host)})
    assert (await rematch.view(table.tokens[0]))["status"] == "lobby"
    assert await rematch.refusal("GET") == (401, "bad_token")
    assert await rematch.refusal("POST", "/claims", {"seat": 0, "token": "t" * 22}) == (401, "bad_token")
    listed = await served.client.call("POST", "/api/games", {"games": [{"room": rematch.code}]})
    assert listed.json()["games"] == [{"room": rematch.code, "error": "bad_token"}]
    assert "Ann" not in (await served.client.call("GET", f"/r/{rematch.code}")).text
    socket = await served.client.open(rematch.code)
    await socket.send({"type": "hello"})
    assert await socket.close_code() == 4401 and b"Ann" not in orjson.dumps(socket.frames)
    assert (await (await served.client.make(SITE_KEY, seats=2, spectators=False)).view())["status"] == "lobby"
