"""The bodies and answers of the calls about players. Class names and docstrings appear in the OpenAPI document."""

from typing import Annotated

from pydantic import AfterValidator, Field

from tenka_server.rooms.names import look_of
from tenka_server.web import limits
from tenka_server.web.api.request_models import Language, Name, Token
from tenka_server.web.api.response_models import ResponseModel, Summary, Time, Unlisted
from tenka_server.web.parsing import RequestModel


def _is_visible(name: str) -> str:
    if not look_of(name):
        raise ValueError("it should not be blank")
    return name


# A sign-in and a club know a player by their name alone.
PlayerName = Annotated[Name, AfterValidator(_is_visible)]
Label = Annotated[str, Field(max_length=60), AfterValidator(lambda text: " ".join(text.split()))]
_Short = Annotated[str, Field(max_length=64)]


class NewPlayer(RequestModel):
    name: PlayerName
    lang: Language = "en"
    label: Label = ""


class PlayerChange(RequestModel):
    name: PlayerName | None = None
    lang: Language | None = None


class OwnSeat(RequestModel):
    room: _Short
    token: _Short


class SeatToBring(OwnSeat):
    this_device: bool = False


class SeatsToBring(RequestModel):
    games: Annotated[list[OwnSeat], Field(max_length=limits.GAMES_AT_ONCE)]
    this_device: bool = False


class ReadMark(RequestModel):
    time: Annotated[int, Field(ge=0, lt=2**53)]


class DeviceChange(RequestModel):
    label: Label


class SignInCode(RequestModel):
    code: _Short


class SignIn(SignInCode):
    label: Label = ""
    secret: Token | None = None


class PlayerKey(ResponseModel):
    key: str
    id: str
    name: str


class PlayerGame(Summary):
    token: str
    vacation_days: int | None = None
    read_at: Time | None = None


class PlayerGames(ResponseModel):
    games: list[PlayerGame | Unlisted]


class LostSeat(ResponseModel):
    room: str
    title: str | None
    time: Time


class PlayerClub(ResponseModel):
    club: str
    name: str


class Me(PlayerGames):
    id: str
    name: str
    lang: str
    now: Time
    device: int
    vacation_until: Time | None
    clubs: list[PlayerClub]
    lost: list[LostSeat]


class PlayerDevice(ResponseModel):
    id: int
    label: str
    added: Time
    used: Time
    current: bool


class PlayerDevices(ResponseModel):
    devices: list[PlayerDevice]


class SignInPreview(ResponseModel):
    id: str
    name: str
    expires: Time


class FinishedGame(ResponseModel):
    room: str
    title: str | None
    map_name: str | dict[str, str]
    players: list[str]
    you: int
    status: str
    place: int | None
    won: bool
    resigned: bool
    forfeited: bool
    ended: Time


class PlayerRecord(ResponseModel):
    games: list[FinishedGame]
