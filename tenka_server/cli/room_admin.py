"""What `tenka rooms` does. It writes to the store as a relay does, so running relays see the changes."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from tenka_server.cli.failure import CommandError
from tenka_server.cli.lan import addresses_for
from tenka_server.cli.stores import require_store, store_failures
from tenka_server.cli.terminal import printable
from tenka_server.cli.welcome import LAST_ADDRESS
from tenka_server.eventlog.durations import SECOND
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.live_log import LiveLog
from tenka_server.rooms import clocks, due, results, seats
from tenka_server.rooms.access import Caller, identify
from tenka_server.rooms.codes import hash_token, new_token
from tenka_server.rooms.links import Links
from tenka_server.rooms.room import Room
from tenka_server.settings import read_settings
from tenka_server.web.relay import Relay


def run(work: Callable[[Relay], Awaitable[None]], data: Path | None, redis: str | None) -> None:
    """Runs `work` with a relay that opens the store but serves no requests. Raises CommandError."""

    async def with_relay() -> None:
        settings = read_settings(data=data, redis=redis)
        await require_store(settings)
        relay = Relay(settings)
        await relay.start(serving=False)
        try:
            await work(relay)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        finally:
            await relay.stop()

    with store_failures():
        asyncio.run(with_relay())


async def list_rooms(relay: Relay) -> None:
    codes = sorted([code async for code, _ in relay.store.rooms()])
    print(f"{'ROOM':10}{'STATUS':11}{'MOVES':>6}  {'LAST ACTIVE':22}PLAYERS" if codes else "There are no rooms.")
    for code in codes:
        try:
            room = await relay.room(code).read()
        except Refusal as refusal:
            if refusal.error == "unavailable":
                raise
            print(f"{code:10}{refusal.error}")
        else:
            names = ", ".join(_name(room, seat) for seat in range(len(room.seats)))
            print(f"{code:10}{room.status:11}{room.move_count:6}  {utc(room.active_at):22}{names}")
        relay.hub.logs.pop(code, None)


async def show(relay: Relay, code: str) -> None:
    room = await relay.room(code).read()
    sealed = room.setup.secret and "sealed"
    facts = {
        "Room": ", ".join(filter(None, [room.code, room.status, room.paused and "paused", sealed])),
        "Link": (await public_links(relay)).invitation(room),
        "Game": f"{printable(room.setup.map.title())}, {room.setup.rounds} rounds, {room.move_count} moves",
        "Last active": utc(room.active_at),
        "Deadline": utc(clocks.running_deadline(room)),
        "Expires": utc(due.expiry(room, relay.rooms.kind.policy)),
    }
    for index, seat in enumerate(room.seats):
        notes = {
            f"{seat.computer} computer": seat.computer,
            "host": seat.host,
            f"stood in for ({seat.stand_in})": seat.stand_in,
            "to play": index == room.to_play,
            "won": index in results.winners(room),
        }
        facts[f"Seat {index}"] = ", ".join([_name(room, index), *(note for note, holds in notes.items() if holds)])
    for label, fact in facts.items():
        print(f"{label:13}{fact}")


async def delete(relay: Relay, typed: str) -> None:
    live = relay.room(typed)
    await delete_log(relay, live)
    print(f"Deleted room {live.name}.")


async def delete_log(relay: Relay, live: LiveLog[Any]) -> None:
    """Deletes a log of any kind, even one that this relay can't read."""
    try:
        await live.delete(lambda _: True)
    except Refusal as refusal:
        if refusal.error != "unreadable":
            raise
        await relay.store.delete(live.name)


async def link(relay: Relay, code: str, whose: str) -> None:
    token, links = new_token(), await public_links(relay)
    if whose.lower() == "host":
        room = (await relay.room(code).submit(lambda _, now: [seats.TokenAdded(now, None, hash_token(token))])).state
    else:
        before = await relay.room(code).read()
        relinked = await relay.room(code).submit(
            lambda room, now: seats.relink(room, now, _find_seat(room, whose), hash_token(token), None)
        )
        room = relinked.state
        await relay.notifier.forget_departed(before, room)
    print(links.personal(room, token))
    hosts = [f"seat {index} ({_name(room, index)})" for index, seat in enumerate(room.seats) if seat.host]
    if hosts and room.seating.host_tokens and identify(room, Caller(hash_token(token))).host:
        both = f'{", ".join(hosts)} and "host"'
        print(f"The links of {both} all have the host's rights. If one has leaked, replace each.", file=sys.stderr)


def _find_seat(room: Room, whose: str) -> int:
    numbered = [index for index in range(len(room.seats)) if whose == str(index)]
    found = numbered or [index for index, seat in enumerate(room.seats) if seat.name.casefold() == whose.casefold()]
    if len(found) != 1:
        choices = ", ".join(f"{index} ({_name(room, index)})" for index in range(len(room.seats)))
        raise Refusal(
            "not_found", "noSuchSeat", f'"{whose}" is not one seat of this room, which has {choices or "none"}.'
        )
    return found[0]


async def public_links(relay: Relay) -> Links:
    settings, (scope, name) = relay.settings, LAST_ADDRESS
    last = (await relay.store.fetch(scope)).get(name)
    return Links(settings.public_url or last or addresses_for(settings.host, settings.port)[0])


def _name(room: Room, seat: int) -> str:
    return printable(room.name_of(seat))


def utc(time: int | None) -> str:
    return "none" if time is None else f"{datetime.fromtimestamp(time / SECOND, UTC):%Y-%m-%d %H:%M} UTC"
