"""One log in memory, of any kind: how a command reaches the store."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.events import Command, Event, HeavyCommand, S, after
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub import reading, replay
from tenka_server.hub.job_queue import OnDone
from tenka_server.hub.log_copy import MOST_RACES, LogCopy
from tenka_server.store import StoreUnavailable


@dataclass(slots=True)
class Outcome(Generic[S]):
    """The state after a command, and the events that it stored, which are none for a repeat."""

    state: S
    events: list[Event[S]]


_Decision = Outcome[S] | Refusal | HeavyCommand | None


class LiveLog(LogCopy[S]):
    """A log that takes commands. Requests are queued jobs that end in a result or a `Refusal`.

    A kind subclasses this to perform its effects, and overrides the `on_…` methods to tell viewers of changes.
    """

    __slots__ = ()

    def submit(self, command: Command[S]) -> asyncio.Future[Outcome[S]]:
        """Runs a command on the latest state, and stores its events."""
        return self._jobs.ask(partial(self._submit, command))

    def submit_then(self, command: Command[S], on_done: OnDone[Outcome[S]]) -> None:
        """Does what `submit` does with a callback, for a socket, which has no task to wait in."""
        self._jobs.add(partial(self._submit, command), on_done)

    def submit_in_slice(self, command: Command[S], on_done: OnDone[Outcome[S]]) -> None:
        """Does what `submit_then` does, for a command that costs several times what a move does."""

        async def job() -> Outcome[S]:
            await self._context.slices.turn(self.name)
            return await self._submit(command)

        self._jobs.add(job, on_done)

    def read(self) -> asyncio.Future[S]:
        """Returns the state as the store has it now."""
        return self._jobs.ask(self._read)

    def create(self, opening: list[Event[S]]) -> asyncio.Future[Outcome[S]]:
        """Makes the log. If it exists already, the outcome has its state and no events."""
        return self._jobs.ask(partial(self._create, opening))

    def delete(self, only_if: Callable[[S], bool]) -> asyncio.Future[bool]:
        """Deletes the log and all that is kept about it, if `only_if` agrees to its latest state."""
        return self._jobs.ask(partial(self._delete, only_if))

    def store_due(self) -> asyncio.Future[Any]:
        """Stores when the log is next due, which gives back a claim on it."""
        return self._jobs.ask(lambda: self.state and self._append(Outcome(self.state, [])))

    async def do_step(self, state: S, /) -> S | None:
        """Does one thing that time has made due. Returns the state after it, or None if nothing was due."""
        if not self.kind.step(state, self._context.clock(), ()):
            return None
        changed: S = await self._jobs.ask(self._step)
        return changed

    async def perform(self, state: S, effect: Effect, /) -> EffectResult:
        """Performs one of the log's effects, within 45 seconds. It may be asked to perform the same one again."""
        raise NotImplementedError

    async def on_delete(self, state: S, /) -> None:
        """Is called before the log is deleted, to erase what is kept about it outside its own records."""

    def on_append(self, before: S | None, state: S, /) -> None:
        """Is called when this relay has stored events, before `on_change`."""

    async def _submit(self, command: Command[S]) -> Outcome[S]:
        """Tries the copy in memory first, since the store refuses the append if that is behind."""
        decision = self._decide(command)
        if isinstance(decision, Outcome) and decision.events:
            if await self._append(decision):
                return decision
            decision = None
        return await self._catch_up_and_submit(command, decision)

    async def _catch_up_and_submit(self, command: Command[S], decision: _Decision[S]) -> Outcome[S]:
        """This relay may lag, so a refusal or a repeat stands only if the store has nothing newer."""
        for _ in range(MOST_RACES):
            if await self._catch_up() or decision is None:
                decision = self._decide(command)
            if isinstance(decision, Refusal):
                raise decision
            if isinstance(decision, HeavyCommand):
                assert self.state is not None
                decision = Outcome(*await replay.decide_in_worker(self._context, self.state, decision.rest))
            if decision and (not decision.events or await self._append(decision)):
                return decision
            decision = None
        raise Refusal("unavailable", "unavailable")

    def _decide(self, command: Command[S]) -> _Decision[S]:
        if (state := self.state) is None:
            return None
        try:
            events = command(state, self._context.clock())
        except (Refusal, HeavyCommand) as stopped:
            # Its tracebacks would keep the command's input in a cycle, for the collector to walk.
            stopped.__traceback__ = stopped.__context__ = None
            return stopped
        return Outcome(after(state, events) if events else state, events)

    async def _append(self, outcome: Outcome[S]) -> bool:
        """Stores an outcome, and only then takes it as the state. Returns False if another relay got there first."""
        context, store, before, events = self._context, self._context.store, self.state, outcome.events
        head = self.head.after(entries := [event.encode() for event in events])
        due, upkeep = self.kind.next_due(outcome.state), not events or events[0].is_upkeep
        began = time.perf_counter()
        if before is not None and self.kind.keeps_terms(before, outcome.state):
            self.terms_behind |= bool(events)
            stored = (store.append_upkeep if upkeep else store.append)(self.name, self.head, entries, head, due)
        else:
            terms = self.kind.index_terms(outcome.state)
            stored = store.append_indexed(self.name, self.head, entries, head, due, terms, upkeep)
        if not await stored:
            return False
        context.metrics.commits.add(time.perf_counter() - began)
        self.due = due
        context.wake_at(self.name, due)
        if events:
            self.state, self.head = outcome.state, head
            self.on_append(before, outcome.state)
            self.on_change(before, events, outcome.state)
        return True

    async def _step(self) -> S:
        heartbeat, failure = self._context.heartbeat, None
        try:
            await heartbeat.beat()
        except StoreUnavailable as error:
            failure = error

        def step(state: S, now: int) -> list[Event[S]]:
            events = self.kind.step(state, now, heartbeat.outages)
            if failure and not all(event.is_upkeep for event in events):
                raise failure  # The present outage is not yet on record, so nobody may be ruled late.
            return events

        return (await self._catch_up_and_submit(step, None)).state

    async def _read(self, first: Command[S] | None = None) -> S:
        was_read = False

        def command(state: S, now: int) -> list[Event[S]]:
            nonlocal was_read
            was_read = True
            return (first or self._before_reading)(state, now)

        try:
            return (await self._catch_up_and_submit(command, None)).state
        except StoreUnavailable:
            if not was_read or self.state is None:
                raise
            return self.state  # A store that takes no write must still let the log be seen, and deleted.

    def _before_reading(self, state: S, now: int, /) -> list[Event[S]]:
        """Returns the events that must be stored before anyone is shown the state."""
        return []

    async def _create(self, opening: list[Event[S]]) -> Outcome[S]:
        reached = await reading.from_opening(self._context, self.kind, self._empty(), opening)
        self._weigh(reached.weight)
        made = Outcome(reached.state, opening)
        while self.state is not None or not await self._append(made):
            try:
                return Outcome(await self._read(), [])
            except Refusal as refusal:
                # If it has just been deleted through another relay, the name is free again.
                if refusal.error != self.kind.not_found().error:
                    raise
        return made

    async def _delete(self, only_if: Callable[[S], bool]) -> bool:
        while only_if(state := await self._read()):
            await self.on_delete(state)
            if await self._context.store.delete(self.name, self.head):
                self._lose(self.kind.not_found())
                return True
        return False
