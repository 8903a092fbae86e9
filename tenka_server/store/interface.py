"""What the relay asks of a store. Entries and values are opaque text, and times are Unix milliseconds.

A log is named by a string. A room's name is its code, which has no colon, and any other log's is `KIND:ID`, such as
`player:abc`. So text from a client must be checked as a room's code before it is used as a name.
"""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from hashlib import blake2b
from typing import NamedTuple, Protocol

ROOM = "room"
"""The kind of the logs whose names have no colon."""

PAGE_BYTES = 1024 * 1024
"""About how much of a log goes to or from a store in one call."""

FEW_ENTRIES, FEW_BYTES = 300, 32 * 1024
"""The most of a log that `read_latest` returns."""


class StoreUnavailable(Exception):
    """The store did not answer in time. A write may or may not have happened."""


class StoreFull(StoreUnavailable):
    """The store has no room for a write, and made none of it.

    A full store still takes what is needed to mend it: deleting, erasing, due times, `append_upkeep`, `put_new`,
    counters and values that expire.
    """


class LogDamaged(StoreUnavailable):
    """One log can't be read, and the rest of the store can."""

    def __init__(self, log: str) -> None:
        super().__init__(f"The log of {'room ' * (kind_of(log) == ROOM)}{log} is damaged.")


class StoreRefused(Exception):
    """The store can't be opened. The message is one sentence for the operator, with no password in it."""


class Head(NamedTuple):
    """A log's length, and a running hash of its entries."""

    length: int = 0
    digest: str = ""

    def after(self, entries: Sequence[str]) -> "Head":
        """Returns the head that this log has once `entries` are added."""
        digest = self.digest
        for entry in entries:
            digest = blake2b((digest + entry).encode(), digest_size=8).hexdigest()
        return Head(self.length + len(entries), digest)


NO_LOG = Head()


class LogSlice(NamedTuple):
    """A log's head, and its entries from the place asked for, read at one instant."""

    head: Head
    entries: list[str]


class Latest(NamedTuple):
    """A log's checkpoint, and the log from there, read at one instant. With no checkpoint, `start` is 0."""

    start: int
    # Empty if there is none, and None if it is longer than was asked for.
    checkpoint: str | None
    # None if it is long or damaged, and so must be fetched by `read`.
    rest: LogSlice | None


class Usage(NamedTuple):
    """The bytes that a store takes, and the share of its space that this is, on its fullest node."""

    size: int
    share: float


class Listener(Protocol):
    """Is told what other processes did to a log that is being watched. Its methods must not block."""

    def appended(self, log: str, head: Head, entries: list[str], /) -> None:
        """`entries` were added, and gave the log this head."""

    def invalidated(self, log: str, /) -> None:
        """The log may have changed or been deleted with no call to `appended`, so it must be read again."""

    def presence_changed(self, log: str, /) -> None:
        """Another relay called `publish_presence`."""


class Logs(Protocol):
    """Append-only logs of any kind, and when each next has work due."""

    def append(self, log: str, seen: Head, entries: Sequence[str], head: Head, due: int) -> asyncio.Future[bool]:
        """Durably adds entries and sets the due time, if the log's head is still `seen`. The future says if it was.

        `NO_LOG` as `seen` makes the log. With no entries, only the due time changes. Cancelling the future never
        cancels the write.
        """

    def append_upkeep(self, log: str, seen: Head, entries: Sequence[str], head: Head, due: int) -> asyncio.Future[bool]:
        """Does what `append` does even in a full store. It is for the few short entries that lead to a log's expiry."""

    async def read(self, log: str, start: int = 0) -> LogSlice:
        """Returns the log from entry `start`. An absent log's head is `NO_LOG`.

        A long log is fetched a page at a time, so that no size makes it time out or holds up other calls.
        """

    async def delete(self, log: str, seen: Head | None = None) -> bool:
        """Removes a log with its due time and records, if it exists with the head `seen` (any, for None)."""

    async def claim_due(self, now: int, until: int, most: int, kinds: Sequence[str] = (ROOM,)) -> list[str]:
        """Returns up to `most` logs of these kinds that are due at `now`, and postpones them to `until`, as a lease.

        The longest overdue are taken first, whatever their kind.
        """

    async def next_due(self, kinds: Sequence[str] = (ROOM,)) -> int | None:
        """Returns the earliest due time among the logs of these kinds, or None if there are none."""

    async def postpone(self, log: str, due: int) -> None:
        """Sets the due time of a log that exists, even if it can't be read."""

    async def due_time(self, log: str) -> int | None:
        """Returns when a log is next due, or None for an absent log."""

    def logs(self, kind: str | None = None) -> AsyncIterator[tuple[str, int]]:
        """Yields the name and due time of every log of one kind, or of every kind, in no order."""

    def rooms(self) -> AsyncIterator[tuple[str, int]]:
        """Yields every room's code and due time, in no order."""
        return self.logs(ROOM)

    async def watch(self, log: str, listener: Listener) -> None:
        """Returns once the listener will be told of every later change, by `appended` or else by `invalidated`."""

    async def unwatch(self, log: str) -> None:
        """Stops telling the log's listener of changes."""

    async def publish_presence(self, log: str) -> None:
        """Calls `presence_changed` in the other relays that watch a log."""


