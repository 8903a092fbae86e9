"""One room, with its players spread over three relay processes."""

import asyncio
import json
import random
import re

from tenka_core import UNKNOWN, follow, verify
from tenka_core.computers import classic
from tests.support.players import until
from tests.support.served_relay import SITE_KEY

NAMES = ["Ann", "Ben", "Cho"]


async def spread(three, table):
    """Returns a socket on each relay, each with the next token."""
    return [await table.through(client).hello(token) for client, token in zip(three.clients, table.tokens, strict=True)]


async def present(socket, seats):
    """Returns once the socket's latest word is that exactly these seats are connected."""
    told = [frame["present"] for frame in socket.frames if isinstance(frame, dict) and "present" in frame]
    if told[-1] != seats:
        await socket.next(where=lambda frame: isinstance(frame, dict) and frame.get("present") == seats)


async def test_a_lobby_fills_starts_chats_and_moves_through_any_relay(three):
    table = await three.clients[0].make(seats=3, seed=5)
    watcher = await table.through(three.clients[2]).hello()
    for client, name in zip(three.clients, NAMES, strict=True):
        await table.through(client).join(name)
    await watcher.next("room", lambda view: [seat["name"] for seat in view["seats"]] == NAMES)
    sockets = await spread(three, table)
    await table.through(three.clients[1]).ok("POST", "/start", token=table.host)
    for seat, socket in enumerate(sockets):
        assert (await socket.next("room", lambda view: view["status"] == "playing"))["you"] == seat
    for client, token, name in zip(three.clients, table.tokens, NAMES, strict=True):
        frame = await table.through(client).move()
        for again in three.clients:
            await table.through(again).ok("POST", "/chat", {"text": f"I am {name}", "key": f"key-of-{name}"}, token)
        for socket in sockets:
            assert await socket.next("moves") == frame
            assert (await socket.next("chat"))["text"] == f"I am {name}"
    assert len((await table.view())["chat"]) == 3


async def test_a_link_replaced_through_one_relay_is_shut_out_of_the_others(three):
    table = await three.clients[0].make(players=NAMES)
    sockets = await spread(three, table)
    await table.ok("POST", "/seats/2/link", {}, table.host)
    assert await sockets[2].close_code() == 4401
    assert await table.through(three.clients[1]).refusal("GET", token=table.tokens[2]) == (401, "bad_token")
    await table.ok("DELETE", token=table.host)
    assert await sockets[1].close_code() == 4404


async def test_presence_spans_relays_and_a_killed_one_leaves_no_ghost(three):
    table = await three.clients[0].make(players=NAMES)
    sockets = await spread(three, table)
    for socket in sockets:
        await present(socket, [0, 1, 2])
    await sockets[1].close()
    await present(sockets[0], [0, 2])
    await three.relays[2].kill()
    await present(sockets[0], [0])
    await table.through(three.clients[1]).view_when(lambda view: view["present"] == [0])


async def test_computers_play_on_when_the_relay_that_was_moving_them_is_killed(deploy):
    three = await deploy(TENKA_COMPUTER_DELAY_MS="60")
    table = await three.clients[0].make(players=[{"computer": "classic"}] * 3, rounds=60, seed=3)
    watcher = await table.through(three.clients[1]).hello()
    await three.relays[0].kill()
    stored_by_then = (await table.through(three.clients[2]).view())["moves"]
    moves = list(watcher.view["moves"])
    while len(moves) < len(stored_by_then) + 15:
        at, *more = await watcher.next("moves")
        assert at == len(moves)
        moves += more
    assert (await table.through(three.clients[2]).view())["moves"][: len(moves)] == moves


async def test_a_clock_is_the_same_everywhere_and_runs_out_once(three):
    table = await three.clients[0].make(players=NAMES, turnSeconds=600, seed=5)
    sockets = await spread(three, table)
    await table.through(three.clients[1]).turn()
    assert len({(await socket.next("clock"))["deadline"] for socket in sockets}) == 1
    late = (await table.view())["toPlay"]
    await three.relays[1].kill()
    await three.shorten_turn(table.code)
    for socket in (sockets[0], sockets[2]):
        await socket.next("room", lambda view: any(line.get("event") == "late" for line in view["chat"]))
        await socket.next("moves")
    view = await table.ok("POST", "/close", token=table.host)
    assert [line["seat"] for line in view["chat"] if line.get("event") == "late"][:2] in (
        [late],
        [late, (late + 1) % 3],
    )


