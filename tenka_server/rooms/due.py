"""What a room does by itself, and when. All of it follows from the log, so any relay can do it after any crash."""

from dataclasses import dataclass

from tenka_server.eventlog.durations import DAY, HOUR
from tenka_server.eventlog.kind import Outages
from tenka_server.rooms import auto_start, clocks, ending, lobby, notices, play, stand_ins
from tenka_server.rooms.pace import DELAY_FACTORS
from tenka_server.rooms.progress import BY_PERSON
from tenka_server.rooms.room import Room, RoomEvent

_WARNING = 7 * DAY
# Steps that show little go faster than the rest of a computer's turn.
_QUICK_PHASES = ("setUp", "occupy", "shift")


@dataclass(frozen=True, slots=True)
class Policy:
    """The operator's choices. Periods are in milliseconds."""

    computer_delay: int = 600
    keep_lobby: int = 14 * DAY
    keep_idle: int = 180 * DAY
    keep_finished: int = 90 * DAY
    vacation_days: int = 21


@dataclass
class Warned(RoomEvent):
    """The room has been idle for so long that it will soon expire."""

    kind = "warned"
    changes_view = False
    is_activity = False
    is_upkeep = True

    expires: int

    def apply(self, room: Room) -> None:
        room.warned_at = self.time
        notices.notify_all(room, "expiring", self.time, expires=self.expires)


def next_step(room: Room, policy: Policy) -> int | None:
    """Returns when time alone next changes the room, or None once it only waits to be deleted."""
    if (seat := room.awaited) is not None:
        if room.seating.seats[seat].queue and notices.has_queued_army(room, seat):
            return room.progress.moved_at
        if room.clock.deadline is not None:
            return room.clock.deadline
    elif room.status == "playing" and ending.is_deserted(room):
        return room.active_at
    elif (computer := computer_due(room, policy)) is not None:
        return computer
    elif (starts := auto_start.due_at(room)) is not None:
        return starts
    elif room.is_kept_by_a_club:
        return None
    warn_at, expires = end_of_life(room, policy)
    if room.warned_at is None:
        return warn_at
    # A game is abandoned before it is deleted, so that a site hears of it and a sealed game gives up its secret.
    return expires if room.status == "playing" or (room.status == "lobby" and room.subscriptions.webhook) else None


def computer_level(room: Room) -> str | None:
    """Returns the level of the computer that is to move, for its own seat or as a stand-in."""
    if (index := room.to_play) is None:
        return None
    seat = room.seats[index]
    return seat.computer or (seat.stand_in_level if seat.stand_in else None)


def computer_due(room: Room, policy: Policy) -> int | None:
    """Returns when a computer makes the next move, if one does."""
    if computer_level(room) is None:
        return None
    delay = round(policy.computer_delay * DELAY_FACTORS[room.computer_pace])
    return room.progress.moved_at + delay // (3 if room.progress.game.phase in _QUICK_PHASES else 1)


def expiry(room: Room, policy: Policy) -> int | None:
    """Returns when the room goes if nothing more happens, or None while a clock, a computer or a club keeps it."""
    if clocks.running_deadline(room) is not None or computer_level(room) or room.is_kept_by_a_club:
        return None
    return end_of_life(room, policy)[1]


def step(room: Room, now: int, policy: Policy, outages: Outages = ()) -> list[RoomEvent]:
    """Returns the events that time alone has made due. A computer's move needs a worker, so the hub makes it."""
    if (time := next_step(room, policy)) is None or now < time:
        return []
    if room.status == "playing" and ending.is_deserted(room):
        return [ending.Abandoned(now, "deserted")]
    if computer_level(room):
        return []
    if (seat := room.awaited) is not None:
        if notices.has_queued_army(room, seat):
            return [play.played(room, now, BY_PERSON, [["p", room.seats[seat].queue[0], 1]])]
        if room.clock.deadline is not None:
            return clocks.allow_for_downtime(room, now, outages) or stand_ins.run_out_of_time(room, now, seat)
    if auto_start.due_at(room) is not None:
        return lobby.stop_waiting(room, now)
    if room.warned_at is None:
        warn_at, expires = end_of_life(room, policy)
        return [Warned(now, expires + max(0, now - warn_at))]
    return [ending.Abandoned(now, "idle")]


def end_of_life(room: Room, policy: Policy) -> tuple[int, int]:
    """Returns when to warn of the expiry, and when to expire. A late warning still gives the full time it promises."""
    if room.status == "playing":
        idle_since, period = max(room.active_at, room.clock.deadline or 0, room.seating.vacations_end), policy.keep_idle
    elif room.status == "lobby":
        idle_since, period = max(room.active_at, room.starts_at or 0), policy.keep_lobby
    else:
        idle_since, period = room.active_at, policy.keep_finished
    warning = min(_WARNING, period // 4)
    if period >= DAY:
        idle_since += -idle_since % HOUR  # So that most moves leave the stored due time as it was.
    expires = idle_since + period
    return expires - warning, expires if room.warned_at is None else max(expires, room.warned_at + warning)
