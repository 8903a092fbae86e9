"""What an address has allowed. It is kept under a hash of the address, which the relay may never see again.

A stranger gets one invitation, and no other until they answer. Every mail links to a page that stops them all.
"""

import hmac
from collections.abc import Callable
from typing import NamedTuple

from tenka_server.eventlog.durations import DAY
from tenka_server.notify.addresses import address_id
from tenka_server.rooms.codes import derived_token
from tenka_server.store import Store

# A refusal of invitations lasts for ever. One of requests to confirm can't, or its owner could never ask for mail.
_CONFIRMATIONS_REFUSED_FOR = 30 * DAY
_INVITED, _REFUSED = "invited", "refused"
_ID_LENGTH = 22


class Recipient(NamedTuple):
    """The hash of an address, and that of its mailbox, which `ann@` and `ann+1@` share."""

    address: str
    mailbox: str


class Consent:
    def __init__(self, store: Store, key: str, base: str, clock: Callable[[], int]) -> None:
        self._store = store
        self._key = key
        self._base = base
        self._clock = clock

    def recipient(self, address: str) -> Recipient:
        local, _, domain = address.rpartition("@")
        return Recipient(address_id(self._key, address), address_id(self._key, f"{local.partition('+')[0]}@{domain}"))

    def stop_link(self, address: str) -> str:
        ids = "".join(self.recipient(address))
        return f"{self._base}/mail/stop/{ids}{self._signature(ids)}"

    def read_link(self, code: str) -> Recipient | None:
        ids, signature = code[: 2 * _ID_LENGTH], code[2 * _ID_LENGTH :]
        is_ours = code.isascii() and hmac.compare_digest(signature, self._signature(ids))
        return Recipient(ids[:_ID_LENGTH], ids[_ID_LENGTH:]) if is_ours else None

    async def has_refused(self, who: Recipient) -> bool:
        return _REFUSED in await self._store.fetch(_scope(who))

    async def may_ask_to_confirm(self, address: str) -> bool:
        refused_at = (await self._store.fetch(_scope(self.recipient(address)))).get(_REFUSED)
        return refused_at is None or self._clock() >= int(refused_at) + _CONFIRMATIONS_REFUSED_FOR

    async def take_the_one_mail(self, who: Recipient, invitation: str) -> bool:
        """Says whether this invitation is the one that a stranger may get. Every try of it gets the same answer."""
        return await self._store.put_new(_scope(who), _INVITED, invitation) == invitation

    async def note_answer(self, who: Recipient) -> None:
        """Lets another invitation go."""
        await self._store.erase(_scope(who), _INVITED)

    async def refuse(self, who: Recipient) -> None:
        await self._store.put(_scope(who), _REFUSED, str(self._clock()))

    async def allow(self, who: Recipient) -> None:
        await self._store.erase(_scope(who), _REFUSED)
        await self.note_answer(who)

    def _signature(self, ids: str) -> str:
        return derived_token(self._key, f"stop {ids}")


def _scope(who: Recipient) -> str:
    return f"consent:{who.mailbox}"
