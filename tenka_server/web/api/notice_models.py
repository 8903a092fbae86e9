"""The bodies and answers of the calls about a player's notices and invitations. They appear in the OpenAPI document."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from tenka_server.clubs import limits as club_limits
from tenka_server.notify.timing import MailChoice, is_time_zone
from tenka_server.web.api.player_models import PlayerName
from tenka_server.web.api.request_models import Language, PushSubscription, SeatNumber
from tenka_server.web.api.response_models import ResponseModel
from tenka_server.web.parsing import RequestModel


def _known_zone(name: str) -> str:
    if not is_time_zone(name):
        raise ValueError("it should be a time zone, such as Europe/Paris")
    return name


TimeOfDay = Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")]
TimeZone = Annotated[str, Field(max_length=64), AfterValidator(_known_zone)]
_Address = Annotated[str, Field(max_length=400)]
_Short = Annotated[str, Field(max_length=64)]


class QuietHours(RequestModel):
    start: TimeOfDay
    end: TimeOfDay

    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if self.start == self.end:
            raise ValueError("its start and its end should differ")
        return self


class ScheduleChange(RequestModel):
    """A field that is left out stays as it is. `quiet: null` turns quiet hours off."""

    mail: MailChoice | None = None
    digest_at: TimeOfDay | None = None
    quiet: QuietHours | None = None
    time_zone: TimeZone | None = None


class NewAddress(RequestModel):
    address: _Address


class ConfirmationCode(RequestModel):
    code: _Short


class PlayerSubscription(RequestModel):
    subscription: PushSubscription


class NewInvitation(RequestModel):
    """`token` is a host's. Give a `contact`, or an `address` with a `name`. With `seat`, `name` is that seat's."""

    room: _Short
    token: _Short
    contact: _Short | None = None
    address: _Address | None = None
    name: PlayerName | None = None
    seat: SeatNumber | None = None
    lang: Language | None = None


class InvitedPerson(RequestModel):
    name: Annotated[str, Field(max_length=400)] | None = None
    address: _Address


class ClubInvitations(RequestModel):
    people: Annotated[list[InvitedPerson], Field(max_length=club_limits.MEMBERS)]
    lang: Language | None = None


class KeptAddress(ResponseModel):
    address: str
    fault: str | None


class PushDevice(ResponseModel):
    device: int
    endpoint: str


class QuietPeriod(ResponseModel):
    start: str
    end: str


class PlayerChannels(ResponseModel):
    email: KeptAddress | None
    pending: KeptAddress | None
    push: list[PushDevice]
    mail: str
    digest_at: str
    quiet: QuietPeriod | None
    time_zone: str
    device: int


class KnownPerson(ResponseModel):
    contact: str
    name: str


class Contacts(ResponseModel):
    contacts: list[KnownPerson]


class InvitedSeat(ResponseModel):
    seat: int


class InvitedCount(ResponseModel):
    invited: int
