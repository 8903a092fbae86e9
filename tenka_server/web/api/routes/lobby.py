"""Before the game."""

from typing import Any

from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import fixtures, lobby, player_links, reserved, seats
from tenka_server.rooms.access import require_unused
from tenka_server.rooms.codes import derived_token, hash_token, new_token
from tenka_server.rooms.parts import Motion
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.web.api import response_models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations
from tenka_server.web.api.request_models import Join, NewComputer, Ready, SeatOrder, SeatValue, Start

operations = Operations()


@operations("POST", "/api/rooms/{room}/seats", body=Join, status=201, response=response_models.SeatToken)
async def join(call: ApiCall, body: Join) -> dict[str, Any]:
    """Takes a free seat. Sent with a host's token, it makes a seat that has the host's rights too.

    With the site key and an `id`, it seats that user of the site, and the same `id` gets the same seat again.
    """
    if body.id is not None:
        return {"token": await _seat_user(call, body, body.id)}
    token = body.token or new_token()
    hashed = hash_token(token)
    await call.spend("joins")

    def take_seat(room: Room, now: int) -> list[RoomEvent]:
        if not call.viewer.host:
            lobby.require_unlocked(room, hashed)
        host = call.viewer.host and not call.viewer.site
        return lobby.join(room, now, body.name, hashed, host=host, value=body.value)

    await call.submit(take_seat)
    return {"token": token}


async def _seat_user(call: ApiCall, body: Join, user: str) -> str:
    """Returns a token for the user's seat, which is taken first if they have none."""
    if not call.caller.site:
        raise Refusal("forbidden" if call.caller.token else "bad_token", "siteKeyNeeded")

    def token_for(room: Room, seat_key: int) -> str:
        # It can be derived again, so a site may ask at every page view and the log doesn't grow.
        return body.token or derived_token(call.relay.settings.site_key or "", f"{room.setup.salt} seat {seat_key}")

    token = ""

    def take_seat(room: Room, now: int) -> list[RoomEvent]:
        nonlocal token
        seat = lobby.seat_of_user(room, user)
        token = token_for(room, room.seating.keys_used + 1 if seat is None else room.seats[seat].key)
        if seat is not None and hash_token(token) in room.seats[seat].tokens:
            return []
        require_unused(room, hash_token(token))
        if seat is None:
            return lobby.join(room, now, body.name, hash_token(token), host=False, value=body.value, site_id=user)
        return seats.add_token(room, now, seat, hash_token(token))

    await call.submit(take_seat)
    return token


@operations(
    "POST",
    "/api/rooms/{room}/seats/{seat}/ready",
    right="own",
    body=Ready,
    replaces_token=True,
    response=response_models.RoomView,
)
async def accept_seat(call: ApiCall, body: Ready) -> dict[str, Any]:
    """Accepts a reserved seat. A `token` replaces the seat's others, and a repeat with the same one changes nothing."""
    before, hashed = call.room, body.token and hash_token(body.token)

    def accept(room: Room, now: int) -> list[RoomEvent]:
        events = reserved.accept(room, now, call.seat, body.value, hashed)
        return player_links.inherit_device(room, events, call.seat, call.caller.token, hashed)

    await call.submit(accept)
    await call.relay.notifier.forget_departed(before, call.room)
    return await call.view()


@operations(
    "POST", "/api/rooms/{room}/computers", right="host_or_vote", body=NewComputer, response=response_models.RoomView
)
async def add_computer(call: ApiCall, body: NewComputer) -> dict[str, Any]:
    """Seats a computer in the lobby."""
    await call.decide_or_vote(lambda room, now: lobby.add_computer(room, now, body.level), Motion("computer"))
    return await call.view()


@operations("POST", "/api/rooms/{room}/order", right="host", body=SeatOrder, response=response_models.RoomView)
async def reorder_seats(call: ApiCall, body: SeatOrder) -> dict[str, Any]:
    """Puts a lobby's seats in a new order, which decides the teams."""
    await call.submit(lambda room, now: lobby.reorder(room, now, body.seats, body.names))
    return await call.view()


@operations("DELETE", "/api/rooms/{room}/seats/{seat}", right="own_or_host", status=204, query=("name",))
async def free_seat(call: ApiCall) -> None:
    """Leaves the lobby, declines a reserved seat, or removes someone. `?name=` makes sure that it is the seat meant."""
    before, name = call.room, call.request.query_params.get("name")
    if before.fixture:
        await call.submit(lambda room, now: fixtures.decline(room, now, call.seat))
    else:
        await call.submit(lambda room, now: lobby.remove(room, now, call.seat, name, own=call.viewer.seat == call.seat))
    await call.relay.notifier.forget_departed(before, call.room)


@operations(
    "PUT", "/api/rooms/{room}/seats/{seat}/value", right="own", body=SeatValue, response=response_models.RoomView
)
async def add_value(call: ApiCall, body: SeatValue) -> dict[str, Any]:
    """Adds the seat's random value to a sealed lobby."""
    await call.submit(lambda room, now: lobby.add_value(room, now, call.seat, body.value))
    return await call.view()


@operations("POST", "/api/rooms/{room}/start", right="host_or_vote", body=Start, response=response_models.RoomView)
async def start(call: ApiCall, body: Start) -> dict[str, Any]:
    """Starts the game with the seats taken, from the seat `first` if that is given. A repeat changes nothing."""
    if body.first is not None and not call.viewer.host:
        raise Refusal("forbidden", "hostNeeded")
    await call.decide_or_vote(lambda room, now: lobby.start(room, now, body.first), Motion("start"))
    return await call.view()
