"""Storing, in the background, what spares a later relay the replay of a log: its checkpoint and its index terms."""

import asyncio
import contextlib
import itertools
import logging
import math
from typing import Any

from tenka_server.hub import checkpoints
from tenka_server.hub.context import Context
from tenka_server.hub.log_copy import LogCopy
from tenka_server.store import StoreUnavailable

_log = logging.getLogger(__name__)

# A log with fewer entries than this replays about as fast as a checkpoint loads.
_SHORTEST_LOG = 16
# A large state is not written again for every entry: each that it is behind pays for this many of its bytes.
_BYTES_TO_AN_ENTRY = 32 * 1024
# A killed relay saves nothing, so a log in use is saved too: after many entries, or after a few and then a pause.
_MANY_ENTRIES = 256
_FEW_ENTRIES = 32
_PAUSE_SECONDS = 5.0
# The rest of the store's space is kept for what can't be worked out again.
_MOST_OF_THE_SPACE = 0.9
_SAVED_AT_ONCE = 32
_STOPPING_SECONDS = 5.0


class Saver:
    """What it fails to store is never tried again at once, since that costs only time."""

    def __init__(self, context: Context) -> None:
        # The bytes that the operator allows the store.
        self.store_limit: float = math.inf
        self._context = context
        # Each log that waits, and whether it has left memory.
        self._waiting: dict[LogCopy[Any], bool] = {}
        self._large_logs = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None

    def in_use(self, live: LogCopy[Any], now: float) -> None:
        """Is called every second for each log in memory."""
        behind = live.head.length - live.checkpoint[0]
        is_due = behind >= _FEW_ENTRIES and (behind >= _MANY_ENTRIES or live.is_quiet_since(now - _PAUSE_SECONDS))
        if is_due and _needs_checkpoint(live):
            self._add(live, asleep=False)

    def asleep(self, live: LogCopy[Any]) -> None:
        """Is called as a log leaves memory."""
        if live.terms_behind or _needs_checkpoint(live):
            self._add(live, asleep=True)

    async def finish(self) -> None:
        """Returns once all is saved, or after a few seconds."""
        if self._task:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._task, _STOPPING_SECONDS)

    def _add(self, live: LogCopy[Any], *, asleep: bool) -> None:
        self._waiting[live] = asleep
        self._task = self._task or asyncio.create_task(self._save_all())

    async def _save_all(self) -> None:
        try:
            while self._waiting:
                size, share = await self._context.store.usage()
                has_space = max(share, size / self.store_limit) < _MOST_OF_THE_SPACE
                some = list(itertools.islice(self._waiting, _SAVED_AT_ONCE))
                await asyncio.gather(*(self._save(live, self._waiting.pop(live), has_space) for live in some))
        except StoreUnavailable:
            self._waiting.clear()
        finally:
            self._task = None

    async def _save(self, live: LogCopy[Any], asleep: bool, has_space: bool) -> None:
        try:
            async with self._large_logs if live.weight else contextlib.nullcontext():
                await self._context.slices.turn(self)
                if _needs_checkpoint(live):
                    await self._checkpoint(live, has_space)
            if asleep and live.terms_behind and live.state is not None:
                await self._context.store.set_terms(live.name, live.head, live.kind.index_terms(live.state))
            if asleep and has_space and live.state is not None:
                await live.on_asleep(live.state)
        except StoreUnavailable:
            self._waiting.clear()
        except Exception:
            _log.exception("No checkpoint could be made of %s.", live.name)

    async def _checkpoint(self, live: LogCopy[Any], has_space: bool) -> None:
        head = live.head
        live.checkpoint = head.length, live.checkpoint[1]
        if has_space and (text := await checkpoints.encode(live.kind, live.name, head, live.shrunk())):
            live.checkpoint = head.length, len(text)
            await self._context.store.put_checkpoint(live.name, head.length, text)


def _needs_checkpoint(live: LogCopy[Any]) -> bool:
    length, (saved_length, saved_size) = live.head.length, live.checkpoint
    is_costly = length >= _SHORTEST_LOG or live.weight > 0
    return is_costly and (length - saved_length) * _BYTES_TO_AN_ENTRY > saved_size
