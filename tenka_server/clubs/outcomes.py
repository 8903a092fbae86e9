"""What a game counts for: its room's report and any ruling, turned into places and points."""

from typing import NamedTuple

from tenka_server.clubs.club import Club, Game, SeatReport

POINTS_FOR_AHEAD, POINTS_FOR_LEVEL = 2, 1


class Placing(NamedTuple):
    """How one member did in one game."""

    member: int
    # The same for teammates.
    side: int
    place: int
    won: bool
    forfeited: bool
    # For each point, the member from whom it was taken.
    points_from: list[int]
    is_rated: bool
    report: SeatReport


def sides(club: Club, game: Game) -> list[int]:
    """Returns each seat's team, as the rules deal them: teams sit alternately. With no teams, each is a side alone."""
    teams = len(game.members) // ((club.settings_of(game).get("rules") or {}).get("teams") or 1)
    return [seat % teams for seat in range(len(game.members))]


def is_annulled(game: Game) -> bool:
    return game.ruling is not None and not game.ruling[0]


def was_absent(seat: SeatReport) -> bool:
    """Says whether a computer played most of a seat's turns, or its member never sat down."""
    return seat.stand_in_turns * 2 > seat.turns or (seat.forfeited and not seat.turns)


def placings(club: Club, game: Game) -> list[Placing]:
    """Returns a placing for each seat of a game that has ended, or none if it was annulled."""
    if game.ended is None or is_annulled(game):
        return []
    reports, teams = [SeatReport(*row) for row in game.report], sides(club, game)
    winners, following = game.ruling or ([], [])
    last = len(reports)
    ranks = [
        (
            0 if seat.member in winners else 1 + following.index(seat.member) if seat.member in following else last + 1,
            0 if seat.member in winners else seat.place or last,
        )
        for seat in reports
    ]
    # An abandoned room gives no places, and then nobody who is not named in a ruling has earned anything.
    was_played = all(seat.place for seat in reports) and game.room is not None
    placed = []
    for seat, side, rank in zip(reports, teams, ranks, strict=True):
        is_named = seat.member in winners or seat.member in following
        forfeited = seat.forfeited and not is_named
        is_withdrawn = seat.member in game.withdrawn
        earns = is_named or not (forfeited or seat.place is None or (is_withdrawn and seat.resigned))
        points_from = [
            other.member
            for other, other_side, other_rank in zip(reports, teams, ranks, strict=True)
            if earns and other_side != side and rank <= other_rank
            for _ in range(POINTS_FOR_AHEAD if rank < other_rank else POINTS_FOR_LEVEL)
        ]
        won = seat.member in winners if game.ruling else seat.won and not forfeited
        # A computer plays on for whoever resigns, which must not be a way out of a rated loss.
        is_own_result = not was_absent(seat) or (seat.resigned and not seat.forfeited)
        # Nor must withdrawing oneself from a game that one has played in.
        is_excused = is_withdrawn and not (seat.member in game.walked_out and seat.turns)
        is_rated = was_played and is_own_result and not (game.unrated or is_excused)
        place = 1 + sum(other < rank for other in ranks)
        placed.append(Placing(seat.member, side, place, won, forfeited, points_from, is_rated, seat))
    if len({placing.side for placing in placed if placing.is_rated}) < 2:  # There is nobody to be measured against.
        return [placing._replace(is_rated=False) for placing in placed]
    return placed
