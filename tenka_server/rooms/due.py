"""What a room does by itself, and when. All of it follows from the log, so any relay can do it after any crash."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tenka_server.rooms import clocks, ending, lobby, notices, outbox, play, stand_ins
from tenka_server.rooms.events import Event
from tenka_server.rooms.room import BY_PERSON, DAY, HOUR, Room

_WARNING = 7 * DAY
# Steps that show little go faster than the rest of a computer's turn.
_QUICK_PHASES = ("setUp", "occupy", "shift")


class Policy(NamedTuple):
    """The operator's choices. Periods are in milliseconds."""

    computer_delay: int = 600
    keep_lobby: int = 14 * DAY
    keep_idle: int = 180 * DAY
    keep_finished: int = 90 * DAY
    vacation_days: int = 21


@dataclass
class Warned(Event):
    kind = "warned"
    changes_view = False
    is_activity = False

    expires: int

    def apply(self, room: Room) -> None:
        room.warned_at = self.time
        notices.tell_all(room, "expiring", self.time, expires=self.expires)


def next_due(room: Room, policy: Policy) -> int:
    """Returns when the room next needs a relay's attention."""
    due, notice = _next_step(room, policy), outbox.next_try(room)
    return due if notice is None else min(due, notice)


def _next_step(room: Room, policy: Policy) -> int:
    if (seat := room.awaited) is not None:
        if notices.has_queued_army(room, seat):
            return room.moved_at
        if room.deadline is not None:
            return room.deadline
    elif room.status == "playing" and ending.is_deserted(room):
        return room.active_at
    elif (computer := computer_due(room, policy)) is not None:
        return computer
    elif (starts := _starts_at(room)) is not None:
        return starts
    warn_at, expires = _end_of_life(room, policy)
    return warn_at if room.warned_at is None else expires


def computer_level(room: Room) -> str | None:
    """Returns the level of the computer that is to move, for its own seat or as a stand-in."""
    if (index := room.to_play) is None:
        return None
    seat = room.seats[index]
    return seat.computer or (seat.stand_in_level if seat.stand_in else None)


def computer_due(room: Room, policy: Policy) -> int | None:
    """Returns when a computer makes the next move, if one does."""
    if room.game is None or computer_level(room) is None:
        return None
    return room.moved_at + policy.computer_delay // (3 if room.game.phase in _QUICK_PHASES else 1)


def expiry(room: Room, policy: Policy) -> int | None:
    """Returns when the room goes if nothing more happens, or None while a clock or a computer will move it on."""
    if clocks.running_deadline(room) is not None or computer_level(room):
        return None
    return _end_of_life(room, policy)[1]


def has_expired(room: Room, now: int, policy: Policy) -> bool:
    """Says whether an ended room is to be deleted."""
    ended = room.status in ("over", "abandoned") or (room.status == "lobby" and room.webhook is None)
    return ended and room.warned_at is not None and now >= _end_of_life(room, policy)[1]


def step(room: Room, now: int, policy: Policy, outages: Sequence[tuple[int, int]] = ()) -> list[Event]:
    """Returns the events that time alone has made due. Computers' moves, sending and deleting are the hub's to do."""
    if now < _next_step(room, policy):
        return []
    if room.status == "playing" and ending.is_deserted(room):
        return [ending.Abandoned(now, "deserted")]
    if computer_level(room):
        return []
    if (seat := room.awaited) is not None:
        if notices.has_queued_army(room, seat):
            return [play.played(room, now, BY_PERSON, [["p", room.seats[seat].queue[0], 1]])]
        if room.deadline is not None:
            return clocks.allow_for_downtime(room, now, outages) or stand_ins.run_out_of_time(room, now, seat)
    if _starts_at(room) is not None:
        return lobby.start(room, now)
    if room.warned_at is None:
        return [Warned(now, max(_end_of_life(room, policy)[1], now + _warning(room, policy)))]
    # A game is abandoned before it is deleted, so that a site hears of it and a sealed game gives up its secret.
    return [] if has_expired(room, now, policy) else [ending.Abandoned(now, "idle")]


def _starts_at(room: Room) -> int | None:
    if room.starts_at is None or lobby.why_it_cannot_start(room):
        return None
    return room.active_at if all(seat.value or seat.computer for seat in room.seats) else room.starts_at


def _period(room: Room, policy: Policy) -> int:
    if room.status == "playing":
        return policy.keep_idle
    return policy.keep_lobby if room.status == "lobby" else policy.keep_finished


def _warning(room: Room, policy: Policy) -> int:
    return min(_WARNING, _period(room, policy) // 4)


def _end_of_life(room: Room, policy: Policy) -> tuple[int, int]:
    """Returns when to warn, and when to let go: never sooner after the warning than promised, even after downtime."""
    idle_since, period, warning = room.active_at, _period(room, policy), _warning(room, policy)
    if room.status == "playing":
        idle_since = max(idle_since, room.deadline or 0, *[seat.vacation_until for seat in room.seats])
    if period >= DAY:
        idle_since += -idle_since % HOUR  # So that most moves leave the stored due time as it was.
    expires = idle_since + period
    return expires - warning, expires if room.warned_at is None else max(expires, room.warned_at + warning)
