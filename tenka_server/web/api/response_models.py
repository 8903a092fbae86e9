"""The API's responses, for the OpenAPI document only. Handlers return plain JSON, which tests check against these."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, RootModel
from pydantic.alias_generators import to_camel

Move = Annotated[
    list[str | int], Field(min_length=1, description="A letter, then whole numbers.", examples=[["p", 1, 4]])
]
Status = Annotated[str, Field(description="lobby, playing, over or abandoned. Expect others.")]
Time = Annotated[int, Field(description="Unix milliseconds.")]


class ResponseModel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class MovesFrame(RootModel[Annotated[list[int | Move], Field(min_length=2, examples=[[0, ["p", 1, 4]]])]]):
    """The number of moves so far, then one or more moves."""


class Refusal(ResponseModel):
    error: str
    message: str
    reason: str
    values: dict[str, Any]


class RoomLink(ResponseModel):
    room: str
    url: str


class MadeRoom(RoomLink):
    host_token: str | None
    tokens: list[str | None]
    webhook_secret: str | None = None


class SeatToken(ResponseModel):
    token: str


class SeatLink(SeatToken):
    url: str


class MadeClaim(ResponseModel):
    claim: int


class ClaimStatus(MadeClaim):
    waiting: bool


class Seat(ResponseModel):
    name: str
    computer: str | None
    reserved: bool | None = None
    invited: bool | None = None
    stand_in: str | None = None
    late_turns: int | None = None
    vacation_until: Time | None = None
    id: str | None = None


class Table(ResponseModel):
    game: str
    seed: int | None
    players: list[str]
    rounds: int
    placing: str
    map: str | dict[str, Any]
    rules: dict[str, Any] | None = None


class ChatEntry(ResponseModel):
    n: int
    time: Time
    seat: int | None
    name: str | None
    text: str | None = None
    event: str | None = None
    to: list[int] | None = None


class Claim(ResponseModel):
    id: int
    seat: int
    name: str | None


class Vote(ResponseModel):
    action: str
    target: int | None
    seats: list[int]
    missing: int


class Majority(ResponseModel):
    host_gone: bool
    wait_seconds: int
    grantable: list[int]
    votes: list[Vote]


class Sealed(ResponseModel):
    commitment: str
    values: list[str | None]
    deal: dict[str, Any] | None
    reveals: dict[str, dict[str, Any]]
    secret: str | None


class Position(ResponseModel):
    round: int
    phase: str
    reserve: int
    owners: list[int]
    armies: list[int]
    hand: list[int]


class Features(ResponseModel):
    chat: bool
    spectators: bool
    rematches: bool
    notices: bool


class Result(ResponseModel):
    place: int | None
    won: bool
    resigned: bool
    forfeited: bool
    stand_in_turns: int


class Ruling(ResponseModel):
    by: Annotated[str, Field(description="host, site or organiser. Expect others.")]
    seat: int | None
    name: str | None


class _RoomFacts(ResponseModel):
    room: str
    status: Status
    you: int | None
    host: bool
    to_play: int | None
    winners: list[int]
    ended_by: Annotated[str | None, Field(description="board, walkover or ruling. Expect others.")]
    results: list[Result]
    ruling: Ruling | None = None
    deadline: Time | None
    paused: str | None
    rematch: str | None
    title: str | None = None
    id: str | None = None


class RoomsClub(ResponseModel):
    club: str
    name: str
    game: int
    contest: int | None


class RoomView(_RoomFacts):
    type: Literal["room"]
    club: RoomsClub | None = None
    capacity: int
    seats: list[Seat]
    table: Table
    moves: list[Move]
    url: str
    hosts: list[int]
    turn_seconds: int | None
    bank_seconds: int | None = None
    banks: Annotated[list[int] | None, Field(description="Each seat's milliseconds.")] = None
    walkover: bool | None = None
    forfeit_after: int | None = None
    computer_pace: Literal["slow", "fast"] | None = None
    now: Time
    starts_at: Time | None
    start: Literal["ready", "full"] | None = None
    expires: Time | None
    vacation_days: int | None
    queue: list[int]
    stand_in_moves: list[tuple[int, int]]
    features: Features
    chat: list[ChatEntry]
    private_chat: bool
    notices_lapsed: bool | None = None
    claims: list[Claim]
    present: list[int]
    version: str
    sealed: Sealed | None = None
    majority: Majority | None = None
    locked: bool | None = None
    unhosted: bool | None = None
    first: int | None = None
    position: Position | None
    legal: list[Move]


class Standing(ResponseModel):
    place: int
    out: bool
    stand_in: str | None


class Summary(_RoomFacts):
    players: list[str]
    capacity: int
    users: Annotated[list[str | None] | None, Field(description="For the site key: its id for each seat.")] = None
    round: int | None
    rounds: int
    map_name: dict[str, str]
    waits_for: Annotated[
        str | None, Field(description="players, accept, start, move, vacation, resume or return. Expect others.")
    ]
    needs: Annotated[str | None, Field(description="move, return, accept, claim or start. Expect others.")]
    standing: Standing | None
    chat_times: list[Time]
    vacation_until: Time | None = None
    stand_in: str | None = None


class Unlisted(ResponseModel):
    room: str
    error: str


class Games(ResponseModel):
    games: list[Summary | Unlisted]
    now: Time


class Rooms(ResponseModel):
    rooms: list[Summary | Unlisted]
    next: str | None


class Transfer(ResponseModel):
    code: str
    url: str
    qr: str
    expires: Time


class Mailbox(ResponseModel):
    address: str
    confirmed: bool
    failing: bool
    fault: str | None = None


class Channels(ResponseModel):
    email: Mailbox | None
    push: list[str]
    player: list[str] | None = None


class WebhookSecret(ResponseModel):
    secret: str


class OfferedMap(ResponseModel):
    key: str
    name: str | dict[str, str]


class Limits(ResponseModel):
    frame_bytes: int
    new_room_bytes: int
    saved_moves: int
    chat_characters: int


class AboutRelay(ResponseModel):
    url: str
    version: str
    maps: list[OfferedMap]
    email: bool
    push_key: str | None
    site_key_required: bool
    clubs_need_site_key: bool
    limits: Limits


class Health(ResponseModel):
    status: Literal["ok"]
