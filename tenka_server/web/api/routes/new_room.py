"""Making a room."""

import itertools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from starlette.responses import Response

from tenka_core import Table
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import budget, chat, lobby, opening, start_terms, subscriptions
from tenka_server.rooms.codes import derived_code, derived_token, hash_token, new_code, new_token
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.rooms.view import FEATURES
from tenka_server.web import limits
from tenka_server.web.api import new_room_body, response_models
from tenka_server.web.api.call import ApiCall
from tenka_server.web.api.operations import Operations
from tenka_server.web.api.request_models import NewRoom, Player
from tenka_server.web.responses import json_response

operations = Operations()


@operations(
    "POST",
    "/api/rooms",
    body=NewRoom,
    status=201,
    max_bytes=limits.NEW_ROOM_BYTES,
    before_body=ApiCall.require_right_to_create,
    reads_own_body=True,
    response=response_models.MadeRoom,
    other_statuses=(200,),
)
async def make_room(call: ApiCall) -> Response:
    """Makes a room: a lobby, a game that starts at once, or one that goes on from a saved game."""
    relay, is_light = call.relay, new_room_body.is_light(call.raw)
    await call.spend("rooms")
    await call.take_turn()
    check, given = new_room_body.check_body, (call.raw, call.caller.site, tuple(relay.maps))
    body, table, players, moves, offered_map = check(*given) if is_light else await call.in_worker(check, *given)
    if offered_map is not None:
        table = replace(table, map=relay.maps[offered_map])
    if body.webhook:
        relay.notifier.check_webhook(body.webhook.url)

    # A site may repeat a creation, and must get the same tokens again although only their hashes are stored.
    key = relay.settings.site_key if body.id is not None and relay.settings.site_key else new_token()
    salt, now = opening.new_salt(), relay.clock()
    if body.starts_at is not None and not await _is_repeat(call, body):
        start_terms.check_start_time(now, body.starts_at)
    events: list[RoomEvent] = [
        _opened(body, table, players, now, salt, lambda who: derived_token(key, f"{salt} {who}"))
    ]
    if body.webhook:
        events.append(subscriptions.new_webhook(now, body.webhook.url, body.webhook.format, body.webhook.lang))
    if not body.private_chat:
        events.append(chat.PrivateChatSet(now, False))
    if body.locked and body.start != "ready":
        events.append(lobby.Locked(now, True))
    if players and body.start is None:
        events.append(lobby.Started(now, moves or None))

    await call.spend_bytes(sum(map(budget.cost, events)))
    for attempt in itertools.count():
        code = new_code() if body.id is None else derived_code(relay.key, f"{attempt} {body.id}")
        made = await relay.rooms.live(code).create(events)
        room, stored = made.state, bool(made.events)
        if stored or (body.id is not None and room.setup.site_id == body.id):
            break
    return json_response(_answer(call, room, key, bool(players)), 201 if stored else 200)


async def _is_repeat(call: ApiCall, body: NewRoom) -> bool:
    """Says whether a site has made this room already. It may ask again when the set time has passed."""
    if body.id is None:
        return False
    try:
        room = await call.relay.rooms.live(derived_code(call.relay.key, f"0 {body.id}")).read()
    except Refusal as refusal:
        if refusal.error == "no_such_room":
            return False
        raise
    return room.setup.site_id == body.id


def _opened(
    body: NewRoom, table: Table, players: list[Player], now: int, salt: str, token: Callable[[int | str], str]
) -> RoomEvent:
    seats = []
    for index, player in enumerate(players):
        tokens = None if player.computer else [hash_token(token(index))]
        seat = {"name": player.name, "computer": player.computer, "tokens": tokens, "site_id": player.id}
        flags = {"host": player.host, "reserved": body.start == "ready" and not player.computer}
        seats.append({name: value for name, value in (seat | flags).items() if value not in (None, False)})
    return opening.opened(
        now,
        table,
        sealed=body.sealed,
        seed=table.seed,
        salt=salt,
        host_tokens=[hash_token(token("host"))],
        seats=seats,
        turn_seconds=body.turn_seconds,
        bank_seconds=body.bank_seconds,
        walkover=body.walkover,
        forfeit_after=body.forfeit_after,
        turned_off=[feature for feature in FEATURES if not getattr(body, feature)] or None,
        majority=body.majority,
        site_id=body.id,
        page=body.page,
        first=body.first,
        title=body.title,
        start=body.start,
        starts_at=body.starts_at,
        waits_for_values=body.wait_for_values,
    )


def _answer(call: ApiCall, room: Room, key: str, seated: bool) -> dict[str, Any]:
    def token(who: int | str) -> str | None:
        made = derived_token(key, f"{room.setup.salt} {who}")
        return made if hash_token(made) in (*room.seating.seat_of_token, *room.seating.host_tokens) else None

    # They are in the order that was asked for, even if someone has since declined and the seats have shifted.
    tokens = [token(index) for index in range(room.setup.capacity)] if seated else []
    answer = {"room": room.code, "url": call.links.invitation(room), "hostToken": token("host"), "tokens": tokens}
    return {**answer, "webhookSecret": room.subscriptions.webhook.secret} if room.subscriptions.webhook else answer
