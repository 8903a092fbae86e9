"""Club nights: who is present, and seating them all at once."""

import itertools
import math
import random
from collections import Counter
from dataclasses import dataclass
from typing import Any

from tenka_server.clubs import games
from tenka_server.clubs.club import Club, ClubEvent, Game, GameSettings
from tenka_server.eventlog.durations import HOUR
from tenka_server.eventlog.refusal import Refusal

_EVENING = 6 * HOUR
# How many of the latest games are looked at for who has just played whom, and how many seats are shuffled in all.
_RECENT_GAMES = 60
_SEATS_SHUFFLED = 1500


@dataclass
class PresenceSet(ClubEvent):
    kind = "presenceSet"

    member: int
    until: int

    def apply(self, club: Club) -> None:
        club.change_member(self.member, here_until=self.until)


@dataclass
class NightSeated(ClubEvent):
    kind = "nightSeated"

    by: int | None
    tables: list[list[int]]
    settings: dict[str, Any]
    title: str | None = None

    def apply(self, club: Club) -> None:
        for members in self.tables:
            game = Game(len(club.games) + 1, members, "night", title=self.title, settings=self.settings)
            games.begin(club, game, self.time)
        club.note_act(self.time, "seated", self.by, tables=len(self.tables))


def set_presence(club: Club, now: int, member: int, is_here: bool) -> list[ClubEvent]:
    """Marks a member as present for the evening, or as gone. Saying it again within the hour adds nothing."""
    left = club.current_member(member).here_until - now
    if left > _EVENING - HOUR if is_here else left <= 0:
        return []
    return [PresenceSet(now, member, now + _EVENING if is_here else 0)]


def table_sizes(people: int, seats: int) -> list[int]:
    """Returns tables for everyone that differ by at most one seat, and are as near to `seats` as 2 to 6 allow."""
    counts = range(math.ceil(people / 6), people // 2 + 1)
    # Of two that are as near, the smaller tables win, since their players wait less.
    count = min(counts, key=lambda tables: (abs(people / tables - seats), -tables))
    return [people // count + (table < people % count) for table in range(count)]


def outside_contests(club: Club) -> list[int]:
    """Returns the numbers of the games in play that belong to no contest."""
    numbers = set(club.playing)
    for contest in club.contests:
        if contest.unfinished:
            numbers.difference_update(contest.games)
    return sorted(numbers)


def seat(
    by: int | None,
    members: list[int] | None,
    seats: int,
    title: str | None,
    settings: GameSettings,
    club: Club,
    now: int,
) -> list[ClubEvent]:
    """Seats those who are `waiting`, so a second tap seats nobody."""
    people = waiting(club, now, members)
    sizes = table_sizes(len(people), seats)
    if settings["rules"].get("teams") and set(sizes) != {seats}:
        raise Refusal("too_few_players", "teamsNeedFullTables", count=len(people), seats=seats)
    games.require_space(club, len(sizes))
    return [NightSeated(now, by, _fresh_company(club, people, sizes), dict(settings), title)]


def waiting(club: Club, now: int, members: list[int] | None) -> list[int]:
    """Returns these members, or all who are present, less those still at a table. Refuses fewer than two."""
    present = [member for member in club.current_members if member.here_until > now]
    asked = present if members is None else map(club.current_member, members)
    in_play = (game for game in map(club.game, outside_contests(club)) if game.kind == "night")
    people = sorted({member.id for member in asked}.difference(*(game.members for game in in_play)))
    if len(people) < 2:
        raise Refusal("too_few_players", "tooFewPresent")
    return people


def _fresh_company(club: Club, people: list[int], sizes: list[int]) -> list[list[int]]:
    """Returns, of some random seatings, the one that repeats the fewest recent meetings."""
    recent = (club.game(club.results[index]) for index in range(len(club.results))[-_RECENT_GAMES:])
    met = Counter(pair for game in recent for pair in itertools.permutations(game.members, 2))

    def shuffled() -> list[list[int]]:
        queue = iter(random.sample(people, len(people)))
        return [list(itertools.islice(queue, size)) for size in sizes]

    seatings = (shuffled() for _ in range(_SEATS_SHUFFLED // len(people)))
    return min(seatings, key=lambda tables: sum(met[p] for table in tables for p in itertools.combinations(table, 2)))
