"""A player's list of games. Each row is made from the room as it is now, so no row can be out of date."""

from typing import Any

from tenka_server.eventlog.refusal import Refusal
from tenka_server.players import games
from tenka_server.rooms import player_links
from tenka_server.rooms.access import Viewer
from tenka_server.rooms.codes import derived_token, hash_token
from tenka_server.rooms.parts import PlayerLink
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.rooms.summary import summary
from tenka_server.web.api.call import ApiCall


async def all_rows(call: ApiCall) -> list[dict[str, Any]]:
    """Returns the caller's rows, and drops from their list the seats whose rooms have gone."""
    codes, rows = games.listed_rooms(call.player), list[dict[str, Any]]()
    players, rooms = call.relay.players, await call.relay.hub.look(codes)
    for code, room in zip(codes, rooms, strict=True):
        await call.take_turn()
        try:
            if isinstance(room, Refusal):
                raise room
            rows += await rows_of(call, room)
        except Refusal as refusal:
            if refusal.error == "no_such_room":
                await players.room_sync.forget_room(call.player.code, code)
            elif refusal.error == "unreadable":
                rows.append({"room": code, "error": refusal.error})
            else:
                raise
    return rows


async def rows_of(call: ApiCall, room: Room) -> list[dict[str, Any]]:
    """Returns a row for each of the caller's seats in a room, which first gets any token that this device lacks.

    It also ends the tokens of signed-out devices, should a restore or a failover have brought them back.
    """

    def add_tokens(room: Room, now: int) -> list[RoomEvent]:
        return player_links.sign_out(room, now, call.player.code, call.player.signed_out) + [
            event
            for seat, link in player_links.seats_of(room, call.player.code)
            for event in player_links.add_device_token(room, now, seat, hash_token(_token(call, link)), call.device)
        ]

    if add_tokens(room, 0):
        room = (await call.relay.rooms.live(room.code).submit(add_tokens)).state
    return [_row(call, room, seat, link) for seat, link in player_links.seats_of(room, call.player.code)]


def _row(call: ApiCall, room: Room, seat: int, link: PlayerLink) -> dict[str, Any]:
    holder = room.seats[seat]
    row = {**summary(room, Viewer(seat, holder.host), call.relay.clock()), "token": _token(call, link)}
    if room.status == "playing":
        row["vacationDays"] = max(0, call.relay.settings.vacation_days - holder.vacation_days_taken)
    return row


def _token(call: ApiCall, link: PlayerLink) -> str:
    """A device's token for a seat follows from its key, so it is the same at every fetch and is stored only hashed."""
    return derived_token(call.key, link.id)
