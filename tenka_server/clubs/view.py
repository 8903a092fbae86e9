"""A club as the API shows it. Whoever may see the club sees all of this, except what `for_members` adds."""

from collections.abc import Iterable
from typing import Any

from tenka_server.clubs import bracket, nights, outcomes, ratings, standings
from tenka_server.clubs.club import Club, Contest, Game, Member, OpenTable
from tenka_server.eventlog.encoding import Encoded

Data = dict[str, Any]

PAGE = 20
_GAMES_IN_PLAY_SHOWN = 200
_POINTS_ON_A_CHART = 200


def overview(club: Club) -> Data:
    """Returns the club without its contests, which `contest` gives one at a time."""
    return {
        "club": club.code,
        "name": club.name,
        "public": club.public,
        "members": [member(club, one) for one in club.members if not one.gone],
        "formerMembers": [{"id": one.id, "name": one.name} for one in club.members if one.gone],
        "results": results(club)["games"],
    }


def for_members(club: Club, you: int | None, now: int) -> Data:
    """Returns what the public doesn't see. `playing` has the viewer's own games, and then others outside contests."""
    own = [number for number, members in club.playing.items() if you in members]
    shown = list(dict.fromkeys([*own, *nights.outside_contests(club)]))[:_GAMES_IN_PLAY_SHOWN]
    return {
        "here": [one.id for one in club.members if one.here_until > now],
        "tables": [_open_table(table) for table in club.tables],
        "playing": [game(club, club.game(number)) for number in shown],
        "acts": acts(club)["acts"],
    }


def member(club: Club, one: Member) -> Data:
    rating = ratings.of(club, one.id)
    return {
        "id": one.id,
        "name": one.name,
        "rating": ratings.shown(rating),
        "games": rating.games,
        "ratedGames": rating.rated_games,
        "provisional": ratings.is_provisional(rating),
        "organiser": one.organiser,
    }


def member_with_history(club: Club, one: Member) -> Data:
    """A long history is thinned evenly, and always ends with the latest rating."""
    rating = ratings.of(club, one.id)
    step = max(1, -(-rating.games // _POINTS_ON_A_CHART))
    records = ratings.history(rating, (rating.games - 1) % step, step)
    history = [{"game": r.game, "time": r.time, "rating": r.rating, "rated": r.is_rated} for r in records]
    return {**member(club, one), "gone": one.gone is not None, "history": history}


def contest(club: Club, one: Contest) -> Data:
    """Returns a contest and its standings. It reads no game, and `round_of` gives those."""
    points = {"ahead": outcomes.POINTS_FOR_AHEAD, "level": outcomes.POINTS_FOR_LEVEL}
    return {
        "id": one.id,
        "title": one.title,
        "kind": one.kind,
        "status": "over" if one.is_over else "playing",
        "cancelled": one.cancelled,
        "seats": one.seats,
        "together": one.together,
        "settings": one.settings,
        "started": one.started,
        "round": one.begun,
        "roundCount": len(one.rounds),
        "points": points,
        "tieBreaks": standings.TIE_BREAKS[one.kind],
        "games": Encoded((b"[", one.listing, b"]")),
        "standings": [_standing(club, one, standing) for standing in standings.of(one)],
    }


def round_of(club: Club, one: Contest, number: int) -> Data:
    """Returns a round's games. `byes` are a league's entrants who sit it out, or a cup's who enter in the next."""
    games = list(map(club.game, one.games_in(number)))
    if one.kind == "league":
        line_ups = (g.members if g.version else bracket.line_up(club, one, g) for g in games)
        seated = {one.seeds[entrant] for members in line_ups for entrant in members if entrant}
        byes = [m for m, seed in one.seeds.items() if seed not in seated and m not in one.replaced_by]
    else:
        later = map(club.game, one.games_in(number + 1))
        byes = [m for g in later for m, feeder in zip(g.members, g.feeders or [None] * 6, strict=False) if not feeder]
    return {"round": number, "games": [game(club, g) for g in games], "byes": byes}


def game(club: Club, one: Game) -> Data:
    its_contest = club.contest(one.contest) if one.contest else None
    members = one.members if one.version or not its_contest else bracket.line_up(club, its_contest, one)
    withdrawn = one.withdrawn if one.version or not its_contest else its_contest.withdrawn
    feeders = one.feeders or [None] * len(members)
    seats: list[Data] = [
        {"member": number, **({"winnerOf": feeder} if feeder else {}), "withdrawn": number in withdrawn}
        for number, feeder in zip(members, feeders, strict=True)
    ]
    for seat, placing in zip(seats, outcomes.placings(club, one), strict=False):
        seat |= {
            "place": placing.place,
            "won": placing.won,
            "points": len(placing.points_from),
            "resigned": placing.report.resigned,
            "forfeited": placing.forfeited,
            "standInTurns": placing.report.stand_in_turns,
            "rated": placing.is_rated,
        }
    ended_by = "annulled" if outcomes.is_annulled(one) else "ruling" if one.ruling else one.ended_by or "abandoned"
    return {
        "id": one.id,
        "kind": one.kind,
        "contest": one.contest,
        "round": one.round,
        "title": its_contest.title if its_contest else one.title,
        "status": "over" if one.ended is not None else "playing" if one.version else "scheduled",
        "room": one.room,
        "seats": seats,
        "ended": one.ended,
        "endedBy": None if one.ended is None else ended_by,
        "through": bracket.goes_through(club, one) if one.kind == "cup" else None,
        "extendedSeconds": one.extended // 1000,
    }


def results(club: Club, before: int | None = None, of_member: int | None = None) -> Data:
    """Returns a page of ended games, the latest first. `next` is the `before` of the page that follows."""
    rating = ratings.of(club, of_member) if of_member else None
    page = _page(rating.games if rating else len(club.results), before)
    numbers: Iterable[int] = (next(ratings.history(rating, i)).game if rating else club.results[i] for i in page)
    return {"games": [game(club, club.game(number)) for number in numbers], "next": (page and page[-1]) or None}


def acts(club: Club, before: int | None = None) -> Data:
    """Returns a page of the organisers' acts, the latest first."""
    page = _page(len(club.acts), before)
    return {"acts": [club.acts[index] for index in page], "next": (page and page[-1]) or None}


def _page(length: int, before: int | None) -> range:
    return range(length if before is None else min(before, length))[::-1][:PAGE]


def _standing(club: Club, one: Contest, standing: standings.Standing) -> Data:
    number, score = standing.member, standing.score
    return {
        "id": number,
        "name": club.members[number - 1].name,
        "rank": standing.rank,
        "seed": one.seeds[number],
        "played": score.played,
        "won": score.won,
        "points": standing.points,
        "forfeits": score.forfeits,
        "withdrawn": number in one.withdrawn,
        "replacedBy": one.replaced_by.get(number),
    }


def _open_table(table: OpenTable) -> Data:
    return {
        "id": table.id,
        "title": table.title,
        "seats": table.seats,
        "members": table.members,
        "postedBy": table.posted_by,
        "closesAt": table.closes_at,
        "settings": table.settings,
    }
