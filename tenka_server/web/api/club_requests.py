"""The JSON bodies of the calls about clubs. Class names and docstrings appear in the OpenAPI document."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tenka_server.clubs import limits
from tenka_server.rooms.names import tidy_title
from tenka_server.web.api.request_models import BankSeconds, NewRoom, Title, TurnSeconds
from tenka_server.web.parsing import RequestModel


def _not_blank(title: str) -> str:
    if not title:
        raise ValueError("it should not be blank")
    return title


Heading = Annotated[Title, AfterValidator(_not_blank)]
Note = Annotated[str, Field(max_length=200), AfterValidator(tidy_title)]
Seats = Annotated[int, Field(ge=2, le=6)]
MemberId = Annotated[int, Field(ge=1, le=limits.MEMBERS_EVER)]
MemberIds = Annotated[list[MemberId], Field(max_length=limits.MEMBERS)]


class NewClub(RequestModel):
    name: Heading
    public: bool = False


class ClubChange(RequestModel):
    name: Heading | None = None
    public: bool | None = None


class ClubInvite(RequestModel):
    invite: Annotated[str, Field(max_length=200)]


class MemberChange(RequestModel):
    organiser: bool | None = None
    here: bool | None = None


class ClubGameSettings(RequestModel):
    """The fields of a new room that a club's games may have, with the defaults of a competitive game."""

    rounds: int = Field(default=20, json_schema_extra={"minimum": 5, "maximum": 200})
    placing: Literal["auto", "hand"] = "auto"
    map: Annotated[str, Field(max_length=100)] = "world"
    rules: dict[str, Any] | None = None
    sealed: bool = True
    walkover: bool = True
    forfeit_after: Annotated[int, Field(ge=1, le=9)] | None = 2
    turn_seconds: TurnSeconds | None = 24 * 3600
    bank_seconds: BankSeconds | None = None
    private_chat: bool = True
    start: Literal["ready"] | None = "ready"
    ready_seconds: TurnSeconds | None = None


_NOT_FOR_CLUBS = {
    field.alias for name, field in NewRoom.model_fields.items() if name not in ClubGameSettings.model_fields
}


def _fit_for_a_club(settings: Any) -> Any:
    """Says why a field that any other room takes is refused here. `null` stands for the defaults."""
    if isinstance(settings, dict):
        if refused := _NOT_FOR_CLUBS.intersection(settings):
            raise ValueError(f'a club\'s games take no "{min(map(str, refused))}", since the club makes and seats them')
        if isinstance(settings.get("map"), dict):
            raise ValueError('a club\'s "map" is the key of a map that the relay offers, and an operator can add one')
    return {} if settings is None else settings


_Settings = Annotated[ClubGameSettings, BeforeValidator(_fit_for_a_club)]


class NewOpenTable(RequestModel):
    seats: Seats
    title: Title | None = None
    settings: _Settings = ClubGameSettings()


class NewNight(RequestModel):
    seats: Seats = 4
    members: MemberIds | None = None
    title: Title | None = None
    settings: _Settings = ClubGameSettings()


class ContestPlan(RequestModel):
    kind: Literal["league", "cup"]
    title: Title | None = None
    seats: Seats
    settings: _Settings = ClubGameSettings()
    entrants: MemberIds | None = None
    games_each: Annotated[int, Field(ge=1, le=100_000)] | None = None
    together: bool = False


class NewContest(ContestPlan):
    title: Heading
    draw: Annotated[str, Field(max_length=64)] | None = None


class NotedAct(RequestModel):
    note: Note | None = None


class ClubRuling(NotedAct):
    winners: Annotated[list[MemberId], Field(max_length=6)]
    following: Annotated[list[MemberId], Field(max_length=6, default_factory=list)]


class Extension(NotedAct):
    seconds: Annotated[int, Field(ge=60, le=14 * 24 * 3600)]


class Withdrawal(NotedAct):
    member: MemberId


class Replacement(Withdrawal):
    replacement: MemberId
