"""Games' reviews: worked out in the background when first asked for, and then kept as a record in the store."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import orjson

from tenka_core import Game
from tenka_core.review import review
from tenka_server.store import Store
from tenka_server.store.interface import scope_owner
from tenka_server.workers import Priority, WorkerPool

# A failure waits this long for the next request, which is told of it.
_FAILURE_SECONDS = 60


class Place(NamedTuple):
    """The record that holds a review, and for how many seconds, if not for as long as its scope."""

    scope: str
    name: str
    seconds: float | None = None


class Reviews:
    def __init__(self, store: Store, workers: WorkerPool) -> None:
        self._store = store
        self._workers = workers
        self._jobs: dict[Place, asyncio.Task[None]] = {}

    async def get(self, place: Place, owner: str | None, admit: Callable[[], Awaitable[Game]]) -> str | None:
        """Returns the review in that place as JSON, or None while it is being worked out.

        If it has yet to be begun, `admit` is awaited for the game, and may refuse. Raises what made the last try fail,
        and the next call tries again.
        """
        if job := self._jobs.get(place):
            if not job.done():
                return None
            self._jobs.pop(place).result()
        if kept := (await self._store.fetch(place.scope)).get(place.name):
            return kept
        game = await admit()
        if place not in self._jobs:
            self._jobs[place] = job = asyncio.create_task(self._work_out(place, game, owner))
            job.add_done_callback(lambda done: self._finish(place, done))
        return None

    async def _work_out(self, place: Place, game: Game, owner: str | None) -> None:
        text = await self._workers.run(_as_json, game, priority=Priority.BACKGROUND, owner=owner)
        await self._store.put(place.scope, place.name, text, seconds=place.seconds)
        if (log := scope_owner(place.scope)) and await self._store.due_time(log) is None:
            await self._store.erase(place.scope, place.name)  # The room was deleted meanwhile.

    def _finish(self, place: Place, job: asyncio.Task[None]) -> None:
        def forget() -> None:
            if self._jobs.get(place) is job:
                del self._jobs[place]

        asyncio.get_running_loop().call_later(0 if job.cancelled() or not job.exception() else _FAILURE_SECONDS, forget)


def _as_json(game: Game) -> str:
    return orjson.dumps(review(game)).decode()
