"""Running what is due, with or without anyone connected."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from tenka_server.hub.context import Context, Courier
from tenka_server.hub.live_room import LiveRoom
from tenka_server.hub.postman import Postman
from tenka_server.hub.thinking import Thinker
from tenka_server.rooms import due, play
from tenka_server.rooms.events import Event
from tenka_server.rooms.refusal import Refusal
from tenka_server.rooms.room import BY_COMPUTER, BY_STAND_IN, MINUTE, SECOND, Room
from tenka_server.store import NO_LOG, StoreUnavailable

_log = logging.getLogger(__name__)

_LEASE = 5 * SECOND
# Work due sooner than this gets a timer on the relay that stored it. The rest waits to be found in the store.
_SOON = 2 * SECOND
_MOST_CLAIMED = 100
# A log that this relay can't read may be one that a newer relay can, so it is not put aside for long.
_PUT_ASIDE = 5 * MINUTE


class Scheduler:
    """Two relays may do the same work at once. That is only waste, since one compare-and-append wins."""

    def __init__(self, context: Context, room: Callable[[str], LiveRoom], courier: Courier) -> None:
        self._context = context
        self._room = room
        self._courier = courier
        self._thinker = Thinker()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._attending: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._claimed = 0
        self._running = False
        self.postman = Postman(context, room, courier)

    @property
    def is_idle(self) -> bool:
        return not self._tasks

    def start(self) -> None:
        self._running = True

    async def poll(self) -> None:
        """Claims the rooms that are due, and starts on them."""
        now = self._context.clock()
        if (most := _MOST_CLAIMED - self._claimed) > 0:
            for code in await self._context.store.claim_due(now, now + _LEASE, most):
                self._begin(code, claimed=True)

    def wake_at(self, code: str, time: int) -> None:
        wait = time - self._context.clock()
        if wait < _SOON and self._running:
            if code in self._timers:
                self._timers[code].cancel()
            self._timers[code] = asyncio.get_running_loop().call_later(max(0, wait + 1) / SECOND, self._wake, code)

    async def delete(self, code: str, only_if: Callable[[Room], bool]) -> bool:
        """Deletes a room and all that is kept about it."""

        async def agrees(room: Room) -> bool:
            if agreed := only_if(room):
                await self._courier.forget(room)
            return agreed

        return await self._room(code).delete(agrees)

    async def stop(self) -> None:
        """Drops the work in hand. It is still due in the store."""
        self._running = False
        for timer in self._timers.values():
            timer.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._thinker.close()

    def _wake(self, code: str) -> None:
        del self._timers[code]
        self._begin(code, claimed=False)

    def _begin(self, code: str, *, claimed: bool) -> None:
        if code not in self._attending and self._running:
            self._attending.add(code)
            self._claimed += claimed
            self._spawn(self._attend(code, claimed))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: "asyncio.Task[None]") -> None:
        self._tasks.discard(task)
        # After a refusal or an outage the room is still due in the store, and comes round again.
        if not task.cancelled() and not isinstance(task.exception(), Refusal | StoreUnavailable | None):
            _log.error("Due work failed.", exc_info=task.exception())

    async def _attend(self, code: str, claimed: bool) -> None:
        try:
            await self._context.heartbeat.beat()
            room = found = await self._room(code).read()
            while (changed := await self._do_next(room)) is not None:
                room = changed
            # A notice that must wait for a sender keeps the lease: giving that back would wake the room again at once.
            now = self._context.clock()
            if due.has_expired(room, now, self._context.policy) or self.postman.is_behind(room, now):
                return
            if room.entries > found.entries:
                # That append stored the due time, but its timer may have gone off unheeded.
                self.wake_at(code, due.next_due(room, self._context.policy))
            else:
                await self._room(code).store_due()
        except Refusal as refusal:
            if refusal.error == "unreadable":
                await self._context.store.postpone(code, self._context.clock() + _PUT_ASIDE)
            elif refusal.error == "no_such_room":
                await self._context.store.delete(code, NO_LOG)  # Its due time has outlived its log.
            else:
                raise
        finally:
            self._attending.discard(code)
            self._claimed -= claimed

    async def _do_next(self, room: Room) -> Room | None:
        """Does one thing that is due, and returns the room after it, or None if nothing was."""
        now, policy = self._context.clock(), self._context.policy
        if self.postman.has_work(room, now):
            room, notices = await self.postman.take(room.code)
            if notices:
                self._spawn(self.postman.send(room, notices))
            return room
        if due.step(room, now, policy):
            await self._context.heartbeat.beat()
            outages = self._context.heartbeat.outages
            return (await self._room(room.code).submit(lambda room, now: due.step(room, now, policy, outages))).room
        if (move_at := due.computer_due(room, policy)) is not None and move_at <= now:
            return await self._move_for_computer(room)
        if due.has_expired(room, now, policy):
            await self.delete(room.code, lambda latest: due.has_expired(latest, now, policy))
        return None

    async def _move_for_computer(self, seen: Room) -> Room:
        level, game = due.computer_level(seen), seen.game
        assert level is not None and game is not None
        move = await self._thinker.choose(level, game)

        def make_move(room: Room, now: int) -> list[Event]:
            if room.game is not game or due.computer_level(room) is None:
                return []
            return [play.played(room, now, BY_COMPUTER if room.seats[game.to_play].computer else BY_STAND_IN, [move])]

        return (await self._room(seen.code).submit(make_move)).room
