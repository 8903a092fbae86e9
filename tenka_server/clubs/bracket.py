"""A cup's bracket. One entrant goes through from each table, and the best seeds get the byes and the smaller tables."""

from typing import NamedTuple

from tenka_server.clubs import outcomes
from tenka_server.clubs.club import Club, Contest, Game


class Slot(NamedTuple):
    """A seat in the bracket: an entrant's, or else that of whoever wins this table of the round before."""

    entrant: int | None = None
    table: int | None = None


def draw(entrants: int, seats: int) -> list[list[list[Slot]]]:
    """Returns the rounds, their tables and their seats, for entrants numbered from the best seed.

    The final's seats are dealt the seeds back and forth (1, 2, 2, 1, …), and so on down, so the best meet last.
    """
    from_the_final: list[list[list[Slot]]] = []

    def place(seeds: list[int], depth: int) -> Slot:
        if len(seeds) == 1:
            return Slot(entrant=seeds[0])
        if depth == len(from_the_final):
            from_the_final.append([])
        there_and_back = [*range(seats), *reversed(range(seats))]
        parts = [[s for n, s in enumerate(seeds) if there_and_back[n % (2 * seats)] == part] for part in range(seats)]
        from_the_final[depth].append([place(part, depth + 1) for part in parts if part])
        return Slot(table=len(from_the_final[depth]) - 1)

    place(list(range(entrants)), 0)
    return from_the_final[::-1]


def goes_through(club: Club, game: Game) -> int | None:
    """Returns who goes through from a cup's game, once it has ended: the best placed, and of those the best seed.

    Those who forfeited are level and last, whoever's clock ran out first. Someone who has withdrawn goes through only
    if all at the table have. Nobody does from a game that was annulled in a cup that has been cancelled.
    """
    if game.ended is None or game.contest is None:
        return None
    contest = club.contest(game.contest)
    if contest.cancelled and outcomes.is_annulled(game):
        return None
    last = len(game.members) + 1
    places = {one.member: last if one.forfeited else one.place for one in outcomes.placings(club, game)}
    return int(min(game.members, key=lambda m: (m in game.withdrawn, places.get(m, 0), contest.seeds[m])))


def line_up(club: Club, contest: Contest, game: Game) -> list[int | None]:
    """Returns who sits at a contest's game as things stand, with None where a cup's earlier game is still to end."""
    members = [
        goes_through(club, club.game(feeder)) if feeder else member
        for member, feeder in zip(game.members, game.feeders or [None] * len(game.members), strict=True)
    ]
    return [member and _successor(contest, member) for member in members]


def _successor(contest: Contest, member: int) -> int:
    while member in contest.replaced_by:
        member = contest.replaced_by[member]
    return member
