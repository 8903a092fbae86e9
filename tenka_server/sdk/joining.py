"""Making a room, and entering one as a player or a spectator."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from tenka_server.sdk.errors import Refused, Unreachable
from tenka_server.sdk.http import call_api
from tenka_server.sdk.links import RoomAddress, parse_base_url, parse_link, without_login
from tenka_server.sdk.replica import Replica
from tenka_server.sdk.room import Room


@dataclass(frozen=True, slots=True)
class MadeRoom:
    """A room just made. `url` is the invitation for people; the links use the address that this program called."""

    code: str
    url: str
    link: str
    host_link: str = field(repr=False)
    #: One for each seat of a room made with `players`: None for a computer's.
    seat_links: tuple[str | None, ...] = field(repr=False)


async def make_room(relay: str, *, site_key: str | None = None, **fields: Any) -> MadeRoom:
    """Returns a new room on the relay at that address. `fields` are those of `POST /api/rooms`, such as `seats=4`.

    Raises BadLink, Unreachable or Refused.
    """
    base = parse_base_url(relay)
    made = await call_api("POST", f"{base}/api/rooms", fields, site_key)
    if not isinstance(made, dict) or "hostToken" not in made:
        raise Unreachable(f"What answered at {without_login(base)} is not a relay.")
    address = RoomAddress(base, made["room"])
    host_link, *seat_links = (
        token and replace(address, token=token).link for token in (made["hostToken"], *made["tokens"])
    )
    return MadeRoom(address.code, made["url"], address.link, host_link, tuple(seat_links))


@asynccontextmanager
async def join(link: str, name: str = "Bot") -> AsyncIterator[Room]:
    """Enters a room with a seat: the link's own if it has one, or else a free one, under `name`.

    A seat taken with the host's link has the host's rights. In a sealed lobby the seat adds a random value of its own.
    A reserved seat is accepted. Raises BadLink, Unreachable or Refused.
    """
    address = parse_link(link)
    view = await _fetch_view(address)
    commitment = view.get("sealed", {}).get("commitment")
    # The value is drawn only after the commitment is known, so the relay can't choose its secret to suit it.
    value = None
    if view.get("you") is None:
        token, value = secrets.token_urlsafe(24), commitment and secrets.token_hex(32)
        body = {"name": name, "token": token} | ({"value": value} if value else {})
        await call_api("POST", f"{address.api}/seats", body, address.token, retry=True)
        address = replace(address, token=token)
    async with _connected(address, Replica(commitment, value)) as room:
        await room.accept()
        yield room


@asynccontextmanager
async def watch(link: str) -> AsyncIterator[Room]:
    """Enters a room without taking a seat, with whatever rights the link has. Raises as `join` does."""
    address = parse_link(link)
    await _fetch_view(address)
    async with _connected(address, Replica()) as room:
        yield room


async def _fetch_view(address: RoomAddress) -> dict[str, Any]:
    """Returns the room view, or nothing if only those with a seat may see it. A wrong address fails here, at once."""
    try:
        view = await call_api("GET", address.api, token=address.token)
    except Refused as refusal:
        if address.token or refusal.error not in ("forbidden", "bad_token"):
            raise
        return {}
    if not isinstance(view, dict) or view.get("type") != "room":
        raise Unreachable(f"What answered at {without_login(address.api)} is not a relay.")
    return view


@asynccontextmanager
async def _connected(address: RoomAddress, replica: Replica) -> AsyncIterator[Room]:
    room = Room(address, replica)
    try:
        await room._enter()
        yield room
    finally:
        await room._leave()
