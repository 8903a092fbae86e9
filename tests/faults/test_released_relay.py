"""A rolling upgrade: a relay of the released commit and one of today's share a Redis and a game."""

import contextlib
import signal

import pytest

from tests.support.players import Client, Table
from tests.support.redis_servers import RedisServer
from tests.support.relay_process import RelayProcess
from tests.support.released import released_command
from tests.support.served_relay import SITE_KEY
from tests.web.test_site_rooms import listed, seat_users

NAMES = ["Ann", "Ben"]
SETTINGS = {"TENKA_COMPUTER_DELAY_MS": "60", "TENKA_SITE_KEY": SITE_KEY}


@pytest.fixture(scope="module")
def relays(tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgrade")
    with (
        RedisServer(folder / "redis") as redis,
        RelayProcess(folder, redis.url, SETTINGS, command=released_command()) as released,
        RelayProcess(folder, redis.url, SETTINGS) as current,
    ):
        yield {"released": released, "current": current}


@pytest.fixture(params=[("released", "current"), ("current", "released")], ids=" then ".join)
async def clients(relays, request):
    """A client of each relay, in each order."""
    async with contextlib.AsyncExitStack() as stack:
        yield [await stack.enter_async_context(Client(relays[name].url)) for name in request.param]


async def test_one_game_is_played_chatted_in_and_rematched_through_both(clients):
    table = await clients[0].make(players=NAMES, rounds=10, seed=5)
    tables = [table.through(client) for client in clients]
    sockets = [await through.hello(token) for through, token in zip(tables, table.tokens, strict=True)]
    await sockets[0].next(where=lambda frame: isinstance(frame, dict) and frame.get("present") == [0, 1])

    for seat, through in enumerate(tables):
        await through.ok("POST", "/chat", {"text": f"I am {NAMES[seat]} 天下/🎲"}, table.tokens[seat])
        for socket in sockets:
            assert (await socket.next("chat"))["text"] == f"I am {NAMES[seat]} 天下/🎲"

    while (view := await table.view())["status"] == "playing":
        seat = view["toPlay"]
        frame = [len(view["moves"]), (await table.view(table.tokens[seat]))["legal"][-1]]
        await sockets[seat].send(frame)
        for socket in sockets:
            assert await socket.next("moves") == frame
    assert view["status"] == "over"
    assert (await tables[1].view())["moves"] == view["moves"]

    (code,) = {(await through.ok("POST", "/rematch", token=table.host))["room"] for through in tables}
    for socket in sockets:
        await socket.next("room", lambda view: view["rematch"] == code)
    rematch = Table(clients[1], table.made | {"room": code})
    await rematch.view_when(lambda view: view["status"] == "playing")
    watcher = await rematch.through(clients[0]).hello()
    assert await rematch.move() == await watcher.next("moves")


@pytest.mark.parametrize(("maker", "mover"), [("released", "current"), ("current", "released")])
async def test_a_computers_move_that_one_left_due_is_made_by_the_other(relays, maker, mover):
    async with Client(relays[maker].url) as first, Client(relays[mover].url) as second:
        table = await first.make(players=[{"computer": "classic"}] * 3, rounds=60, seed=3)
        relays[maker].process.send_signal(signal.SIGSTOP)
        try:
            watcher = await table.through(second).hello()
            moves = list(watcher.view["moves"])
            while len(moves) < len(watcher.view["moves"]) + 15:
                at, *more = await watcher.next("moves")
                assert at == len(moves)
                moves += more
        finally:
            relays[maker].process.send_signal(signal.SIGCONT)
        await table.ok("POST", "/close", token=table.host)
        assert (await table.view())["moves"][: len(moves)] == moves


async def test_the_index_follows_what_the_released_relay_writes(relays):
    async with Client(relays["released"].url) as released, Client(relays["current"].url) as current:
        codes = sorted([await seat_users(client, "ann", "ben") for client in (released, current, released, current)])
        assert await listed(current, "user=ann&status=playing") == codes
        await released.call("POST", f"/api/rooms/{codes[0]}/close", token=SITE_KEY)
        await released.call("DELETE", f"/api/rooms/{codes[1]}", token=SITE_KEY)
        assert await listed(current, "user=ann&status=abandoned") == codes[:1]
        assert await listed(current, "user=ann&status=playing") == codes[2:]
        assert await listed(current) == await listed(released)
