"""Rate limits. Rare actions are counted in the store, for all relays together. Each relay counts calls and sockets."""

import logging
import math
import time
from collections import Counter
from typing import Literal

from starlette.requests import HTTPConnection

from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms.codes import derived_token
from tenka_server.settings import Settings
from tenka_server.store import Store
from tenka_server.web.proxies import client_address, peer_and_hops

_log = logging.getLogger(__name__)

# The limits that are counted in the store. A miss is a wrong room code or token.
SharedLimit = Literal["rooms", "players", "joins", "misses", "chat", "mails", "invitations"]

_WINDOW_SECONDS: dict[SharedLimit, int] = {
    "rooms": 3600,
    "players": 3600,
    "joins": 600,
    "misses": 600,
    "chat": 60,
    "mails": 3600,
    "invitations": 86400,
}
QUICK_WINDOW_SECONDS = 10
# One network address may be a whole class, each with a mailbox of their own.
_MAILBOXES_PER_ADDRESS = 40
MISSES = ("no_such_room", "bad_token")


class RateLimiter:
    """Counts what each network address does. Past a limit, its methods raise a `rate_limited` refusal."""

    def __init__(self, settings: Settings, store: Store, key: str) -> None:
        self._settings = settings
        self._store = store
        self._key = key
        self._calls: Counter[str] = Counter()
        self._calls_until = 0.0
        self._guessing_until: dict[str, float] = {}
        self._sockets: Counter[str] = Counter()
        self._warned_of_proxy = False
        self.sockets = 0

    def address(self, connection: HTTPConnection) -> str:
        """Returns the network address that a request counts against."""
        peer, hops = peer_and_hops(connection)
        # A peer that is one of the hops was put there by the host's server, which has read the header already.
        if hops and peer not in hops:
            self._warn_of_proxy()
        return client_address(peer, hops, self._settings.trusted_proxies)

    async def spend(self, kind: SharedLimit, who: str, *, share: int = 1, amount: int = 1) -> None:
        """Counts a use, and refuses it if it is past `share` times the limit. Only a hash of `who` is stored."""
        if self._settings.rate_limits:
            counter = f"{kind}:{derived_token(self._key, who)}"
            used, seconds = await self._store.count(counter, _WINDOW_SECONDS[kind], amount)
            if used > share * getattr(self._settings, f"limit_{kind}"):
                raise _rate_limited(seconds)

    async def spend_on_mail(self, address: str, mailbox: str) -> None:
        local, _, domain = mailbox.lower().rpartition("@")
        await self.spend("mails", address, share=_MAILBOXES_PER_ADDRESS)
        await self.spend("mails", f"{local.partition('+')[0]}@{domain}")

    async def count_miss(self, address: str) -> None:
        """Counts a wrong code or token, and refuses one too many."""
        self.refuse_if_guessing(address)
        try:
            await self.spend("misses", address)
        except Refusal as refusal:
            now = time.monotonic()
            self._guessing_until = {other: end for other, end in self._guessing_until.items() if end > now}
            self._guessing_until[address] = now + refusal.values["seconds"]
            raise

    def refuse_if_guessing(self, address: str) -> None:
        """Refuses an address that has had too many misses, so that it can't tell a hit from a miss."""
        if (seconds := self._guessing_until.get(address, 0) - time.monotonic()) > 0:
            raise _rate_limited(seconds)

    def count_call(self, address: str, cost: int = 1) -> None:
        """Counts an API call or a socket's opening, in this relay alone."""
        if self._settings.rate_limits:
            if (now := time.monotonic()) > self._calls_until:
                self._calls, self._calls_until = Counter(), now + QUICK_WINDOW_SECONDS
            self._calls[address] += cost
            if self._calls[address] > self._settings.limit_calls:
                raise _rate_limited(self._calls_until - now)

    def open_socket(self, address: str) -> None:
        """Counts a socket until `close_socket`, which must follow even if this refuses it."""
        self.sockets += 1
        self._sockets[address] += 1
        if self._settings.rate_limits and self._sockets[address] > self._settings.limit_sockets:
            raise Refusal("rate_limited", "tooManySockets", seconds=QUICK_WINDOW_SECONDS)
        self.count_call(address)

    def close_socket(self, address: str) -> None:
        self.sockets -= 1
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]

    def _warn_of_proxy(self) -> None:
        if self._settings.rate_limits and not self._settings.trusted_proxies and not self._warned_of_proxy:
            self._warned_of_proxy = True
            _log.warning(
                "X-Forwarded-For is ignored. Behind a proxy, set TENKA_TRUSTED_PROXIES, or all share one limit."
            )


def _rate_limited(seconds: float) -> Refusal:
    return Refusal("rate_limited", "rateLimited", seconds=max(1, math.ceil(seconds)))
