"""Web push: RFC 8030 delivery, RFC 8291 encryption and RFC 8292 identification."""

import asyncio
import base64
import functools
import logging
import time
from urllib.parse import urlsplit

import http_ece
import httpx
import orjson
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from py_vapid.jwt import sign

from tenka_server.hub.context import Delivery
from tenka_server.links import Links
from tenka_server.notify.outbound import ForbiddenTarget, Outbound, Unreachable, is_public
from tenka_server.notify.wording import word
from tenka_server.rooms.codes import hash_token
from tenka_server.rooms.refusal import Refusal
from tenka_server.rooms.room import DAY, SECOND, Notice, Room
from tenka_server.settings import Settings, SettingsError
from tenka_server.store import Store, room_scope

_log = logging.getLogger(__name__)

_MOST_DEVICES = 8
_GONE = (404, 410)
_HOUR_SECONDS = 3600
# Longer than a notice's tries go on.
_REACHED_SECONDS = 72 * _HOUR_SECONDS


def subject_of(settings: Settings) -> str | None:
    """Returns the contact that push services are given, or None if there is none that Apple would accept."""
    if settings.push_subject is None:
        return settings.public_url if settings.public_url and _is_reachable_contact(settings.public_url) else None
    if not _is_reachable_contact(settings.push_subject):
        raise SettingsError("TENKA_PUSH_SUBJECT must be a mailto: or https: address that is not at localhost.")
    return settings.push_subject


def _is_reachable_contact(contact: str) -> bool:
    parts = urlsplit(contact)
    host = {"https": parts.hostname, "mailto": parts.path.partition("@")[2]}.get(parts.scheme) or ""
    try:
        return is_public(host)
    except ValueError:
        return "." in host and " " not in contact and not host.lower().endswith((".localhost", ".local"))


class Push:
    """A seat's devices are records beside the room's log, named by the seat's key and the endpoint's hash."""

    def __init__(self, store: Store, outbound: Outbound, links: Links, subject: str, private_key: str) -> None:
        self._store = store
        self._outbound = outbound
        self._links = links
        self._subject = subject
        self._key = Vapid.from_pem(private_key.encode()).private_key
        self.public_key = _encode(self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
        self._authorization = functools.lru_cache(maxsize=64)(self._sign)

    @staticmethod
    async def stored_key(store: Store) -> str:
        """Returns the relays' one private key, which is made on first use."""
        fresh = Vapid()
        fresh.generate_keys()
        return await store.put_new("keys", "vapid", fresh.private_pem().decode())

    async def add(self, room: Room, seat_key: int, endpoint: str, p256dh: str, auth: str, lang: str) -> None:
        """Adds a device, in place of the oldest if the seat has too many. Refuses what no browser would give."""
        try:
            self._outbound.check(endpoint)
        except ForbiddenTarget:
            raise Refusal("bad_request", "privateTarget") from None
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode(p256dh))
            usable = len(_decode(auth)) == 16
        except ValueError:
            usable = False
        if not usable:
            raise Refusal("bad_request", "badPushKeys")
        device = {"endpoint": endpoint, "p256dh": p256dh, "auth": auth, "lang": lang, "added": f"{time.time():020f}"}
        await _keep(self._store, room, seat_key, device)
        held = await devices(self._store, room, seat_key)
        for name in sorted(held, key=lambda name: held[name]["added"])[:-_MOST_DEVICES]:
            await self._store.erase(room_scope(room.code), name)

    async def deliver(self, room: Room, notice: Notice, now: int) -> Delivery:
        """Sends to each of the seat's devices. One that fails doesn't make the others ring again on each try."""
        assert notice.seat_key is not None
        scope, mark = room_scope(room.code), f"reached:{notice.id}"
        records = await self._store.fetch(scope)
        reached = records.get(mark, "").split()
        left = {name: device for name, device in _devices(records, notice.seat_key).items() if name not in reached}
        results = await asyncio.gather(*(self._send(room, notice, now, *device) for device in left.items()))
        reached += [name for name, result in zip(left, results, strict=True) if result == "sent"]
        if "failed" not in results:
            return "sent" if reached else "skipped"
        if "sent" in results:
            await self._store.put(scope, mark, " ".join(reached), seconds=_REACHED_SECONDS)
        return "failed"

    def _sign(self, origin: str, hour: int) -> str:
        """Apple asks that a sender sign anew no more than once an hour."""
        claims = {"aud": origin, "exp": (hour + 12) * _HOUR_SECONDS, "sub": self._subject}
        return f"vapid t={sign(claims, self._key)}, k={self.public_key}"

    async def _send(self, room: Room, notice: Notice, now: int, name: str, device: dict[str, str]) -> Delivery:
        title, about = word(room, notice, device["lang"], now)
        # The tag makes a device replace a game's last notice, so a second try shows nothing twice.
        message = {"id": f"{room.salt}_{notice.id}", "title": title, "body": about, "tag": room.code}
        body = http_ece.encrypt(
            orjson.dumps({**message, "url": self._links.invitation(room)}),
            private_key=ec.generate_private_key(ec.SECP256R1()),
            dh=_decode(device["p256dh"]),
            auth_secret=_decode(device["auth"]),
            version="aes128gcm",
        )
        headers = {
            "Authorization": self._authorization(origin_of(device["endpoint"]), int(time.time()) // _HOUR_SECONDS),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(max(60, ((notice.facts.get("deadline") or now + 3 * DAY) - now) // SECOND)),
            # The push service reads this, and the room's code would let it watch the game.
            "Topic": hash_token(room.salt)[:16],
            "Urgency": "high",
        }
        try:
            status = await self._outbound.post(device["endpoint"], body, headers)
        except ForbiddenTarget:
            status = _GONE[0]
        except Unreachable:
            return "failed"
        if status in _GONE:
            await self._store.erase(room_scope(room.code), name)
            return "skipped"
        if not 200 <= status < 300:
            _log.warning("A push service answered %d for room %s.", status, room.code)
            return "failed"
        return "sent"


def origin_of(endpoint: str) -> str:
    """Returns a push service's origin as RFC 6454 writes it: in lower case, with no default port."""
    url = httpx.URL(endpoint)
    return f"{url.scheme}://{url.netloc.decode()}"


async def devices(store: Store, room: Room, seat_key: int) -> dict[str, dict[str, str]]:
    """Returns a seat's subscriptions, by the names of their records."""
    return _devices(await store.fetch(room_scope(room.code)), seat_key)


def _devices(records: dict[str, str], seat_key: int) -> dict[str, dict[str, str]]:
    return {name: orjson.loads(value) for name, value in records.items() if name.startswith(f"push:{seat_key}:")}


async def copy_devices(store: Store, room: Room, seat_key: int, rematch: Room, new_key: int) -> None:
    for device in (await devices(store, room, seat_key)).values():
        await _keep(store, rematch, new_key, device)


async def _keep(store: Store, room: Room, seat_key: int, device: dict[str, str]) -> None:
    name = f"push:{seat_key}:{hash_token(device['endpoint'])}"
    await store.put(room_scope(room.code), name, orjson.dumps(device).decode())


def _encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decode(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "=" * (-len(text) % 4))
