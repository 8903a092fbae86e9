"""What an organiser can do about games and contests. Each act is noted for the members to see."""

from dataclasses import dataclass

from tenka_server.clubs import bracket, games, outcomes, ratings, standings
from tenka_server.clubs.club import Club, ClubEvent, Contest, Game
from tenka_server.eventlog.durations import DAY, SECOND
from tenka_server.eventlog.refusal import Refusal

_LONGEST_EXTENSION_DAYS = 60


@dataclass
class Ruled(ClubEvent):
    """Decides a game that is in play, or corrects one that has ended. `following` are placed next, in order."""

    kind = "ruled"

    by: int | None
    game: int
    winners: list[int]
    following: list[int] | None = None
    unrated: bool = False
    note: str | None = None

    def apply(self, club: Club) -> None:
        before = club.game(self.game)
        game = before._replace(ruling=(self.winners, self.following or []), ruled_by=self.by, unrated=self.unrated)
        facts = {"contest": game.contest, "game": game.id, "winners": self.winners, "note": self.note}
        club.note_act(self.time, "ruled" if game.ended is None else "corrected", self.by, **facts)
        if game.ended is None:
            return games.change(club, game)
        standings.count(club, before, -1)
        club.put_game(game)
        standings.count(club, game)
        ratings.start_over(club)
        if game.kind == "cup" and game.contest:
            _reseat(club, club.contest(game.contest), fed_by=game.id)


@dataclass
class Withdrew(ClubEvent):
    """An entrant gives up the games that they are in, and all those still to come."""

    kind = "withdrew"

    by: int | None
    contest: int
    member: int
    note: str | None = None

    def apply(self, club: Club) -> None:
        contest = club.contest(self.contest)
        club.change_contest(contest.id, withdrawn=contest.withdrawn | {self.member})
        for game in in_play(club, contest, self.member):
            walked_out = (*game.walked_out, self.member) if self.by == self.member else game.walked_out
            games.change(club, game._replace(withdrawn=(*game.withdrawn, self.member), walked_out=walked_out))
        club.note_act(self.time, "withdrew", self.by, contest=contest.id, member=self.member, note=self.note)


@dataclass
class Replaced(ClubEvent):
    """Another member takes an entrant's seat in the games that have not started."""

    kind = "replaced"

    by: int | None
    contest: int
    member: int
    replacement: int
    note: str | None = None

    def apply(self, club: Club) -> None:
        contest, old, new = club.contest(self.contest), self.member, self.replacement
        club.change_contest(
            contest.id,
            seeds={**contest.seeds, new: contest.seeds[old]},
            replaced_by={**contest.replaced_by, old: new},
            reached={**contest.reached, new: contest.reached[old]} if contest.reached else {},
        )
        # Only a room knows whether its game has started. If it has, its answer puts the old entrant back.
        for game in in_play(club, contest, old):
            if game.ruling is None:
                games.change(club, game._replace(members=[new if seat == old else seat for seat in game.members]))
        club.note_act(self.time, "replaced", self.by, contest=contest.id, member=old, replacement=new, note=self.note)


@dataclass
class Extended(ClubEvent):
    """Puts off the next deadline of one game, or of each game that a contest has in play."""

    kind = "extended"

    by: int | None
    seconds: int
    contest: int | None = None
    game: int | None = None
    note: str | None = None

    def apply(self, club: Club) -> None:
        for game in [club.game(self.game)] if self.game else in_play(club, club.contest(self.contest or 0)):
            games.change(club, game._replace(extended=game.extended + self.seconds * SECOND))
        facts = {"contest": self.contest, "game": self.game, "seconds": self.seconds, "note": self.note}
        club.note_act(self.time, "extended", self.by, **facts)


@dataclass
class Cancelled(ClubEvent):
    """A contest ends early. Its results stand, and its games in play are annulled."""

    kind = "cancelled"

    by: int | None
    contest: int
    note: str | None = None

    def apply(self, club: Club) -> None:
        club.change_contest(self.contest, cancelled=True)
        for game in in_play(club, club.contest(self.contest)):
            if game.ruling is None:
                games.change(club, game._replace(ruling=([], []), ruled_by=self.by))
        club.note_act(self.time, "cancelled", self.by, contest=self.contest, note=self.note)


def in_play(club: Club, contest: Contest, member: int | None = None) -> list[Game]:
    """Returns a contest's games that have begun and not ended, or those of them at which one member sits."""
    own, playing = contest.games, club.playing.items()
    return [club.game(n) for n, members in playing if n in own and (member is None or member in members)]


