"""A computer playing for a person: for a turn, until they are back, or for good once they resign or forfeit."""

from dataclasses import dataclass

from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import clocks, ending, notices
from tenka_server.rooms.access import require_person, require_playing
from tenka_server.rooms.room import Room, RoomEvent, StandIn

_LATE_TURNS_TO_LOSE_THE_SEAT = 3


@dataclass
class StoodIn(RoomEvent):
    kind = "stoodIn"

    seat: int
    why: StandIn
    level: str = "planner"

    def apply(self, room: Room) -> None:
        was_paused = room.paused
        if room.clock.banks and room.clock.timed_seat == self.seat and clocks.is_a_persons_turn(room):
            # The bank is charged up to here, and not for the time that the stand-in takes.
            clocks.spend_bank(room, self.time)
        late_turns = room.seats[self.seat].late_turns + (self.why in ("late", "absent"))
        room.change_seat(self.seat, stand_in=self.why, stand_in_level=self.level, late_turns=late_turns, queue=())
        if room.paused and not was_paused:  # The last person has gone, so the clock stands still from here.
            room.clock = room.clock._replace(downtime_counted_to=self.time)
        room.add_line(self.time, self.seat, event=self.why)
        if self.why == "resigned":
            _give_up(room, self.seat, self.time, "resigned")
        else:
            notices.notify_seat(room, self.seat, "stoodIn", self.time, why=self.why)


@dataclass
class Forfeited(RoomEvent):
    """The seat's time ran out, in the last of the late turns that the room allows."""

    kind = "forfeited"

    seat: int

    def apply(self, room: Room) -> None:
        if room.clock.banks:
            clocks.spend_bank(room, self.time)
        _forfeit(room, self.seat, self.time)


def count_turn(room: Room, seat: int, time: int, *, was_late: bool) -> None:
    """Counts a turn that has just ended towards a forfeit. Only one that its owner finished starts the count anew.

    A stand-in who had the seat before its owner's vacation plays on during it, and those turns don't count.
    """
    holder = room.seats[seat]
    missed = holder.missed_turns + (holder.vacation_until <= time) if was_late else 0
    if holder.stand_in != "resigned" and missed != holder.missed_turns:
        room.change_seat(seat, missed_turns=missed)
        if missed == room.ending.forfeit_after:
            _forfeit(room, seat, time)


def _forfeit(room: Room, seat: int, time: int) -> None:
    was_paused = room.paused
    room.change_seat(seat, stand_in="resigned", stand_in_level="planner", forfeited=True, queue=())
    if room.paused and not was_paused:
        room.clock = room.clock._replace(downtime_counted_to=time)
    room.add_line(time, seat, event="forfeited")
    _give_up(room, seat, time, "forfeited")


def _give_up(room: Room, seat: int, time: int, why: str) -> None:
    room.change_seat(seat, gave_up_at=room.entries)
    ending.finish_if_walkover(room, time)
    if room.ending.is_strict and room.status == "playing" and not room.progress.game.over:
        notices.notify_all(room, "gaveUp", time, seat=seat, why=why)


@dataclass
class Returned(RoomEvent):
    kind = "returned"

    seat: int

    def apply(self, room: Room) -> None:
        take_back(room, self.seat, self.time)


def take_back(room: Room, seat: int, time: int) -> None:
    """Gives a seat back to its owner, and forgets their late turns."""
    why = room.seats[seat].stand_in
    room.change_seat(seat, stand_in=None, late_turns=0)
    if why is None:
        return
    room.add_line(time, seat, event="back")
    room.majority = room.majority and room.majority._replace(plays_unattended=False)
    # Stored logs hold returns that started a spent clock anew. No command lets the owner play on such a clock.
    if _is_out_of_time(room, seat, time):
        clocks.restart(room, time)
        notices.restart_turn(room, time)


def _is_out_of_time(room: Room, seat: int, time: int) -> bool:
    """Says whether it is this seat's turn and the deadline has passed. The clock runs while a stand-in plays."""
    clock = room.clock
    return (
        room.progress.game.to_play == seat
        and clock.deadline is not None
        and clock.deadline <= (clock.paused_at or time)
    )


def step_away(room: Room, now: int, seat: int, level: str) -> list[RoomEvent]:
    _require_owner(room, seat)
    holder = room.seats[seat]
    if holder.stand_in == "late":  # Or stepping away and back would undo the deadline.
        raise Refusal("conflict", "timeRanOut")
    return [] if (holder.stand_in, holder.stand_in_level) == ("away", level) else [StoodIn(now, seat, "away", level)]


def stand_in_for_another(room: Room, now: int, seat: int, level: str) -> list[RoomEvent]:
    """Does what `step_away` does, at someone else's wish."""
    if room.ending.forfeit_after:  # A stand-in's turns count as late, so this could put a rival out.
        raise Refusal("forbidden", "clockDecides")
    return step_away(room, now, seat, level)


def come_back(room: Room, now: int, seat: int) -> list[RoomEvent]:
    """Ends a stand-in. It first finishes a turn whose time has run out, or a deadline would mean nothing."""
    _require_owner(room, seat)
    holder = room.seats[seat]
    if holder.stand_in not in ("away", "absent"):
        return []
    extended = clocks.allow_for_empty_table(room, now)
    if not extended and _is_out_of_time(room, seat, now):
        return [Returned(now, seat), StoodIn(now, seat, "late", holder.stand_in_level)]
    return [*extended, Returned(now, seat)]


def before_moving(room: Room, now: int, seat: int) -> list[RoomEvent]:
    """Returns the events that precede a move by which an owner takes their seat back. Refuses one that is too late."""
    extended = clocks.allow_for_empty_table(room, now)
    if not extended and _is_out_of_time(room, seat, now):
        raise Refusal("not_your_turn", "timeRanOut")
    return extended


def resign(room: Room, now: int, seat: int) -> list[RoomEvent]:
    if room.seats[seat].stand_in == "resigned":
        return []
    _require_owner(room, seat)
    game = room.progress.game
    if room.ending.is_strict and game.out[seat]:  # They have nothing left to give up, and keep the place that they won.
        return []
    return [StoodIn(now, seat, "resigned")]


def run_out_of_time(room: Room, now: int, seat: int) -> list[RoomEvent]:
    if room.seats[seat].missed_turns + 1 == room.ending.forfeit_after:
        return [Forfeited(now, seat)]
    keeps_seat = room.seats[seat].late_turns + 1 >= _LATE_TURNS_TO_LOSE_THE_SEAT
    return [StoodIn(now, seat, "absent" if keeps_seat else "late")]


def _require_owner(room: Room, seat: int) -> None:
    require_playing(room)
    require_person(room, seat)
    if room.seats[seat].stand_in == "resigned":
        raise Refusal("conflict", "forfeited" if room.seats[seat].forfeited else "resigned")
