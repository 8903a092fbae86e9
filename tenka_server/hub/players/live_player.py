"""A player in memory: a live log that keeps its rooms and clubs in step with it."""

import contextlib
from collections.abc import Awaitable, Callable
from typing import Any, cast

from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.hub import Hub
from tenka_server.hub.live_log import LiveLog, Outcome
from tenka_server.hub.players.read_marks import ReadMarks
from tenka_server.hub.players.room_sync import RoomSync
from tenka_server.hub.players.sign_ins import SignIns
from tenka_server.hub.players.summaries import Summaries
from tenka_server.hub.rooms.rooms import Rooms
from tenka_server.players import export, profile
from tenka_server.players.kind import PlayerKind
from tenka_server.players.player import CLUB_CHANNEL, ROOM_CHANNEL, Player, PlayerCommand, PlayerEvent
from tenka_server.rooms import player_links
from tenka_server.store import StoreUnavailable
from tenka_server.workers import Priority

Performer = Callable[[Player, Effect], Awaitable[EffectResult]]


class Players:
    """Adds players to a hub. `key` is the relay's own, and `keep_idle` is in milliseconds."""

    def __init__(self, hub: Hub, rooms: Rooms, key: str, keep_idle: int) -> None:
        self.hub = hub
        self.kind = PlayerKind(keep_idle)
        self.room_sync = RoomSync(rooms, self.submit_if_known)
        self.summaries = Summaries(rooms)
        self.sign_ins = SignIns(hub.context.store, key, self.submit_if_known)
        self.read_marks = ReadMarks(hub.context.store)
        # What performs a player's effects, by channel. Clubs and notices add their own.
        self.performers: dict[str, Performer] = {ROOM_CHANNEL: self.room_sync.update_room}
        # Each is called before a player's log is deleted, to erase what is kept about them outside its own records.
        # It runs in the player's job queue, so it must not wait for that player.
        self.erasers: list[Callable[[Player], Awaitable[None]]] = []
        # Each gives more fields for the download of all that the relay holds on a player.
        self.exporters: list[Callable[[Player], Awaitable[dict[str, Any]]]] = []
        rooms.performers[player_links.CHANNEL] = self.room_sync.report_to_player
        rooms.on_asleep.append(self.summaries.keep_for_all)
        hub.kinds[self.kind.name] = lambda name: LivePlayer(name, self)

    def live(self, player_id: str) -> "LivePlayer":
        """Returns the live player of an id, which may not exist. Use it at once, since an idle one is dropped."""
        return cast(LivePlayer, self.hub.live(f"{self.kind.name}:{player_id}"))

    async def find(self, player_id: str) -> Player | None:
        """Returns a player as the store has them now, or None if they never were or have been erased."""
        outcome = await self.submit_if_known(player_id, lambda player, now: [])
        return None if outcome is None or outcome.state.erased else outcome.state

    async def is_gone(self, player_id: str) -> bool:
        """Says whether a player has no log. One who has been erased keeps theirs until their rooms have heard."""
        return await self.submit_if_known(player_id, lambda player, now: []) is None

    async def submit_if_known(self, player_id: str, command: PlayerCommand) -> Outcome[Player] | None:
        """Runs a command, unless the player has been erased. Returns None if their log is gone too."""

        def decide(player: Player, now: int) -> list[PlayerEvent]:
            return [] if player.erased else command(player, now)

        try:
            return await self.live(player_id).submit(decide)
        except Refusal as refusal:
            if refusal.reason != self.kind.not_found().reason:
                raise
            return None

    async def set_club(self, player_id: str, club: str, name: str | None) -> bool:
        """Puts a club in a player's list, or with no name takes it out. Says whether there is such a player."""
        outcome = await self.submit_if_known(player_id, lambda player, now: profile.set_club(player, now, club, name))
        return outcome is not None and not outcome.state.erased

    async def export(self, player: Player) -> dict[str, Any]:
        """Returns all that the relay holds on a player, less the hashes of their keys and codes."""
        context = self.hub.context
        log = await context.store.read(self.live(player.code).name)
        data = export.describe(player)
        data["history"] = await context.workers.run(export.history, log.entries, priority=Priority.REQUEST)
        data["chatReadUntil"] = await self.read_marks.of(player)
        for exporter in self.exporters:
            data |= await exporter(player)
        return data

    async def update_others(self, player: Player) -> Player:
        """Brings a player's rooms and clubs up to date for a request that would rather not wait.

        Whatever fails is still owed, and due work sees to it. Returns the player afterwards.
        """
        for channel in (ROOM_CHANNEL, CLUB_CHANNEL):
            with contextlib.suppress(Refusal, StoreUnavailable):
                player = await self.hub.effects.run_now(self.live(player.code).name, player, channel)
        return player

    async def finish_erasing(self, player: Player) -> None:
        """Tells the rooms and clubs of an erased player, and deletes the log if they have all heard."""
        await self.update_others(player)
        with contextlib.suppress(Refusal, StoreUnavailable):  # Due work has deleted it, or will.
            await self.live(player.code).delete(lambda latest: latest.erased and not self.kind.effects(latest))


class LivePlayer(LiveLog[Player]):
    __slots__ = ("_players",)

    def __init__(self, name: str, players: Players) -> None:
        super().__init__(name, players.kind, players.hub.context)
        self._players = players

    async def perform(self, player: Player, effect: Effect, /) -> EffectResult:
        return await self._players.performers[effect.channel](player, effect)

    async def on_delete(self, player: Player, /) -> None:
        for erase in self._players.erasers:
            await erase(player)
