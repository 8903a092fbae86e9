"""The time that a turn may take: deadlines, banks, pauses, vacations and downtime.

A deadline is the end of the turn's own time and of the seat's bank together. So whatever stops or corrects the clock
moves the deadline alone, and a bank is simply never more than the time that was left.
"""

from dataclasses import dataclass

from tenka_server.eventlog.durations import DAY, MINUTE, SECOND
from tenka_server.eventlog.kind import Outages
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import future_times, host_absence, notices
from tenka_server.rooms.access import require_playing
from tenka_server.rooms.room import Room, RoomEvent, Seat

# A vacation that is changed this soon costs nothing. The clock did stop meanwhile, so it can't be done without end.
_TIME_TO_CORRECT = 10 * MINUTE
_MOST_CORRECTIONS = 20


def restart(room: Room, time: int) -> None:
    """Gives the seat to play a whole turn's time and its bank, counted from the end of its vacation."""
    clock = room.clock
    if room.status == "playing" and clock.turn_seconds is not None:
        deadline = _runs_from(room, time) + clock.turn_seconds * SECOND
        if clock.bank_seconds:
            seat, banks = room.progress.game.to_play, clock.banks or (clock.bank_seconds * SECOND,) * len(room.seats)
            clock, deadline = clock._replace(banks=banks, timed_seat=seat), deadline + banks[seat]
        room.clock = clock._replace(deadline=deadline, downtime_counted_to=time)
    elif clock.deadline is not None:
        room.clock = clock._replace(deadline=None)


def spend_bank(room: Room, time: int) -> None:
    """Takes from the timed seat's bank whatever its turn has used of it by this time. Doing it twice takes no more."""
    clock, seat = room.clock, room.clock.timed_seat
    if clock.deadline is not None:
        left = max(0, clock.deadline - max(_stopped_at(room, time), room.seats[seat].vacation_until))
        if left < clock.banks[seat]:
            room.clock = clock._replace(banks=(*clock.banks[:seat], left, *clock.banks[seat + 1 :]))


def require_clock(turn_seconds: int | None, forfeit_after: int | None, bank_seconds: int | None) -> None:
    """Refuses forfeits or a bank in a room whose turns have no time that could run out."""
    if turn_seconds is None and (forfeit_after or bank_seconds):
        raise Refusal("bad_request", "forfeitNeedsClock" if forfeit_after else "bankNeedsClock")


def running_deadline(room: Room) -> int | None:
    """Returns when the person to play runs out of time, if a clock is running."""
    return None if room.clock.deadline is None or room.awaited is None else room.clock.deadline


def vacation_days_left(room: Room, seat: int, allowance: int) -> int:
    return max(0, allowance - room.seats[seat].vacation_days_taken) if _allows_vacations(room) else 0


def _allows_vacations(room: Room) -> bool:
    """A live game with forfeits has none, or whoever was losing it could keep the others waiting for weeks."""
    return not room.ending.forfeit_after or host_absence.is_by_post(room)


def is_a_persons_turn(room: Room) -> bool:
    """Says whether the seat to play is played by its owner, even while the game is paused."""
    seat = room.seats[room.progress.game.to_play]
    return not (seat.computer or seat.stand_in)


def _runs_from(room: Room, time: int) -> int:
    """Returns the moment from which the turn's remaining time is counted: a pause and a vacation both stop it."""
    return max(_stopped_at(room, time), room.seats[room.progress.game.to_play].vacation_until)


def _stopped_at(room: Room, time: int) -> int:
    return time if room.clock.paused_at is None else room.clock.paused_at


def _extend(room: Room, by: int, downtime_counted_to: int) -> None:
    deadline = None if room.clock.deadline is None else room.clock.deadline + by
    room.clock = room.clock._replace(deadline=deadline, downtime_counted_to=downtime_counted_to)


@dataclass
class ClockSet(RoomEvent):
    kind = "clockSet"

    seconds: int | None

    def apply(self, room: Room) -> None:
        if room.clock.banks and is_a_persons_turn(room):
            spend_bank(room, self.time)
        room.clock = room.clock._replace(turn_seconds=self.seconds)
        restart(room, self.time)
        if self.seconds is not None:
            notices.restart_turn(room, self.time)
        room.add_line(self.time, None, event="clock")


@dataclass
class Paused(RoomEvent):
    kind = "paused"

    def apply(self, room: Room) -> None:
        room.clock = room.clock._replace(paused_at=self.time)
        room.add_line(self.time, None, event="paused")


@dataclass
class Resumed(RoomEvent):
    kind = "resumed"

    def apply(self, room: Room) -> None:
        _extend(room, max(0, self.time - _runs_from(room, self.time)), self.time)
        room.clock = room.clock._replace(paused_at=None)
        notices.restart_turn(room, self.time)
        room.add_line(self.time, None, event="resumed")


