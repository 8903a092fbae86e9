"""Reading and checking the body of a new room. A worker process does it for one that brings a map or a saved game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from tenka_core import Map, Rules, Table, TenkaError, built_in_map, load
from tenka_server.eventlog.encoding import json_value
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import clocks, first_seat, lobby
from tenka_server.rooms.view import FEATURES
from tenka_server.web import limits
from tenka_server.web.api.request_models import NewRoom, Player
from tenka_server.web.parsing import parse_json, parse_model

_SET_BY_A_SAVED_GAME = ("rounds", "placing", "map", "rules", "seed", "first")
_TOO_LARGE = ("save_too_many_moves", "file_too_large", "map_too_large", "map_too_many")


class CheckedBody(NamedTuple):
    """A body without its large fields, its table, the players who start at once, and any moves as a value to encode.

    If `offered_map` has the key of a map that the relay offers, that map belongs in place of the table's.
    """

    body: NewRoom
    table: Table
    players: list[Player]
    moves: Any
    offered_map: str | None


def is_light(raw: bytes) -> bool:
    """Says whether a body is quick to check. Refuses a short one that is malformed."""
    if len(raw) > limits.BODY_BYTES:
        return False
    body = _parse(raw)
    return body.game is None and isinstance(body.map, str)


def check_body(raw: bytes, by_the_site: bool, offered_maps: Sequence[str]) -> CheckedBody:
    """Returns what a body asks for, or refuses it."""
    body = _parse(raw)
    if not by_the_site:
        _refuse_site_fields(body)
    clocks.require_clock(body.turn_seconds, body.forfeit_after, body.bank_seconds)
    key = body.map.strip().lower() if isinstance(body.map, str) and body.game is None else None
    try:
        table, players, moves = _read_table(body, key, offered_maps)
    except TenkaError as error:
        raise Refusal.by_the_rules("too_large" if error.reason in _TOO_LARGE else "bad_request", error) from None
    slim = body.model_copy(update={"game": None, "map": "", "rules": None})
    return CheckedBody(slim, table, players, json_value(orjson.dumps(moves)), key)


def _parse(raw: bytes) -> NewRoom:
    if raw.count(b"[") + raw.count(b"{") > limits.NEW_ROOM_CONTAINERS:
        raise Refusal("too_large", "tooManyLists", count=limits.NEW_ROOM_CONTAINERS)
    return parse_model(NewRoom, parse_json(raw) if raw.strip() else {})


def _refuse_site_fields(body: NewRoom) -> None:
    ids = [player.id for player in body.players or () if isinstance(player, Player)]
    if any((body.id, body.page, body.webhook, *ids)) or not all(getattr(body, feature) for feature in FEATURES):
        raise Refusal("bad_token", "siteKeyNeeded")


def _read_table(body: NewRoom, key: str | None, offered_maps: Sequence[str]) -> tuple[Table, list[Player], list[Any]]:
    """Returns the table, which the engine has checked, the players who start at once, and any moves made already."""
    if sum(given is not None for given in (body.seats, body.players, body.game)) != 1:
        raise Refusal("bad_request", "oneWayToStart")
    _check_start(body)
    if body.sealed and body.seed is not None:
        raise Refusal("bad_request", "sealedWithSeed")
    if body.game is not None:
        return _read_saved_game(body, body.game)
    if body.computers is not None:
        raise Refusal("bad_request", "computersNeedGame")
    if isinstance(body.rules, dict) and "first" in body.rules:
        raise Refusal("bad_request", "badField", field="rules.first", why="give first beside rules, and not in them")
    players = _name_players(body.players or [])
    names = tuple(player.name or "" for player in players) or ("",) * (body.seats or 0)
    if body.first is not None:
        first_seat.check(body.first, len(names), seed_given=body.seed is not None)
    if key is not None and key not in offered_maps:
        raise Refusal("bad_request", "noSuchMap", given=str(body.map)[:40], maps=", ".join(offered_maps))
    chosen = Map.from_data(body.map) if key is None else built_in_map("world")
    return Table(body.seed, names, body.rounds, body.placing, chosen, Rules.from_data(body.rules)), players, []


def _check_start(body: NewRoom) -> None:
    if body.start == "ready" and body.players is None:
        raise Refusal("bad_request", "fieldNeeds", field='start: "ready"', needs="players")
    if body.seats is None and (body.start == "full" or (body.locked and body.start is None)):
        raise Refusal("bad_request", "fieldNeeds", field='start: "full"' if body.start else "locked", needs="seats")
    if body.starts_at is not None and body.start is None:
        raise Refusal("bad_request", "fieldNeeds", field="startsAt", needs="start")
    if body.wait_for_values and not (body.start == "full" and body.sealed):
        needs = "sealed" if body.start == "full" else 'start: "full"'
        raise Refusal("bad_request", "fieldNeeds", field="waitForValues", needs=needs)
    ids = [player.id for player in body.players or () if isinstance(player, Player) and player.id is not None]
    if body.start and len(set(ids)) < len(ids):
        raise Refusal("bad_request", "badField", field="players", why="two of them have the same id")


def _read_saved_game(body: NewRoom, saved: dict[str, Any]) -> tuple[Table, list[Player], list[Any]]:
    for field in _SET_BY_A_SAVED_GAME:
        if field in body.model_fields_set:
            raise Refusal("bad_request", "setBySavedGame", field=field)
    game = load(saved, max_moves=limits.SAVED_MOVES)
    if body.sealed or game.table.sealed:
        raise Refusal("bad_request", "sealedSave")
    names = game.table.players
    levels = [None] * len(names) if body.computers is None else body.computers
    if len(levels) != len(names):
        raise Refusal("bad_request", "computersCount", count=len(names))
    players = [Player(name=name, computer=level) for name, level in zip(names, levels, strict=True)]
    return game.table, players, game.compact_moves()


def _name_players(given: list[str | Player]) -> list[Player]:
    players = [Player(name=player) if isinstance(player, str) else player for player in given]
    for index, player in enumerate(players):
        if player.host and player.computer:
            raise Refusal("bad_request", "badField", field=f"players.{index}.host", why="a computer can't be the host")
        if player.name is None:
            if player.computer is None:
                raise Refusal("bad_request", "missingField", field=f"players.{index}.name")
            name = lobby.computer_name([other.name or "" for other in players])
            players[index] = player.model_copy(update={"name": name})
    return players
