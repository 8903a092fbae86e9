"""The logs that this relay holds in memory."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from tenka_server.eventlog.durations import MINUTE
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.context import Context
from tenka_server.hub.effects import EffectRunner
from tenka_server.hub.heartbeat import CLOCK_WENT_BACK
from tenka_server.hub.index import LogIndex
from tenka_server.hub.live_log import LiveLog
from tenka_server.hub.saving import Saver
from tenka_server.hub.scheduler import Scheduler
from tenka_server.store import Store, StoreUnavailable, kind_of

_log = logging.getLogger(__name__)

# An unused log stays this long, so that a player over HTTP doesn't cost a replay for every move.
_LINGER_SECONDS = 10.0
# But the unused large logs may weigh only this much together.
_LINGER_BYTES = 16 * 1024 * 1024
# Few enough that other logs do not queue behind a whole list, should each of its logs need a replay.
_LOOKS_AT_ONCE = 16


class Hub:
    """Hands out live logs, and while it runs keeps them in step with the store and does their due work."""

    def __init__(self, store: Store, clock: Callable[[], int]) -> None:
        # For each kind's name, what makes the live log of a name. A kind that is not here is never claimed.
        self.kinds: dict[str, Callable[[str], LiveLog[Any]]] = {}
        self.logs: dict[str, LiveLog[Any]] = {}
        self.context = Context(store, clock)
        self.context.on_large_log = self._drop_large_logs
        self.effects = EffectRunner(self.context, self.live)
        self.scheduler = Scheduler(self.context, self.kinds, self.live, self.effects)
        self.saver = Saver(self.context)
        # An idle relay has no socket and nothing due within a minute, and seldom calls the store.
        self.idle = False
        self._indexes: dict[str, LogIndex] = {}
        self._loops: list[asyncio.Task[None]] = []

    def live(self, name: str) -> LiveLog[Any]:
        """Returns the live log of a name, which may not exist. Use it at once, since an idle one is dropped."""
        if (live := self.logs.get(name)) is None:
            live = self.logs[name] = self.kinds[kind_of(name)](name)
        return live

    def index(self, kind: str) -> LogIndex:
        """Returns the index of a kind of log."""
        if kind not in self._indexes:
            make = self.kinds[kind]
            self._indexes[kind] = LogIndex(kind, self.context.store, lambda name: self.logs.get(name) or make(name))
        return self._indexes[kind]

    async def look(self, names: Sequence[str]) -> list[Any]:
        """Returns each log's state as the store has it now, or a `Refusal` for one that is absent or unreadable."""
        found: list[Any] = []
        for first in range(0, len(names), _LOOKS_AT_ONCE):
            reads = [self.live(name).read() for name in names[first : first + _LOOKS_AT_ONCE]]
            found += await asyncio.gather(*reads, return_exceptions=True)
            for result in found[first:]:
                if isinstance(result, Refusal) and result.error == "unavailable":
                    raise result
        return found

    async def start(self) -> None:
        self.context.heartbeat.clock_went_back = bool(await self.context.store.fetch(CLOCK_WENT_BACK[0]))
        try:
            await self.context.heartbeat.beat()
        except StoreUnavailable as error:  # It can be read, so it may be full, and then the relay can help to mend it.
            self.context.outage_log.store_failed(error)
        await self.context.presence.start()
        self.scheduler.start()
        self._loops = [
            asyncio.create_task(self._every(0.25, self._poll)),
            asyncio.create_task(self._every(1.0, self._tick)),
            asyncio.create_task(self._every(1.0, self.context.outage_log.check)),
        ]

    async def stop(self) -> None:
        """Finishes the appends in flight, and tells every socket to come back."""
        was_serving = bool(self._loops)
        for loop in self._loops:
            loop.cancel()
        await asyncio.gather(*self._loops, return_exceptions=True)
        self._loops = []
        await asyncio.gather(*(index.stop() for index in self._indexes.values()))
        await self.scheduler.stop()
        await self.context.workers.close()
        await self.drain()
        for live in list(self.logs.values()):
            live.on_stop()
        await self.drain()
        with contextlib.suppress(StoreUnavailable):
            await self.context.presence.withdraw()
            await self.context.heartbeat.withdraw()
        for live in self.logs.values() if was_serving else ():
            self.saver.asleep(live)
        await self.saver.finish()

    async def drain(self) -> None:
        """Returns once the jobs now in any log's queue are done."""
        await asyncio.gather(*(live.drain() for live in list(self.logs.values())))

    def _drop_large_logs(self) -> None:
        now, weight = time.monotonic(), 0
        for live in [live for live in reversed(self.logs.values()) if live.weight and live.is_idle_since(now)]:
            if (weight := weight + live.weight) > _LINGER_BYTES:
                self.saver.asleep(self.logs.pop(live.name))

    async def _tick(self) -> None:
        heartbeat, presence, relays_changed = self.context.heartbeat, self.context.presence, False
        try:
            outages = heartbeat.outages
            self.idle = await self._may_idle()
            if relays_changed := await presence.renew(idle=self.idle):
                self.scheduler.expect(0)  # A relay that has gone may have left work.
            await (heartbeat.beat_idly(for_all=presence.all_idle) if self.idle else heartbeat.beat())
            relays_changed |= heartbeat.outages != outages
            self.scheduler.review_if_clock_went_back()
        except StoreUnavailable:
            self.idle = False
            raise
        finally:
            now = time.monotonic()
            for name, live in list(self.logs.items()):
                if live.is_idle_since(now - _LINGER_SECONDS):
                    self.saver.asleep(self.logs.pop(name))
                else:
                    live.on_tick(now, relays_changed)
                    self.saver.in_use(live, now)

    async def _may_idle(self) -> bool:
        """Hosted Redis bills by the command. Asking a store on this machine is free, so there a relay never idles."""
        context = self.context
        if (
            not context.store.shared
            or context.outage_log.store_is_out
            or any(live.has_sockets for live in self.logs.values())
        ):
            return False
        for live in self.logs.values():
            if live.state is not None:  # It may hold work that another relay stored.
                self.scheduler.expect(live.kind.next_due(live.state))
        return not await self.scheduler.has_work_within(MINUTE)

    async def _every(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        while True:
            slept_at = time.monotonic()
            await asyncio.sleep(seconds)
            self.context.metrics.lag.add(max(0.0, time.monotonic() - slept_at - seconds))
            try:
                await work()
            except StoreUnavailable as error:
                self.context.outage_log.store_failed(error)
            except Exception:
                _log.exception("Background work failed, and will be tried again.")

    async def _poll(self) -> None:
        if not self.idle:
            await self.scheduler.poll()
