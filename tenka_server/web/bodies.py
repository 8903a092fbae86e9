"""The shapes of requests."""

from typing import Annotated, Any, Literal, TypeVar

import orjson
from pydantic import AfterValidator, BaseModel, ConfigDict, Discriminator, Field, Tag, ValidationError
from pydantic.alias_generators import to_camel

from tenka_core import clean_name
from tenka_server.rooms.refusal import Refusal
from tenka_server.web import limits

Name = Annotated[str, AfterValidator(clean_name)]
Level = Literal["classic", "greedy", "planner"]
Language = Literal["en", "ja"]
Token = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22,64}$")]
Value = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
SiteId = Annotated[str, Field(min_length=1, max_length=200)]
SeatNumber = Annotated[int, Field(ge=0, le=5)]
TurnSeconds = Annotated[int, Field(ge=30, le=14 * 24 * 3600)]
WebAddress = Annotated[str, Field(max_length=2000, pattern=r"^https?://[^\s/?#]+[^\s#]*$")]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", alias_generator=to_camel, frozen=True)


class Player(Body):
    name: Name | None = None
    computer: Level | None = None
    id: SiteId | None = None


class NewWebhook(Body):
    url: WebAddress
    format: Literal["json", "discord", "slack"] = "json"
    lang: Language = "en"


_NameOrPlayer = Annotated[
    Annotated[Name, Tag("")] | Annotated[Player, Tag(" ")],
    Discriminator(lambda given: " " if isinstance(given, dict | Player) else ""),
]


class NewRoom(Body):
    """The engine checks `rounds`, `seed`, `map`, `rules` and `game`, and says in its own words what is wrong."""

    seats: Annotated[int, Field(ge=2, le=6)] | None = None
    players: Annotated[list[_NameOrPlayer], Field(min_length=2, max_length=6)] | None = None
    game: dict[str, Any] | None = None
    computers: Annotated[list[Level | None], Field(max_length=6)] | None = None
    rounds: int = Field(default=20, json_schema_extra={"enum": [10, 20, 60]})
    placing: Literal["auto", "hand"] = "auto"
    map: str | dict[str, Any] = "world"
    rules: dict[str, Any] | None = None
    seed: int | None = Field(default=None, json_schema_extra={"minimum": 0, "maximum": 2**32 - 1})
    sealed: bool = False
    turn_seconds: TurnSeconds | None = None
    chat: bool = True
    spectators: bool = True
    rematches: bool = True
    notices: bool = True
    id: SiteId | None = None
    page: WebAddress | None = None
    webhook: NewWebhook | None = None


class RoomChange(Body):
    turn_seconds: TurnSeconds | None = None
    paused: bool | None = None


class Join(Body):
    name: Name
    token: Token | None = None
    value: Value | None = None


class NewComputer(Body):
    level: Level = "planner"


class SeatValue(Body):
    value: Value


class NewHost(Body):
    seat: SeatNumber


class NewLink(Body):
    name: Name | None = None


class NewClaim(Body):
    seat: SeatNumber
    token: Token
    name: Name | None = None


class Vacation(Body):
    days: Annotated[int, Field(ge=0, le=365)]


class Queue(Body):
    territories: Annotated[list[int], Field(max_length=500)]


class ChatLine(Body):
    text: str
    key: Annotated[str, Field(max_length=64)] | None = None


class MailTo(Body):
    address: Annotated[str, Field(max_length=400)]
    lang: Language = "en"


class PushKeys(Body):
    p256dh: Annotated[str, Field(max_length=200, alias="p256dh")]
    auth: Annotated[str, Field(max_length=100)]


class PushSubscription(Body):
    endpoint: WebAddress
    keys: PushKeys
    expiration_time: float | None = None


class NewDevice(Body):
    subscription: PushSubscription
    lang: Language = "en"


class HeldSeat(Body):
    room: Annotated[str, Field(max_length=64)]
    token: Annotated[str, Field(max_length=64)] | None = None


class HeldSeats(Body):
    games: Annotated[list[HeldSeat], Field(max_length=limits.GAMES_AT_ONCE)]


class TransferCode(Body):
    code: Annotated[str, Field(max_length=64)]


class Hello(Body):
    type: Literal["hello"]
    token: str | None = None


class Ping(Body):
    type: Literal["ping"]


class Looking(Body):
    type: Literal["looking"]
    looking: bool


_B = TypeVar("_B", bound=Body)


def read_json(raw: bytes | str) -> Any:
    """Returns the value of a body or frame, with or without a byte-order mark. The parser bounds the nesting."""
    try:
        return orjson.loads(raw)
    except orjson.JSONDecodeError as error:
        if isinstance(raw, bytes) and (encoding := _ENCODINGS.get(raw[:2])):
            return read_json(raw.decode(encoding, "replace"))
        raise Refusal(
            "bad_request", "notJson", why=f"{error.msg}, at line {error.lineno}, column {error.colno}"
        ) from None


_ENCODINGS = {b"\xef\xbb": "utf-8-sig", b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16"}


def read_body(shape: type[_B], data: Any) -> _B:
    """Returns the data as that shape, or refuses it and names the first field that is wrong."""
    if not isinstance(data, dict):
        raise Refusal("bad_request", "notAnObject")
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        steps = [str(step) for step in fault["loc"] if str(step).strip() and step != "str"]
        field = ".".join(steps)[:80]
        if reason := {"extra_forbidden": "unknownField", "missing": "missingField"}.get(fault["type"]):
            raise Refusal("bad_request", reason, field=field) from None
        raise Refusal("bad_request", "badField", field=field, why=fault["msg"][0].lower() + fault["msg"][1:]) from None
