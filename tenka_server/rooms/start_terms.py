"""What the host of a lobby that starts by itself settles beforehand: when it stops waiting, and who plays first."""

from dataclasses import dataclass

from tenka_server.eventlog.durations import DAY
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import first_seat, notices
from tenka_server.rooms.access import require_lobby
from tenka_server.rooms.room import Room, RoomEvent

_LONGEST_WAIT_DAYS = 90


@dataclass
class StartTimeSet(RoomEvent):
    kind = "startTimeSet"

    at: int | None

    def apply(self, room: Room) -> None:
        room.starts_at = self.at
        notices.restart_turn(room, self.time)


@dataclass
class FirstChosen(RoomEvent):
    """The host of a lobby that starts by itself chooses who plays first. With None, the deal draws it."""

    kind = "firstChosen"

    first: int | None

    def apply(self, room: Room) -> None:
        room.setup = room.setup._replace(first=self.first)


def set_start_time(room: Room, now: int, at: int | None) -> list[RoomEvent]:
    _require_self_starting(room, "startsAt")
    if at == room.starts_at:
        return []
    check_start_time(now, at)
    return [StartTimeSet(now, at)]


def check_start_time(now: int, at: int | None) -> None:
    if at is not None and not now < at <= now + _LONGEST_WAIT_DAYS * DAY:
        raise Refusal("bad_request", "badStartsAt", days=_LONGEST_WAIT_DAYS)


def choose_first(room: Room, now: int, first: int | None) -> list[RoomEvent]:
    _require_self_starting(room, "first")
    if first is not None:
        first_seat.check(first, room.setup.capacity, seed_given=first_seat.was_given_a_seed(room))
    return [] if first == room.setup.first else [FirstChosen(now, first)]


def _require_self_starting(room: Room, field: str) -> None:
    require_lobby(room)
    if room.lobby.start is None:
        raise Refusal("bad_request", "fieldNeeds", field=field, needs="start")
