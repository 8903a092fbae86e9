"""What a player does during the game."""

from typing import Any

from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import chat, clocks, majority, play, stand_ins
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.web import limits
from tenka_server.web.api import response_models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations
from tenka_server.web.api.request_models import ChatLine, NewComputer, Queue, Vacation
from tenka_server.web.parsing import parse_json

operations = Operations()


@operations(
    "POST",
    "/api/rooms/{room}/moves",
    right="seat",
    max_bytes=limits.FRAME_BYTES,
    reads_own_body=True,
    response=response_models.MovesFrame,
)
async def make_moves(call: ApiCall) -> Any:
    """Plays a moves frame, and answers with the same frame once it is stored. A repeat adds nothing."""
    call.relay.budgets.count_moves(call.address, (call.room.code, call.seat), len(call.raw))
    await call.submit(lambda room, now: play.play(room, now, call.seat, parse_json(call.raw)))
    return parse_json(call.raw)


@operations("POST", "/api/rooms/{room}/chat", right="seat", body=ChatLine, status=204)
async def say(call: ApiCall, body: ChatLine) -> None:
    """Says a line, to everyone or only `to` some seats. A repeat with the same `key` adds nothing."""
    if not (text := body.text.strip()):
        raise Refusal("bad_request", "emptyLine")
    if len(text) > limits.CHAT_CHARACTERS:
        raise Refusal("too_large", "lineTooLong", characters=limits.CHAT_CHARACTERS)
    await call.relay.rates.spend("chat", f"{call.room.code} {call.room.seats[call.seat].key}")
    await call.submit(lambda room, now: chat.say(room, now, call.seat, text, body.key, body.to))


@operations("PUT", "/api/rooms/{room}/seats/{seat}/queue", right="own", body=Queue, response=response_models.RoomView)
async def queue_armies(call: ApiCall, body: Queue) -> dict[str, Any]:
    """Replaces the starting armies that the relay places for the seat, one each time that its go comes."""
    await call.submit(lambda room, now: play.queue(room, now, call.seat, body.territories))
    return await call.view()


@operations(
    "PUT",
    "/api/rooms/{room}/seats/{seat}/stand-in",
    right="own_host_or_vote",
    body=NewComputer,
    response=response_models.RoomView,
)
async def step_away(call: ApiCall, body: NewComputer) -> dict[str, Any]:
    """Lets a computer play the seat until its owner is back."""

    def stand_in(room: Room, now: int) -> list[RoomEvent]:
        if call.viewer.site or (voter := call.viewer.seat) == call.seat:
            return stand_ins.step_away(room, now, call.seat, body.level)
        if call.viewer.host or voter is None:
            return stand_ins.stand_in_for_another(room, now, call.seat, body.level)
        return majority.vote_for_stand_in(room, now, voter, call.seat, looking)

    looking = (await call.live.who_is_here(call.room)).looking if call.room.majority else frozenset()
    await call.submit(stand_in)
    return await call.view()


@operations("DELETE", "/api/rooms/{room}/seats/{seat}/stand-in", right="own_or_host", response=response_models.RoomView)
async def come_back(call: ApiCall) -> dict[str, Any]:
    """Gives the seat back to its owner."""
    await call.submit(lambda room, now: stand_ins.come_back(room, now, call.seat))
    return await call.view()


@operations("POST", "/api/rooms/{room}/seats/{seat}/resign", right="own", response=response_models.RoomView)
async def resign(call: ApiCall) -> dict[str, Any]:
    """Gives the seat to a computer for good."""
    await call.submit(lambda room, now: stand_ins.resign(room, now, call.seat))
    return await call.view()


@operations(
    "PUT", "/api/rooms/{room}/seats/{seat}/vacation", right="own", body=Vacation, response=response_models.RoomView
)
async def take_vacation(call: ApiCall, body: Vacation) -> dict[str, Any]:
    """Stops the seat's clock for whole days from now. 0 ends a vacation."""
    allowance = call.relay.settings.vacation_days
    await call.submit(lambda room, now: clocks.take_vacation(room, now, call.seat, body.days, allowance))
    return await call.view()
