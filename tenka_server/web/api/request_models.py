"""The JSON bodies that the API takes. Class names and docstrings appear in the OpenAPI document."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, Discriminator, Field, Tag

from tenka_core.locales import LANGUAGES
from tenka_server.rooms.names import cut_name, tidy_title
from tenka_server.web import limits
from tenka_server.web.parsing import RequestModel

Name = Annotated[str, AfterValidator(cut_name)]
Title = Annotated[str, Field(max_length=60), AfterValidator(tidy_title)]
Level = Literal["classic", "greedy", "planner", "master"]
if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]
Token = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22,64}$")]
Value = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
SiteId = Annotated[str, Field(min_length=1, max_length=200)]
SeatNumber = Annotated[int, Field(ge=0, le=5)]
TurnSeconds = Annotated[int, Field(ge=30, le=14 * 24 * 3600)]
BankSeconds = Annotated[int, Field(ge=1, le=60 * 24 * 3600)]
WebAddress = Annotated[str, Field(max_length=2000, pattern=r"^https?://[^\s/?#]+[^\s#]*$")]


class Player(RequestModel):
    name: Name | None = None
    computer: Level | None = None
    id: SiteId | None = None
    host: bool = False


class NewWebhook(RequestModel):
    url: WebAddress
    format: Literal["json", "discord", "slack"] = "json"
    lang: Language = "en"


_NameOrPlayer = Annotated[
    Annotated[Name, Tag("")] | Annotated[Player, Tag(" ")],
    Discriminator(lambda given: " " if isinstance(given, dict | Player) else ""),
]


class NewRoom(RequestModel):
    """The engine checks `rounds`, `seed`, `map`, `rules` and `game`, and says in its own words what is wrong."""

    seats: Annotated[int, Field(ge=2, le=6)] | None = None
    players: Annotated[list[_NameOrPlayer], Field(min_length=2, max_length=6)] | None = None
    game: dict[str, Any] | None = None
    computers: Annotated[list[Level | None], Field(max_length=6)] | None = None
    rounds: int = Field(default=20, json_schema_extra={"minimum": 5, "maximum": 200})
    placing: Literal["auto", "hand"] = "auto"
    map: str | dict[str, Any] = "world"
    rules: dict[str, Any] | None = None
    seed: int | None = Field(default=None, json_schema_extra={"minimum": 0, "maximum": 2**32 - 1})
    first: SeatNumber | None = None
    title: Title | None = None
    start: Literal["ready", "full"] | None = None
    starts_at: int | None = None
    wait_for_values: bool = False
    locked: bool = False
    sealed: bool = False
    majority: bool = False
    turn_seconds: TurnSeconds | None = None
    bank_seconds: BankSeconds | None = None
    walkover: bool = False
    forfeit_after: Annotated[int, Field(ge=1, le=9)] | None = None
    private_chat: bool = True
    chat: bool = True
    spectators: bool = True
    rematches: bool = True
    notices: bool = True
    id: SiteId | None = None
    page: WebAddress | None = None
    webhook: NewWebhook | None = None


class RoomChange(RequestModel):
    turn_seconds: TurnSeconds | None = None
    paused: bool | None = None
    locked: bool | None = None
    first: SeatNumber | None = None
    starts_at: int | None = None
    private_chat: bool | None = None
    computer_pace: Literal["slow", "normal", "fast"] | None = None


class Join(RequestModel):
    name: Name
    token: Token | None = None
    value: Value | None = None
    id: SiteId | None = None


class Ready(RequestModel):
    value: Value | None = None
    token: Token | None = None


class NewComputer(RequestModel):
    level: Level = "planner"


class Start(RequestModel):
    first: SeatNumber | None = None


class SeatValue(RequestModel):
    value: Value


class SeatOrder(RequestModel):
    seats: Annotated[list[SeatNumber], Field(max_length=6)]
    names: Annotated[list[Name], Field(max_length=6)] | None = None


class SharedDevice(RequestModel):
    token: Token


class NewHost(RequestModel):
    seat: SeatNumber


class NewRuling(RequestModel):
    winners: Annotated[list[int], Field(max_length=6)]


class NewLink(RequestModel):
    name: Name | None = None


class NewClaim(RequestModel):
    seat: SeatNumber
    token: Token
    name: Name | None = None


class Vacation(RequestModel):
    days: Annotated[int, Field(ge=0, le=365)]


class Queue(RequestModel):
    territories: Annotated[list[int], Field(max_length=500)]


class ChatLine(RequestModel):
    text: str
    key: Annotated[str, Field(max_length=64)] | None = None
    to: Annotated[list[SeatNumber], Field(min_length=1, max_length=6)] | None = None


class MailTo(RequestModel):
    address: Annotated[str, Field(max_length=400)]
    lang: Language = "en"


class PushKeys(RequestModel):
    p256dh: Annotated[str, Field(max_length=200, alias="p256dh")]
    auth: Annotated[str, Field(max_length=100)]


class PushSubscription(RequestModel):
    endpoint: WebAddress
    keys: PushKeys
    expiration_time: float | None = None


class NewDevice(RequestModel):
    subscription: PushSubscription
    lang: Language = "en"


class HeldSeat(RequestModel):
    room: Annotated[str, Field(max_length=64)]
    token: Annotated[str, Field(max_length=64)] | None = None


class HeldSeats(RequestModel):
    games: Annotated[list[HeldSeat], Field(max_length=limits.GAMES_AT_ONCE)]


class TransferCode(RequestModel):
    code: Annotated[str, Field(max_length=64)]
