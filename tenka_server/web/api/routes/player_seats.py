"""Putting seats on a player's list, and taking them off."""

from functools import partial
from typing import Any

from tenka_server.eventlog.events import after
from tenka_server.eventlog.refusal import Refusal
from tenka_server.players import games
from tenka_server.players.player import Player, PlayerEvent
from tenka_server.rooms import access, budget, player_links, rematch
from tenka_server.rooms.access import Caller
from tenka_server.rooms.codes import hash_token, read_code
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.settings import room_budget_of
from tenka_server.web.api import player_games
from tenka_server.web.api import player_models as models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations
from tenka_server.web.storage_budgets import RECORD_BYTES

operations = Operations()

_MOST_REMATCHES = 20
_WORTH_RETRYING = ("unavailable", "rate_limited")


@operations("POST", "/api/me/games", player=True, body=models.SeatToBring, response=models.PlayerGame)
async def bring_seat(call: ApiCall, body: models.SeatToBring) -> dict[str, Any]:
    """Makes a seat the player's. With `thisDevice`, the token ends when this device is signed out."""
    return await _bring(call, body, body.this_device)


@operations("POST", "/api/me/games/all", player=True, body=models.SeatsToBring, response=models.PlayerGames)
async def bring_seats(call: ApiCall, body: models.SeatsToBring) -> dict[str, Any]:
    """Makes several seats the player's. A seat that is refused has an `error` in its place, and the others come in."""
    call.relay.rates.count_call(call.address, len(body.games))
    rows = []
    for held in body.games:
        try:
            rows.append(await _bring(call, held, body.this_device))
        except Refusal as refusal:
            if refusal.error in _WORTH_RETRYING or refusal.reason == "unknownKey":
                raise
            rows.append({"room": held.room, "error": refusal.error})
    return {"games": rows}


@operations("DELETE", "/api/me/games/{code}", player=True, status=204, query=("release",))
async def remove_game(call: ApiCall) -> None:
    """Takes off the list a game that is over for the player. `?release=true` makes any seat nobody's instead."""
    relay, player_id = call.relay, call.player.code
    code = read_code(call.request.path_params["code"]) or ""
    release = call.request.query_params.get("release") == "true"
    if not games.has_room(call.player, code):
        return

    def leave(room: Room, now: int) -> list[RoomEvent]:
        if release:
            return player_links.unlink(room, now, player_id)
        if any(player_links.is_still_playing(room, seat) for seat, _ in player_links.seats_of(room, player_id)):
            raise Refusal("conflict", "stillPlaying")
        return []

    try:
        await relay.rooms.report_to_players((await relay.rooms.live(code).submit(leave)).state)
    except Refusal as refusal:
        if refusal.error not in ("no_such_room", "unreadable"):
            raise
    await call.submit_to_player(lambda player, now: games.set_hidden(player, now, code, True))


@operations("PUT", "/api/me/games/{code}/read", player=True, body=models.ReadMark, status=204)
async def mark_read(call: ApiCall, body: models.ReadMark) -> None:
    """Notes the `time` of the last chat line that the player has read in one of their games. It never moves back."""
    code = read_code(call.request.path_params["code"]) or ""
    await call.spend_bytes(RECORD_BYTES)
    # A mark in the future would hide every line until then.
    await call.relay.players.read_marks.set(call.player, code, min(body.time, call.relay.clock()))


async def _bring(call: ApiCall, held: models.OwnSeat, this_device: bool) -> dict[str, Any]:
    """Brings in a seat and its rematches so far, and returns the seat's row."""
    relay, token = call.relay, hash_token(held.token)
    room = await relay.look_up(held.room, call.address, Caller(token))
    first = room = await _link(call, room, token, this_device)
    for _ in range(_MOST_REMATCHES):
        if room.rematch is None:
            break
        # A rematch that is being made just now may have been copied from the room before the seat was the player's.
        await relay.hub.effects.run_now(room.code, room, rematch.CHANNEL)
        try:
            room = await _link(call, await relay.rooms.live(room.rematch.code).read(), token, this_device)
        except Refusal as refusal:
            if refusal.error in _WORTH_RETRYING:
                raise
            break  # It has expired, or the seat has a new holder there.
    await relay.players.update_others(await call.submit_to_player(partial(_show, first.code)))
    seat = first.seating.seat_of_token[token]
    if (row := next((row for row in await player_games.rows_of(call, first) if row["you"] == seat), None)) is None:
        raise Refusal("conflict", "seatChanged")
    return row


async def _link(call: ApiCall, room: Room, token: str, this_device: bool) -> Room:
    def link(room: Room, now: int) -> list[RoomEvent]:
        seat = access.seat_of(room, Caller(token))
        events = player_links.link(room, now, seat, call.player.code)
        if events and player_links.is_still_playing(room, seat):
            games.require_free_place(call.player)
        if this_device:
            events += player_links.add_device_token(after(room, events), now, seat, token, call.device)
        budget.check(room, events, room_budget_of(call.relay.settings))
        return events

    holder = player_links.player_of(room, access.seat_of(room, Caller(token)))
    if holder and holder != call.player.code and await call.relay.players.is_gone(holder):
        # A store that was restored may have a seat of a player whom it doesn't have.
        room = (await call.relay.rooms.live(room.code).submit(partial(player_links.unlink, player=holder))).state
    if events := link(room, 0):
        await call.spend_bytes(sum(map(budget.cost, events)))
        room = (await call.relay.rooms.live(room.code).submit(link)).state
    await call.relay.rooms.report_to_players(room)
    for _, own in player_links.seats_of(room, call.player.code):
        if own.told and (room.code, own.id) not in call.player.games:  # A restore has undone the report.
            await call.relay.players.room_sync.report_to_player(room, player_links.report_again(room, own))
    return room


def _show(code: str, player: Player, now: int) -> list[PlayerEvent]:
    return games.set_hidden(player, now, code, False)
