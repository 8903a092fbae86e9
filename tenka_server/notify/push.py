"""Web push: RFC 8030 delivery and RFC 8291 encryption."""

import asyncio
import logging

import http_ece
import orjson
from cryptography.hazmat.primitives.asymmetric import ec

from tenka_server.eventlog.durations import DAY, SECOND
from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.notify.devices import Device, Subscriptions, is_reachable
from tenka_server.notify.outbound import ForbiddenTarget, Unreachable
from tenka_server.notify.receivers import Receivers
from tenka_server.notify.vapid import Signer, origin_of
from tenka_server.notify.wording import message_id, word
from tenka_server.rooms.codes import hash_token
from tenka_server.rooms.links import Links
from tenka_server.rooms.room import Room
from tenka_server.store import Store, log_scope

_log = logging.getLogger(__name__)

_GONE = (404, 410)
# The same message would get the same answer again.
_NEVER_TAKEN = (400, 413)
# Longer than a notice's tries go on.
_REACHED_SECONDS = 3 * DAY // SECOND


class Push:
    def __init__(self, store: Store, receivers: Receivers, links: Links, signer: Signer) -> None:
        self.public_key = signer.public_key
        self._store = store
        self._receivers = receivers
        self._links = links
        self._signer = signer

    async def deliver(self, room: Room, notice: Effect, now: int, devices: Subscriptions) -> EffectResult:
        """Sends once to each endpoint. One that fails doesn't make the others ring again on each try."""
        scope, mark = log_scope(room.code), f"reached:{notice.id}"
        reached = (await self._store.fetch(scope)).get(mark, "").split()
        by_endpoint = {device.endpoint: record for record, device in devices.items()}
        left = [record for record in by_endpoint.values() if record[1] not in reached]
        results = await asyncio.gather(*(self._send(room, notice, now, record, devices[record]) for record in left))
        reached += [name for (_, name), result in zip(left, results, strict=True) if result == "sent"]
        if "failed" not in results:
            return "sent" if reached else "skipped"
        if "sent" in results:
            await self._store.put(scope, mark, " ".join(reached), seconds=_REACHED_SECONDS)
        return "failed"

    async def _send(
        self, room: Room, notice: Effect, now: int, record: tuple[str, str], device: Device
    ) -> EffectResult:
        if not is_reachable(device.endpoint):
            await self._store.erase(*record)
            return "skipped"
        title, about = word(room, notice, device.lang, now)
        # The tag makes a device replace a game's last notice, so a second try shows nothing twice.
        message = {"id": message_id(room, notice), "title": title, "body": about, "tag": room.code}
        body = http_ece.encrypt(
            orjson.dumps({**message, "url": self._links.invitation(room)}),
            private_key=ec.generate_private_key(ec.SECP256R1()),
            dh=device.public_key,
            auth_secret=device.auth_secret,
            version="aes128gcm",
        )
        headers = {
            "Authorization": self._signer.authorization(device.endpoint),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(max(60, ((notice.facts.get("deadline") or now + 3 * DAY) - now) // SECOND)),
            # The push service reads this, and the room's code would let it watch the game.
            "Topic": hash_token(room.setup.salt)[:16],
            "Urgency": "high",
        }
        service = origin_of(device.endpoint)
        try:
            status = await self._receivers.post(room, device.endpoint, body, headers)
        except ForbiddenTarget:
            status = _GONE[0]
        except Unreachable as error:
            _log.warning("The push service %s could not be reached for room %s (%s).", service, room.code, error)
            return "failed"
        if 200 <= status < 300:
            return "sent"
        if status in _GONE:
            await self._store.erase(*record)
            return "skipped"
        _log.warning("The push service %s answered %d for room %s.", service, status, room.code)
        return "skipped" if status in _NEVER_TAKEN else "failed"
