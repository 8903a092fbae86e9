"""Where push subscriptions are kept: beside a room's log, named by the seat's key and the endpoint's hash."""

import base64
import time
from typing import NamedTuple

import httpx
import orjson
from cryptography.hazmat.primitives.asymmetric import ec

from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms.codes import hash_token
from tenka_server.rooms.room import Room
from tenka_server.store import Store, log_scope

_MOST_DEVICES = 8
_AUTH_BYTES = 16


class Device(NamedTuple):
    """A browser's subscription. `added` is a time, written so that it sorts as text."""

    endpoint: str
    p256dh: str
    auth: str
    lang: str
    added: str

    @property
    def public_key(self) -> bytes:
        return _decode(self.p256dh)

    @property
    def auth_secret(self) -> bytes:
        return _decode(self.auth)


# Devices to push to, by the scope and the name of the record that holds each.
Subscriptions = dict[tuple[str, str], Device]


def is_reachable(endpoint: str) -> bool:
    """Edge on Android may give an endpoint under `.invalid`, where RFC 6761 says that no host exists."""
    return not f".{httpx.URL(endpoint).host}".rstrip(".").endswith(".invalid")


def new_device(endpoint: str, p256dh: str, auth: str, lang: str) -> Device:
    """Refuses keys that no browser would give."""
    device = Device(endpoint, p256dh, auth, lang, f"{time.time():020f}")
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), device.public_key)
        usable = len(device.auth_secret) == _AUTH_BYTES
    except ValueError:
        usable = False
    if not usable:
        raise Refusal("bad_request", "badPushKeys")
    return device


class DeviceBook:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of_seat(self, room: Room, seat_key: int) -> dict[str, Device]:
        """Returns a seat's devices, by the names of their records."""
        records = await self._store.fetch(log_scope(room.code))
        prefix = f"push:{seat_key}:"
        return {name: Device(**orjson.loads(value)) for name, value in records.items() if name.startswith(prefix)}

    async def subscriptions_of(self, room: Room, seat_key: int) -> Subscriptions:
        return {(log_scope(room.code), name): one for name, one in (await self.of_seat(room, seat_key)).items()}

    async def put(self, room: Room, seat_key: int, device: Device) -> None:
        """Adds a device, in place of the oldest if the seat has too many."""
        name = f"push:{seat_key}:{hash_token(device.endpoint)}"
        await self._store.put(log_scope(room.code), name, orjson.dumps(device._asdict()).decode())
        held = await self.of_seat(room, seat_key)
        for oldest in sorted(held, key=lambda name: held[name].added)[:-_MOST_DEVICES]:
            await self.erase_one(room, oldest)

    async def erase_one(self, room: Room, name: str) -> None:
        await self._store.erase(log_scope(room.code), name)

    async def erase(self, room: Room, seat_key: int) -> None:
        for name in await self.of_seat(room, seat_key):
            await self.erase_one(room, name)


def _decode(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "=" * (-len(text) % 4))
