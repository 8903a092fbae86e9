"""Sending a room's due notices, apart from its other work, so that a slow mail server holds up no move."""

import asyncio
import logging
from collections.abc import Callable

from tenka_server.hub.context import Context, Courier, Delivery
from tenka_server.hub.live_room import LiveRoom
from tenka_server.rooms import outbox
from tenka_server.rooms.events import Event
from tenka_server.rooms.room import Notice, Room
from tenka_server.store import StoreUnavailable

_log = logging.getLogger(__name__)

_MOST_SENDING = 200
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
        return (due := outbox.next_try(room)) is not None and due <= now and self._sending < _MOST_SENDING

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
        if notices[0].channel == "webhook":  # A site should hear that a game started before it hears of a turn.
            results = [await self._deliver(room, notice, looking) for notice in notices]
        else:
            results = await asyncio.gather(*(self._deliver(room, notice, looking) for notice in notices))
        self._context.tally.notices.update((notices[0].channel, result) for result in results)
        done = [notice for notice, result in zip(notices, results, strict=True) if result != "failed"]
        sent = [notice for notice, result in zip(notices, results, strict=True) if result == "sent"]
        return len((await self._room(room.code).submit(lambda _, now: outbox.settle(now, done, sent))).room.tries)

    async def _deliver(self, room: Room, notice: Notice, looking: frozenset[int]) -> Delivery:
        try:
            return await self._courier.deliver(room, notice, notice.seat_key in looking)
        except StoreUnavailable:
            return "failed"
        except Exception:
            _log.exception("A %s notice of room %s failed.", notice.channel, room.code)
            return "failed"
