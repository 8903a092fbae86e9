"""The one thread that touches the file, and the groups of calls that are handed to it."""

import asyncio
import contextlib
import sqlite3
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from tenka_server.store.interface import StoreFull, StoreUnavailable
from tenka_server.store.watchdog import Watchdog

Runner = Callable[[list[Any]], list[Any]]
_Group = tuple[Runner, list[Any], list[asyncio.Future[Any]]]

_TIMED_OUT = "The SQLite store did not answer in time."
# Group commit. A sync costs as much CPU as several moves, so after a round with this many appends, the next waits this
# long for more to gather. A relay that is not busy never waits.
_BUSY_APPENDS = 16
_GATHER_SECONDS = 0.001


class Lane:
    """The calls of one kind that wait. A round takes up to `most` of them."""

    __slots__ = ("calls", "futures", "most", "run")

    def __init__(self, run: Runner, most: int = 512) -> None:
        self.run = run
        self.most = most
        self.calls: list[Any] = []
        self.futures: list[asyncio.Future[Any]] = []


class Writer:
    """Runs one round at a time: the calls that arrive during a round make up the next, lane by lane.

    The first lane is that of the appends. `recovered` is called when a round ends after its callers were told that the
    store was unavailable.
    """

    def __init__(self, lanes: list[Lane], recovered: Callable[[], None], close_file: Callable[[], None]) -> None:
        self._close_file = close_file
        self._lanes = lanes
        self._recovered = recovered
        self._loop = asyncio.get_running_loop()
        self._rounds: SimpleQueue[list[_Group] | None] = SimpleQueue()
        self._round: list[_Group] = []
        self._appends = 0
        self._busy = False
        self._timed_out = False
        self._closed = False
        self._watchdog = Watchdog(self._give_up)
        self._thread = threading.Thread(target=self._work, name="tenka-sqlite", daemon=True)
        self._thread.start()

    def submit(self, lane: Lane, call: Any) -> asyncio.Future[Any]:
        """Returns the future of a call's result. Cancelling it leaves the call to run."""
        future = self._loop.create_future()
        if self._closed or self._timed_out:
            future.set_exception(StoreUnavailable("The store is closed." if self._closed else _TIMED_OUT))
            return future
        lane.calls.append(call)
        lane.futures.append(future)
        if not self._busy:
            self._busy = True
            self._loop.call_soon(self._start_round)
        return future

    async def close(self) -> None:
        """Finishes the calls made so far, and closes the file."""
        self._closed = True
        while self._busy and not self._timed_out:
            await asyncio.sleep(0.002)
        self._watchdog.close()
        self._rounds.put(None)
        await asyncio.to_thread(self._thread.join, 0 if self._busy else 5)

    def _start_round(self) -> None:
        self._round, self._appends = [], len(self._lanes[0].calls)
        for lane in self._lanes:
            if lane.calls:
                self._round.append((lane.run, lane.calls[: lane.most], lane.futures[: lane.most]))
                del lane.calls[: lane.most], lane.futures[: lane.most]
        if self._round:
            self._watchdog.start()
            self._rounds.put(self._round)
        else:
            self._busy = False

    def _work(self) -> None:
        while groups := self._rounds.get():
            results = [_attempt(run, calls) for run, calls, _ in groups]
            with contextlib.suppress(RuntimeError):  # The event loop has gone.
                self._loop.call_soon_threadsafe(self._end_round, results)
        self._close_file()

    def _end_round(self, results: list[list[Any]]) -> None:
        self._watchdog.reset()
        for (_, _, futures), answers in zip(self._round, results, strict=False):
            for future, answer in zip(futures, answers, strict=True):
                if future.done():
                    continue
                if isinstance(answer, Exception):
                    future.set_exception(answer)
                else:
                    future.set_result(answer)
        # Scheduled behind the callers just woken, so that whatever they ask next joins this round.
        if self._appends >= _BUSY_APPENDS:
            self._loop.call_later(_GATHER_SECONDS, self._start_round)
        else:
            self._loop.call_soon(self._start_round)
        if self._timed_out:
            self._timed_out = False
            self._recovered()

    def _give_up(self) -> None:
        self._timed_out = True
        waiting = [future for _, _, futures in self._round for future in futures]
        self._round = []
        for lane in self._lanes:
            waiting += lane.futures
            lane.calls, lane.futures = [], []
        for future in waiting:
            if not future.done():
                future.set_exception(StoreUnavailable(_TIMED_OUT))


def _attempt(run: Runner, calls: list[Any]) -> list[Any]:
    try:
        return run(calls)
    except StoreFull as error:
        return [StoreFull(*error.args) for _ in calls]
    except Exception as error:
        # A damaged page or an unfit argument belongs to one call, and the group's statement was rolled back whole.
        if len(calls) > 1 and not isinstance(error, sqlite3.OperationalError):
            return [_attempt(run, [call])[0] for call in calls]
        return [StoreUnavailable(f"The SQLite store failed: {error}.") for _ in calls]
