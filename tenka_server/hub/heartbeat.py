"""Knowing when no relay was running, so that nobody loses a turn to downtime."""

import asyncio
import logging

from tenka_server.eventlog.durations import DAY, SECOND
from tenka_server.hub.clock import StoreClock
from tenka_server.store import Store

_log = logging.getLogger(__name__)

# Its records are `LAST_BEAT` and each outage's end by its start. Released relays can read no others in this scope.
SCOPE = "heartbeat"
LAST_BEAT = "last"
# A record that relays from before the index take for an outage in 1970, and so erase. See `index.py`.
CANARY = "0"
# A record that stands from when the clock is found to have gone back until every log has been looked at.
CLOCK_WENT_BACK = ("clock", "wentBack")

_INTERVAL = 2 * SECOND
_IDLE_INTERVAL = 20 * SECOND
_SILENCE = 5 * SECOND
# A beat further ahead than this is no idle relay's: a fast clock wrote it.
MOST_AHEAD = _IDLE_INTERVAL + _SILENCE
# Longer than the longest turn and vacation together.
_REMEMBERED = 60 * DAY


class Heartbeat:
    """All relays keep writing the time to one record. One that finds it old records the gap as an outage.

    When every relay is idle, each writes the time of its next beat instead, so that the wait is not taken for a gap.
    """

    def __init__(self, store: Store, clock: StoreClock) -> None:
        self.outages: tuple[tuple[int, int], ...] = ()
        self.lock = asyncio.Lock()
        # Set when the store turns out to hold times that have not come yet. Whoever sees to the logs clears it.
        self.clock_went_back = False
        self._store = store
        self._clock = clock
        self._beaten = 0
        # When the next idle beat is due, or the last beat's time if this relay was busy.
        self._alive_until = 0

    async def beat(self) -> None:
        """Brings `outages` up to date. It costs nothing if that was done just now."""
        async with self.lock:
            if self._alive_until != self._beaten or not 0 <= self._clock() - self._beaten < _INTERVAL:
                await self._clock.sync()
                await self._check_and_beat()

    def is_overdue(self) -> bool:
        """Says whether this relay has not beaten for so long that there may be an outage which `outages` lacks."""
        return self._clock() - self._alive_until > _SILENCE

    async def beat_idly(self, *, for_all: bool) -> None:
        """Beats seldom and cheaply. `for_all` says that no relay is busy, and so beating more often."""
        async with self.lock:
            if self._beaten <= self._clock() < self._alive_until:
                return
            await self._clock.sync()
            if not self._beaten <= self._clock() <= self._alive_until + _SILENCE:
                await self._check_and_beat()
            now = self._clock()
            await self._store.put(SCOPE, LAST_BEAT, str(now + _IDLE_INTERVAL if for_all else now))
            self._beaten, self._alive_until = now, now + _IDLE_INTERVAL

    async def withdraw(self) -> None:
        """Takes back a beat that was written ahead, so that an outage counts from when the relay stopped."""
        if self._beaten <= (now := self._clock()) < self._alive_until:
            await self._store.put(SCOPE, LAST_BEAT, str(now))

    async def _check_and_beat(self) -> None:
        records = {name: int(value) for name, value in (await self._store.fetch(SCOPE)).items() if name != CANARY}
        now = self._clock()
        if (ahead := max(records.values(), default=now) - now) > MOST_AHEAD:
            await self._store.put(*CLOCK_WENT_BACK, str(now))
            self.clock_went_back = True
            _log.warning("The store holds times %d seconds ahead, so a clock was fast. Correcting.", ahead // SECOND)
        last = max(records.pop(LAST_BEAT, now), self._alive_until)
        if now - last > _SILENCE:
            await self._store.put(SCOPE, str(last), str(now))
            records[str(last)] = now
        kept = {start: end for start, end in records.items() if now - _REMEMBERED <= end <= now + _SILENCE}
        for start in records.keys() - kept.keys():
            await self._store.erase(SCOPE, start)
        await self._store.put(SCOPE, LAST_BEAT, str(now))
        self.outages = tuple(sorted((int(start), end) for start, end in kept.items()))
        self._beaten = self._alive_until = now
