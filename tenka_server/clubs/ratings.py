"""Ratings, by openskill's Plackett-Luce model. They are derived from the results, in the order in which those came."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from openskill.models import PlackettLuce

from tenka_server.clubs import outcomes
from tenka_server.clubs.club import Club, Game, Rating

_MODEL = PlackettLuce()
_NEWCOMER = Rating(_MODEL.mu, _MODEL.sigma)
# Puts a newcomer at 1500, where players of other games expect to start.
_SCALE = 60
# A newcomer's uncertainty falls below this in about ten games.
_SURE_SIGMA = 6.5
_RECORD = struct.Struct("<IqH?")


class Record(NamedTuple):
    """One of a member's results, and their rating after it."""

    game: int
    time: int
    rating: int
    is_rated: bool


def of(club: Club, member: int) -> Rating:
    return club.ratings.get(member, _NEWCOMER)


def shown(rating: Rating) -> int:
    return max(0, round(rating.mu * _SCALE))


def is_provisional(rating: Rating) -> bool:
    return rating.sigma > _SURE_SIGMA


def history(rating: Rating, start: int = 0, step: int = 1) -> Iterator[Record]:
    """Yields every `step`th record from the one numbered `start`. A negative step goes back in time."""
    for index in range(start, rating.games if step > 0 else -1, step):
        yield Record(*_RECORD.unpack_from(rating.history, index * _RECORD.size))


def start_over(club: Club) -> None:
    """Works every rating out again, since a result has been corrected and all later ones built on it."""
    club.ratings, club.rated = {}, 0
    catch_up(club)


def catch_up(club: Club) -> None:
    """Takes in the results that the ratings don't have yet."""
    if not club.rates_later and club.rated < len(club.results):
        ratings = dict(club.ratings)
        for index in range(club.rated, len(club.results)):
            _take_in(club, club.game(club.results[index]), ratings)
        club.ratings, club.rated = ratings, len(club.results)


def _take_in(club: Club, game: Game, ratings: dict[int, Rating]) -> None:
    placings = outcomes.placings(club, game)
    # A side that computers played is left out. A teammate who was absent weighs in, but their rating stays.
    rated_sides = sorted({placing.side for placing in placings if placing.is_rated})
    teams = [[placing for placing in placings if placing.side == side] for side in rated_sides]
    before = {placing.member: ratings.get(placing.member, _NEWCOMER) for placing in placings}
    skills = {member: (rating.mu, rating.sigma) for member, rating in before.items()}
    if teams:
        given = [[_MODEL.rating(*skills[placing.member]) for placing in team] for team in teams]
        rated = _MODEL.rate(given, ranks=[min(placing.place for placing in team) for team in teams])
        for team, team_after in zip(teams, rated, strict=True):
            pairs = zip(team, team_after, strict=True)
            skills |= {placing.member: (after.mu, after.sigma) for placing, after in pairs if placing.is_rated}
    for placing in placings:
        old, new = before[placing.member], Rating(*skills[placing.member])
        if outcomes.was_absent(placing.report):  # They resigned early, which can cost rating and never earns any.
            new = new._replace(mu=min(new.mu, old.mu))
        record = _RECORD.pack(game.id, game.ended, shown(new), placing.is_rated)
        rated_games = old.rated_games + placing.is_rated
        ratings[placing.member] = Rating(new.mu, new.sigma, old.games + 1, old.history + record, rated_games)
