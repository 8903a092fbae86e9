import asyncio
import json
import random

import pytest

from tenka_core import deal, load
from tenka_core.computers import classic

PLAYERS = {"players": ["Ann", "Ben", "Cho"], "seed": 2026, "rounds": 10}
PLACE = ["p", 1, 4]


@pytest.mark.both_transports
async def test_a_room_view_is_as_the_contract_gives_it(served):
    table = await served.client.make(**PLAYERS)
    view = await table.view(table.tokens[1])
    expected = {
        "type": "room",
        "room": table.code,
        "status": "playing",
        "you": 1,
        "host": False,
        "capacity": 3,
        "seats": [{"name": name, "computer": None} for name in ("Ann", "Ben", "Cho")],
        "table": {"game": "tenka", **PLAYERS, "placing": "auto", "map": "world"},
        "moves": [],
        "toPlay": 1,
        "winners": [],
    }
    assert {key: view[key] for key in expected} == expected
    assert (view["position"]["reserve"], view["position"]["armies"][1], len(view["legal"])) == (4, 3, 28)
    assert (await table.view(table.tokens[0]))["legal"] == []
    assert "legal" not in (await table.hello()).view
    assert table.made["url"] == f"{served.url}/r/{table.code}"


@pytest.mark.both_transports
async def test_sockets_play_a_whole_game_and_every_export_is_that_game(served_on_either):
    table = await served_on_either.client.make(**PLAYERS)
    sockets = [await table.hello(token) for token in (*table.tokens, None)]
    game, source = deal(PLAYERS["players"], seed=2026, rounds=10), random.Random(1).random
    while not game.over:
        move = classic(game.view(game.to_play), source).compact()
        await sockets[game.to_play].send([game.move_count, move])
        for socket in sockets:
            assert await socket.next("moves") == [game.move_count, move]
        game = game.play(move)
    view = await table.view()
    assert (view["status"], view["toPlay"], view["winners"]) == ("over", None, list(game.winners))
    assert load((await table.call("GET", "/game.json")).content) == game
    assert (await table.call("GET", "/game.csv")).text == game.to_csv()
    assert (await table.call("GET", "/game.txt?lang=ja")).text == game.to_text("ja")
    assert [frame["type"] for frame in await sockets[3].drain() if isinstance(frame, dict)] == ["room", "pong"]
    assert await table.refusal("POST", "/moves", [game.move_count, ["t"]], table.tokens[0]) == (403, "not_your_turn")


@pytest.mark.both_transports
async def test_a_repeat_is_echoed_to_its_sender_alone_and_adds_nothing(served_on_either):
    table = await served_on_either.client.make(**PLAYERS)
    ann, ben = await table.hello(table.tokens[0]), await table.hello(table.tokens[1])
    frame = [0, PLACE, ["e"], ["t"]]
    assert await table.ok("POST", "/moves", frame, table.tokens[1]) == frame
    assert await ben.next("moves") == frame
    for again in (frame, [1, ["e"]]):
        await ben.send(again)
        assert await ben.next("moves") == again
        assert await table.ok("POST", "/moves", again, table.tokens[1]) == again
    assert [heard for heard in await ann.drain() if isinstance(heard, list)] == [frame]
    assert await table.refusal("POST", "/moves", frame, table.tokens[0]) == (409, "stale")
    assert (await table.view())["moves"] == frame[1:]


REFUSED = [
    (None, [0, PLACE], 401, "bad_token"),
    (None, [True], 401, "bad_token"),
    ("host", [0, PLACE], 403, "forbidden"),
    ("host", [], 403, "forbidden"),
    (1, [], 400, "bad_request"),
    (1, [0], 400, "bad_request"),
    (1, [False, PLACE], 400, "bad_request"),
    (1, ["0", PLACE], 400, "bad_request"),
    (1, [0, ["p", True, 4]], 400, "bad_request"),
    (1, [0, ["p", 1.5, 4]], 400, "bad_request"),
    (1, [0, ["p", "1", 4]], 400, "bad_request"),
    (1, [0, ["p", 1]], 400, "bad_request"),
    (1, [0, PLACE, ["z"]], 400, "bad_request"),
    (0, [7, [["p"]]], 400, "bad_request"),
    (1, [1, PLACE], 409, "stale"),
    (1, [-1, PLACE], 409, "stale"),
    (0, [1, ["t"]], 409, "stale"),
    (0, [0, ["t"]], 403, "not_your_turn"),
    (1, [0, PLACE, ["e"], ["t"], ["p", 0, 1]], 403, "not_your_turn"),
    (1, [0, ["t"]], 422, "illegal_move"),
    (1, [0, ["p", -41, 4]], 422, "illegal_move"),
    (1, [0, ["p", 2**62, 4]], 422, "illegal_move"),
    (1, [0, PLACE, ["a", 0, 1, 3]], 422, "illegal_move"),
]


