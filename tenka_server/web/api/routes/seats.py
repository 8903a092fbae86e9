"""Who holds a seat, and who is the host."""

import contextlib
from typing import Any

from starlette.background import BackgroundTask
from starlette.responses import Response

from tenka_server.eventlog.effects import Effect
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import notices, player_links, seats
from tenka_server.rooms.codes import hash_token, new_token
from tenka_server.rooms.parts import Motion
from tenka_server.rooms.room import Room, RoomCommand
from tenka_server.store import StoreUnavailable
from tenka_server.web.api import response_models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations
from tenka_server.web.api.request_models import NewClaim, NewHost, NewLink
from tenka_server.web.responses import json_response

operations = Operations()


@operations(
    "POST",
    "/api/rooms/{room}/seats/{seat}/link",
    right="host",
    body=NewLink,
    status=201,
    response=response_models.SeatLink,
)
async def replace_link(call: ApiCall, body: NewLink) -> dict[str, Any]:
    """Replaces all of a seat's tokens with a new one. A computer's seat becomes a person's."""
    token = new_token()
    await _change_holder(call, lambda room, now: seats.relink(room, now, call.seat, hash_token(token), body.name))
    return {"token": token, "url": call.links.personal(call.room, token)}


@operations(
    "POST", "/api/rooms/{room}/seats/{seat}/tokens", right="own_or_site", status=201, response=response_models.SeatLink
)
async def add_token(call: ApiCall) -> dict[str, Any]:
    """Adds a token to a seat, and keeps its others."""
    token = new_token()
    await call.submit(
        lambda room, now: player_links.mint_token(room, now, call.seat, hash_token(token), call.caller.token)
    )
    return {"token": token, "url": call.links.personal(call.room, token)}


@operations("DELETE", "/api/rooms/{room}/seats/{seat}/tokens", right="host", response=response_models.RoomView)
async def revoke_tokens(call: ApiCall) -> dict[str, Any]:
    """Revokes all of a seat's tokens."""
    await _change_holder(call, lambda room, now: seats.revoke(room, now, call.seat))
    return await call.view()


@operations(
    "POST", "/api/rooms/{room}/claims", right="watch", body=NewClaim, status=201, response=response_models.MadeClaim
)
async def claim_seat(call: ApiCall, body: NewClaim) -> Response:
    """Asks the host for a seat. The token in the body works once the host approves."""
    before, hashed = call.room, hash_token(body.token)
    await call.spend("joins")
    room = await call.submit(lambda room, now: seats.claim(room, now, body.seat, hashed, body.name))
    response = json_response({"claim": next(claim.id for claim in room.seating.claims if claim.token == hashed)}, 201)
    response.background = BackgroundTask(_tell_hosts, call, room, notices.claim_notices(before, room, body.seat))
    return response


async def _tell_hosts(call: ApiCall, room: Room, told: list[Effect]) -> None:
    """It runs after the answer has gone, so a slow mail server holds nobody up."""
    for notice in told:
        with contextlib.suppress(Refusal, StoreUnavailable):
            await call.live.perform(room, notice)


@operations("GET", "/api/rooms/{room}/claims/{claim}", right="watch", response=response_models.ClaimStatus)
async def read_claim(call: ApiCall) -> dict[str, Any]:
    """Says whether a request for a seat still waits. Once it doesn't, its token works only if it was approved."""
    number = call.number("claim")
    return {"claim": number, "waiting": any(claim.id == number for claim in call.room.seating.claims)}


@operations("POST", "/api/rooms/{room}/claims/{claim}", right="host_or_vote", response=response_models.RoomView)
async def approve_claim(call: ApiCall) -> dict[str, Any]:
    """Gives the seat to whoever asked, and revokes its other tokens."""
    before, number = call.room, call.number("claim")
    await call.decide_or_vote(lambda room, now: seats.approve(room, now, number), Motion("claim", number))
    await call.relay.notifier.hand_over(before, call.room)
    return await call.view()


@operations("DELETE", "/api/rooms/{room}/claims/{claim}", right="host", response=response_models.RoomView)
async def decline_claim(call: ApiCall) -> dict[str, Any]:
    """Turns a request for a seat down."""
    await call.submit(lambda room, now: seats.decline(room, now, call.number("claim")))
    return await call.view()


@operations("POST", "/api/rooms/{room}/host", right="host", body=NewHost, response=response_models.RoomView)
async def hand_on(call: ApiCall, body: NewHost) -> dict[str, Any]:
    """Hands the host's role to a seat."""
    await call.submit(lambda room, now: seats.hand_on(room, now, call.viewer, body.seat))
    return await call.view()


async def _change_holder(call: ApiCall, command: RoomCommand) -> None:
    before = call.room
    await call.relay.notifier.forget_departed(before, await call.submit(command))
    await call.relay.rooms.report_to_players(call.room)
