"""Between a club and the rooms of its games: an order goes one way, and a result the other. Repeats do no harm."""

import contextlib
import random
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from functools import partial

from tenka_core import Map
from tenka_server.clubs import games
from tenka_server.clubs.club import Club, ClubCommand, ClubEvent, Game, SeatReport
from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.rooms.rooms import Rooms
from tenka_server.rooms import fixtures, results
from tenka_server.rooms.codes import derived_code
from tenka_server.rooms.room import Room

_TITLE_CHARACTERS = 60
_CODES = 8
# An effect must end within 45 seconds. The rooms are looked at in a random order, so none is always left out.
_CHECK_SECONDS = 20


class FixtureRooms:
    """`submit` runs a command on the club of a code, and returns None if there is no such club."""

    def __init__(
        self, rooms: Rooms, maps: Mapping[str, Map], submit: Callable[[str, ClubCommand], Awaitable[Club | None]]
    ) -> None:
        self._rooms = rooms
        self._maps = maps
        self._submit = submit

    async def send_fixture(self, club: Club, effect: Effect) -> EffectResult:
        await self._bring_into_line(club, club.game(effect.recipient or 0))
        return "sent"

    async def check(self, club: Club, effect: Effect) -> EffectResult:
        """Sends each game in play its order again, which makes a room that has been lost."""
        until = time.monotonic() + _CHECK_SECONDS
        for number in random.sample(list(club.playing), len(club.playing)):
            if time.monotonic() < until and number not in club.unsent:
                with contextlib.suppress(Refusal):  # One room that can't be read must not hide the others.
                    await self._bring_into_line(club, club.game(number))
        return "sent"

    async def take_result(self, room: Room, effect: Effect | None = None) -> EffectResult:
        """Gives a club the result of a room that has ended. It is `skipped` if the club is no more."""
        assert room.fixture is not None
        return "sent" if await self._submit(room.fixture.club, partial(take_report, room)) else "skipped"

    async def _bring_into_line(self, club: Club, game: Game) -> None:
        order = order_for(club, game)
        room = await self._room_of(club, game, order)
        room = (await self._rooms.live(room.code).submit(partial(fixtures.follow, order))).state
        assert room.fixture is not None
        await self._rooms.report_to_players(room)
        if room.is_kept_by_a_club:
            await self.take_result(room)
        else:
            await self._submit(club.code, partial(games.seated, game.id, game.version, room.code, room.fixture.members))

    async def _room_of(self, club: Club, game: Game, order: fixtures.Order) -> Room:
        """Returns a game's room, made if need be. Its code follows from the log, so every relay makes the same one."""
        if game.room:
            try:
                return await self._rooms.live(game.room).read()
            except Refusal as refusal:
                if refusal.error != "no_such_room":
                    raise
        # A season outlasts an operator's choice of maps, and must go on.
        game_map, now = self._maps.get(order.settings["map"]) or self._maps["world"], self._rooms.hub.context.clock()
        events = fixtures.first_events(order, game_map, now)
        for code in room_codes(club, game):
            room = (await self._rooms.live(code).create(events)).state
            if room.fixture and (room.fixture.club, room.fixture.game) == (club.code, game.id):
                return room
        raise Refusal("unavailable", "unavailable")


def take_report(room: Room, club: Club, now: int) -> list[ClubEvent]:
    """The club's command for a room that has ended. Refuses a room that was made for a game which a restore undid."""
    assert room.fixture is not None
    game = club.game(room.fixture.game)
    if room.code not in room_codes(club, game):
        raise Refusal("not_found", "noSuchGame")
    seats = [SeatReport(*row) for row in fixtures.seat_results(room)]
    return games.report(game.id, room.code, results.ended_by(room), seats, club, now)


def room_codes(club: Club, game: Game) -> Iterator[str]:
    """Yields the codes that a game's room may have. It takes the first that no other room has."""
    return (derived_code(club.salt, f"{attempt} {game.id} {game.began}") for attempt in range(_CODES))


def order_for(club: Club, game: Game) -> fixtures.Order:
    title = game.title or club.name
    if game.contest:
        contest = club.contest(game.contest)
        which = f" · {game.round}/{len(contest.rounds)}"
        title = contest.title[: _TITLE_CHARACTERS - len(which)] + which
    seated = map(club.member, game.members)
    return fixtures.Order(
        club=club.code,
        club_name=club.name,
        game=game.id,
        contest=game.contest,
        version=game.version,
        title=title,
        settings=club.settings_of(game),
        entrants=[fixtures.Entrant(one.id, one.name, one.player, one.id in game.withdrawn) for one in seated],
        in_order=game.kind == "league",
        extended=game.extended,
        winners=game.ruling[0] if game.ruling else None,
        ruled_by=club.member(game.ruled_by).name if game.ruled_by else None,
    )
