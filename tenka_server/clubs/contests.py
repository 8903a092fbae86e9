"""Leagues and cups: starting one, and going from round to round."""

from dataclasses import dataclass
from typing import Any, Literal

from tenka_server.clubs import bracket, games, limits
from tenka_server.clubs.club import Club, ClubEvent, Contest, Game, GameSettings
from tenka_server.clubs.plans import Shape
from tenka_server.eventlog.refusal import Refusal


@dataclass
class ContestStarted(ClubEvent):
    """`rounds` is as `plans.rounds` gives it. It is stored, so that a better scheduler changes no old contest."""

    kind = "contestStarted"

    by: int | None
    contest_kind: Literal["league", "cup"]
    title: str
    seats: int
    settings: dict[str, Any]
    entrants: list[int]
    rounds: list[list[list[int]]]
    together: bool = False

    def apply(self, club: Club) -> None:
        number, numbers, reached = len(club.contests) + 1, list[tuple[int, int]](), dict[int, int]()
        for round_number, tables in enumerate(self.rounds, 1):
            first = len(club.games) + 1
            for game, table in enumerate(tables, first):
                members = [seat if seat > 0 else None for seat in table]
                feeders = (
                    [None if seat > 0 else numbers[-1][0] - 1 - seat for seat in table] if None in members else None
                )
                club.put_game(Game(game, members, self.contest_kind, number, round_number, feeders))
                if self.contest_kind == "cup":
                    reached |= {member: round_number for member in members if member}
            numbers.append((first, len(club.games)))
        seeds = {member: seed for seed, member in enumerate(self.entrants, 1)}
        about = self.contest_kind, self.title, self.seats, self.settings, self.together, self.time
        club.contests += (Contest(number, *about, tuple(numbers), seeds, reached=reached),)
        club.note_act(self.time, "started", self.by, contest=number)


@dataclass
class RoundBegan(ClubEvent):
    kind = "roundBegan"

    contest: int

    def apply(self, club: Club) -> None:
        contest = club.contest(self.contest)
        club.change_contest(contest.id, begun=contest.begun + 1)
        for game in map(club.game, contest.games_in(contest.begun + 1)):
            members = bracket.line_up(club, contest, game)
            withdrawn = tuple(member for member in members if member in contest.withdrawn)
            games.begin(club, game._replace(members=members, withdrawn=withdrawn), self.time)


def require_space(club: Club, wanted: Shape) -> None:
    """Refuses a contest that would take the club past its limits."""
    games.require_space(club, wanted.tables)
    if len(club.contests) >= limits.CONTESTS or sum(not c.is_over for c in club.contests) >= limits.CONTESTS_IN_PLAY:
        raise Refusal("too_large", "tooManyContests", count=limits.CONTESTS_IN_PLAY, ever=limits.CONTESTS)


def start(
    by: int | None, title: str, settings: GameSettings, wanted: Shape, rounds: list[Any], club: Club, now: int
) -> list[ClubEvent]:
    """Starts a contest. One just like it that is still in play makes this a repeat."""
    if same_in_play(club, title, settings, wanted):
        return []
    for member in wanted.entrants:
        club.current_member(member)
    require_space(club, wanted)
    entrants = list(wanted.entrants)
    return [
        ContestStarted(now, by, wanted.kind, title, wanted.seats, dict(settings), entrants, rounds, wanted.together)
    ]


def same_in_play(club: Club, title: str, settings: GameSettings, wanted: Shape) -> Contest | None:
    """Returns the contest that a second tap on Start, or a request sent again, would make twice."""
    in_play = (contest for contest in club.contests if not (contest.is_over or contest.cancelled))
    return next((contest for contest in in_play if is_as_asked(contest, title, settings, wanted)), None)


def is_as_asked(contest: Contest, title: str, settings: GameSettings, wanted: Shape) -> bool:
    return (
        (contest.title, contest.kind, contest.seats) == (title, wanted.kind, wanted.seats)
        and (contest.together, contest.settings) == (wanted.together, settings)
        and contest.seeds.keys() - contest.replaced_by.values() == set(wanted.entrants)
        and (contest.kind == "cup" or len(contest.games) == wanted.tables)
    )


def waiting_for_a_round(club: Club) -> Contest | None:
    """Returns a contest whose next round may begin."""
    for contest in club.contests:
        if (
            contest.begun < len(contest.rounds)
            and not contest.cancelled
            and (contest.together or not contest.unfinished)
        ):
            return contest
    return None