@dataclass
class VacationSet(RoomEvent):
    kind = "vacationSet"

    seat: int
    until: int
    days_taken: int

    def apply(self, room: Room) -> None:
        if room.progress.game.to_play == self.seat:
            notices.restart_turn(room, self.time)
            if room.clock.deadline is not None:
                # The turn keeps the time that it had left. Downtime during the old vacation cost it nothing.
                _extend(room, max(_stopped_at(room, self.time), self.until) - _runs_from(room, self.time), self.time)
        room.change_seat(
            self.seat,
            vacation_until=self.until,
            vacation_days_taken=self.days_taken,
            vacation_set_at=self.time,
            vacations_set=room.seats[self.seat].vacations_set + 1,
        )
        room.add_line(self.time, self.seat, event="vacation" if self.until else "back")


@dataclass
class Extended(RoomEvent):
    """The clock stood still for `by` milliseconds up to `through`: no relay was running, or everyone was away.

    With `by` at zero or below, it takes back the time that a fast clock added, and mends the room's other times too.
    """

    kind = "extended"
    changes_view = False
    is_activity = False

    by: int
    through: int

    def apply(self, room: Room) -> None:
        _extend(room, self.by, self.through)
        if self.by <= 0:
            future_times.pull_back(room, self.through)


def set_clock(room: Room, now: int, seconds: int | None) -> list[RoomEvent]:
    if room.status != "lobby":
        require_playing(room)
    require_clock(seconds, room.ending.forfeit_after, room.clock.bank_seconds)
    return [] if seconds == room.clock.turn_seconds else [ClockSet(now, seconds)]


def refuse_to_shorten(room: Room, seconds: int | None) -> None:
    """Refuses less time for a turn once a game with forfeits has begun, since a host could put a rival out by it."""
    if room.ending.forfeit_after and room.status == "playing" and (seconds or 0) < (room.clock.turn_seconds or 0):
        raise Refusal("forbidden", "clockOnlyLonger")


def set_paused(room: Room, now: int, paused: bool) -> list[RoomEvent]:
    require_playing(room)
    if paused == (room.clock.paused_at is not None):
        return []
    return [Paused(now) if paused else Resumed(now)]


def take_vacation(room: Room, now: int, seat: int, days: int, allowance: int) -> list[RoomEvent]:
    """Replaces a seat's vacation with one of `days` from now. Whole days not used go back to its allowance."""
    require_playing(room)
    holder = room.seats[seat]
    if days == _days_until(holder.vacation_until, now):
        return []
    if days and not _allows_vacations(room):
        raise Refusal("conflict", "vacationInLiveGame")
    taken = _days_spent(holder, now)
    if taken + days > allowance:
        raise Refusal("conflict", "vacationUsed", days=max(0, allowance - taken))
    return [VacationSet(now, seat, now + days * DAY if days else 0, taken + days)]


def take_vacation_until(room: Room, now: int, seat: int, until: int, allowance: int) -> list[RoomEvent]:
    """Replaces a seat's vacation with one that ends at `until`, or sooner if its allowance runs out. 0 ends it."""
    holder = room.seats[seat]
    taken = _days_spent(holder, now)
    if until <= now:
        return [VacationSet(now, seat, 0, taken)] if holder.vacation_until > now else []
    if taken >= allowance or not _allows_vacations(room):
        return []
    until = min(until, now + (allowance - taken) * DAY)
    return [VacationSet(now, seat, until, taken + _days_until(until, now))]


def _days_until(until: int, now: int) -> int:
    return -(-max(0, until - now) // DAY)


def _days_spent(holder: Seat, now: int) -> int:
    """Returns the days that a seat has used if its vacation ends now. A day that has begun counts, but for a slip."""
    is_correction = now - holder.vacation_set_at <= _TIME_TO_CORRECT and holder.vacations_set <= _MOST_CORRECTIONS
    unused = _days_until(holder.vacation_until, now) if is_correction else max(0, holder.vacation_until - now) // DAY
    return holder.vacation_days_taken - unused


def allow_for_empty_table(room: Room, now: int) -> list[RoomEvent]:
    """Extends the deadline by the time for which the game has been stopped because everyone is away."""
    clock = room.clock
    if clock.deadline is None or room.paused != "empty":
        return []
    stopped = _runs_from(room, max(clock.downtime_counted_to, room.progress.moved_at))
    return [Extended(now, now - stopped, now)] if stopped < min(now, clock.deadline) else []


def correct_for_fast_clock(room: Room, now: int) -> list[RoomEvent]:
    """Brings a room's times back from the future. The turn keeps the time that it had left."""
    if not future_times.holds_any(room, now):
        return []
    ahead = 0
    if room.clock.deadline is not None:
        vacation_until = room.seats[room.progress.game.to_play].vacation_until
        ahead = max(0, _runs_from(room, room.clock.downtime_counted_to) - max(now, vacation_until))
    return [Extended(now, -ahead, now)]


def allow_for_downtime(room: Room, now: int, outages: Outages) -> list[RoomEvent]:
    """Extends the running deadline by the outages that it has not been extended by."""
    if not outages or outages[-1][1] <= room.clock.downtime_counted_to or running_deadline(room) is None:
        return []
    if outages[-1][1] > now + future_times.TOLERANCE:  # The clock has gone back since the heartbeat last looked.
        return []
    since = max(room.clock.downtime_counted_to, room.seats[room.progress.game.to_play].vacation_until)
    lost = 0
    for start, end in outages:
        lost += max(0, end - max(start, since))
        since = max(since, end)
    return [Extended(now, lost, outages[-1][1])] if lost else []
