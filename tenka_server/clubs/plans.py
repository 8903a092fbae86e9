"""What a contest would be like, before it starts: its entrants in order, and its rounds."""

import hashlib
from typing import Any, Literal, NamedTuple

import orjson

from tenka_server.clubs import bracket, limits, ratings, schedule
from tenka_server.clubs.club import Club
from tenka_server.eventlog.refusal import Refusal


class Shape(NamedTuple):
    """All that a contest's rounds depend on. `games` is for each entrant of a league."""

    kind: Literal["league", "cup"]
    entrants: tuple[int, ...]
    seats: int
    games: int | None
    together: bool

    @property
    def fingerprint(self) -> str:
        """Is the same for two shapes only if their rounds are."""
        return hashlib.sha256(orjson.dumps(tuple(self))).hexdigest()[:16]

    @property
    def needs_a_worker(self) -> bool:
        """Whether its rounds may take more than a few milliseconds to work out."""
        return self.tables > 100 or (self.kind == "league" and self.seats > 2)

    @property
    def tables(self) -> int:
        """How many games it has, or for a cup at most."""
        return len(self.entrants) * self.games // self.seats if self.games else len(self.entrants) - 1


def shape(
    club: Club,
    kind: Literal["league", "cup"],
    entrants: list[int] | None,
    seats: int,
    games: int | None,
    together: bool,
) -> Shape:
    """Returns the shape that an organiser asks for, with its defaults. Refuses one that can't be played."""
    members = club.current_members if entrants is None else map(club.current_member, entrants)
    chosen = sorted({member.id for member in members})
    # A league's tables are all full, while a cup's are smaller wherever the numbers ask for it.
    if len(chosen) < (fewest := seats if kind == "league" else 2):
        raise Refusal("bad_request", "tooFewEntrants", seats=fewest, count=len(chosen))
    if kind == "cup":
        if games is not None or together:
            raise Refusal("bad_request", "onlyForLeagues", field="together" if together else "gamesEach")
        return Shape(kind, tuple(sorted(chosen, key=lambda member: -ratings.of(club, member).mu)), seats, None, False)
    step, most = games_allowed(len(chosen), seats, together)
    games = games or schedule.usual_games(len(chosen), seats)
    if games > most:
        raise Refusal("too_large", "leagueTooLong", games=games, most=most)
    if games % step:
        raise Refusal("bad_request", "gamesDontDivide", step=step, entrants=len(chosen), seats=seats)
    return Shape(kind, tuple(chosen), seats, games, together)


def games_allowed(entrants: int, seats: int, together: bool) -> tuple[int, int]:
    """Returns the number of which each entrant's games must be a multiple, and the most that they may be."""
    step = schedule.games_step(entrants, seats)
    if together:
        most = min(limits.GAMES_AT_ONCE, limits.GAMES_IN_PLAY * seats // entrants)
    else:
        most = min(limits.GAMES_EACH, limits.GAMES_IN_A_CONTEST * seats // entrants)
    return step, most // step * step


def rounds(wanted: Shape) -> list[list[list[int]]]:
    """Returns each round's tables, as members' ids. A league at larger tables may take seconds.

    In a cup, a negative number stands for a winner of the round before: -1 for its first table's, and so on.
    """
    entrants = wanted.entrants
    if wanted.games:
        tables = schedule.league(len(entrants), wanted.seats, wanted.games, wanted.together)
        return [[[entrants[entrant] for entrant in table] for table in round_] for round_ in tables]
    return [
        [
            [-1 - (slot.table or 0) if slot.entrant is None else entrants[slot.entrant] for slot in table]
            for table in round_
        ]
        for round_ in bracket.draw(len(entrants), wanted.seats)
    ]


def preview(wanted: Shape) -> dict[str, Any]:
    """Returns the schedule as an organiser is shown it. It is as slow as `rounds`."""
    planned, count = rounds(wanted), len(wanted.entrants)
    data = {
        "kind": wanted.kind,
        "seats": wanted.seats,
        "entrants": wanted.entrants,
        "draw": wanted.fingerprint,
        "tables": sum(map(len, planned)),
        "rounds": [
            {"tables": [[seat if seat > 0 else {"winnerOf": -seat} for seat in table] for table in tables]}
            for tables in planned
        ],
    }
    if wanted.games is None:
        return data
    (step, most), met = games_allowed(count, wanted.seats, wanted.together), schedule.meetings(planned, count)
    return {**data, "gamesEach": wanted.games, "gamesStep": step, "mostGames": most, "meetings": met}
