"""Performing the effects that logs owe. It runs outside a log's job queue, so a slow receiver holds up no move."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any, cast

from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.events import Event, S, State
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.context import Context
from tenka_server.hub.live_log import LiveLog
from tenka_server.store import StoreUnavailable

_log = logging.getLogger(__name__)

_MOST_RUNNING = 200
# A logged try keeps other relays away for a minute, so a queue starts no effect that could outlast that.
_QUEUE_SECONDS = 30
# Effects wait this long for those of their queue that were taken earlier. Past that, being prompt matters more.
_ORDER_SECONDS = 5
# Records for the metric alone: how many effects each log has waiting for another try.
_RETRYING = "retrying"
_RETRYING_SECONDS = 25 * 3600

_Results = list[tuple[Effect, EffectResult]]


class EffectRunner:
    """`live` gives a log by its name. It is asked again after each wait, since the hub drops idle logs from memory."""

    def __init__(self, context: Context, live: Callable[[str], LiveLog[Any]]) -> None:
        self._context = context
        self._live = live
        self._running = 0
        # By log, channel and queue: what is done once the effects that were last taken for it have been tried.
        self._last_taken: dict[tuple[str, str, str], asyncio.Future[None]] = {}

    @property
    def is_full(self) -> bool:
        return self._running >= _MOST_RUNNING

    async def take(self, name: str) -> tuple[State, list[Effect]]:
        """Logs a try at the effects that are due, which keeps other relays away, and returns them for `run`."""
        live, taken = self._live(name), list[Effect]()

        def take(state: State, now: int) -> list[Event[Any]]:
            taken[:], events = live.kind.take_effects(state, now)
            return events

        state = (await live.submit(take)).state
        self._running += len(taken)
        return state, taken

    async def run(self, name: str, state: State, effects: list[Effect]) -> None:
        """Performs the effects that `take` gave, and logs each channel's results as soon as it has them."""
        try:
            channels = {effect.channel for effect in effects}
            batches = ([effect for effect in effects if effect.channel == channel] for channel in channels)
            waiting = min(await asyncio.gather(*(self._run_channel(name, state, batch) for batch in batches)))
            if waiting:
                await self._context.store.put(_RETRYING, name, str(waiting), seconds=_RETRYING_SECONDS)
            elif any(count > 1 for count, _ in state.outbox.tries.values()):
                await self._context.store.erase(_RETRYING, name)
        finally:
            self._running -= len(effects)

    async def run_now(self, name: str, state: S, channel: str) -> S:
        """Performs a channel's effects for a request that would rather not wait, and raises what they raise.

        No try is logged, so this is only for receivers that ignore a repeat. What fails is still owed. Returns the
        state afterwards.
        """
        owed = [effect for effect in self._live(name).kind.effects(state) if effect.channel == channel]
        results = [(effect, await self._live(name).perform(state, effect)) for effect in owed]
        return cast(S, await self._settle(name, results)) if results else state

    async def depth(self) -> int:
        """Returns how many effects this relay is performing, plus how many wait in any log for another try."""
        return self._running + sum(map(int, (await self._context.store.fetch(_RETRYING)).values()))

    async def _run_channel(self, name: str, state: State, effects: list[Effect]) -> int:
        """Returns how many of the log's effects have been tried and are still not settled."""
        queues: dict[str, list[Effect]] = {}
        for effect in effects:
            queues.setdefault(effect.queue, []).append(effect)
        by_queue = await asyncio.gather(*(self._run_in_order(name, state, queue) for queue in queues.values()))
        results = [pair for queue in by_queue for pair in queue]
        self._context.metrics.effects.update((effect.channel, result) for effect, result in results)
        finished = [pair for pair in results if pair[1] in ("sent", "skipped")]
        return len((await self._settle(name, finished)).outbox.tries)

    async def _run_in_order(self, name: str, state: State, queue: list[Effect]) -> _Results:
        until, key = time.monotonic() + _QUEUE_SECONDS, (name, queue[0].channel, queue[0].queue)
        earlier = self._last_taken.get(key)
        tried = self._last_taken[key] = asyncio.get_running_loop().create_future()
        try:
            if earlier:
                await asyncio.wait([earlier], timeout=_ORDER_SECONDS)
            return [(effect, await self._try(name, state, effect)) for effect in queue if time.monotonic() < until]
        finally:
            tried.set_result(None)
            if self._last_taken.get(key) is tried:
                del self._last_taken[key]

    async def _try(self, name: str, state: State, effect: Effect) -> EffectResult:
        try:
            return await self._live(name).perform(state, effect)
        except (StoreUnavailable, Refusal):  # The store is down, or a log has gone.
            return "failed"
        except Exception:
            _log.exception("A %s effect of %s failed.", effect.channel, name)
            return "failed"

    async def _settle(self, name: str, results: _Results) -> State:
        live = self._live(name)
        state: State = (await live.submit(lambda latest, now: live.kind.settle(latest, now, results))).state
        return state
