"""Open tables: a member posts one, others sit down, and it becomes a game when it is full."""

import random
from dataclasses import dataclass
from typing import Any

from tenka_server.clubs import games, limits
from tenka_server.clubs.club import Club, ClubEvent, Game, GameSettings, OpenTable
from tenka_server.eventlog.durations import DAY
from tenka_server.eventlog.refusal import Refusal

# After this, those who sat down would no longer expect a game to start.
_OPEN_FOR = 14 * DAY


@dataclass
class TablePosted(ClubEvent):
    kind = "tablePosted"

    by: int
    seats: int
    settings: dict[str, Any]
    title: str | None = None

    def apply(self, club: Club) -> None:
        club.tables_posted += 1
        about = self.seats, self.title, self.settings, (self.by,), self.by, self.time + _OPEN_FOR
        club.tables += (OpenTable(club.tables_posted, *about),)


@dataclass
class TableSeated(ClubEvent):
    """Who now sits at an open table. With nobody, it is gone. When full, `members` is in the order of the seats."""

    kind = "tableSeated"

    table: int
    members: list[int]

    def apply(self, club: Club) -> None:
        table = find(club, self.table)._replace(members=tuple(self.members))
        tables = (table if other.id == table.id else other for other in club.tables)
        club.tables = tuple(other for other in tables if 0 < len(other.members) < other.seats)
        if len(table.members) == table.seats:
            game = Game(len(club.games) + 1, self.members, "table", title=table.title, settings=table.settings)
            games.begin(club, game, self.time)


def find(club: Club, number: int) -> OpenTable:
    for table in club.tables:
        if table.id == number:
            return table
    raise Refusal("not_found", "noSuchTable")


def post(club: Club, now: int, by: int, seats: int, title: str | None, settings: GameSettings) -> list[ClubEvent]:
    """Posts a table, with its poster seated. One just like it at which they still sit alone makes this a repeat."""
    own = [table for table in club.tables if table.posted_by == by]
    if any(
        (table.seats, table.title, table.settings, table.members) == (seats, title, settings, (by,)) for table in own
    ):
        return []
    games.require_space(club, 1)
    if len(own) >= limits.OPEN_TABLES_OF_A_MEMBER or len(club.tables) >= limits.OPEN_TABLES:
        raise Refusal("too_large", "tooManyTables", count=limits.OPEN_TABLES, own=limits.OPEN_TABLES_OF_A_MEMBER)
    return [TablePosted(now, by, seats, dict(settings), title)]


def sit(club: Club, now: int, number: int, member: int) -> list[ClubEvent]:
    table = find(club, number)
    if member in table.members:
        return []
    games.require_space(club, 1)
    members = [*table.members, member]
    if len(members) == table.seats:  # The seats decide the teams, which the order of arrival should not.
        random.shuffle(members)
    return [TableSeated(now, number, members)]


def stand(club: Club, now: int, number: int, member: int) -> list[ClubEvent]:
    members = [other for other in find(club, number).members if other != member]
    return [TableSeated(now, number, members)] if member in find(club, number).members else []
