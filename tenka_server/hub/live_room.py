"""One room in memory: every command's way through the store and out to the sockets."""

import asyncio
import contextlib
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

from tenka_server.hub.audience import Audience, Member
from tenka_server.hub.context import Context
from tenka_server.hub.presence import NOBODY, ROOM_RENEWAL_SECONDS, Seen
from tenka_server.links import Links
from tenka_server.rooms import clocks, due, events, view
from tenka_server.rooms.access import Viewer
from tenka_server.rooms.events import Event, UnreadableLog
from tenka_server.rooms.refusal import Refusal
from tenka_server.rooms.room import Room
from tenka_server.store import NO_LOG, Head, LogDamaged, StoreUnavailable

_log = logging.getLogger(__name__)
_T = TypeVar("_T")

Command = Callable[[Room, int], list[Event]]

_MOST_RACES = 50
# A replay of more text than this runs off the event loop.
_HEAVY_REPLAY = 16_000
# A write that timed out may still land, so the head is watched for this long afterwards.
_DOUBT_SECONDS = 10.0


class Outcome(NamedTuple):
    """The room after a command, and the events that it stored: none for a repeat."""

    room: Room
    events: list[Event]


class LiveRoom:
    """Does one job at a time, in order. A job belongs to the room, so a caller that leaves never cancels it."""

    def __init__(self, code: str, context: Context, wake_at: Callable[[str, int], None]) -> None:
        self.code = code
        self.audience = Audience(context)
        self._context = context
        self._wake_at = wake_at
        self._room: Room | None = None
        self._head = NO_LOG
        self._jobs: deque[tuple[Callable[[], Awaitable[Any]], asyncio.Future[Any] | None]] | None = None
        self._worker: asyncio.Task[None] | None = None
        self._used_at = time.monotonic()
        self._doubt_until = 0.0
        self._watching = False
        self._announced: Seen | None = NOBODY
        self._announced_at = 0.0
        self._presence_queued = self._check_queued = False

    def submit(self, command: Command) -> "asyncio.Future[Outcome]":
        """Decides, stores and sends. The future fails with a `Refusal`, which is `unavailable` if the store is."""
        return self._ask(lambda: self._submit(command))

    async def read(self) -> Room:
        """Returns the room as the store has it now."""
        return (await self.submit(self._allow_for_downtime)).room

    def create(self, opening: list[Event]) -> "asyncio.Future[Outcome]":
        """Makes the room. If it exists already, the outcome is that room, and has no events."""
        return self._ask(lambda: self._create(opening))

    def delete(self, only_if: Callable[[Room], Awaitable[bool]]) -> "asyncio.Future[bool]":
        """Deletes the room, provided that it has not changed since `only_if` agreed."""
        return self._ask(lambda: self._delete(only_if))

    def store_due(self) -> "asyncio.Future[None]":
        """Gives back a claim on the room's due work."""
        return self._ask(self._store_due)

    def admit(self, member: Member, still_wanted: Callable[[Room], bool]) -> "asyncio.Future[None]":
        """Adds a socket to the audience, if `still_wanted` agrees and raises no refusal when its turn comes."""
        return self._ask(lambda: self._admit(member, still_wanted))

    def remove(self, member: Member) -> None:
        self.audience.remove(member)
        self.nudged(self.code)

    async def who_is_here(self, room: Room) -> Seen:
        """Returns who is connected through any relay."""
        if not self._watching:
            self.audience.elsewhere = await self._context.presence.elsewhere(self.code)
        return self.audience.elsewhere | self.audience.here(self._room or room)

    async def view_over_http(self, room: Room, viewer: Viewer, links: Links) -> dict[str, Any]:
        with contextlib.suppress(StoreUnavailable):  # What was just stored must not be answered as if it had failed.
            await self.who_is_here(room)
        return {**self.audience.view(room, viewer, links), **view.position(room, viewer)}

    def appended(self, room: str, head: Head, entries: list[str]) -> None:
        self._enqueue(lambda: self._hear(head, entries))

    def doubted(self, room: str) -> None:
        self._announced = None
        self._check_soon()
        self.nudged(room)

    def nudged(self, room: str) -> None:
        if not self._presence_queued:
            self._presence_queued = True
            self._enqueue(self._share_presence)

    def tend(self, now: float) -> None:
        if self._watching and self._doubt_until:
            self._doubt_until = 0.0 if now > self._doubt_until else self._doubt_until
            self.doubted(self.code)
        elif self._watching and now - self._announced_at > ROOM_RENEWAL_SECONDS:
            self.doubted(self.code)

    def is_idle_since(self, moment: float) -> bool:
        return not self._watching and self._worker is None and (self._room is None or self._used_at < moment)

    async def settled(self) -> None:
        """Returns once the jobs now in hand are done."""
        if self._worker:
            with contextlib.suppress(Refusal):
                await self._ask(lambda: asyncio.sleep(0))

    def _ask(self, job: Callable[[], Awaitable[_T]]) -> "asyncio.Future[_T]":
        answer: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._enqueue(job, answer)
        return answer

    def _enqueue(self, job: Callable[[], Awaitable[Any]], answer: "asyncio.Future[Any] | None" = None) -> None:
        if self._jobs is None:
            self._jobs = deque()
            self._worker = asyncio.create_task(self._work(self._jobs))
        self._jobs.append((job, answer))

    async def _work(self, jobs: "deque[tuple[Callable[[], Awaitable[Any]], asyncio.Future[Any] | None]]") -> None:
        while jobs:
            job, answer = jobs.popleft()
            try:
                result = await job()
            except LogDamaged:
                _fail(answer, self._unreadable("the store holds something else in its place"))
            except StoreUnavailable:
                # Those behind it fail too, or the last would wait for every time-out in turn.
                self._doubt_until = time.monotonic() + _DOUBT_SECONDS
                self._presence_queued = self._check_queued = False
                for waiting in (answer, *(waiting for _, waiting in jobs)):
                    _fail(waiting, Refusal("unavailable", "unavailable"))
                jobs.clear()
            except Refusal as refusal:
                _fail(answer, refusal)
            except Exception:
                _log.exception("Room %s failed.", self.code)
                _fail(answer, Refusal("unavailable", "unavailable"))
            else:
                if answer is not None and not answer.done():
                    answer.set_result(result)
        self._jobs = self._worker = None
        self._used_at = time.monotonic()

    async def _submit(self, command: Command) -> Outcome:
        # This relay may lag, so only an append that succeeds can do without a look at the head.
        checked = False
        for _ in range(_MOST_RACES):
            if (room := self._room) is None:
                await self._catch_up()
                checked = True
                continue
            try:
                new = command(room, self._context.clock())
            except Refusal:
                if checked or not await self._catch_up():
                    raise
            else:
                if not new:
                    if checked or not await self._catch_up():
                        return Outcome(room, new)
                elif await self._append(new, after := events.after(room, new)):
                    return Outcome(after, new)
                else:
                    await self._catch_up()
            checked = True
        raise Refusal("unavailable", "unavailable")

    async def _append(self, new: list[Event], after: Room) -> bool:
        entries = [event.encode() for event in new]
        head, due_at = self._head.after(entries), due.next_due(after, self._context.policy)
        tally, began = self._context.tally, time.perf_counter()
        if not await self._context.store.append(self.code, self._head, entries, head, due_at):
            return False
        tally.commits.add(time.perf_counter() - began)
        tally.moves += after.move_count - self._room.move_count if self._room else 0
        self._advance(head, new, after)
        self._wake_at(self.code, due_at)
        return True

    def _advance(self, head: Head, new: list[Event], after: Room) -> None:
        before, self._room, self._head = self._room, after, head
        if before is not None:
            self.audience.tell(before, new, after)

    async def _catch_up(self) -> bool:
        """Reads what the store has and this relay hasn't, and says whether there was any. Refuses an absent room."""
        log = await self._context.store.read(self.code, self._head.length)
        if self._room is not None:
            if log.head == self._head:
                return False
            if self._head.after(log.entries) == log.head:
                self._advance(log.head, *await self._replay(self._room, log.entries))
                return True
            # The log is not the one that this relay knew: a backup was restored, or a replica took over.
            log = await self._context.store.read(self.code)
        if log.head == NO_LOG:
            raise self._lose(Refusal("no_such_room", "noSuchRoom"))
        if NO_LOG.after(log.entries) != log.head:
            raise self._unreadable("its entries don't match its head")
        _, self._room = await self._replay(events.unopened(self.code), log.entries)
        self._head = log.head
        self.audience.show(self._room)
        return True

    async def _replay(self, room: Room, entries: list[str]) -> tuple[list[Event], Room]:
        try:
            if sum(map(len, entries)) > _HEAVY_REPLAY:
                return await asyncio.to_thread(events.read, room, entries)
            return events.read(room, entries)
        except UnreadableLog as error:
            raise self._unreadable(str(error)) from error

    def _unreadable(self, why: str) -> Refusal:
        _log.error("Room %s can't be read: %s.", self.code, why)
        return self._lose(Refusal("unreadable", "unreadable", why=why))

    def _lose(self, refusal: Refusal) -> Refusal:
        self._room, self._head = None, NO_LOG
        self.audience.turn_away(refusal)
        return refusal

    async def _hear(self, head: Head, entries: list[str]) -> None:
        if self._room is not None and self._head.after(entries) == head:
            self._advance(head, *await self._replay(self._room, entries))
        elif head != self._head:
            await self._catch_up()

    def _check_soon(self) -> None:
        async def check() -> None:
            self._check_queued = False
            await self._submit(self._allow_for_downtime)

        if not self._check_queued:
            self._check_queued = True
            self._enqueue(check)

    def _allow_for_downtime(self, room: Room, now: int) -> list[Event]:
        return clocks.allow_for_downtime(room, now, self._context.heartbeat.outages)

    async def _create(self, opening: list[Event]) -> Outcome:
        room = await asyncio.to_thread(events.after, events.unopened(self.code), opening)
        if self._room is None and await self._append(opening, room):
            return Outcome(room, opening)
        try:
            return Outcome((await self._submit(self._allow_for_downtime)).room, [])
        except Refusal as refusal:
            if refusal.error != "no_such_room":
                raise
            return await self._create(opening)  # It was deleted through another relay.

    async def _delete(self, only_if: Callable[[Room], Awaitable[bool]]) -> bool:
        while True:
            await self._catch_up()
            assert self._room is not None
            if not await only_if(self._room):
                return False
            if await self._context.store.delete(self.code, self._head):
                self._lose(Refusal("no_such_room", "noSuchRoom"))
                return True

    async def _store_due(self) -> None:
        if self._room is not None:
            await self._append([], self._room)

    async def _admit(self, member: Member, still_wanted: Callable[[Room], bool]) -> None:
        try:
            if not self._watching:
                # Listening starts before the log is read, so that nothing falls between the two.
                self._watching, self._announced_at = True, time.monotonic()
                await self._context.store.watch(self.code, self)
                self.audience.elsewhere = await self._context.presence.elsewhere(self.code)
            room = (await self._submit(self._allow_for_downtime)).room
            if still_wanted(room):
                self.audience.admit(room, member)
        finally:
            self.nudged(self.code)

    async def _share_presence(self) -> None:
        self._presence_queued = False
        presence, store = self._context.presence, self._context.store
        here = self.audience.here(self._room) if self._room else NOBODY
        if here != self._announced:
            await presence.announce(self.code, here)
            await store.nudge(self.code)
            self._announced, self._announced_at = here, time.monotonic()
        if self.audience.members:
            self.audience.elsewhere = await presence.elsewhere(self.code)
            if self._room:
                self.audience.tell_presence(self._room, self.audience.members)
        elif self._watching:
            self._watching = False
            await store.unwatch(self.code)


def _fail(answer: "asyncio.Future[Any] | None", refusal: Refusal) -> None:
    if answer is not None and not answer.done():
        answer.set_exception(refusal)
