"""Replaying entries without holding up the event loop: light ones in time slices, and heavy ones in a worker."""

import asyncio
import zlib
from collections.abc import Iterator
from dataclasses import fields
from typing import Any, Generic, NamedTuple

import orjson

from tenka_server.eventlog.events import Command, Event, S, State, after
from tenka_server.eventlog.kind import LogKind
from tenka_server.hub.context import Context
from tenka_server.store import Head
from tenka_server.workers import Priority

# In characters: what one step replays, the longest entry that the loop replays, and the most that it replays in all.
_STEP = 1500
_LONG_ENTRY = 4000
LONG_LOG = 128 * 1024
# After more entries than this, viewers get the whole state again.
_MOST_EVENTS_TOLD = 200
_ENTRIES_IN_A_PACK = 1024


class TooHeavy(Exception):
    """These entries must be replayed in a worker."""


class Replayed(NamedTuple, Generic[S]):
    """A state, and the events that led to it. They are None for a whole log, or if they are too many to tell of."""

    state: S
    events: list[Event[S]] | None


def is_one_step(kind: LogKind[S], state: S, entries: list[str]) -> bool:
    """Says whether these entries are light enough to replay at once."""
    return sum(map(len, entries)) <= _LONG_ENTRY and not kind.is_heavy(state, entries)


async def in_slices(
    context: Context, kind: LogKind[S], state: S, entries: list[str], heads: tuple[Head, Head]
) -> Replayed[S] | None:
    """Replays entries on the loop, or returns None if they don't lead from the first head to the second.

    Raises `TooHeavy` or `UnreadableLog`.
    """
    if len(entries) > LONG_LOG // 16 or sum(map(len, entries)) > LONG_LOG:
        raise TooHeavy
    head, batches = heads[0], list(_batches(entries))
    for batch in batches:
        await context.slices.turn(state.code)
        head = head.after(batch)
    if head != heads[1]:
        return None
    events: list[Event[S]] | None = [] if _is_told(state, entries) else None
    for batch in batches:
        if not is_one_step(kind, state, batch):
            raise TooHeavy
        await context.slices.turn(state.code)
        more, state = kind.replay(state, batch)
        if events is not None:
            events += more
    if events is None:
        kind.shrink(state)
    return Replayed(state, events)


async def pack(entries: list[str]) -> list[bytes]:
    """Returns entries as `in_worker` takes them: as few objects and few bytes, since the loop must pickle them."""

    def compress() -> list[bytes]:
        # zlib lets go of the interpreter's lock, so the loop runs between two packs.
        starts = range(0, len(entries), _ENTRIES_IN_A_PACK)
        return [zlib.compress(orjson.dumps(entries[start : start + _ENTRIES_IN_A_PACK]), 1) for start in starts]

    return await asyncio.to_thread(compress)


async def in_worker(
    context: Context, kind: LogKind[S], state: S, packs: list[bytes], heads: tuple[Head, Head]
) -> Replayed[S] | None:
    """Does what `in_slices` does, for entries of any weight. Raises `UnreadableLog` or a `WorkerError`."""
    done = await context.workers.run(_replay, kind, state, packs, heads, priority=Priority.LOG)
    return done and Replayed(_with_fields(state, done[0]), done[1])


async def decide_in_worker(context: Context, state: S, command: Command[S]) -> tuple[S, list[Event[S]]]:
    """Returns the state after a command that pickles, and its events. Raises `Refusal` or a `WorkerError`."""
    changed, events = await context.workers.run(
        _decide, state, command, context.clock(), priority=Priority.LOG, owner=state.code
    )
    return _with_fields(state, changed), events


def _batches(entries: list[str]) -> Iterator[list[str]]:
    """Yields the first entry alone, since it says what the others mean, and then a step's worth at a time."""
    start, size = 0, _STEP
    for end, entry in enumerate(entries):
        if end > start and (end == 1 or size + len(entry) > _STEP):
            yield entries[start:end]
            start, size = end, 0
        size += len(entry)
    if entries:
        yield entries[start:]


def _is_told(state: State, entries: list[str]) -> bool:
    return state.entries > 0 and len(entries) <= _MOST_EVENTS_TOLD and sum(map(len, entries)) <= LONG_LOG


def _replay(
    kind: LogKind[S], state: S, packs: list[bytes], heads: tuple[Head, Head]
) -> tuple[dict[str, Any], list[Event[S]] | None] | None:
    entries = [entry for packed in packs for entry in orjson.loads(zlib.decompress(packed))]
    if heads[0].after(entries) != heads[1]:
        return None
    events, later = kind.replay(state, entries)
    return _changed_fields(state, later), events if _is_told(state, entries) else None


def _decide(state: S, command: Command[S], now: int) -> tuple[dict[str, Any], list[Event[S]]]:
    events = command(state, now)
    return _changed_fields(state, after(state, events)), events


def _changed_fields(before: S, state: S) -> dict[str, Any]:
    """A worker sends back only these, since viewers are told of a field whenever it is not the same object."""
    values = {field.name: getattr(state, field.name) for field in fields(state)}
    return {name: value for name, value in values.items() if value is not getattr(before, name)}


def _with_fields(state: S, changed: dict[str, Any]) -> S:
    state = state.copy()
    for name, value in changed.items():
        setattr(state, name, value)
    return state
