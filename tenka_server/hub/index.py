"""Finding logs by their index terms, and filling in the terms of logs that were written without them."""

import asyncio
import contextlib
import logging
import math
import secrets
import time
from collections.abc import Callable
from typing import Any

from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub import heartbeat
from tenka_server.hub.log_copy import LogCopy
from tenka_server.store import NO_LOG, Store, StoreUnavailable

_log = logging.getLogger(__name__)

_FILLED_AT_ONCE = 16
_LONGEST_WAIT_SECONDS = 20
# Sockets that come back after a restart go first.
_START_DELAY_SECONDS = 30
# A relay that is running beats at least this often.
_BEAT_SECONDS = 5
_CANARY_SECONDS = 30 * 86400


class LogIndex:
    """The index of one kind of log. `live` gives a log by its name, without keeping it in memory.

    An append stores a log's terms whenever it changes them. But a restore stores none, and nor does a relay from
    before the index. So the index is checked against every log's head once after a start, and again before each
    search for as long as such a relay shares the store.
    """

    def __init__(self, kind: str, store: Store, live: Callable[[str], LogCopy[Any]]) -> None:
        self._kind = kind
        self._store = store
        self._live = live
        self._canary: str | None = None
        # Monotonic times: from when only relays that keep the index have written, and when the last check began.
        self._kept_since = time.monotonic()
        self._checked_at = -math.inf
        self._unindexed: set[str] = set()
        self._checking = asyncio.Lock()
        self._filling: asyncio.Task[None] | None = None
        self._preparing: asyncio.Task[None] | None = None

    async def find(self, term: str | None, after: str, most: int) -> list[str]:
        """Returns, in order, the first names past `after` of the logs with a term, or for None of all logs.

        A log may change at any time, so check each one's state. It refuses rather than leave a log out.
        """
        await self._check()
        if term is not None and self._filling and not self._filling.done():
            await asyncio.wait([self._filling], timeout=_LONGEST_WAIT_SECONDS)
        if term is not None and self._unindexed:
            raise Refusal("unavailable", "stillIndexing", count=len(self._unindexed))
        return await self._store.find(self._kind, term, after, most)

    def prepare(self) -> None:
        """Has the index checked and filled in soon, so that the first search need not wait for that."""
        self._preparing = asyncio.create_task(self._prepare())

    async def stop(self) -> None:
        tasks = [task for task in (self._preparing, self._filling) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _prepare(self) -> None:
        await asyncio.sleep(_START_DELAY_SECONDS)
        with contextlib.suppress(StoreUnavailable):  # The first search tries again.
            await self._look_for_older_relays()
            await asyncio.sleep(_BEAT_SECONDS)
            await self._check()

    async def _check(self) -> None:
        asked_at = time.monotonic()
        await self._look_for_older_relays()
        async with self._checking:
            if self._checked_at < min(asked_at, self._kept_since):
                began = time.monotonic()
                self._unindexed.update(await self._store.check_index(self._kind))
                self._checked_at = began
        if self._unindexed and (self._filling is None or self._filling.done()):
            self._filling = asyncio.create_task(self._fill())

    async def _look_for_older_relays(self) -> None:
        """Each beat of such a relay erases the canary. A new value tells every other relay that this happened."""
        if not self._store.shared:
            return
        canary = (await self._store.fetch(heartbeat.SCOPE)).get(heartbeat.CANARY)
        if canary is None or canary != self._canary:
            if canary is None:
                canary = str(secrets.randbelow(10**9))
                await self._store.put(heartbeat.SCOPE, heartbeat.CANARY, canary, seconds=_CANARY_SECONDS)
            self._canary, self._kept_since = canary, time.monotonic() + _BEAT_SECONDS

    async def _fill(self) -> None:
        """Ends when every log is done, or at the first failure, after which the next search starts it again."""
        while self._unindexed:
            names = list(self._unindexed)
            for first in range(0, len(names), _FILLED_AT_ONCE):
                some = names[first : first + _FILLED_AT_ONCE]
                for failure in filter(None, await asyncio.gather(*map(self._fill_one, some), return_exceptions=True)):
                    _log.warning("The index could not be filled in, and the next search will go on: %s", failure)
                    return

    async def _fill_one(self, name: str) -> None:
        live = self._live(name)
        try:
            await live.store_terms()
        except Refusal as refusal:
            if refusal.error == live.kind.not_found().error:
                await self._store.delete(name, NO_LOG)  # Its terms have outlived its log.
            elif refusal.error != "unreadable":
                raise
        self._unindexed.discard(name)
