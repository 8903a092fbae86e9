"""Restores a backup, wholly or not at all.

Nothing atomic can span two rooms in Redis. So a restore undoes itself when it fails, and keeps a mark in the store for
as long as it is unfinished: no relay starts while the mark is there, and the same restore, run again, starts afresh.
"""

import asyncio
import os
from collections.abc import Awaitable, Iterable
from typing import IO, Any, NamedTuple

from tenka_server.store import RESTORE_SCOPE
from tenka_server.store.backup.lines import BackupError, Record, Room, Summary, read_items
from tenka_server.store.backup.save import Progress
from tenka_server.store.interface import NO_LOG, Store, StoreUnavailable

_MARK = "sha256"
_CALLS_AT_ONCE = 200
_ENTRIES_AT_ONCE = 20_000


class Checked(NamedTuple):
    """A backup that has been read to its end and found whole."""

    file: IO[bytes]
    name: str
    summary: Summary
    rooms: set[str]


def check(file: IO[bytes], name: str, progress: Progress) -> Checked:
    """Reads all of a seekable file. Raises `BackupError`."""
    size = file.seek(0, os.SEEK_END)
    rooms: set[str] = set()
    for count, item in enumerate(read_items(file, name)):
        if isinstance(item, Room):
            if item.room in rooms:
                raise BackupError(f"{name} is damaged: it holds one room twice.")
            rooms.add(item.room)
        elif isinstance(item, Summary):
            summary = item
        if count % 100 == 0:
            progress("Checking", file.tell(), size)
    progress("Checking", size, size)
    return Checked(file, name, summary, rooms)


async def restore(store: Store, backup: Checked, progress: Progress) -> None:
    """Fills a store that has no rooms. Raises `BackupError`, or `StoreUnavailable` before it has begun."""
    mark = (await store.fetch(RESTORE_SCOPE)).get(_MARK)
    leftovers = backup.rooms if mark == backup.summary.sha256 else set()
    present = [room async for room, _ in store.rooms()]
    if others := sum(room not in leftovers for room in present):
        if mark and not leftovers:
            raise BackupError("The store holds part of another backup: restore that file again, or use an empty store.")
        raise BackupError(
            f"The store already holds {others:,} room{'s' * (others != 1)}, and a restore needs an empty one: "
            "use a new data folder, Redis database or key prefix."
        )
    await _delete(store, present)
    before = {(scope, name): value async for scope, name, value in store.lasting() if scope != RESTORE_SCOPE}
    written: list[Room | Record] = []
    try:
        await store.put(RESTORE_SCOPE, _MARK, backup.summary.sha256)
        await _fill(store, backup, written, progress)
        await store.erase(RESTORE_SCOPE, _MARK)
    except BaseException as error:
        try:
            await _undo(store, written, before)
            outcome = "and nothing was changed"
        except StoreUnavailable:
            outcome = "and could not be undone, so run it again before starting a relay"
        if isinstance(error, StoreUnavailable | BackupError):
            raise BackupError(f"The restore failed, {outcome}: {error}") from error
        raise


async def _fill(store: Store, backup: Checked, written: list[Room | Record], progress: Progress) -> None:
    """Notes in `written`, without its contents, each item that may have been stored."""
    group: list[Room | Record] = []
    entries = 0
    for item in read_items(backup.file, backup.name):
        # A room's records are taken only once the room is there, so a group is all of one kind.
        if group and (type(item) is not type(group[0]) or len(group) >= _CALLS_AT_ONCE or entries > _ENTRIES_AT_ONCE):
            written += (it._replace(entries=[]) if isinstance(it, Room) else it._replace(value="") for it in group)
            if False in await _all(_write(store, it) for it in group):
                raise BackupError("Something else is writing the same rooms to the store.")
            progress("Restoring", len(written), backup.summary.rooms + backup.summary.records)
            group, entries = [], 0
        if not isinstance(item, Summary):
            group.append(item)
            entries += len(item.entries) if isinstance(item, Room) else 0
        elif item != backup.summary:
            raise BackupError(f"{backup.name} changed while it was being read.")


def _write(store: Store, item: Room | Record) -> Awaitable[bool | None]:
    if isinstance(item, Record):
        return store.put(*item)
    return store.append(item.room, NO_LOG, item.entries, NO_LOG.after(item.entries), item.due)


async def _undo(store: Store, written: list[Room | Record], before: dict[tuple[str, str], str]) -> None:
    await _delete(store, [item.room for item in written if isinstance(item, Room)])
    for scope, name, _ in (item for item in written if isinstance(item, Record)):
        if (scope, name) in before:
            await store.put(scope, name, before[scope, name])
        else:
            await store.erase(scope, name)
    await store.erase(RESTORE_SCOPE, _MARK)


async def _delete(store: Store, rooms: list[str]) -> None:
    for first in range(0, len(rooms), _CALLS_AT_ONCE):
        await _all(store.delete(room) for room in rooms[first : first + _CALLS_AT_ONCE])


async def _all(calls: Iterable[Awaitable[Any]]) -> list[Any]:
    """Returns the results, and lets every call end before it raises, so that none lands after an undo."""
    ended = asyncio.gather(*calls, return_exceptions=True)
    try:
        results = await asyncio.shield(ended)
    finally:
        await ended
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return results
