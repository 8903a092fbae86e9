"""How long a store is waited for."""

import asyncio
from collections.abc import Callable

PATIENCE = 2.5
_TICK = 0.25


class Watchdog:
    """Calls `expired` once `PATIENCE` seconds have passed since the tick in `since`, unless that is None.

    Starting and stopping the wait is one assignment, where a timer for each call would cost more than the call.
    Counting ticks also means that a stalled event loop is not mistaken for a stalled store.
    """

    def __init__(self, expired: Callable[[], None]) -> None:
        self.now = 0
        self.since: int | None = None
        self._expired = expired
        self._loop = asyncio.get_running_loop()
        self._timer = self._loop.call_later(_TICK, self._tick)

    @property
    def waited(self) -> float:
        """The seconds waited so far."""
        return 0 if self.since is None else (self.now - self.since) * _TICK

    def stop(self) -> None:
        self._timer.cancel()

    def _tick(self) -> None:
        self.now += 1
        self._timer = self._loop.call_later(_TICK, self._tick)
        if self.waited > PATIENCE:
            self._expired()