@pytest.mark.both_transports
async def test_each_refusal_comes_in_the_contracts_order_by_both_transports_and_changes_nothing(served_on_either):
    table = await served_on_either.client.make(**PLAYERS)
    tokens = {None: None, "host": table.host, **dict(enumerate(table.tokens))}
    sockets = {who: await table.hello(token) for who, token in tokens.items()}
    head = (await served_on_either.relay.store.read(table.code)).head
    for who, frame, status, error in REFUSED:
        assert await table.refusal("POST", "/moves", frame, tokens[who]) == (status, error), frame
        await sockets[who].send(frame)
        refusal = await sockets[who].next("error")
        assert refusal["error"] == error
        assert refusal.get("at") == (frame[0] if frame and type(frame[0]) is int else None)
    assert (await served_on_either.relay.store.read(table.code)).head == head
    await sockets[1].send([0, PLACE])
    assert await sockets[None].next("moves") == [0, PLACE]


async def test_an_illegal_move_says_which_rule_refused_it(served):
    table = await served.client.make(**PLAYERS)
    refusal = (await table.call("POST", "/moves", [0, PLACE, ["a", 0, 1, 3]], table.tokens[1])).json()
    assert (refusal["reason"], "Alaska" in refusal["message"]) == ("not_yours", True)


@pytest.mark.both_transports
@pytest.mark.parametrize(
    ("code", "token", "error", "status", "close"),
    [
        ("22222222", None, "no_such_room", 404, 4404),
        ("nonsense", "x", "no_such_room", 404, 4404),
        (None, "x" * 22, "bad_token", 401, 4401),
        (None, "", "bad_token", 401, 4401),
    ],
)
async def test_an_unknown_room_or_token_is_told_so_and_closed(served, code, token, error, status, close):
    code = code or (await served.client.make(**PLAYERS)).code
    socket = await served.client.open(code)
    await socket.send({"type": "hello", "token": token})
    assert (await socket.next())["error"] == error
    assert await socket.close_code() == close
    answer = await served.client.call("POST", f"/api/rooms/{code}/moves", token=token, content=b"{not json")
    assert (answer.status_code, answer.json()["error"]) == (status, error)


@pytest.mark.both_transports
async def test_what_is_no_frame_is_refused_and_the_socket_stays_open(served):
    table = await served.client.make(**PLAYERS)
    socket = await table.hello(table.tokens[1])
    wrong = ["", "{", "null", "3", '"p"', "[" * 5000, '["\\ud800"]', b"\x00", {"type": []}, {"type": "ping", "x": 1}]
    for frame in (*wrong, {"type": "hello", "token": 3}, '[0,["p",NaN,4]]', "[1e999]", {}):
        await socket.send(frame)
        assert (await socket.next("error"))["error"] == "bad_request", frame
    assert (await socket.drain())[-1] == {"type": "pong"}


@pytest.mark.both_transports
async def test_an_oversized_frame_or_body_is_refused_before_anything_else(served):
    table = await served.client.make(**PLAYERS)
    huge = [0, *[["p", 1, 1]] * 10_000]
    answer = await served.client.call("POST", "/api/rooms/22222222/moves", huge)
    assert (answer.status_code, answer.json()["error"]) == (413, "too_large")
    socket = await table.hello(table.tokens[1])
    await socket.send(json.dumps(huge))
    assert await socket.close_code() == 1009


async def test_of_two_devices_on_one_seat_only_one_move_is_stored(served_on_either):
    table = await served_on_either.client.make(**PLAYERS)
    frames = [[0, move] for move in (await table.view(table.tokens[1]))["legal"][:8]]
    answers = await asyncio.gather(*(table.call("POST", "/moves", frame, table.tokens[1]) for frame in frames))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert (await table.view())["moves"] == [answer.json()[1] for answer in answers if answer.is_success]


@pytest.mark.both_transports
async def test_a_restarted_relay_closes_with_1012_and_has_every_move(served_on_either):
    table = await served_on_either.client.make(**PLAYERS)
    socket = await table.hello(table.tokens[1])
    await table.move()
    moves = (await table.view())["moves"]
    await served_on_either.be_down_for(0)
    assert await socket.close_code() == 1012
    assert (await table.hello(table.tokens[1])).view["moves"] == moves != []


async def test_computers_play_their_own_seats_with_nobody_connected(served_on_either):
    levels = [{"computer": "classic"}, {"computer": "greedy"}, {"computer": "master"}]
    table = await served_on_either.client.make(players=levels, rounds=10)
    assert table.tokens == [None] * 3
    view = await table.view_when(lambda view: view["status"] == "over")
    assert [seat["computer"] for seat in view["seats"]] == ["classic", "greedy", "master"]
    assert list(load((await table.call("GET", "/game.json")).text).winners) == view["winners"] != []


@pytest.mark.both_transports
async def test_presence_follows_the_sockets(served_on_either):
    table = await served_on_either.client.make(**PLAYERS)
    ann, cho = await table.hello(table.tokens[0]), await table.hello(table.tokens[2])
    assert cho.view["present"] == (await ann.next("presence"))["present"] == [0, 2]
    await cho.close()
    assert (await ann.next("presence"))["present"] == [0]
