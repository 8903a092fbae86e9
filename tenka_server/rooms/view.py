"""A room as one viewer may see it: its view and its saved game."""

from typing import Any

import orjson

from tenka_core import Game, Table, commitment
from tenka_server.eventlog.encoding import json_value
from tenka_server.rooms import auto_start, clocks, due, first_seat, history, majority, play, rematch, results
from tenka_server.rooms.access import Viewer
from tenka_server.rooms.opening import table_data
from tenka_server.rooms.parts import ChatLines
from tenka_server.rooms.progress import BY_STAND_IN
from tenka_server.rooms.room import Room, Seat

FEATURES = ("chat", "spectators", "rematches", "notices")


def view(room: Room, viewer: Viewer, now: int, policy: due.Policy) -> dict[str, Any]:
    """Returns the room view, less what only the running relay knows: its address, its version and who is connected."""
    data = overview(room, viewer, now, policy)
    data.update(table=_table(room), moves=history.moves(room), expires=due.expiry(room, policy))
    if room.setup.secret:
        data["sealed"]["deal"] = room.started.dealt.reveal(viewer.seat) if room.started else None
        data["sealed"]["reveals"] = history.reveals(room, viewer.seat, 0, room.move_count)
    return data


def overview(room: Room, viewer: Viewer, now: int, policy: due.Policy) -> dict[str, Any]:
    """Returns the part of the view that is small and says whether a viewer has anything new to see."""
    own = None if viewer.seat is None else room.seats[viewer.seat]
    claims = majority.claims_for(room, viewer)
    data: dict[str, Any] = {
        "type": "room",
        "room": room.code,
        "status": room.status,
        "you": viewer.seat,
        "host": viewer.host,
        "capacity": room.setup.capacity,
        "seats": [_seat(seat, viewer, now) for seat in room.seats],
        "toPlay": room.to_play,
        **results.describe(room),
        "hosts": [index for index, seat in enumerate(room.seats) if seat.host],
        "paused": room.paused,
        "turnSeconds": room.clock.turn_seconds,
        "deadline": clocks.running_deadline(room),
        "now": now,
        "startsAt": auto_start.latest_start(room),
        "vacationDays": None
        if viewer.seat is None
        else clocks.vacation_days_left(room, viewer.seat, policy.vacation_days),
        "queue": list(own.queue) if own else [],
        "standInMoves": [[run.at, until] for run, until in play.runs(room) if run.by == BY_STAND_IN][::-1],
        "features": {feature: feature not in room.setup.turned_off for feature in FEATURES},
        "chat": list(chat_lines(room, viewer)),
        "privateChat": room.chat.allows_private,
        "claims": [{"id": c.id, "seat": room.seat_with_key(c.seat_key), "name": c.name} for c in claims],
        "rematch": rematch.made_code(room),
    }
    for key in room.lobby.invited:
        data["seats"][room.seat_with_key(key)]["invited"] = True
    if room.setup.secret:
        data["sealed"] = {
            "commitment": commitment(bytes.fromhex(room.setup.secret)),
            "values": [seat.value for seat in room.seats],
            "secret": room.setup.secret if _has_ended(room) else None,
        }
    if room.ending.walkover:
        data["walkover"] = True
    if room.ending.forfeit_after:
        data["forfeitAfter"] = room.ending.forfeit_after
    if room.clock.bank_seconds:
        data.update(bankSeconds=room.clock.bank_seconds, banks=list(room.clock.banks))
    if fixture := room.fixture:
        data["club"] = {
            "club": fixture.club,
            "name": fixture.club_name,
            "game": fixture.game,
            "contest": fixture.contest,
        }
    if room.setup.title:
        data["title"] = room.setup.title
    if room.lobby.start:
        data["start"] = room.lobby.start
    if room.computer_pace != "normal":
        data["computerPace"] = room.computer_pace
    if room.setup.first is not None:
        data["first"] = room.game.first if room.game else room.setup.first
    if own and own.key in room.subscriptions.lapsed:
        data["noticesLapsed"] = True
    if room.majority:
        data["majority"] = majority.describe(room, viewer)
    if room.seating.locked and room.status == "lobby":
        data["locked"] = True
    if viewer.site:
        data["id"] = room.setup.site_id
    return data


def chat_lines(room: Room, viewer: Viewer) -> ChatLines:
    """Returns the latest lines that a viewer may see. Only a seat's holder sees private ones: no host and no site."""
    if viewer.seat is None:
        return room.chat.public
    return room.chat.private.get(room.seats[viewer.seat].key, room.chat.public)


def position(room: Room, viewer: Viewer, legal: Any = None) -> dict[str, Any]:
    """Returns what the view gains over HTTP, so that a script can play with no rules engine.

    `legal` is what `legal_moves` gave, if a worker has run that already.
    """
    if (game := room.game) is None:
        return {"position": None, "legal": []}
    return {
        "position": {
            "round": game.round,
            "phase": game.phase,
            "reserve": game.reserve,
            "owners": list(game.owners),
            "armies": list(game.armies),
            "hand": [] if viewer.seat is None else list(game.hands[viewer.seat]),
        },
        "legal": (legal or legal_moves(game)) if may_move(room, viewer) else [],
    }


def may_move(room: Room, viewer: Viewer) -> bool:
    return viewer.seat is not None and play.may_move(room, viewer.seat)


def legal_moves(game: Game) -> Any:
    """Returns the mover's legal moves, as a value for `encode`."""
    return json_value(orjson.dumps([move.compact() for move in game.legal_moves()]))


def game_for_export(room: Room, viewer: Viewer) -> Game:
    """Returns the game with no more in it than the viewer may know."""
    game = room.progress.game
    return game.seen_by(viewer.seat) if room.setup.secret and not _has_ended(room) else game


def _has_ended(room: Room) -> bool:
    return room.status in ("over", "abandoned")


def _table(room: Room) -> dict[str, Any]:
    if room.game:
        return table_data(room.game.table)
    setup = room.setup
    # A seeded game's choice is in its seed, which a lobby doesn't show.
    rules = first_seat.seed_and_rules(setup, setup.capacity)[1] if setup.secret else setup.rules
    table = Table(setup.seed, ("",) * setup.capacity, setup.rounds, setup.placing, setup.map, rules)
    return {**table_data(table), "seed": None, "players": [seat.name for seat in room.seats]}


def _seat(seat: Seat, viewer: Viewer, now: int) -> dict[str, Any]:
    data: dict[str, Any] = {"name": seat.name, "computer": seat.computer}
    if seat.reserved:
        data["reserved"] = True
    if seat.stand_in:
        data["standIn"] = seat.stand_in
    if seat.missed_turns and not seat.forfeited:
        data["lateTurns"] = seat.missed_turns
    if seat.vacation_until > now:
        data["vacationUntil"] = seat.vacation_until
    if viewer.site:
        data["id"] = seat.site_id
    return data