def rule(
    by: int | None, number: int, winners: list[int], following: list[int], note: str | None, club: Club, now: int
) -> list[ClubEvent]:
    """Rules on a game, or corrects its result. With no winners the game is annulled."""
    game, winners = club.game(number), sorted(set(winners))
    if not game.version:
        raise Refusal("conflict", "roundNotBegun")
    for member in (*winners, *following):
        if member not in game.members:
            raise Refusal("bad_request", "notAtThisGame", member=member)
    if len({*winners, *following}) < len(winners) + len(following) or (following and not winners):
        raise Refusal("bad_request", "badField", field="following", why="it names others than the winners, once each")
    teams = dict(zip(game.members, outcomes.sides(club, game), strict=True))
    for seat, member in enumerate(game.members):
        for winner in winners:
            if teams[member] == teams[winner] and member not in winners:
                raise Refusal("bad_request", "halfATeam", seat=game.members.index(winner), partner=seat)
    if game.ruling is not None and tuple(game.ruling) == (winners, following):
        return []
    # It stays unrated, or an organiser could give up the role and have the ruling made again.
    unrated = game.unrated or any(club.member(member).organiser for member in game.members)
    return [Ruled(now, by, number, winners, following or None, unrated, note)]


def withdraw(by: int | None, number: int, member: int, note: str | None, club: Club, now: int) -> list[ClubEvent]:
    contest = club.contest(number)
    # Someone who has left the club is out of the rounds to come, but may still sit at a game.
    if member in contest.withdrawn and all(member in game.withdrawn for game in in_play(club, contest, member)):
        return []
    _require_entrant(contest, member)
    return [Withdrew(now, by, number, member, note)]


def replace(
    by: int | None, number: int, member: int, replacement: int, note: str | None, club: Club, now: int
) -> list[ClubEvent]:
    contest = club.contest(number)
    if contest.replaced_by.get(member) == replacement:
        return []
    _require_entrant(contest, member)
    if member in contest.replaced_by:
        raise Refusal("conflict", "alreadyReplaced")
    if club.current_member(replacement).id in contest.seeds:
        raise Refusal("conflict", "alreadyAnEntrant")
    return [Replaced(now, by, number, member, replacement, note)]


def extend_game(by: int | None, number: int, seconds: int, note: str | None, club: Club, now: int) -> list[ClubEvent]:
    game = club.game(number)
    if number not in club.playing:
        raise Refusal("conflict", "gameEnded" if game.version else "roundNotBegun")
    _check_extension(game, seconds)
    return [Extended(now, by, seconds, game.contest, number, note)]


def extend_all(by: int | None, number: int, seconds: int, note: str | None, club: Club, now: int) -> list[ClubEvent]:
    for game in in_play(club, _require_in_play(club.contest(number))):
        _check_extension(game, seconds)
    return [Extended(now, by, seconds, number, None, note)]


def cancel(by: int | None, number: int, note: str | None, club: Club, now: int) -> list[ClubEvent]:
    contest = club.contest(number)
    return [] if contest.cancelled else [Cancelled(now, by, _require_in_play(contest).id, note)]


def _reseat(club: Club, contest: Contest, fed_by: int) -> None:
    """Offers the next round's seat to whoever now goes through. A room whose game has started keeps its players."""
    for game in in_play(club, contest):
        if game.feeders and fed_by in game.feeders and game.ruling is None:
            seat = game.feeders.index(fed_by)
            now_through = bracket.line_up(club, contest, game)[seat]
            if game.members[seat] not in (now_through, *game.withdrawn):
                members = [*game.members[:seat], now_through, *game.members[seat + 1 :]]
                withdrawn = tuple(member for member in members if member in contest.withdrawn)
                games.change(club, game._replace(members=members, withdrawn=withdrawn))


def _check_extension(game: Game, seconds: int) -> None:
    if game.extended + seconds * SECOND > _LONGEST_EXTENSION_DAYS * DAY:
        raise Refusal("conflict", "extendedTooFar", days=_LONGEST_EXTENSION_DAYS)


def _require_in_play(contest: Contest) -> Contest:
    if contest.is_over or contest.cancelled:
        raise Refusal("conflict", "contestOver")
    return contest


def _require_entrant(contest: Contest, member: int) -> None:
    if member not in _require_in_play(contest).seeds:
        raise Refusal("not_found", "notAnEntrant", member=member)
