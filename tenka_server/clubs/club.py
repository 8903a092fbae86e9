"""A club: the state that its log replays to. Members, contests and games are numbered from 1, and never renumbered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from tenka_server.clubs.rows import Rows
from tenka_server.eventlog.events import Command, Event, State
from tenka_server.eventlog.refusal import Refusal

# The fields of a new room, by their names in the API. The route has checked them, and filled in the defaults.
GameSettings = Mapping[str, Any]
Departure = Literal["left", "removed", "erased"]


class Member(NamedTuple):
    """Someone who is in the club, or once was."""

    id: int
    name: str
    player: str
    organiser: bool = False
    gone: Departure | None = None
    # Until when they count as present for a club night.
    here_until: int = 0
    # The number of the invitation that stood when they were removed, which does not let them back in.
    barred_from: int | None = None


class Rating(NamedTuple):
    """A member's skill as openskill has it. `history` has a packed record for each of their results."""

    mu: float
    sigma: float
    games: int = 0
    history: bytes = b""
    rated_games: int = 0


class OpenTable(NamedTuple):
    """A table that a member has posted, which becomes a game when it is full."""

    id: int
    seats: int
    title: str | None
    settings: GameSettings
    members: tuple[int, ...]
    posted_by: int
    closes_at: int


class Score(NamedTuple):
    """An entrant's line in the standings."""

    played: int = 0
    won: int = 0
    forfeits: int = 0
    # For each point, the id of the member from whom it was taken, packed in two bytes. That gives head-to-head too.
    points_from: bytes = b""


class Contest(NamedTuple):
    """A league or a cup."""

    id: int
    kind: Literal["league", "cup"]
    title: str
    seats: int
    settings: GameSettings
    # Whether a league's rounds are all played at once.
    together: bool
    started: int
    # The numbers of each round's first game and last.
    rounds: tuple[tuple[int, int], ...]
    # Each entrant's seed, the best least. A replacement has the seed of the one that they replace.
    seeds: Mapping[int, int]
    withdrawn: frozenset[int] = frozenset()
    replaced_by: Mapping[int, int] = {}
    # How many rounds have begun, and how many of their games have no result yet.
    begun: int = 0
    unfinished: int = 0
    cancelled: bool = False
    # Each entrant's `Score`, packed. A club may have tens of thousands, and the event loop pickles them all at once.
    scores: Mapping[int, bytes] = {}
    # In a cup, the round that each entrant has earned a seat in. The winner's is one past the final.
    reached: Mapping[int, int] = {}
    # The games whose rooms exist, as the members of a JSON list, so that the club's page need not read each game.
    listing: bytes = b""

    @property
    def games(self) -> range:
        return range(self.rounds[0][0], self.rounds[-1][1] + 1)

    def games_in(self, round_number: int) -> range:
        """Returns the numbers of a round's games, which are none past the last round."""
        first, last = self.rounds[round_number - 1] if round_number <= len(self.rounds) else (1, 0)
        return range(first, last + 1)

    @property
    def is_over(self) -> bool:
        return not self.unfinished and (self.cancelled or self.begun == len(self.rounds))


class SeatReport(NamedTuple):
    """How one seat did, as its room tells it. `place` is None if the room was abandoned."""

    member: int
    place: int | None = None
    won: bool = False
    resigned: bool = False
    forfeited: bool = False
    stand_in_turns: int = 0
    turns: int = 0


class Game(NamedTuple):
    """One table of a contest or a club night, or an open table that filled."""

    id: int
    # In the order of the seats. In a cup, one is None until its round begins if `feeders` names a game in its place.
    members: list[Any]
    kind: Literal["league", "cup", "table", "night"]
    contest: int | None = None
    round: int | None = None
    feeders: list[int | None] | None = None
    # A contest's games have the contest's.
    title: str | None = None
    settings: GameSettings | None = None
    # 0 until its round begins, and then the number of the entry that last changed what its room should be like.
    version: int = 0
    began: int = 0
    room: str | None = None
    withdrawn: tuple[int, ...] = ()
    # Those of them who withdrew themselves while it was in play.
    walked_out: tuple[int, ...] = ()
    extended: int = 0
    # An organiser's winners, and who comes next. With no winners the game is annulled.
    ruling: tuple[list[int], list[int]] | None = None
    ruled_by: int | None = None
    unrated: bool = False
    # These are set together, once.
    ended: int | None = None
    ended_by: str | None = None
    report: tuple[list[Any], ...] = ()


@dataclass(eq=False, repr=False, slots=True)
class Club(State):
    """Only an event changes a club, and only a fresh copy of it."""

    name: str = ""
    # The secret from which the invitations and the rooms' codes are derived.
    salt: str = ""
    public: bool = False
    invitation: int = 0
    members: tuple[Member, ...] = ()
    member_of_player: Mapping[str, int] = field(default_factory=dict)
    tables: tuple[OpenTable, ...] = ()
    tables_posted: int = 0
    contests: tuple[Contest, ...] = ()
    games: Rows = field(default_factory=Rows)
    # The members at each game that has begun and has no result.
    playing: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    # The version of each game that its room has yet to be told of.
    unsent: Mapping[int, int] = field(default_factory=dict)
    checked_at: int = 0
    # The numbers of the games, in the order in which they ended.
    results: Rows = field(default_factory=Rows)
    ratings: Mapping[int, Rating] = field(default_factory=dict)
    # How many of the results the ratings take in. It is all of them, except while `rates_later`.
    rated: int = 0
    rates_later: bool = False
    # What organisers have done, for members to see.
    acts: Rows = field(default_factory=Rows)

    @property
    def current_members(self) -> list[Member]:
        return [member for member in self.members if not member.gone]

    def member(self, number: int) -> Member:
        """Returns a member, past or present."""
        if not 0 < number <= len(self.members):
            raise Refusal("not_found", "noSuchMember", member=number)
        return self.members[number - 1]

    def current_member(self, number: int) -> Member:
        if (member := self.member(number)).gone:
            raise Refusal("not_found", "noSuchMember", member=number)
        return member

    def change_member(self, number: int, **changes: Any) -> None:
        changed = self.members[number - 1]._replace(**changes)
        self.members = (*self.members[: number - 1], changed, *self.members[number:])

    def contest(self, number: int) -> Contest:
        if not 0 < number <= len(self.contests):
            raise Refusal("not_found", "noSuchContest")
        return self.contests[number - 1]

    def change_contest(self, number: int, **changes: Any) -> None:
        changed = self.contests[number - 1]._replace(**changes)
        self.contests = (*self.contests[: number - 1], changed, *self.contests[number:])

    def game(self, number: int) -> Game:
        if not 0 < number <= len(self.games):
            raise Refusal("not_found", "noSuchGame")
        return Game(*self.games[number - 1])

    def put_game(self, game: Game) -> None:
        """Stores a game that is changed, or is the next new one."""
        self.games = self.games.with_row(game.id - 1, game)

    def settings_of(self, game: Game) -> GameSettings:
        return self.contests[game.contest - 1].settings if game.contest else game.settings or {}

    def note_act(self, time: int, act: str, by: int | None, **facts: Any) -> None:
        """Adds to what members see of the organisers' doings. `by` is None for the site."""
        given = {name: fact for name, fact in facts.items() if fact is not None}
        self.acts = self.acts.with_added({"id": len(self.acts) + 1, "time": time, "act": act, "by": by, **given})


ClubEvent = Event[Club]
ClubCommand = Command[Club]
