"""The cases: for each route and frame, the costliest input known that is accepted, and that is refused."""

import asyncio
import contextlib
import functools
import json
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from benchmarks.relay.bystander import inputs
from benchmarks.relay.bystander.inputs import HOST, TOKENS, Kind
from benchmarks.relay.bystander.visitor import ADDRESS, Visitor, code_of, frame
from tenka_server.web.api.routes import OPERATIONS

SITE_KEY = "the-bystander-benchmark-site-key"

_Load = Callable[[Visitor, int], Awaitable[None]]


class Case(NamedTuple):
    """`rooms` has how many of each kind the store holds. A run that lacks one of the `expected` answers is void."""

    load: _Load
    expected: set[str]
    rooms: Mapping[Kind, int]
    settings: Mapping[str, str]


CASES: dict[str, Case] = {}


def _case(expected: str, rooms: Mapping[Kind, int] = {}, **settings: str) -> Callable[[_Load], _Load]:
    def register(load: _Load) -> _Load:
        CASES[load.__name__.replace("_", "-")] = Case(load, set(expected.split()), rooms, settings)
        return load

    return register


def _path(kind: Kind, size: int, rest: str = "", index: int = 0) -> str:
    return f"/api/rooms/{code_of(kind, size, index)}{rest}"


def _unknown_fields(count: int) -> bytes:
    return b"{%b}" % b",".join(b'"%05x":0' % number for number in range(count))


def _empty_lists(count: int) -> bytes:
    return b'{"seats":2,"map":{"a":[%b]}}' % b",".join([b"[]"] * count)


@functools.cache
def _save(kind: Kind, size: int) -> dict[str, Any]:
    saved: dict[str, Any] = json.loads(inputs.played(kind, size).game.to_line())
    return saved


async def _new_club(visitor: Visitor) -> tuple[str, str]:
    """Returns a new club's code, and its organiser's key."""
    key = (await visitor.make("/api/players", {"name": "Ann"}))["key"]
    return (await visitor.make("/api/clubs", {"name": "Harbour"}, key))["club"], key


@_case("401", require_site_key="on")
async def no_site_key(visitor: Visitor, size: int) -> None:
    await visitor.call("POST", "/api/rooms", _unknown_fields(41_000 * size), times=8)


@_case("400")
async def unknown_fields(visitor: Visitor, size: int) -> None:
    await visitor.call("POST", "/api/rooms", _unknown_fields(41_000 * size))
    await visitor.call("POST", "/api/rooms", b'{"players":["Ann",%b]}' % _unknown_fields(41_000 * size))


@_case("400 413")
async def empty_lists(visitor: Visitor, size: int) -> None:
    await visitor.call("POST", "/api/rooms", _empty_lists(208_000 * size), times=8)
    await visitor.call("POST", "/api/rooms", _empty_lists(21_000 * size), times=2)
    await visitor.call("POST", "/api/rooms", bytes(6_300_000 * size))


@_case("201 400")
async def saved_game(visitor: Visitor, size: int) -> None:
    saved = _save("long", size)
    await visitor.call("POST", "/api/rooms", {"game": saved})
    await visitor.call("POST", "/api/rooms", {"game": {**saved, "moves": [*saved["moves"][:-1], ["o", 1]]}})


@_case("200 400 413", {"long": 1}, limit_calls="10000")
async def every_route(visitor: Visitor, size: int) -> None:
    """It makes more calls than one address may, so that limit is raised."""
    bodies = (None, _unknown_fields(320 * size), _empty_lists(1080 * size), {"name": "e\u0301" * 460 * size})
    club, key = await _new_club(visitor)
    for operation in OPERATIONS:
        # The host acts on the other seat, so that the first keeps its token.
        by_host = operation.right.startswith("host")
        parts = defaultdict(lambda: "1", room=code_of("long", size), seat=str(int(by_host)), club=club)
        path = operation.path.format_map(parts)
        token = SITE_KEY if operation.right == "site" else HOST if by_host else TOKENS[0]
        if operation.player or path.startswith("/api/clubs"):
            token = key
        for body in (*bodies, bytes(33_000 * size)):
            # Files have cases of their own, and a call that ends the room or its tokens would spoil the rest.
            if body is not None or not re.search(
                r"^GET .*game\.|^DELETE|/(close|link|resign)$", f"{operation.method} {path}"
            ):
                await visitor.call(operation.method, path, body, token, times=3)


