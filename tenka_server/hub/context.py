"""What every live room of one relay shares."""

import time
from collections.abc import Callable
from typing import Literal, Protocol

from tenka_server.hub.heartbeat import Heartbeat
from tenka_server.hub.presence import Presence
from tenka_server.hub.tally import Tally
from tenka_server.rooms.due import Policy
from tenka_server.rooms.room import Notice, Room
from tenka_server.store import Store

# `skipped` needs no more tries, though nothing went. `failed` is tried again later.
Delivery = Literal["sent", "skipped", "failed"]


class Courier(Protocol):
    """Takes notices out of the relay."""

    async def deliver(self, room: Room, notice: Notice, looking: bool) -> Delivery:
        """Sends one notice within 45 seconds. `looking` says that the seat it is about has the table in view."""

    async def forget(self, room: Room) -> None:
        """Erases what it keeps about a room outside that room's own records, before the room is deleted."""


def wall_clock() -> int:
    """Returns the time in Unix milliseconds."""
    return time.time_ns() // 1_000_000


class Context:
    """`version` names the client files that this relay serves."""

    def __init__(self, store: Store, policy: Policy, clock: Callable[[], int] = wall_clock, version: str = "") -> None:
        self.store = store
        self.policy = policy
        self.clock = clock
        self.version = version
        self.tally = Tally()
        self.heartbeat = Heartbeat(store, clock)
        self.presence = Presence(store)
