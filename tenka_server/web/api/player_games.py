"""A player's list of games. Each row is of the room as it is now, with the asking device's token for the seat."""

from typing import Any

from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.players.summaries import OwnSeat
from tenka_server.players import games
from tenka_server.rooms import player_links
from tenka_server.rooms.codes import derived_token, hash_token
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.web.api.call import ApiCall


async def all_rows(call: ApiCall) -> list[dict[str, Any]]:
    """Returns the caller's rows, and drops from their list the seats whose rooms have gone."""
    players, codes, began = call.relay.players, games.listed_rooms(call.player), call.relay.clock()
    rows: dict[str, list[dict[str, Any]]] = {}
    for code, seats in (await players.summaries.recall(call.player, codes)).items():
        made = [_row(call, seat) for seat in seats]
        if all(hash_token(row["token"]) in seat.tokens for row, seat in zip(made, seats, strict=True)):
            rows[code] = made
    changed, fresh = [code for code in codes if code not in rows], dict[Room, list[OwnSeat]]()
    for code, room in zip(changed, await call.relay.hub.look(changed), strict=True):
        await call.take_turn()
        try:
            if isinstance(room, Refusal):
                raise room
            latest = await _with_tokens(call, room)
            fresh[latest] = players.summaries.of_room(call.player.code, latest)
            rows[code] = [_row(call, seat) for seat in fresh[latest]]
        except Refusal as refusal:
            if refusal.error == "no_such_room":
                await players.room_sync.forget_room(call.player.code, code)
            elif refusal.error == "unreadable":
                rows[code] = [{"room": code, "error": refusal.error}]
            else:
                raise
    await players.summaries.keep(call.player.code, fresh, began)
    return [row for code in codes for row in rows.get(code, ())]


async def rows_of(call: ApiCall, room: Room) -> list[dict[str, Any]]:
    """Returns a row for each of the caller's seats in one room."""
    summaries, began, room = call.relay.players.summaries, call.relay.clock(), await _with_tokens(call, room)
    seats = summaries.of_room(call.player.code, room)
    await summaries.keep(call.player.code, {room: seats}, began)
    return [_row(call, seat) for seat in seats]


async def _with_tokens(call: ApiCall, room: Room) -> Room:
    """Returns a room once it has this device's token for each of the player's seats.

    It also ends the tokens of signed-out devices, should a restore or a failover have brought them back.
    """

    def add_tokens(room: Room, now: int) -> list[RoomEvent]:
        return player_links.sign_out(room, now, call.player.code, call.player.signed_out) + [
            event
            for seat, link in player_links.seats_of(room, call.player.code)
            for event in player_links.add_device_token(room, now, seat, hash_token(_token(call, link.id)), call.device)
        ]

    return (await call.relay.rooms.live(room.code).submit(add_tokens)).state if add_tokens(room, 0) else room


def _row(call: ApiCall, seat: OwnSeat) -> dict[str, Any]:
    return {**seat.summary, "token": _token(call, seat.link)}


def _token(call: ApiCall, link: str) -> str:
    """A device's token for a seat follows from its key, so it is the same at every fetch and is stored only hashed."""
    return derived_token(call.key, link)