async def test_each_notice_is_sent_once_whichever_relays_see_it_due(deploy):
    three, heard = await deploy(TENKA_ALLOW_PRIVATE_TARGETS="on"), []

    async def receive(reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        body = json.loads(await reader.readexactly(int(re.search(r"(?i)content-length: (\d+)", head)[1])))
        heard.append((re.search(r"webhook-id: (\S+)", head)[1], body["type"]))
        await asyncio.sleep(0.6)  # Every relay looks for due work twice in that time.
        writer.write(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(receive, "127.0.0.1", 0) as site:
        webhook = {"url": f"http://127.0.0.1:{site.sockets[0].getsockname()[1]}/"}
        table = await three.clients[0].make(SITE_KEY, players=NAMES, webhook=webhook)

        async def all_settled():
            events = [json.loads(entry) for entry in (await three.logs())[table.code] if entry[0] == "{"]
            settled = [notice for event in events if event["e"] == "settled" for notice in event["ids"]]
            return len(settled) >= len(heard)

        for turns, client in enumerate(three.clients, 1):
            await until(lambda turns=turns: len(heard) > turns)
            await table.through(client).turn()
        await until(lambda: len(heard) >= 5)
        await table.through(three.clients[1]).ok("POST", "/close", token=table.host)
        await until(lambda: len(heard) >= 6)
        await until(all_settled)
    assert len({message for message, _ in heard}) == len(heard)
    assert sorted(kind for _, kind in heard) == ["game.abandoned", "game.started", *["game.turn"] * 4]


async def test_rate_limits_count_all_relays_together(deploy):
    three = await deploy(TENKA_RATE_LIMITS="on", TENKA_LIMIT_ROOMS="3", TENKA_LIMIT_CHAT="3")
    table, *_ = [await client.make(players=NAMES) for client in three.clients]
    for client in three.clients:
        await table.through(client).ok("POST", "/chat", {"text": "Hello"}, table.tokens[0])
    for client in three.clients:
        room = await client.call("POST", "/api/rooms", {"seats": 2})
        chat = await table.through(client).call("POST", "/chat", {"text": "Hello"}, table.tokens[0])
        assert [(answer.status_code, "Retry-After" in answer.headers) for answer in (room, chat)] == [(429, True)] * 2


async def test_a_sealed_game_shows_each_relays_player_their_own_cards_and_verifies(three):
    table = await three.clients[0].make(players=NAMES, sealed=True, rounds=10)
    sockets = await spread(three, table)
    games = [follow(socket.view["table"], [], socket.view["sealed"]) for socket in sockets]
    chance, own_cards = random.Random(1).random, [set() for _ in NAMES]
    while not games[0].over:
        seat, at = games[0].to_play, games[0].move_count
        await sockets[seat].send([at, move := classic(games[seat].view(seat), chance).compact()])
        for viewer, socket in enumerate(sockets):
            assert await socket.next("moves") == [at, move]
            told = socket.frames[-2]
            reveal = told["reveals"][str(at)] if isinstance(told, dict) and told["type"] == "reveal" else None
            games[viewer] = game = games[viewer].play(move, reveal)
            own_cards[viewer].update(game.hands[viewer])
            assert game.over or {card for hand in game.hands for card in hand} <= {UNKNOWN, *own_cards[viewer]}
    assert any(own_cards) and not any(UNKNOWN in cards for cards in own_cards)
    assert len({(await socket.next("room"))["sealed"]["secret"] for socket in sockets} - {None}) == 1
    proved = verify((await table.through(three.clients[2]).call("GET", "/game.json")).text)
    assert all((game.owners, game.armies) == (proved.owners, proved.armies) for game in games)


async def test_a_relay_hears_only_the_rooms_that_it_has_sockets_for(three):
    def listeners():
        channels = three.redis.client.pubsub_channels()
        return {channel.rpartition(":")[2]: count for channel, count in three.redis.client.pubsub_numsub(*channels)}

    shared, lone, unwatched = [await three.clients[0].make(players=NAMES) for _ in range(3)]
    sockets = [await shared.through(client).hello() for client in three.clients[:2]]
    await lone.through(three.clients[1]).hello()
    for table in (shared, lone, unwatched):
        await table.through(three.clients[2]).move()
    await until(lambda: listeners() == {shared.code: 2, lone.code: 1})
    assert three.redis.client.pubsub_numpat() == 0
    for socket in sockets:
        await socket.close()
    await until(lambda: listeners() == {lone.code: 1})
