"""The time that a turn may take: deadlines, pauses, vacations and downtime."""

from collections.abc import Sequence
from dataclasses import dataclass

from tenka_server.rooms import notices
from tenka_server.rooms.access import require_playing
from tenka_server.rooms.events import Event
from tenka_server.rooms.refusal import Refusal
from tenka_server.rooms.room import DAY, SECOND, Room


def restart(room: Room, time: int) -> None:
    """Gives the seat to play a whole turn's time, counted from the end of its vacation."""
    if room.game is None or room.status != "playing" or room.turn_seconds is None:
        room.deadline = None
        return
    seat = room.seats[room.game.to_play]
    begins = max(time if room.paused_at is None else room.paused_at, seat.vacation_until)
    room.deadline = begins + room.turn_seconds * SECOND
    room.downtime_counted_to = time


def running_deadline(room: Room) -> int | None:
    """Returns when the person to play runs out of time, if a clock is running."""
    return None if room.deadline is None or room.awaited is None else room.deadline


@dataclass
class ClockSet(Event):
    kind = "clockSet"

    seconds: int | None

    def apply(self, room: Room) -> None:
        room.turn_seconds = self.seconds
        restart(room, self.time)
        if self.seconds is not None:
            notices.tell_afresh(room, self.time)
        room.add_line(self.time, None, event="clock")


@dataclass
class Paused(Event):
    kind = "paused"

    def apply(self, room: Room) -> None:
        room.paused_at = self.time
        room.add_line(self.time, None, event="paused")


@dataclass
class Resumed(Event):
    kind = "resumed"

    def apply(self, room: Room) -> None:
        assert room.paused_at is not None and room.game is not None
        if room.deadline is not None:
            # The clock was stopped anyway for as long as the seat was on vacation.
            room.deadline += max(0, self.time - max(room.paused_at, room.seats[room.game.to_play].vacation_until))
        room.paused_at, room.downtime_counted_to = None, self.time
        notices.tell_afresh(room, self.time)
        room.add_line(self.time, None, event="resumed")


@dataclass
class VacationSet(Event):
    kind = "vacationSet"

    seat: int
    until: int
    days_taken: int

    def apply(self, room: Room) -> None:
        assert room.game is not None
        if room.game.to_play == self.seat:
            notices.tell_afresh(room, self.time)
            if room.deadline is not None:
                stopped_at = self.time if room.paused_at is None else room.paused_at
                left = room.deadline - max(stopped_at, room.seats[self.seat].vacation_until)
                room.deadline = max(stopped_at, self.until) + left
                room.downtime_counted_to = self.time  # Downtime during the old vacation cost nothing.
        room.change_seat(self.seat, vacation_until=self.until, vacation_days_taken=self.days_taken)
        room.add_line(self.time, self.seat, event="vacation" if self.until else "back")


@dataclass
class Extended(Event):
    """The relays were down, until `through`, for `by` milliseconds of this turn."""

    kind = "extended"
    changes_view = False
    is_activity = False

    by: int
    through: int

    def apply(self, room: Room) -> None:
        assert room.deadline is not None
        room.deadline += self.by
        room.downtime_counted_to = self.through


def set_clock(room: Room, now: int, seconds: int | None) -> list[Event]:
    if room.status != "lobby":
        require_playing(room)
    return [] if seconds == room.turn_seconds else [ClockSet(now, seconds)]


def set_paused(room: Room, now: int, paused: bool) -> list[Event]:
    require_playing(room)
    if paused == (room.paused_at is not None):
        return []
    return [Paused(now) if paused else Resumed(now)]


def take_vacation(room: Room, now: int, seat: int, days: int, allowance: int) -> list[Event]:
    """Replaces a seat's vacation with one of `days` from now. Whole days not used go back to its allowance."""
    require_playing(room)
    holder = room.seats[seat]
    unused = max(0, holder.vacation_until - now)
    if days == -(-unused // DAY):
        return []
    taken = holder.vacation_days_taken - unused // DAY
    if taken + days > allowance:
        raise Refusal("conflict", "vacationUsed", days=max(0, allowance - taken))
    return [VacationSet(now, seat, now + days * DAY if days else 0, taken + days)]


def allow_for_downtime(room: Room, now: int, outages: Sequence[tuple[int, int]]) -> list[Event]:
    """Extends the running deadline by the outages, in rising order, that it has not been extended by."""
    if not outages or outages[-1][1] <= room.downtime_counted_to or running_deadline(room) is None:
        return []
    assert room.game is not None
    since = max(room.downtime_counted_to, room.seats[room.game.to_play].vacation_until)
    lost = 0
    for start, end in outages:
        lost += max(0, end - max(start, since))
        since = max(since, end)
    return [Extended(now, lost, outages[-1][1])] if lost else []