@_case("200 413")
async def member_lists(visitor: Visitor, size: int) -> None:
    club, key = await _new_club(visitor)
    people = "".join(f"Member {n},member-{n}@example.org\n" for n in range(50 * size))
    for text in (people, "a,\n" * 8700 * size, '"<' * 13_000 * size, "x" * 263_000):
        await visitor.call("POST", f"/api/clubs/{club}/list", text.encode(), key, times=2)


@_case("400 409")
async def reviews(visitor: Visitor, size: int) -> None:
    for body in (_save("middling", size), _empty_lists(69_000 * size)):
        await visitor.call("POST", "/api/reviews", body, times=2)


@_case("200", {"long": 1})
async def pages(visitor: Visitor, size: int) -> None:
    code = code_of("long", size)
    for path in ("/", "/play", f"/r/{code}", "/embed.js", "/static/0/bundle.js", "/openapi.json", "/service-worker.js"):
        await visitor.call("GET", path, times=10 * size)
    await visitor.call("GET", f"/oembed?url=/r/{code}&pad={'%20' * 2000 * size}", times=10)
    await visitor.call("GET", _path("long", size, "/qr.svg"), times=size)
    await visitor.call("POST", "/api/transfers", {"games": [{"room": code, "token": HOST}] * 20 * size}, times=size)


@_case("200 201 204 room moves no_such_room", {"long": 1})
async def crowd(visitor: Visitor, size: int) -> None:
    """Of 100 spectators to a unit, 29 are this address's and read nothing."""
    code, game, readers = code_of("long", size), inputs.played("long", size).game, []
    await visitor.call("GET", _path("long", size), None, HOST)  # Spectators are told when the host first shows up.
    await asyncio.gather(*(visitor.socket(code) for _ in range(29 * size)))
    for number in range(size):
        readers += await asyncio.gather(*(visitor.socket(code, address=f"198.51.100.{number}") for _ in range(71)))
    await visitor.hear(*readers)
    await visitor.call("POST", _path("long", size, "/claims"), {"seat": 0, "token": "t" * 22})
    move = [game.move_count, game.legal_moves()[-1].compact()]
    await visitor.call("POST", _path("long", size, "/moves"), move, TOKENS[game.to_play])
    await visitor.hear(*readers)
    for method, body in (("PATCH", {"paused": True}), ("DELETE", None)):
        await visitor.call(method, _path("long", size), body, HOST)
        await visitor.hear(*readers)


@_case("200", {"long": 1})
async def unread_answers(visitor: Visitor, size: int) -> None:
    connections = await asyncio.gather(*(visitor.send("GET", _path("long", size)) for _ in range(100 * size)))
    for connection in connections:
        visitor.answers[(await connection.reader.readline()).split()[1].decode()] += 1


@_case("200", {"dense": 1, "armies": 1})
async def legal_moves(visitor: Visitor, size: int) -> None:
    for kind in ("dense", "armies"):
        await visitor.call("GET", _path(kind, size), None, TOKENS[inputs.played(kind, size).game.to_play], times=2)


@_case("201", computer_delay_ms="0")
async def computers(visitor: Visitor, size: int) -> None:
    body = {"players": [{"computer": "classic"}] * 2, "map": inputs.map_document(size, dense=True), "rounds": 5}
    await visitor.call("POST", "/api/rooms", body, times=2)
    await asyncio.sleep(2)


