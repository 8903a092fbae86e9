"""A club in memory: a live log that makes its games' rooms, and keeps its members' players in step with it."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import cast

from tenka_core import Map
from tenka_server.clubs import games, invitations, members
from tenka_server.clubs.club import Club, ClubCommand
from tenka_server.clubs.kind import ClubKind
from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.clubs.fixture_rooms import FixtureRooms
from tenka_server.hub.hub import Hub
from tenka_server.hub.live_log import LiveLog
from tenka_server.hub.players.live_player import Players
from tenka_server.hub.rooms.rooms import Rooms
from tenka_server.players.player import CLUB_CHANNEL, Player
from tenka_server.rooms import fixtures
from tenka_server.rooms.codes import derived_token
from tenka_server.store import StoreUnavailable

_LONGEST_WAIT_SECONDS = 3
_LOOK_SECONDS = 0.02


class Clubs:
    """Adds clubs to a hub. `maps` are those that the relay offers, `key` is its own, and `keep` is in milliseconds."""

    def __init__(self, hub: Hub, rooms: Rooms, players: Players, maps: Mapping[str, Map], key: str, keep: int) -> None:
        self.hub = hub
        self.kind = ClubKind(keep)
        self._key = key
        self._players = players
        self._rooms = FixtureRooms(rooms, maps, self.submit_if_known)
        # What performs a club's effects, by channel. Notices add their own.
        self.performers: dict[str, Callable[[Club, Effect], Awaitable[EffectResult]]] = {
            games.CHANNEL: self._rooms.send_fixture,
            games.CHECK: self._rooms.check,
            members.CHANNEL: self._tell_player,
        }
        rooms.performers[fixtures.CHANNEL] = self._rooms.take_result
        players.performers[CLUB_CHANNEL] = self._hear_from_player
        hub.kinds[self.kind.name] = lambda name: LiveClub(name, self)

    def live(self, code: str) -> "LiveClub":
        """Returns the live club of a code, which may not exist. Use it at once, since an idle one is dropped."""
        return cast(LiveClub, self.hub.live(f"{self.kind.name}:{code}"))

    def invite_of(self, club: Club) -> str:
        """Returns the secret of a club's present invitation. It is derived, so that the log need not hold it."""
        return derived_token(self._key, invitations.link_seed(club))

    async def submit_if_known(self, code: str, command: ClubCommand) -> Club | None:
        """Runs a command and returns the club after it, or None if there is no such club or game."""
        try:
            return (await self.live(code).submit(command)).state
        except Refusal as refusal:
            if refusal.error != "not_found":
                raise
            return None

    async def wait_until(self, club: Club, is_done: Callable[[Club], bool]) -> Club:
        """Gives due work a moment to finish what a request began, on any relay. Returns the club as it then is."""
        until = time.monotonic() + _LONGEST_WAIT_SECONDS
        with contextlib.suppress(Refusal, StoreUnavailable):  # What was stored must not be answered as if it failed.
            while not is_done(club) and time.monotonic() < until:
                await asyncio.sleep(_LOOK_SECONDS)
                club = await self.live(club.code).read()
        return club

    async def forget(self, club: Club) -> None:
        """Takes a club that is being deleted out of its members' lists."""
        for member in club.current_members:
            with contextlib.suppress(Refusal, StoreUnavailable):  # A full store must still let a club be deleted.
                await self._players.set_club(member.player, club.code, None)

    async def _tell_player(self, club: Club, effect: Effect) -> EffectResult:
        assert effect.recipient is not None
        player_id = club.member(effect.recipient).player
        while True:
            listed_as = members.listed_as(club, effect.recipient)
            await self._players.set_club(player_id, club.code, listed_as)
            # A player tells only the clubs in their list, so what became of them before this is fetched.
            club = await self._follow(club.code, player_id) or club
            # Later news may have overtaken this, and must not be left undone by it.
            if members.listed_as(club, effect.recipient) == listed_as:
                return "sent"

    async def _hear_from_player(self, player: Player, effect: Effect) -> EffectResult:
        await self._follow(effect.facts[CLUB_CHANNEL], player.code)
        return "sent"

    async def _follow(self, code: str, player_id: str) -> Club | None:
        player = await self._players.find(player_id)
        name = player.name if player else None
        return await self.submit_if_known(code, lambda club, now: members.follow_player(club, now, player_id, name))


class LiveClub(LiveLog[Club]):
    __slots__ = ("_clubs",)

    def __init__(self, name: str, clubs: Clubs) -> None:
        super().__init__(name, clubs.kind, clubs.hub.context)
        self._clubs = clubs

    async def perform(self, club: Club, effect: Effect, /) -> EffectResult:
        return await self._clubs.performers[effect.channel](club, effect)

    async def on_delete(self, club: Club, /) -> None:
        await self._clubs.forget(club)
