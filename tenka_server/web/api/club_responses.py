"""The responses about clubs, for the OpenAPI document only."""

from typing import Any

from tenka_server.web.api.response_models import ResponseModel, Time


class MadeClub(ResponseModel):
    club: str
    url: str
    invite: str
    invite_url: str


class InvitingClub(ResponseModel):
    club: str
    name: str
    members: int
    organisers: list[str]


class FormerMember(ResponseModel):
    id: int
    name: str


class ClubMember(FormerMember):
    rating: int
    games: int
    rated_games: int
    provisional: bool
    organiser: bool


class RatingPoint(ResponseModel):
    game: int
    time: Time
    rating: int
    rated: bool


class MemberHistory(ClubMember):
    gone: bool
    history: list[RatingPoint]


class ClubSeat(ResponseModel):
    member: int | None
    withdrawn: bool
    winner_of: int | None = None
    place: int | None = None
    won: bool | None = None
    points: int | None = None
    resigned: bool | None = None
    forfeited: bool | None = None
    stand_in_turns: int | None = None
    rated: bool | None = None


class ClubGame(ResponseModel):
    id: int
    kind: str
    contest: int | None
    round: int | None
    title: str | None
    status: str
    room: str | None
    seats: list[ClubSeat]
    ended: Time | None
    ended_by: str | None
    through: int | None
    extended_seconds: int


class ClubGames(ResponseModel):
    games: list[ClubGame]


class ClubResults(ClubGames):
    next: int | None


class ClubAct(ResponseModel):
    id: int
    time: Time
    act: str
    by: int | None
    contest: int | None = None
    game: int | None = None
    member: int | None = None
    replacement: int | None = None
    winners: list[int] | None = None
    seconds: int | None = None
    tables: int | None = None
    name: str | None = None
    note: str | None = None


class ClubActs(ResponseModel):
    acts: list[ClubAct]
    next: int | None


class ClubTable(ResponseModel):
    id: int
    title: str | None
    seats: int
    members: list[int]
    posted_by: int
    closes_at: Time
    settings: dict[str, Any]


class ContestStanding(FormerMember):
    rank: int
    seed: int
    played: int
    won: int
    points: int
    forfeits: int
    withdrawn: bool
    replaced_by: int | None


class ContestRoom(ResponseModel):
    id: int
    room: str


class Contest(ResponseModel):
    id: int
    title: str
    kind: str
    status: str
    cancelled: bool
    seats: int
    together: bool
    settings: dict[str, Any]
    started: Time
    round: int
    round_count: int
    points: dict[str, int]
    tie_breaks: list[str]
    games: list[ContestRoom]
    standings: list[ContestStanding]


class ContestRound(ClubGames):
    round: int
    byes: list[int]


class ContestWithRounds(Contest):
    club: str
    club_name: str
    rounds: list[ContestRound]


class PlannedRound(ResponseModel):
    tables: list[list[int | dict[str, int]]]


class ContestPreview(ResponseModel):
    kind: str
    seats: int
    entrants: list[int]
    draw: str
    tables: int
    rounds: list[PlannedRound]
    games_each: int | None = None
    games_step: int | None = None
    most_games: int | None = None
    meetings: list[int] | None = None


class ClubView(ResponseModel):
    club: str
    name: str
    url: str
    public: bool
    now: Time
    you: int | None
    organiser: bool
    members: list[ClubMember]
    former_members: list[FormerMember]
    contests: list[Contest]
    results: list[ClubGame]
    here: list[int] | None = None
    tables: list[ClubTable] | None = None
    playing: list[ClubGame] | None = None
    acts: list[ClubAct] | None = None
    invite: str | None = None
    invite_url: str | None = None
    mail: bool | None = None


class ListedPerson(ResponseModel):
    row: int
    name: str
    address: str


class SkippedRow(ResponseModel):
    row: int
    text: str
    why: str


class MemberList(ResponseModel):
    people: list[ListedPerson]
    skipped: list[SkippedRow]
