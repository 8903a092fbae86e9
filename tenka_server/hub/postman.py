"""Sending a room's due notices, apart from its other work, so that a slow mail server holds up no move."""

import asyncio
import logging
import time
from collections.abc import Callable

from tenka_server.hub.context import Context, Courier, Delivery
from tenka_server.hub.live_room import LiveRoom
from tenka_server.rooms import outbox
from tenka_server.rooms.events import Event
from tenka_server.rooms.refusal import Refusal
from tenka_server.rooms.room import Notice, Room
from tenka_server.store import StoreUnavailable

_log = logging.getLogger(__name__)

_MOST_SENDING = 200
# A try keeps other relays off a notice for a minute, so a queue starts no send that could outlast that.
_QUEUE_SECONDS = 30
# Only for the metric: how many notices each room has waiting for another try. The logs hold the notices themselves.
_RETRYING = "retrying"
_RETRYING_SECONDS = 25 * 3600


class Postman:
    def __init__(self, context: Context, room: Callable[[str], LiveRoom], courier: Courier) -> None:
        self._context = context
        self._room = room
        self._courier = courier
        self._sending = 0

    def has_work(self, room: Room, now: int) -> bool:
        return self._sending < _MOST_SENDING and _is_due(room, now)

    def is_behind(self, room: Room, now: int) -> bool:
        """Says whether the room has a notice due that must wait until fewer are being sent."""
        return self._sending >= _MOST_SENDING and _is_due(room, now)

    async def take(self, code: str) -> tuple[Room, list[Notice]]:
        """Logs a try at the notices that are due, which keeps other relays off them, and returns them for `send`."""
        taken: list[Notice] = []

        def take(room: Room, now: int) -> list[Event]:
            taken[:], events = outbox.take_due(room, now)
            return events

        room = (await self._room(code).submit(take)).room
        self._sending += len(taken)
        return room, taken

    async def send(self, room: Room, notices: list[Notice]) -> None:
        try:
            looking = (await self._room(room.code).who_is_here(room)).looking
            channels = {notice.channel for notice in notices}
            batches = ([notice for notice in notices if notice.channel == channel] for channel in channels)
            waiting = min(await asyncio.gather(*(self._send_by_one_channel(room, b, looking) for b in batches)))
            if waiting:
                await self._context.store.put(_RETRYING, room.code, str(waiting), seconds=_RETRYING_SECONDS)
            elif any(count > 1 for count, _ in room.tries.values()):
                await self._context.store.erase(_RETRYING, room.code)
        finally:
            self._sending -= len(notices)

    async def depth(self) -> int:
        """Returns how many notices this relay is sending, plus how many wait in any room for another try."""
        return self._sending + sum(map(int, (await self._context.store.fetch(_RETRYING)).values()))

    async def _send_by_one_channel(self, room: Room, notices: list[Notice], looking: frozenset[int]) -> int:
        """Returns how many of the room's notices have been tried and are not settled."""
        queues: dict[object, list[Notice]] = {}
        for notice in notices:
            # A site hears of the start before a turn, and a phone shows only a game's latest push. Mail has no order.
            receiver = {"webhook": None, "push": notice.seat_key}.get(notice.channel, notice.id)
            queues.setdefault(receiver, []).append(notice)
        delivered = await asyncio.gather(*(self._deliver_in_order(room, queue, looking) for queue in queues.values()))
        results = [pair for queue in delivered for pair in queue]
        self._context.tally.notices.update((notice.channel, result) for notice, result in results)
        done = [notice for notice, result in results if result != "failed"]
        sent = [notice for notice, result in results if result == "sent"]
        return len((await self._room(room.code).submit(lambda _, now: outbox.settle(now, done, sent))).room.tries)

    async def _deliver_in_order(
        self, room: Room, queue: list[Notice], looking: frozenset[int]
    ) -> list[tuple[Notice, Delivery]]:
        until = time.monotonic() + _QUEUE_SECONDS
        return [(notice, await self._deliver(room, notice, looking)) for notice in queue if time.monotonic() < until]

    async def _deliver(self, room: Room, notice: Notice, looking: frozenset[int]) -> Delivery:
        try:
            return await self._courier.deliver(room, notice, notice.seat_key in looking)
        except (StoreUnavailable, Refusal):  # The store is down, or the room has gone.
            return "failed"
        except Exception:
            _log.exception("A %s notice of room %s failed.", notice.channel, room.code)
            return "failed"


def _is_due(room: Room, now: int) -> bool:
    return (due := outbox.next_try(room)) is not None and due <= now
