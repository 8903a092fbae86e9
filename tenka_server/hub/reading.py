"""Reading a log from the store into a state: on from a known head, or from its checkpoint, or from its first entry."""

import contextlib
from typing import Generic, NamedTuple

from tenka_server.eventlog.events import Event, S
from tenka_server.eventlog.kind import LogKind, UnreadableLog
from tenka_server.hub import checkpoints, replay
from tenka_server.hub.context import Context
from tenka_server.store import NO_LOG, Head, LogDamaged, LogSlice

# Any number of logs may be loading at once, so a checkpoint longer than this waits its turn as a whole log does.
_SHORT_CHECKPOINT = 48 * 1024


class Reached(NamedTuple, Generic[S]):
    """A log's head and state, and the events that led there. They are None if viewers need the whole state."""

    head: Head
    state: S
    events: list[Event[S]] | None
    # The bytes that it came from, if they were many.
    weight: int = 0
    # The log's length at the checkpoint that it was loaded from, and that checkpoint's size.
    checkpoint: tuple[int, int] = (0, 0)


async def load(context: Context, kind: LogKind[S], name: str, empty: S) -> Reached[S] | None:
    """Returns a log as the store has it, or None if it is absent. Raises `UnreadableLog`."""
    latest = await context.store.read_latest(name, _SHORT_CHECKPOINT)
    if latest.checkpoint is None:
        async with context.whole_reads:
            latest = await context.store.read_latest(name, kind.longest_checkpoint)
    if latest.checkpoint:
        await context.slices.turn(name)
        saved = await checkpoints.decode(kind, empty, name, latest.start, latest.checkpoint)
        if saved and (reached := await _on_from(context, kind, name, saved, latest.rest)):
            return reached
    reached = await follow(context, kind, name, NO_LOG, empty, None if latest.start else latest.rest)
    if reached is None:
        raise UnreadableLog("its entries don't match its head")
    return None if reached.head == NO_LOG else reached


async def follow(
    context: Context, kind: LogKind[S], name: str, head: Head, state: S, rest: LogSlice | None = None
) -> Reached[S] | None:
    """Takes a state on from its head, or returns None if the log doesn't go through that. Raises `UnreadableLog`.

    `rest` is the log from that head, if it has been read already.
    """
    rest = rest or await _read(context, name, head.length)
    if rest.head == head:
        # The store answers many reads together, and each is followed by a view or a decision.
        await context.slices.turn(name)
        return Reached(head, state, [])
    with contextlib.suppress(replay.TooHeavy):
        replayed = await replay.in_slices(context, kind, state, rest.entries, (head, rest.head))
        return replayed and Reached(rest.head, *replayed)
    # The entries are read again when their turn comes, so that a queue of large logs holds none of them.
    del rest
    async with context.heavy_replays:
        rest = await _read(context, name, head.length)
        packs, last, weight = await replay.pack(rest.entries), rest.head, sum(map(len, rest.entries))
        # Otherwise the pass of the loop that takes the worker's reply would also collect and free every entry.
        del rest
        replayed = await replay.in_worker(context, kind, state, packs, (head, last))
        return replayed and Reached(last, *replayed, weight)


async def from_opening(context: Context, kind: LogKind[S], empty: S, opening: list[Event[S]]) -> Reached[S]:
    """Returns what a new log will be read as, once these events are stored."""
    entries = [event.encode() for event in opening]
    heads, weight = (NO_LOG, NO_LOG.after(entries)), 0
    try:
        replayed = await replay.in_slices(context, kind, empty, entries, heads)
    except replay.TooHeavy:
        weight = sum(map(len, entries))
        replayed = await replay.in_worker(context, kind, empty, await replay.pack(entries), heads)
    assert replayed is not None
    return Reached(heads[1], replayed.state, None, weight)


async def _on_from(
    context: Context, kind: LogKind[S], name: str, saved: checkpoints.Checkpoint[S], rest: LogSlice | None
) -> Reached[S] | None:
    try:
        reached = await follow(context, kind, name, saved.head, saved.state, rest)
    except UnreadableLog:  # Only the whole log can show whether the fault is its own or the checkpoint's.
        return None
    if reached is None:
        return None
    if reached.events:
        kind.shrink(reached.state)
    weight = reached.weight + (saved.size if saved.size > replay.LONG_LOG else 0)
    return Reached(reached.head, reached.state, None, weight, (saved.head.length, saved.text_size))


async def _read(context: Context, name: str, start: int) -> LogSlice:
    try:
        async with contextlib.nullcontext() if start else context.whole_reads:
            return await context.store.read(name, start)
    except LogDamaged as error:
        raise UnreadableLog("the store holds something else in its place") from error
