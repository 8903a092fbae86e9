"""Mending a room whose times have not come yet, because they were written by a clock that ran fast."""

from dataclasses import replace

from tenka_server.rooms.room import Room

# Relays that share a store's time differ by far less than this many milliseconds.
TOLERANCE = 5000


def holds_any(room: Room, now: int) -> bool:
    """Says whether the room records something as having happened well after `now`."""
    tried = max((time for _, time in room.outbox.tries.values()), default=0)
    return max(room.active_at, room.clock.downtime_counted_to, room.warned_at or 0, tried) > now + TOLERANCE


def pull_back(room: Room, now: int) -> None:
    """Makes all that the room records as having happened after `now` have happened at `now`."""
    # A rematch's wait was counted from the fast clock, but a time that someone chose means what it says.
    if room.starts_at is not None and room.lobby.start is None:
        room.starts_at -= max(0, room.active_at - now)
    room.lobby = room.lobby._replace(joined_at=min(room.lobby.joined_at, now))
    room.active_at = min(room.active_at, now)
    room.majority = room.majority and room.majority._replace(host_seen_at=min(room.majority.host_seen_at, now))
    room.warned_at = room.warned_at and min(room.warned_at, now)
    if room.started:
        room.started = replace(room.started, moved_at=min(room.started.moved_at, now))
    room.clock = room.clock._replace(paused_at=room.clock.paused_at and min(room.clock.paused_at, now))
    room.turn_notices = room.turn_notices._replace(began=min(room.turn_notices.began, now))
    mailed_at = {key: min(time, now) for key, time in room.subscriptions.mailed_at.items()}
    room.subscriptions = room.subscriptions._replace(mailed_at=mailed_at)
    room.outbox = room.outbox._replace(
        owed=tuple(effect._replace(time=min(effect.time, now)) for effect in room.outbox.owed),
        tries={name: (count, min(time, now)) for name, (count, time) in room.outbox.tries.items()},
    )
