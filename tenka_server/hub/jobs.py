"""One room's work, done a job at a time and in order."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from tenka_server.rooms.refusal import Refusal
from tenka_server.store import StoreUnavailable

_log = logging.getLogger(__name__)
_T = TypeVar("_T")

Job = Coroutine[Any, Any, _T]
Answer = Callable[[_T | Refusal], None]


class Jobs:
    """A job belongs to the room, so a caller that leaves never cancels it. There is a task only while there is work.

    A job ends in its result or a `Refusal`, which is `unavailable` if the store is.
    """

    __slots__ = ("_chores", "_code", "_waiting", "_worker", "done_at", "outage_at")

    def __init__(self, code: str) -> None:
        self.done_at = time.monotonic()
        self.outage_at: float | None = None
        self._code = code
        self._waiting: list[tuple[Job[Any], Answer[Any]]] = []
        self._chores: tuple[Callable[[], Job[object]], ...] = ()
        self._worker: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._worker is not None

    def add(self, job: Job[_T], answer: Answer[_T] = lambda _: None) -> None:
        """Queues a job. `answer` is called before the next job starts."""
        self._waiting.append((job, answer))
        if self._worker is None:
            self._worker = asyncio.get_running_loop().create_task(self._work())

    def ask(self, job: Job[_T]) -> "asyncio.Future[_T]":
        """Queues a job, and returns the future of its result."""
        future: asyncio.Future[_T] = asyncio.get_running_loop().create_future()

        def answer(result: _T | Refusal) -> None:
            if future.done():
                return
            if isinstance(result, Refusal):
                future.set_exception(result)
            else:
                future.set_result(result)

        self.add(job, answer)
        return future

    def add_chore(self, chore: Callable[[], Job[object]]) -> None:
        """Queues a job that nobody waits for, unless it is waiting to start already."""

        async def run() -> None:
            self._chores = tuple(other for other in self._chores if other != chore)
            await chore()

        if chore not in self._chores:
            self._chores += (chore,)
            self.add(run())

    async def settled(self) -> None:
        """Returns once the jobs now in hand are done."""
        if self._worker:
            with contextlib.suppress(Refusal):
                await self.ask(asyncio.sleep(0))

    async def _work(self) -> None:
        try:
            while self._waiting:
                job, answer = self._waiting.pop(0)
                try:
                    result = await job
                except Refusal as refusal:
                    answer(refusal)
                except StoreUnavailable:
                    # Those behind it fail too, or the last would wait for every time-out in turn.
                    self.outage_at = time.monotonic()
                    for failed in (answer, *self._drop_waiting()):
                        failed(Refusal("unavailable", "unavailable"))
                except Exception:
                    _log.exception("Room %s failed.", self._code)
                    answer(Refusal("unavailable", "unavailable"))
                else:
                    answer(result)
        finally:
            self._worker, self.done_at = None, time.monotonic()

    def _drop_waiting(self) -> list[Answer[Any]]:
        dropped, self._waiting, self._chores = self._waiting, [], ()
        for job, _ in dropped:
            job.close()
        return [answer for _, answer in dropped]
