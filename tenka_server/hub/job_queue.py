"""One log's work, done a job at a time and in order."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Coroutine
from functools import partial
from types import CoroutineType
from typing import Any, TypeVar

from tenka_server.eventlog.reasons import Reason
from tenka_server.eventlog.refusal import Refusal
from tenka_server.store import StoreFull, StoreUnavailable
from tenka_server.workers import WorkerError

_log = logging.getLogger(__name__)
_T = TypeVar("_T")


# A job returns its result, or a coroutine, which is run in a task.
Job = Callable[[], Any]
OnDone = Callable[[_T | Refusal], None]


class JobQueue:
    """Runs jobs one after another. A job belongs to the queue, so a caller that goes away never cancels it.

    Every job ends in one call of its `on_done`, with its result or a `Refusal`. A store outage or a bug gives the
    refusal `unavailable`.
    """

    __slots__ = ("_name", "_on_outage", "_task", "_unstarted", "_waiting", "busy", "done_at", "outage_at")

    def __init__(self, name: str, on_outage: Callable[[StoreUnavailable], None] = lambda _: None) -> None:
        self.busy = False
        self.done_at = time.monotonic()
        self.outage_at: float | None = None
        self._name = name
        self._on_outage = on_outage
        self._waiting: list[tuple[Job, OnDone[Any]]] = []  # The first is the one under way.
        self._task: asyncio.Task[Any] | None = None  # The event loop holds a task only weakly.
        self._unstarted: tuple[Job, ...] = ()

    def add(self, job: Job, on_done: OnDone[_T] = lambda _: None) -> None:
        """Queues a job, and starts it at once if none is ahead. `on_done` is called before the next job starts."""
        self._waiting.append((job, on_done))
        if not self.busy:
            self.busy = True
            self._run(job)

    def ask(self, job: Job) -> "asyncio.Future[Any]":
        """Queues a job, and returns the future of its result."""
        future: asyncio.Future[Any] = asyncio.get_running_loop().create_future()

        def on_done(result: object) -> None:
            if future.done():
                return
            if isinstance(result, Refusal):
                future.set_exception(result)
            else:
                future.set_result(result)

        self.add(job, on_done)
        return future

    def add_once(self, job: Callable[[], Coroutine[Any, Any, object]]) -> None:
        """Queues a job that nobody waits for, unless the same job is already waiting to start."""

        async def start() -> None:
            self._unstarted = tuple(other for other in self._unstarted if other != job)
            await job()

        if job not in self._unstarted:
            self._unstarted += (job,)
            self.add(start)

    def release(self, first: tuple[Job, OnDone[Any]] | None = None) -> None:
        """Ends work that set `busy` by itself to spare the cost of a job. `first` runs before the jobs that waited."""
        if first:
            self._waiting.insert(0, first)
        if self._waiting:
            self._run(self._waiting[0][0])
        else:
            self.busy, self.done_at = False, time.monotonic()

    async def drain(self) -> None:
        """Returns once the jobs now in the queue are done."""
        if self.busy:
            with contextlib.suppress(Refusal):
                await self.ask(lambda: None)

    async def _finish(self, rest: Coroutine[Any, Any, Any]) -> None:
        """Frees the queue in the same pass of the event loop as the job ends, before any answer to it can arrive."""
        try:
            result = await rest
        except (Exception, asyncio.CancelledError) as error:
            self._run(partial(_raise, error))
        else:
            self._run(lambda: result)

    def _run(self, job: Job) -> None:
        """Runs the first job, or the rest of it, and then those behind it until one has to wait."""
        while True:
            ended = 1
            try:
                result = job()
            except Refusal as refusal:
                result = refusal
            except (StoreUnavailable, asyncio.CancelledError) as error:
                if isinstance(error, StoreUnavailable):
                    self._on_outage(error)
                # Those behind it fail too, or the last would wait for every time-out in turn.
                reason: Reason = "storeFull" if isinstance(error, StoreFull) else "unavailable"
                result, ended = Refusal("unavailable", reason), len(self._waiting)
                self.outage_at, self._unstarted = time.monotonic(), ()
            except WorkerError as error:
                _log.warning("A job of %s got no worker: %s", self._name, error)
                result = Refusal("unavailable", "busy")
            except Exception:
                _log.exception("A job of %s failed.", self._name)
                result = Refusal("unavailable", "unavailable")
            if type(result) is CoroutineType:
                self._task = asyncio.create_task(self._finish(result))
                return
            while ended:
                ended -= 1
                try:
                    self._waiting.pop(0)[1](result)
                except Exception:
                    _log.exception("The callback of a job of %s failed.", self._name)
            if not self._waiting:
                self.busy, self.done_at, self._task = False, time.monotonic(), None
                return
            job = self._waiting[0][0]


def _raise(error: BaseException) -> None:
    raise error
