"""Costly maps, games and rooms. A size of 10 is the most that a relay takes, and 1 is a tenth of that."""

import functools
import json
import time
from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal, NamedTuple

from tenka_core import Game, Map, Seal, deal
from tenka_server.rooms import lobby, play
from tenka_server.rooms.codes import hash_token
from tenka_server.rooms.opening import opened
from tenka_server.rooms.progress import BY_PERSON

TOKENS = ("bystander-token-of-seat-0", "bystander-token-of-seat-1")
HOST = "bystander-token-of-the-host"

Kind = Literal["long", "sealed", "dense", "armies", "middling"]

_NAMES = ("Ann", "Ben")


class Played(NamedTuple):
    """A game, and the seat that made each of its moves."""

    game: Game
    seats: list[int]


def map_document(size: int, *, dense: bool = False) -> dict[str, Any]:
    """Returns a map of 100 kB for each unit of size, with the largest bonuses allowed. A dense one has every border."""
    count = 30 * size if dense else 300

    def borders(land: int) -> list[int]:
        return [other for other in range(count) if other != land] if dense else [(land - 1) % count, (land + 1) % count]

    lands = [{"key": f"t{n}", "region": f"t{n}", "land": borders(n), "outline": "M0 0"} for n in range(count)]
    document = {"key": "costly", "regions": [{"key": f"t{n}", "bonus": 3} for n in range(count)], "territories": lands}
    spare = 100_000 * size - len(json.dumps(document, separators=(",", ":")))
    for land in lands:
        land["outline"] = "M0 0" + "l1 1" * (spare // count // 4)
    return document


@functools.cache
def played(kind: Kind, size: int) -> Played:
    """Returns a game of one kind.

    `long` and `sealed` have 5,000 and 3,000 moves for each unit of size, mostly single throws. `middling` has 3,000
    on the world map. `dense` waits for a seat to fortify, and `armies` for an attack by 2,000 a unit on as many.
    """
    seal = Seal(bytes(32), (None, None)) if kind == "sealed" else None
    board = "world" if kind == "middling" else Map.from_data(map_document(size, dense=kind == "dense"))
    game = deal(_NAMES, seed=None if seal else 1, seal=seal, rounds=200, map=board)
    length = {"long": 5000 * size, "sealed": 3000 * size, "middling": 3000}.get(kind)
    seats = []
    for later in islice(_play(game, kind, size), length):
        seats.append(game.to_play)
        game = later
    return Played(game, seats)


def front(game: Game) -> tuple[int, int]:
    """Returns a territory of the seat to play and an enemy neighbour: the same two, whoever is to play."""
    owners, neighbours = game.owners, game.table.map.neighbours
    pairs = ((one, other) for one, owner in enumerate(owners) if owner == 0 for other in neighbours[one])
    one, other = next(pair for pair in pairs if owners[pair[1]] == 1)
    return (one, other) if game.to_play == 0 else (other, one)


def _play(game: Game, kind: Kind, size: int) -> Iterator[Game]:
    """Yields the game after each move. Nothing is ever conquered, so it lasts."""
    fronts = {game.to_play: front(game), 1 - game.to_play: front(game)[::-1]}
    while True:
        source, target = fronts[game.to_play]
        weaker = min(game.armies[source], game.armies[target])
        move: list[Any]
        if game.phase == "reinforce":
            move = ["p", source, 1 if kind == "middling" else game.reserve]
        elif game.phase == "fortify":
            if kind == "dense":
                return
            move = ["t"]
        elif kind == "armies" and weaker >= 2000 * size:
            return
        else:
            move = ["a", source, target, 1] if kind != "armies" and weaker > 20 else ["e"]
        yield (game := game.play(move))


@functools.cache
def entries(kind: Kind, size: int) -> list[str]:
    """Returns the log of a room in which that game was played a move at a time."""
    now, (game, movers) = time.time_ns() // 1_000_000, played(kind, size)
    seats = [{"name": name, "tokens": [hash_token(token)]} for name, token in zip(_NAMES, TOKENS, strict=True)]
    table = game.table
    opening = opened(now, table, sealed=table.sealed, seed=table.seed, host_tokens=[hash_token(HOST)], seats=seats)
    opening.secret = game.seal.secret.hex() if game.seal else None
    moves = [play.Played(now, seat, BY_PERSON, [move]) for seat, move in zip(movers, game.compact_moves(), strict=True)]
    return [event.encode() for event in (opening, lobby.Started(now), *moves)]
