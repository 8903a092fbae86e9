"""The store's interface, on SQLite."""

import asyncio
import contextlib
import itertools
import shutil
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

import filelock
import orjson

from tenka_server.store.interface import (
    ROOM,
    Head,
    Latest,
    Listener,
    LogDamaged,
    LogSlice,
    Store,
    StoreFull,
    StoreRefused,
    StoreUnavailable,
    Usage,
    kind_of,
    log_scope,
    scope_owner,
    term_keys,
)
from tenka_server.store.sqlite import checkpoints, index, queries
from tenka_server.store.sqlite.expiring import Expiring
from tenka_server.store.sqlite.reserve import Reserve
from tenka_server.store.sqlite.schema import FILE_NAME, connect
from tenka_server.store.sqlite.writer import Lane, Writer

_T = TypeVar("_T")

_POLL_SECONDS = 0.5
_POLLS_TO_A_SWEEP = 60
_DROPPED_AT_ONCE = 1024


class SqliteStore(Store):
    """A `Store` in one file. `interface.py` says what each method does."""

    def __init__(
        self, db: sqlite3.Connection, reserve: Reserve, folder: Path, lock: filelock.BaseFileLock | None
    ) -> None:
        groups = queries.Groups(db)
        self._appends = Lane(lambda calls: reserve.write(db, lambda: groups.append(calls)))
        self._changes = Lane(lambda calls: reserve.write(db, lambda: groups.change(calls)))
        indexed = partial(index.append, db, groups.append)
        self._indexed_appends = Lane(lambda calls: reserve.write(db, lambda: indexed(calls)))
        self._terms = Lane(lambda calls: reserve.write(db, lambda: index.set_terms(db, calls)))
        self._checkpoints = Lane(lambda calls: reserve.write(db, lambda: checkpoints.put(db, calls)), most=32)
        # These three may use the reserve of a full disk, so they take few calls at a time.
        self._upkeep = Lane(lambda calls: reserve.mend(db, lambda: groups.append(calls), grows=True), most=16)
        self._indexed_upkeep = Lane(lambda calls: reserve.mend(db, lambda: indexed(calls), grows=True), most=4)
        self._mends = Lane(lambda calls: reserve.mend(db, lambda: groups.change(calls)), most=8)
        self._reads, self._fetches, self._looks = (Lane(run) for run in (groups.read, groups.fetch, groups.look))
        # Whole logs go a few at a time, so that a crowd reconnecting holds up no move and outlasts no time limit.
        self._loads, self._pages = Lane(groups.read, most=16), Lane(groups.look, most=4)
        self._latest = Lane(partial(checkpoints.read_latest, db), most=64)
        self._reserve = reserve
        self._folder = folder
        self._lock = lock
        self._listeners: dict[str, Listener] = {}
        self._expiring = Expiring()
        self._dropping = asyncio.Lock()
        self._poller = asyncio.create_task(self._poll(_data_version(db)))
        writes = [self._appends, self._upkeep, self._changes, self._mends]
        writes += [self._indexed_appends, self._indexed_upkeep, self._terms, self._checkpoints]
        reads = [self._reads, self._fetches, self._looks, self._latest, self._loads, self._pages]
        self._writer = Writer([*writes, *reads], self._invalidate_all, lambda: reserve.close(db))

    @classmethod
    async def open(cls, folder: Path, *, relay: bool) -> Self:
        """Returns the store in a folder, made if it is absent. Raises `StoreRefused`."""
        lock = filelock.FileLock(folder / "relay.lock", thread_local=False) if relay else None
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if lock:
                lock.acquire(blocking=False)
        except filelock.Timeout:
            raise StoreRefused(
                f"Another relay is using {folder}: stop it, choose another --data folder, or share one --redis."
            ) from None
        except FileExistsError:
            raise StoreRefused(f"Can't use {folder} as the data folder: it is a file.") from None
        except OSError as error:
            raise StoreRefused(f"Can't write to the data folder {folder}: {error.strerror}.") from error
        try:
            return cls(*await asyncio.to_thread(connect, folder / FILE_NAME, relay=relay), folder, lock)
        except BaseException:
            if lock:
                lock.release()
            raise

    def append(self, log: str, seen: Head, entries: Sequence[str], head: Head, due: int) -> asyncio.Future[bool]:
        call = orjson.dumps((log, f"{seen[0]}:{seen[1]}", head[0], head[1], due, entries))
        return self._writer.submit(self._appends, call)

    def append_upkeep(self, log: str, seen: Head, entries: Sequence[str], head: Head, due: int) -> asyncio.Future[bool]:
        return self._writer.submit(self._upkeep, orjson.dumps((log, f"{seen[0]}:{seen[1]}", *head, due, entries)))

    async def read(self, log: str, start: int = 0) -> LogSlice:
        head, page = await self._writer.submit(self._reads if start else self._loads, (log, start))
        if page.first <= start:
            return LogSlice(head, page.entries)
        pages = [page.entries]
        while page := await self._writer.submit(self._pages, partial(queries.page_before, later=page, start=start)):
            pages.append(page.entries)
            if page.first <= start:
                break
        # A log that was deleted meanwhile has a broken chain, or one that leads into another log's appends.
        later = await self.read(log, head.length)
        if head.after(later.entries) != later.head:
            return await self.read(log, start)
        if page is None:
            raise LogDamaged(log)
        return LogSlice(head, [entry for entries in reversed(pages) for entry in entries])

    async def delete(self, log: str, seen: Head | None = None) -> bool:
        deleted = await self._mend(lambda db: queries.delete(db, log, seen))
        if deleted:
            self._expiring.erase_scope(log_scope(log))
            with contextlib.suppress(StoreUnavailable):  # The log has gone, and `_poll` drops whatever is left of it.
                await self._drop_appends()
        return deleted

    async def claim_due(self, now: int, until: int, most: int, kinds: Sequence[str] = (ROOM,)) -> list[str]:
        # Looking first keeps an idle relay from taking the write lock.
        if not await self._writer.submit(self._looks, lambda db: queries.due_logs(db, now, 1, kinds)):
            return []
        return await self._mend(lambda db: queries.postpone(db, queries.due_logs(db, now, most, kinds), until))

    async def next_due(self, kinds: Sequence[str] = (ROOM,)) -> int | None:
        times = []
        for kind in kinds:
            query = "SELECT min(due) FROM " + ("rooms" if kind == ROOM else "logs WHERE code GLOB ?")
            times += [due for (due,) in await self._rows(query, *([] if kind == ROOM else [f"{kind}:*"]))]
        return min((due for due in times if due is not None), default=None)

    async def postpone(self, log: str, due: int) -> None:
        await self._mend(lambda db: queries.postpone(db, [log], due))

    async def due_time(self, log: str) -> int | None:
        rows = await self._rows(f"SELECT due FROM {queries.table_of(log)} WHERE code = ?", log)
        return int(rows[0][0]) if rows else None

    async def logs(self, kind: str | None = None) -> AsyncIterator[tuple[str, int]]:
        for table in ("rooms", "logs") if kind is None else ("rooms" if kind == ROOM else "logs",):
            page, log = f"SELECT code, due FROM {table} WHERE code > ? ORDER BY code LIMIT 1000", ""
            while rows := await self._rows(page, log):
                for log, due in rows:
                    if kind in (None, kind_of(log)):
                        yield log, due

    async def watch(self, log: str, listener: Listener) -> None:
        self._listeners[log] = listener

    async def unwatch(self, log: str) -> None:
        self._listeners.pop(log, None)

    async def publish_presence(self, log: str) -> None:
        """There is no other relay to wake."""

    def append_indexed(
        self, log: str, seen: Head, entries: Sequence[str], head: Head, due: int, terms: Collection[str], upkeep: bool
    ) -> asyncio.Future[bool]:
        call = orjson.dumps((log, f"{seen[0]}:{seen[1]}", *head, due, entries, term_keys(log, terms)))
        return self._writer.submit(self._indexed_upkeep if upkeep else self._indexed_appends, call)

    async def set_terms(self, log: str, head: Head, terms: Collection[str]) -> bool:
        call = orjson.dumps((log, None, *head, None, None, term_keys(log, terms)))
        return bool(await self._writer.submit(self._terms, call))

    async def find(self, kind: str, term: str | None, after: str, most: int) -> list[str]:
        found: list[str] = await self._writer.submit(self._looks, lambda db: index.find(db, kind, term, after, most))
        return found

    async def check_index(self, kind: str) -> list[str]:
        last, unindexed = "", []
        while last is not None:
            last, more = await self._writer.submit(self._looks, partial(index.check, kind=kind, after=last))
            unindexed += more
        return unindexed

    async def read_latest(self, log: str, longest: int) -> Latest:
        latest: Latest = await self._writer.submit(self._latest, (log, longest))
        return latest

    async def put_checkpoint(self, log: str, length: int, text: str) -> None:
        await self._writer.submit(self._checkpoints, orjson.dumps((log, length, text)))

    async def fetch(self, scope: str) -> dict[str, str]:
        lasting = await self._lasting_in(scope)
        return {} if lasting is None else lasting | self._expiring.fetch(scope)

    async def put(self, scope: str, name: str, value: str, *, seconds: float | None = None) -> None:
        if seconds is None:
            await self._change(lambda db: queries.put(db, scope, name, value, replace=True))
            self._expiring.erase(scope, name)
        elif (lasting := await self._lasting_in(scope)) is not None:
            self._expiring.put(scope, name, value, seconds)
            if name in lasting:
                await self._mend(lambda db: queries.erase(db, scope, name))

    async def put_new(self, scope: str, name: str, value: str) -> str:
        standing = await self._mend(lambda db: queries.put(db, scope, name, value, replace=False))
        self._expiring.erase(scope, name)
        return standing

    async def erase(self, scope: str, name: str) -> bool:
        return self._expiring.erase(scope, name) or await self._mend(lambda db: queries.erase(db, scope, name))

    async def count(self, key: str, seconds: float, amount: int = 1) -> tuple[int, float]:
        return self._expiring.count(key, seconds, amount)

    async def lasting(self) -> AsyncIterator[tuple[str, str, str]]:
        page = "SELECT scope, name, value FROM records WHERE (scope, name) > (?, ?) ORDER BY scope, name LIMIT 1000"
        scope = name = ""
        while rows := await self._rows(page, scope, name):
            for scope, name, value in rows:
                yield scope, name, value

    async def time(self) -> int:
        return time.time_ns() // 1_000_000

    async def ping(self) -> None:
        await self._change(queries.probe)

    async def usage(self) -> Usage:
        def measure(db: sqlite3.Connection) -> tuple[int, int]:
            used, free = queries.sizes(db)
            return used, free + shutil.disk_usage(self._folder).free

        used, free = await self._writer.submit(self._looks, measure)
        return Usage(used + self._expiring.size, used / (used + free))

    async def warnings(self) -> list[str]:
        return []

    async def close(self) -> None:
        self._poller.cancel()
        await self._writer.close()
        if self._lock:
            self._lock.release()

    def _change(self, job: Callable[[sqlite3.Connection], _T]) -> Awaitable[_T]:
        return self._writer.submit(self._changes, job)

    def _mend(self, job: Callable[[sqlite3.Connection], _T]) -> Awaitable[_T]:
        return self._writer.submit(self._mends, job)

    async def _drop_appends(self) -> None:
        """Drops the appends of deleted logs. On a full disk it takes fewer at once, and overwrites no freed page."""
        async with self._dropping:
            most, remain = _DROPPED_AT_ONCE, await self._writer.submit(self._looks, queries.has_appends_to_drop)
            while remain:
                try:
                    remain = await self._mend(
                        partial(queries.drop_appends, most=most, overwrite=most == _DROPPED_AT_ONCE)
                    )
                except StoreFull:
                    if not (most := most // 4):
                        raise

    def _rows(self, query: str, *values: str | int) -> Awaitable[list[Any]]:
        return self._writer.submit(self._looks, lambda db: db.execute(query, values).fetchall())

    def _lasting_in(self, scope: str) -> Awaitable[dict[str, str] | None]:
        return self._writer.submit(self._fetches, orjson.dumps((scope, scope_owner(scope))))

    def _invalidate_all(self) -> None:
        loop = asyncio.get_running_loop()
        for log, listener in self._listeners.items():
            loop.call_soon(listener.invalidated, log)

    async def _poll(self, version: int) -> None:
        for polls in itertools.count(1):
            await asyncio.sleep(_POLL_SECONDS)
            with contextlib.suppress(StoreUnavailable):
                if polls % _POLLS_TO_A_SWEEP == 0:
                    self._expiring.sweep()
                    await self._writer.submit(self._looks, self._reserve.top_up)
                before, version = version, await self._writer.submit(self._looks, _data_version)
                if version != before:
                    self._reserve.note_outside_write()
                    self._invalidate_all()
                if version != before or polls % _POLLS_TO_A_SWEEP == 1:
                    await self._drop_appends()


def _data_version(db: sqlite3.Connection) -> int:
    """Returns a number that changes when any other connection commits."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])
