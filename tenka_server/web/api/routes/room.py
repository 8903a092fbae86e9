"""A room as a whole: reading it, saving it, its clock, and its end."""

from typing import Any

from starlette.responses import Response

from tenka_core.locales import LANGUAGES
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import access, chat, clocks, ending, exports, lobby, majority, pace, rematch, start_terms
from tenka_server.rooms.parts import Motion
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.web.api import qr, response_models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations
from tenka_server.web.api.request_models import NewRuling, RoomChange

operations = Operations()


@operations("GET", "/api/rooms/{room}", right="watch", response=response_models.RoomView)
async def read_room(call: ApiCall) -> dict[str, Any]:
    """Gives the room view, with the position and the caller's legal moves."""
    return await call.view()


@operations("PATCH", "/api/rooms/{room}", right="host_or_vote", body=RoomChange, response=response_models.RoomView)
async def change_room(call: ApiCall, body: RoomChange) -> dict[str, Any]:
    """Sets the time for a turn or the computers' pace, pauses or resumes, or turns private chat on or off."""

    def change(room: Room, now: int) -> list[RoomEvent]:
        events = clocks.set_clock(room, now, body.turn_seconds) if "turn_seconds" in body.model_fields_set else []
        if events and not call.viewer.site:
            clocks.refuse_to_shorten(room, body.turn_seconds)
        if body.computer_pace is not None:
            events += pace.set_pace(room, now, body.computer_pace)
        if body.private_chat is not None:
            events += chat.allow_private(room, now, body.private_chat)
        if "first" in body.model_fields_set:
            events += start_terms.choose_first(room, now, body.first)
        if "starts_at" in body.model_fields_set:
            events += start_terms.set_start_time(room, now, body.starts_at)
        if body.locked is not None:
            events += lobby.set_locked(room, now, body.locked)
        return events if body.paused is None else [*events, *_set_paused(room, now, body.paused)]

    def change_as_host(room: Room, now: int) -> list[RoomEvent]:
        access.require(room, call.caller, "host")
        return change(room, now)

    if body.model_dump(exclude_unset=True) == {"paused": False}:
        await call.decide_or_vote(change, Motion("resume"))
    else:
        await call.submit(change_as_host)
    return await call.view()


def _set_paused(room: Room, now: int, paused: bool) -> list[RoomEvent]:
    return clocks.set_paused(room, now, True) if paused else majority.resume(room, now)


@operations("DELETE", "/api/rooms/{room}", right="host", status=204)
async def delete_room(call: ApiCall) -> None:
    """Deletes the room, and all that is kept about it."""

    def allowed(room: Room) -> bool:
        call.allow(room)
        return True

    await call.live.delete(allowed)


@operations("POST", "/api/rooms/{room}/close", right="host", response=response_models.RoomView)
async def close_room(call: ApiCall) -> dict[str, Any]:
    """Abandons the game for good. It can still be read and saved."""
    await call.submit(ending.close)
    return await call.view()


@operations("POST", "/api/rooms/{room}/ruling", right="host", body=NewRuling, response=response_models.RoomView)
async def rule(call: ApiCall, body: NewRuling) -> dict[str, Any]:
    """Ends the game with these seats as its winners. Everyone is shown who ruled. A repeat adds nothing."""

    def decide(room: Room, now: int) -> list[RoomEvent]:
        return ending.rule(room, now, body.winners, "site" if call.viewer.site else "host", seat=call.viewer.seat)

    await call.submit(decide)
    return await call.view()


@operations("POST", "/api/rooms/{room}/rematch", right="member", response=response_models.RoomLink)
async def ask_for_rematch(call: ApiCall) -> dict[str, Any]:
    """Makes the one rematch of a game that has ended, or names it if it is made. Every token works there too."""
    await call.spend("rooms")
    if rematch.ask(call.room, now := call.relay.clock()):
        await call.spend_bytes(rematch.size(call.room, now))
    room = await call.relay.hub.effects.run_now(call.room.code, await call.submit(rematch.ask), rematch.CHANNEL)
    made = await call.relay.room(rematch.made_code(room) or "").read()
    return {"room": made.code, "url": call.links.invitation(made)}


@operations("GET", "/api/rooms/{room}/game.json", right="watch", response="application/json")
async def save_as_json(call: ApiCall) -> Response:
    """Gives the game as a file that loads again."""
    return await _download(call, "json")


@operations("GET", "/api/rooms/{room}/game.csv", right="watch", response="text/csv")
async def save_as_csv(call: ApiCall) -> Response:
    """Gives the game with a row to a move."""
    return await _download(call, "csv")


@operations("GET", "/api/rooms/{room}/game.txt", right="watch", response="text/plain", query=("lang",))
async def save_as_text(call: ApiCall) -> Response:
    """Gives the game in sentences. `?lang=ja` gives Japanese."""
    if (lang := call.request.query_params.get("lang", "en")) not in LANGUAGES:
        raise Refusal("bad_request", "badField", field="lang", why=f"it should be {' or '.join(LANGUAGES)}")
    return await _download(call, "txt", lang)


@operations("GET", "/api/rooms/{room}/qr.svg", response="image/svg+xml")
async def invitation_qr(call: ApiCall) -> Response:
    """Gives the invitation as a QR code."""
    return Response(await call.in_worker(qr.svg, call.links.invitation(call.room)), media_type="image/svg+xml")


async def _download(call: ApiCall, ending: exports.Ending, lang: str = "en") -> Response:
    release = call.hold_memory({call.room.code: call.live.weight})
    try:
        text = await call.in_worker(exports.export, call.room, call.viewer, ending, lang)
    finally:
        release()
    kind = {"json": "application/json", "csv": "text/csv", "txt": "text/plain"}[ending]
    name = f"tenka-{call.room.code}.{ending}"
    return Response(text, 200, {"Cache-Control": "no-store", "Content-Disposition": f'inline; filename="{name}"'}, kind)
