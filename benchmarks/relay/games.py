"""Real games, worked out beforehand, and the rooms that they are played in."""

import asyncio
import functools
import hashlib
import itertools
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple

import orjson
from redis import Redis

from tenka_core import Attack, Game, Move, Place, Seal, deal
from tenka_core.computers import classic
from tenka_server.hub import checkpoints
from tenka_server.rooms import due, lobby, play
from tenka_server.rooms.codes import derived_code, hash_token
from tenka_server.rooms.kind import RoomKind
from tenka_server.rooms.opening import opened
from tenka_server.rooms.progress import BY_PERSON
from tenka_server.rooms.room import Room
from tenka_server.store import NO_LOG, Head, Store, open_store

Kind = Literal["classic", "sealed", "long", "long sealed"]

NAMES = ("Ann", "Ben", "Cho", "Dee")
TOKENS = [f"benchmark-token-of-seat-{seat}" for seat in range(len(NAMES))]
_ROUNDS = 60
_KIND = RoomKind(due.Policy())
# How many different games there are of each kind, and how many moves of each are played.
_SIZES: dict[Kind, tuple[int, int]] = {
    "classic": (25, 600),
    "sealed": (25, 600),
    "long": (2, 3300),
    "long sealed": (2, 3300),
}


class Script(NamedTuple):
    """A game's moves, who makes each, and in a sealed game the dice that each must reveal."""

    dealt: Game
    moves: list[Any]
    seats: list[int]
    dice: list[Any]


class Rooms(NamedTuple):
    """`number` rooms that share the games of one kind, and have each had `at` moves."""

    number: int
    kind: Kind = "classic"
    at: int = 0
    label: str = ""

    def code(self, index: int) -> str:
        return derived_code(repr(self), str(index))


@functools.cache
def scripts(kind: Kind) -> list[Script]:
    """Returns the first games, by seed, that last long enough."""
    count, length = _SIZES[kind]
    played = (_script(kind, seed, length) for seed in range(10 * count))
    return list(itertools.islice(filter(None, played), count))


def _script(kind: Kind, seed: int, length: int) -> Script | None:
    seal = Seal(hashlib.sha256(b"%d" % seed).digest(), (None,) * len(NAMES)) if "sealed" in kind else None
    game = deal(NAMES, seed=None if seal else seed, seal=seal, rounds=_ROUNDS)
    script, random = Script(game, [], [game.to_play], []), Random(seed).random
    for _ in range(length):
        move = _dawdle(game) if "long" in kind else classic(game.view(game.to_play), random)
        game = game.play(move)
        if game.over:
            return None
        script.moves.append(move.compact())
        script.seats.append(game.to_play)
        script.dice.append((game.reveal(None) or {}).get("dice"))
    return script


def _dawdle(game: Game) -> Move:
    """Places one army and throws one die at a time, so that the game goes on and on."""
    legal = game.legal_moves()
    if places := [move for move in legal if isinstance(move, Place)]:
        return Place(places[game.move_count % len(places)].territory, 1)
    throws = [move for move in legal if isinstance(move, Attack) and move.dice == 1]
    choices = throws or (legal if game.phase == "fortify" else legal[-1:])
    return choices[game.move_count % len(choices)]


def seed_store(data: Path, redis: str | None, *groups: Rooms) -> None:
    """Writes rooms straight into a store, which is the only way to know a sealed room's secret beforehand.

    A room that has had moves gets its checkpoint too, as a relay leaves one when the room falls quiet.
    """

    async def write_room(store: Store, code: str, entries: list[str], head: Head, room: Room) -> None:
        await store.append(code, NO_LOG, entries, head, _KIND.next_due(room))
        if room.move_count and (text := await checkpoints.encode(_KIND, code, head, replace(room, code=code))):
            await store.put_checkpoint(code, head.length, text)

    async def write() -> None:
        store = await open_store(data=data, redis=redis, relay=False)
        try:
            for rooms in groups:
                logs = [_log(script, rooms.at) for script in scripts(rooms.kind)]
                for first in range(0, rooms.number, 100):
                    some = range(first, min(first + 100, rooms.number))
                    await asyncio.gather(*(write_room(store, rooms.code(n), *logs[n % len(logs)]) for n in some))
        finally:
            await store.close()

    asyncio.run(write())


def seed_colyseus(url: str, *groups: Rooms) -> None:
    """Writes the same rooms as `node/colyseus.js` keeps them."""
    with Redis.from_url(url) as redis:
        for rooms in groups:
            logs = []
            for script in scripts(rooms.kind):
                table = {"seed": script.dealt.table.seed, "players": NAMES, "rounds": _ROUNDS}
                entries = [{"table": table, "tokens": TOKENS}, *enumerate(script.moves[: rooms.at])]
                logs.append([orjson.dumps(entry) for entry in entries])
            for index in range(rooms.number):
                redis.rpush(rooms.code(index), *logs[index % len(logs)])


def _log(script: Script, at: int) -> tuple[list[str], Head, Room]:
    """Returns the entries of a room that has had `at` moves, their head, and the room."""
    now, table, seal = time.time_ns() // 1_000_000, script.dealt.table, script.dealt.seal
    seats = [{"name": name, "tokens": [hash_token(token)]} for name, token in zip(NAMES, TOKENS, strict=True)]
    opening = opened(now, table, sealed=seal is not None, seed=table.seed, host_tokens=[], seats=seats)
    opening.secret = seal.secret.hex() if seal else None
    moves = [play.Played(now, script.seats[n], BY_PERSON, [script.moves[n]]) for n in range(at)]
    entries = [event.encode() for event in (opening, lobby.Started(now), *moves)]
    room = _KIND.replay(_KIND.empty(""), entries)[1]
    _KIND.shrink(room)
    return entries, NO_LOG.after(entries), room