class Index(Protocol):
    """Finds logs by terms, which are any text. A log's terms are set all at once, and go when it does."""

    def append_indexed(
        self, log: str, seen: Head, entries: Sequence[str], head: Head, due: int, terms: Collection[str], upkeep: bool
    ) -> asyncio.Future[bool]:
        """Does what `append` does, or with `upkeep` what `append_upkeep` does, and sets the terms in the same write."""

    async def set_terms(self, log: str, head: Head, terms: Collection[str]) -> bool:
        """Sets a log's terms if it still has this head, and says whether it did."""

    async def find(self, kind: str, term: str | None, after: str, most: int) -> list[str]:
        """Returns, in order, the first names past `after` of a kind's logs with a term, or for None of all of them.

        Its time doesn't grow with the number of logs.
        """

    async def check_index(self, kind: str) -> list[str]:
        """Looks at every log of a kind, and returns those whose terms were not set at their present head.

        Those are the ones that may have the wrong terms, and some may have been deleted. `find` with no term is sure
        to have a log that was made without terms only after this call.
        """


class Checkpoints(Protocol):
    """One text beside each log, about its first entries. It goes with the log or sooner, and is in no backup."""

    async def read_latest(self, log: str, longest: int) -> Latest:
        """Returns in one call all that is usually needed to load a log."""

    async def put_checkpoint(self, log: str, length: int, text: str) -> None:
        """Replaces a log's checkpoint with one about its first `length` entries, if it has that many."""


class Records(Protocol):
    """Small values outside the logs, by scope and name. The scope `log_scope(log)` goes when that log does."""

    async def fetch(self, scope: str) -> dict[str, str]:
        """Returns the scope's values that have not expired."""

    async def put(self, scope: str, name: str, value: str, *, seconds: float | None = None) -> None:
        """Sets a value. With `seconds` it expires, by the store's own clock, and is left out of backups."""

    async def put_new(self, scope: str, name: str, value: str) -> str:
        """Sets a lasting value unless there is one, and returns the one that stands."""

    async def erase(self, scope: str, name: str) -> bool:
        """Removes a value, and says whether this call was the one that did."""

    async def count(self, key: str, seconds: float, amount: int = 1) -> tuple[int, float]:
        """Adds to a counter that lasts `seconds` from its first use. Returns its total and the seconds left."""

    def lasting(self) -> AsyncIterator[tuple[str, str, str]]:
        """Yields the scope, name and value of every record that doesn't expire."""


class Store(Logs, Index, Checkpoints, Records, Protocol):
    """Any call may raise `StoreUnavailable`, and does so within a few seconds."""

    # Whether relays on several machines can use it at once.
    shared: bool = False

    async def time(self) -> int:
        """Returns the time by the store's own clock."""

    async def ping(self) -> None:
        """Returns if the store can be read and written."""

    async def usage(self) -> Usage:
        """Returns how much the store holds, or zeros if it won't say."""

    async def warnings(self) -> list[str]:
        """Returns a sentence for each setting of the store that could lose games."""

    async def close(self) -> None:
        """Finishes the writes in flight, and lets go."""


def kind_of(log: str) -> str:
    """Returns the kind of the log with this name."""
    kind, colon, _ = log.partition(":")
    return kind if colon else ROOM


def term_key(kind: str, term: str) -> str:
    """Returns a term as it is stored: short, with no space in it, and telling nothing of whose id it may hold."""
    return blake2b(f"{kind}:{term}".encode(), digest_size=8).hexdigest()


def term_keys(log: str, terms: Collection[str]) -> list[str]:
    """Returns a log's terms as they are stored."""
    return sorted({term_key(kind_of(log), term) for term in terms})


def log_scope(log: str) -> str:
    """Returns the scope of the records that are kept beside a log, and deleted with it."""
    return f"log:{log}" if ":" in log else f"room:{log}"


def scope_owner(scope: str) -> str | None:
    """Returns the name of the log whose scope this is, or None for a scope that belongs to no log."""
    log = scope.partition(":")[2]
    return log if scope == log_scope(log) else None
