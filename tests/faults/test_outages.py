"""A store that is down or damaged, a relay that is stopped, and a client that misbehaves."""

import asyncio
import resource
import socket as sockets

from tenka_server.store.redis.keys import Keys, bucket_of
from tests.faults.deployments import OnSqlite
from tests.support.players import Client, until

NAMES = ["Ann", "Ben"]


async def ready_to_move(client, **more):
    """Returns a new table, the socket of the seat to play, and a frame that it may send."""
    table = await client.make(players=NAMES, **more)
    table.mover = table.tokens[(await table.view())["toPlay"]]
    return table, await table.hello(table.mover), [0, (await table.view(table.mover))["legal"][0]]


async def health_becomes(relay, status):
    async def it_has():
        return await relay.health() == status

    await until(it_has)


async def refused_while_down(relay, table, socket, frame):
    await socket.send(frame)
    refusal, over_http, _ = await asyncio.gather(
        socket.next("error"), table.refusal("POST", "/moves", frame, table.mover), health_becomes(relay, 503)
    )
    assert (refusal["error"], refusal["at"], over_http) == ("unavailable", 0, (503, "unavailable"))


async def stored_once_when_back(relay, table, socket, frame):
    await health_becomes(relay, 200)
    await socket.send(frame)
    while (answer := await socket.next(where=lambda heard: heard == frame or "error" in heard)) != frame:
        assert answer["error"] == "unavailable"
        await socket.send(frame)
    assert (await table.view())["moves"] == frame[1:]


async def test_a_dead_redis_makes_moves_unavailable_and_all_heals_on_the_same_sockets(three):
    table, socket, frame = await ready_to_move(three.clients[0])
    watcher = await table.through(three.clients[1]).hello()
    three.redis.kill()
    await refused_while_down(three.relays[0], table, socket, frame)
    newcomer = await three.clients[2].open(table.code)
    await newcomer.send({"type": "hello"})
    assert (await newcomer.next("error"))["error"] == "unavailable" and await newcomer.close_code() == 1013
    await three.start_redis()
    await stored_once_when_back(three.relays[0], table, socket, frame)
    assert await watcher.next("moves") == frame


async def test_a_frozen_redis_is_given_up_on_and_a_move_that_lands_later_is_not_doubled(three):
    table, socket, frame = await ready_to_move(three.clients[0])
    with three.redis.frozen():
        await refused_while_down(three.relays[0], table, socket, frame)
    await stored_once_when_back(three.relays[0], table, socket, frame)


async def test_a_full_disk_makes_moves_unavailable_until_there_is_room(tmp_path):
    async with OnSqlite(tmp_path) as one, Client(one.relays[0].url) as client:
        (relay,), wal = one.relays, tmp_path / "data" / "tenka.sqlite3-wal"
        table, socket, frame = await ready_to_move(client)
        limits = resource.prlimit(relay.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(relay.process.pid, resource.RLIMIT_FSIZE, (wal.stat().st_size // 2, limits[1]))
        await refused_while_down(relay, table, socket, frame)
        assert (await table.view())["moves"] == []
        resource.prlimit(relay.process.pid, resource.RLIMIT_FSIZE, limits)
        await stored_once_when_back(relay, table, socket, frame)
        assert one.complaints() == []


async def test_clients_catch_up_unasked_when_the_subscription_alone_goes_silent(three):
    table = await three.clients[0].make(players=NAMES)
    watcher = await table.through(three.clients[1]).hello()
    assert await until(three.wirings[1].silence_subscribers)
    for _ in range(2):
        frame = await table.move()
        assert await watcher.next("moves") == frame


async def test_a_restore_takes_idle_devices_back_unasked(three):
    table = await three.clients[0].make(players=NAMES)
    kept, mark = await table.move(), three.mark()
    await table.move()
    younger = await three.clients[0].make(players=NAMES)
    watchers = [await table.through(client).hello() for client in three.clients]
    stranded = await younger.hello()
    await three.go_back_to(mark)
    for watcher in watchers:
        assert (await watcher.next("room"))["moves"] == kept[1:]
    assert await stranded.close_code() == 4404


async def test_an_unreadable_room_hurts_no_other(three):
    redis, keys = three.redis.client, Keys("tenka", 0)
    damages = [
        lambda key: redis.lset(key, 1, "not an entry"),
        lambda key: redis.lset(key, 0, "not a head"),
        lambda key: redis.rpop(key),
        lambda key: redis.set(key, "not a list"),
    ]
    sound, socket, frame = await ready_to_move(three.clients[1])
    for damage in damages:
        table = await three.clients[0].make(players=NAMES)
        damage(keys.log[bucket_of(table.code)] + table.code)
        redis.zadd(keys.due[bucket_of(table.code)], {table.code: 0})
        assert await table.through(three.clients[1]).refusal("GET") == (409, "unreadable")
        visitor = await three.clients[1].open(table.code)
        await visitor.send({"type": "hello"})
        assert (await visitor.next("error"))["error"] == "unreadable"
    await socket.send(frame)
    assert await socket.next("moves") == frame
    computers = await sound.client.make(players=[{"computer": "classic"}] * 2)
    await computers.view_when(lambda view: view["moves"])
    assert [await relay.health() for relay in three.relays] == [200] * 3


async def test_sigterm_answers_the_move_in_flight_and_then_closes_with_1012(three):
    table, socket, frame = await ready_to_move(three.clients[0])
    elsewhere = await table.through(three.clients[1]).hello()
    three.wirings[0].delay = 0.4
    await socket.send(frame)
    assert await elsewhere.next("moves") == frame
    await three.relays[0].stop()
    assert await socket.close_code() == 1012
    assert frame in socket.frames
    await elsewhere.next("presence", lambda heard: heard["present"] == [])


async def test_sigterm_ends_a_relay_whose_store_is_frozen(three):
    _, socket, frame = await ready_to_move(three.clients[0])
    with three.redis.frozen():
        await socket.send(frame)
        await three.relays[0].stop()
    assert await socket.close_code() == 1012


async def test_a_client_that_stops_reading_is_closed_and_holds_nobody_up(three):
    table, socket, frame = await ready_to_move(three.clients[0])
    for line in range(30):
        await table.ok("POST", "/chat", {"text": "語" * 500, "key": f"long-line-{line}"}, table.mover)
    stuck = await table.hello(next(token for token in table.tokens if token != table.mover))
    await socket.next("presence", lambda heard: heard["present"] == [0, 1])
    stuck.connection.transport.get_extra_info("socket").setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 65536)
    stuck.connection.transport.pause_reading()
    for _ in range(240):  # Each asks for a room view of 45 kB, and together they outgrow the kernel's buffers.
        await stuck.send({"type": "hello", "token": table.tokens[stuck.view["you"]]})
    await socket.send(frame)
    assert await socket.next("moves") == frame
    await table.view_when(lambda view: view["present"] == [socket.view["you"]])
    stuck.connection.transport.abort()
