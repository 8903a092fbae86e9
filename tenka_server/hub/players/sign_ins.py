"""Sign-in codes, with which a new device gets a key. A QR code, a typed code and a mailed link are all one of these.

An offer is a record that expires, under a hash of its code. That a code was used is in the player's log, in the entry
that adds the device. So no crash can use a code up without giving its key, and no race can use it twice.
"""

from typing import NamedTuple

import orjson

from tenka_server.eventlog.durations import SECOND
from tenka_server.rooms.codes import derived_token, read_code
from tenka_server.store import Store


class Offer(NamedTuple):
    player: str
    expires: int
    # The device that made it, or None for one that was mailed.
    device: int | None = None


class SignIns:
    """`key` is the relay's own. A code is a short one from `new_code`, or a long one from `new_token`."""

    def __init__(self, store: Store, key: str) -> None:
        self._store = store
        self._key = key

    def hash_of(self, code: str) -> str:
        """Returns what is stored for a code, however a short one was typed."""
        return derived_token(self._key, f"sign-in {read_code(code) or code.strip()}")

    async def offer(self, code: str, offer: Offer, now: int) -> None:
        value = orjson.dumps(offer._asdict()).decode()
        await self._store.put(self._scope(code), "offer", value, seconds=(offer.expires - now) / SECOND)

    async def find(self, code: str, now: int) -> Offer | None:
        """Returns the offer of a code that has not expired. It may have been used."""
        stored = (await self._store.fetch(self._scope(code))).get("offer")
        offer = Offer(**orjson.loads(stored)) if stored else None
        return offer if offer and offer.expires > now else None

    def _scope(self, code: str) -> str:
        return f"sign-in:{self.hash_of(code)}"