@_case("200 room", {"sealed": 1})
async def sealed_game(visitor: Visitor, size: int) -> None:
    await visitor.hear(
        *await asyncio.gather(*(visitor.socket(code_of("sealed", size), token) for token in TOKENS * 20))
    )
    for ending in ("json", "txt"):
        await visitor.call("GET", _path("sealed", size, f"/game.{ending}"), None, TOKENS[0])


@_case("200 201", {"middling": 1, "long": 1})
async def exports(visitor: Visitor, size: int) -> None:
    await asyncio.gather(
        visitor.call("GET", _path("middling", size, "/game.csv"), times=2 * size),
        visitor.call("GET", _path("long", size, "/game.csv")),
        visitor.call("POST", "/api/rooms", {"seats": 2}),
    )


@_case("200", {"middling": 200, "long": 8})
async def cold_rooms(visitor: Visitor, size: int) -> None:
    codes = [*(code_of("long", size, n) for n in range(8)), *(code_of("middling", size, n) for n in range(19 * size))]
    await visitor.call("POST", "/api/games", {"games": [{"room": code} for code in codes]})


@_case("422 illegal_move moves", {"armies": 1})
async def blitz(visitor: Visitor, size: int) -> None:
    game = inputs.played("armies", size).game
    token, moves = TOKENS[game.to_play], [game.move_count, ["b", *inputs.front(game)]]
    socket = await visitor.socket(code_of("armies", size), token)
    await visitor.hear(socket)
    await visitor.call("POST", _path("armies", size, "/moves"), [*moves, ["t"]], token, times=5)
    socket.writer.write(frame([*moves, ["t"]]) * 5 + frame(moves))
    await visitor.hear(socket, times=6)


@_case("moves stale bad_request", {"long": 1})
async def frames(visitor: Visitor, size: int) -> None:
    """Repeats of the first and last move, then the longest frames: stale, and malformed."""
    game, seats = inputs.played("long", size)
    for at in (0, game.move_count - 1):
        socket = await visitor.socket(code_of("long", size), TOKENS[seats[at]])
        socket.writer.write(frame([at, *game.compact_moves(at, at + 1)]) * 20 * size)
        await visitor.hear(socket, times=1 + 20 * size)
    for move in (["t"], []):
        sockets = [await visitor.socket(code_of("long", size), TOKENS[0]) for _ in range(5 * size)]
        await visitor.hear(*sockets)
        for socket in sockets:
            socket.writer.write(frame([0, *[move] * 540 * size]) * 4)
        await visitor.hear(*sockets, times=4)


@_case("pong 200", {"middling": 1})
async def tiny_pieces(visitor: Visitor, size: int) -> None:
    """As many frames, chunks, headers and pipelined requests as fit in a few reads."""
    sockets = [await visitor.socket(code_of("middling", size)) for _ in range(4)]
    await visitor.hear(*sockets)
    for socket in sockets:
        socket.writer.write(frame(b"", 10) * 4000 * size + frame({"type": "ping"}) * 90 * size)
    await visitor.hear(*sockets, times=90 * size)
    start = f"POST /api/games HTTP/1.1\r\nHost: relay\r\nX-Forwarded-For: {ADDRESS}\r\n".encode()
    chunks = b"1\r\n \r\n" * 3000 * size + b'c\r\n{"games":[]}\r\n0\r\n\r\n'
    for request in (
        start + b"Transfer-Encoding: chunked\r\n\r\n" + chunks,
        start + b"a:\r\n" * 6000 * size + b"\r\n",
        b"GET /healthz HTTP/1.1\r\nHost: relay\r\n\r\n" * 600 * size,
    ):
        connection = await visitor.connect()
        connection.writer.write(request)
        with contextlib.suppress(ConnectionError, asyncio.IncompleteReadError):
            visitor.answers[str(await connection.response())] += 1


@_case("200", {"long": 1})
async def rematch(visitor: Visitor, size: int) -> None:
    for action in ("close", "rematch"):
        await visitor.call("POST", _path("long", size, f"/{action}"), None, HOST)
