"""A game's way through the club: it begins, its room is made to agree with it, and the room reports its result.

The club never tells a room of one change. It owes the room a `Fixture`, which says all that the room should be like,
so a fixture that comes twice, late or out of order does no harm.
"""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from tenka_server.clubs import limits, outcomes, ratings, standings
from tenka_server.clubs.club import Club, ClubEvent, Game, SeatReport
from tenka_server.eventlog.effects import Effect
from tenka_server.eventlog.refusal import Refusal

CHANNEL, CHECK = "fixture", "check"

_FIXTURES_AT_ONCE = 20

_Value = TypeVar("_Value")


def begin(club: Club, game: Game, time: int) -> None:
    """Puts a game into play. If withdrawals have left it with one side or none, it ends at once, with no room."""
    game = game._replace(began=time)
    if not club.playing:
        club.checked_at = time
    club.playing = {**club.playing, game.id: tuple(game.members)}
    if game.contest:
        club.change_contest(game.contest, unfinished=club.contest(game.contest).unfinished + 1)
    seats = list(zip(game.members, outcomes.sides(club, game), strict=True))
    if len({side for member, side in seats if member not in game.withdrawn}) > 1:
        return change(club, game)
    there = [member for member in game.members if member not in game.withdrawn]
    report = [
        SeatReport(member, 1, won=True) if member in there else SeatReport(member, len(there) + 1, forfeited=True)
        for member in game.members
    ]
    _end(club, game._replace(version=club.entries), time, "walkover", report)


def change(club: Club, game: Game) -> None:
    """Stores a game that is in play, and owes its room the news."""
    club.put_game(game._replace(version=club.entries))
    club.unsent = {**club.unsent, game.id: club.entries}
    if club.playing[game.id] != tuple(game.members):
        club.playing = {**club.playing, game.id: tuple(game.members)}


def require_space(club: Club, count: int) -> None:
    """Refuses new games that would take the club past its limits."""
    if len(club.games) + count > limits.GAMES:
        raise Refusal("too_large", "tooManyClubGames", count=limits.GAMES)
    if len(club.playing) >= limits.GAMES_IN_PLAY:
        raise Refusal("too_large", "tooManyGamesInPlay", count=limits.GAMES_IN_PLAY)


def fixtures_owed(club: Club) -> Iterator[Effect]:
    """Yields the first few, since a round may have hundreds. Those that keep failing don't hold up the rest."""
    failing = sum(count > 1 for count, _ in club.outbox.tries.values())
    for number, version in itertools.islice(club.unsent.items(), _FIXTURES_AT_ONCE + failing):
        yield Effect(f"g{number}.{version}", CHANNEL, CHANNEL, number, 0, {}, queue=str(number))


@dataclass
class Seated(ClubEvent):
    """A game's room agrees with this version of it. `members` are those whom it has, if a change came too late."""

    kind = "seated"
    is_activity = False
    is_upkeep = True

    game: int
    version: int
    room: str
    members: list[int] | None = None

    def apply(self, club: Club) -> None:
        game = _with_room(club, club.game(self.game), self.room)
        if club.unsent.get(game.id) == self.version:
            _forget_fixture(club, game.id)
            game = game._replace(members=self.members or game.members)
            if self.members:
                club.playing = {**club.playing, game.id: tuple(self.members)}
                if any(member in game.withdrawn for member in self.members):
                    return change(club, game)  # The room may never have had an order that said so.
        club.put_game(game)


@dataclass
class Reported(ClubEvent):
    """A game's room has ended. `seats` has the fields of a `SeatReport` for each."""

    kind = "reported"

    game: int
    room: str
    ended_by: str | None
    seats: list[list[Any]]

    def apply(self, club: Club) -> None:
        game = _with_room(club, club.game(self.game), self.room)
        _forget_fixture(club, game.id)
        _end(club, game, self.time, self.ended_by, [SeatReport(*seat) for seat in self.seats])


@dataclass
class CheckOwed(ClubEvent):
    """Once a day, the room of each game in play is looked at. A backup is not of one moment, and may lack one."""

    kind = "checkOwed"
    is_activity = False
    is_upkeep = True

    def apply(self, club: Club) -> None:
        club.checked_at = self.time
        club.outbox = club.outbox.without([CHECK]).with_effect(Effect(CHECK, CHECK, CHECK, None, self.time, {}))


def seated(number: int, version: int, room: str, members: Sequence[int], club: Club, now: int) -> list[ClubEvent]:
    game = club.game(number)
    # After a restore, the version may be of a game that never was.
    if number not in club.playing or version > game.version or (game.room and club.unsent.get(number) != version):
        return []
    return [Seated(now, number, version, room, None if list(members) == game.members else list(members))]


def report(
    number: int, room: str, ended_by: str | None, seats: list[SeatReport], club: Club, now: int
) -> list[ClubEvent]:
    """Takes a room's result, unless the game has one."""
    game = club.game(number)
    return [] if game.ended is not None else [Reported(now, number, room, ended_by, [list(seat) for seat in seats])]


def _with_room(club: Club, game: Game, room: str) -> Game:
    if game.contest and game.room is None:
        listing = club.contest(game.contest).listing
        listed = f'{"," if listing else ""}{{"id":{game.id},"room":"{room}"}}'
        club.change_contest(game.contest, listing=listing + listed.encode())
    return game._replace(room=room)


def _forget_fixture(club: Club, number: int) -> None:
    if number in club.unsent:
        club.unsent = _without(club.unsent, number)
    club.outbox = club.outbox.without([name for name in club.outbox.tries if name.startswith(f"g{number}.")])


def _end(club: Club, game: Game, time: int, ended_by: str | None, seats: list[SeatReport]) -> None:
    members = [seat.member for seat in seats]
    game = game._replace(members=members, ended=time, ended_by=ended_by, report=tuple(map(list, seats)))
    club.put_game(game)
    club.playing = _without(club.playing, game.id)
    club.results = club.results.with_added(game.id)
    if game.contest:
        club.change_contest(game.contest, unfinished=club.contest(game.contest).unfinished - 1)
    standings.count(club, game)
    ratings.catch_up(club)


def _without(by_game: Mapping[int, _Value], number: int) -> dict[int, _Value]:
    rest = dict(by_game)
    del rest[number]
    return rest
