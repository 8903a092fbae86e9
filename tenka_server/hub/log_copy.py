"""This relay's copy of one log, of any kind: how it keeps up with the store and with the other relays."""

import asyncio
import logging
from typing import Any, Generic

from tenka_server.eventlog.events import Event, S
from tenka_server.eventlog.kind import LogKind, UnreadableLog
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub import reading, replay
from tenka_server.hub.context import Context
from tenka_server.hub.job_queue import JobQueue
from tenka_server.store import NO_LOG, Head

_log = logging.getLogger(__name__)

# How many times running a write may find that another relay got there first.
MOST_RACES = 50


class LogCopy(Generic[S]):
    """A log's state at some head, and the queue of jobs that change it. `LiveLog` adds the commands."""

    __slots__ = ("_context", "_jobs", "checkpoint", "due", "head", "kind", "name", "state", "terms_behind", "weight")

    def __init__(self, name: str, kind: LogKind[S], context: Context) -> None:
        self.name = name
        self.kind = kind
        # None until the log has been read. It may lag behind the store, so answer callers from `read`.
        self.state: S | None = None
        # The bytes that it was loaded from, if they were many.
        self.weight = 0
        self.head = NO_LOG
        # The due time that this relay stored with that head, or None if another relay stored the head.
        self.due: int | None = None
        # The log's length at the latest checkpoint that this relay knows of, and that checkpoint's size.
        self.checkpoint = (0, 0)
        # Whether this relay has appended since the index was last told the log's head.
        self.terms_behind = False
        self._context = context
        self._jobs = JobQueue(name, context.outage_log.store_failed)

    def store_terms(self) -> asyncio.Future[None]:
        """Stores the index terms of the log as it is now."""
        return self._jobs.ask(self._store_terms)

    def shrunk(self) -> S:
        """Returns the state in its smallest form, and keeps that unless a job is using the one it has."""
        assert self.state is not None
        self.kind.shrink(state := self.state.copy())
        if not self._jobs.busy:
            self.state = state
        return state

    async def drain(self) -> None:
        """Returns once the jobs now in the queue are done."""
        await self._jobs.drain()

    @property
    def has_sockets(self) -> bool:
        return False

    def is_idle_since(self, moment: float) -> bool:
        """Says whether the hub may drop it from memory."""
        return self.is_quiet_since(moment)

    def is_quiet_since(self, moment: float) -> bool:
        return not self._jobs.busy and (self.state is None or self._jobs.done_at < moment)

    def on_change(self, before: S | None, events: list[Event[S]], state: S, /) -> None:
        """Is called after events from any relay. `before` is None when the whole log has just been loaded."""

    def on_lost(self, refusal: Refusal) -> None:
        """Is called when the log turns out to be deleted or unreadable."""

    def on_tick(self, now: float, relays_changed: bool) -> None:
        """Is called every second. `relays_changed` says that one has started or stopped, or that none was running."""

    async def on_asleep(self, state: S, /) -> None:
        """Is called in the background once a log that has changed has left memory, to cache what others ask of it."""

    def on_stop(self) -> None:
        """Is called when the relay is stopping."""

    async def _store_terms(self) -> None:
        for _ in range(MOST_RACES):
            await self._catch_up()
            assert self.state is not None
            if await self._context.store.set_terms(self.name, self.head, self.kind.index_terms(self.state)):
                self.terms_behind = False
                return
        raise Refusal("unavailable", "unavailable")

    def _hear(self, head: Head, entries: list[str]) -> Any:
        """Takes the entries that another relay says it appended, or reads the store if they don't follow on."""
        state = self.state
        if state is None or not replay.is_one_step(self.kind, state, entries) or self.head.after(entries) != head:
            return head == self.head or self._catch_up()
        try:
            return self._advance(head, *self.kind.replay(state, entries))
        except UnreadableLog as error:
            raise self._unreadable(str(error)) from error

    async def _catch_up(self) -> bool:
        """Reads what the store has and this relay hasn't, and says whether there was any. Refuses an absent log."""
        context, kind, name = self._context, self.kind, self.name
        try:
            if self.state is not None and (reached := await reading.follow(context, kind, name, self.head, self.state)):
                if reached.head == self.head:
                    return False
            # It is not in memory, or not the log that this relay knew, as after a restore or a failover.
            elif reached := await reading.load(context, kind, name, self._empty()):
                self.checkpoint = reached.checkpoint
                self._weigh(reached.weight)
            else:
                raise self._lose(kind.not_found())
        except UnreadableLog as error:
            raise self._unreadable(str(error)) from error
        if reached.events is None:
            self.state = None
        self._advance(reached.head, reached.events or [], reached.state)
        return True

    def _advance(self, head: Head, events: list[Event[S]], state: S) -> None:
        before, self.state, self.head, self.due = self.state, state, head, None
        self.on_change(before, events, state)

    def _weigh(self, weight: int) -> None:
        if weight:
            self.weight = weight
            self._context.on_large_log()

    def _empty(self) -> S:
        return self.kind.empty(self.name.removeprefix(f"{self.kind.name}:"))

    def _unreadable(self, why: str) -> Refusal:
        _log.error("%s %s can't be read: %s.", self.kind.name.capitalize(), self._empty().code, why)
        return self._lose(Refusal("unreadable", "unreadable", why=why))

    def _lose(self, refusal: Refusal) -> Refusal:
        self.state, self.head, self.due, self.checkpoint = None, NO_LOG, None, (0, 0)
        self.on_lost(refusal)
        return refusal
