"""Standings and ratings as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from tenka_core.exports.spreadsheet import as_text
from tenka_server.clubs import ratings, standings
from tenka_server.clubs.club import Club, Contest


def of_standings(club: Club, contest: Contest) -> bytes:
    rows = (
        (
            rank,
            as_text(club.member(member).name),
            score.played,
            score.won,
            points,
            score.forfeits,
            _is_out(contest, member),
        )
        for rank, member, score, points in standings.of(contest)
    )
    return _sheet(("rank", "name", "played", "won", "points", "forfeits", "withdrawn"), rows)


def of_ratings(club: Club) -> bytes:
    rated = sorted(((ratings.of(club, one.id), one) for one in club.current_members), key=lambda pair: -pair[0].mu)
    rows = (
        (as_text(member.name), ratings.shown(rating), rating.games, int(ratings.is_provisional(rating)))
        for rating, member in rated
    )
    return _sheet(("name", "rating", "games", "provisional"), rows)


def _is_out(contest: Contest, member: int) -> int:
    return int(member in contest.withdrawn or member in contest.replaced_by)


def _sheet(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Excel needs the byte-order mark to read UTF-8. Text is quoted, for where a semicolon also ends a cell."""
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows([columns, *rows])
    return sheet.getvalue().encode("utf-8-sig")
