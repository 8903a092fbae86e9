"""What all the rooms of one relay share."""

import contextlib
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol, cast

from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.hub import Hub
from tenka_server.hub.rooms.live_room import LiveRoom
from tenka_server.rooms import due, frames, player_links
from tenka_server.rooms.kind import RoomKind
from tenka_server.rooms.room import Room
from tenka_server.store import Head, StoreUnavailable


class NoticeSender(Protocol):
    """What rooms need of `notify/`, which the hub may not import."""

    async def deliver(self, room: Room, notice: Effect, looking: bool) -> EffectResult:
        """Sends one notice. `looking` says that the seat it is about has the table in view."""

    async def carry_over(self, room: Room, rematch: Room) -> None:
        """Gives each seat of a rematch the addresses that it had."""

    async def forget(self, room: Room) -> None:
        """Erases what it keeps about a room outside that room's own records."""


class Rooms:
    """Adds rooms to a hub, and holds what they all share. `version` names the client files that this relay serves."""

    # The sender needs the rooms too, so it is set once both exist.
    notices: NoticeSender

    def __init__(self, hub: Hub, policy: due.Policy, version: str) -> None:
        self.hub = hub
        self.kind = RoomKind(policy)
        self.version = version
        # By channel, what performs the effects that reach other kinds of log. Each kind adds its own.
        self.performers: dict[str, Callable[[Room, Effect], Awaitable[EffectResult]]] = {}
        # Each is given a room that has changed and then left memory, with its head.
        self.on_asleep: list[Callable[[Room, Head], Awaitable[None]]] = []
        hub.kinds[self.kind.name] = lambda code: LiveRoom(code, self)

    def live(self, code: str) -> LiveRoom:
        """Returns the live room of a code, which may not exist. Use it at once, since an idle one is dropped."""
        return cast(LiveRoom, self.hub.live(code))

    async def report_to_players(self, room: Room) -> None:
        """Brings the lists of a room's players up to date now. What fails is still owed, and due work sees to it."""
        with contextlib.suppress(Refusal, StoreUnavailable):
            await self.hub.effects.run_now(room.code, room, player_links.CHANNEL)

    def facts(self, present: Sequence[int], present_before: Sequence[int]) -> frames.RelayFacts:
        return frames.RelayFacts(self.hub.context.clock(), self.kind.policy, self.version, present, present_before)
