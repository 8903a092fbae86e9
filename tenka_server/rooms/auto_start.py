"""When a lobby needs no host to start it: a sealed rematch, reserved seats, or a table that starts when it is full."""

from tenka_core import TenkaError
from tenka_server.eventlog.durations import SECOND
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms.room import Room

# A rematch or a site seats people before their devices have seen the room. This is how long those have to add a value.
WAIT_FOR_VALUES = 30 * SECOND


def why_it_cannot_start(room: Room) -> Refusal | None:
    if len(room.seats) < 2:
        return Refusal("too_few_players", "tooFewPlayers")
    try:
        room.setup.rules.check(len(room.seats))
    except TenkaError as error:
        return Refusal.by_the_rules("too_few_players", error)
    return None


def is_playable(room: Room) -> bool:
    """Says whether the seats taken make a game that may start with nobody's say."""
    if why_it_cannot_start(room):
        return False
    if room.lobby.start is None or _is_full(room):
        return True
    # Teams sit alternately, so reserved seats that have closed up would be other teams than those agreed.
    breaks_teams = room.lobby.start == "ready" and room.setup.rules.teams
    return not breaks_teams and any(not seat.computer for seat in room.seats)


def latest_start(room: Room) -> int | None:
    """Returns when the lobby stops waiting for anyone, if a time is set."""
    if room.status == "lobby" and room.lobby.waits_for_values and _is_full(room):
        soon = room.lobby.joined_at + WAIT_FOR_VALUES
        return min(soon, room.starts_at or soon)
    return room.starts_at


def due_at(room: Room) -> int | None:
    """Returns when the lobby starts by itself, or is given up because too few are left of those it was reserved for."""
    if room.status != "lobby" or (room.lobby.start is None and room.starts_at is None):
        return None
    if room.lobby.start == "ready":
        is_decided = _is_full(room) or room.lobby.goes_on_short
        waits = is_playable(room) and any(seat.reserved for seat in room.seats)
        return room.active_at if is_decided and not waits else room.starts_at
    if not is_playable(room):
        # Nobody at the table could fill a locked rematch that has lost a player.
        is_stranded = room.lobby.start is None and room.seating.locked and not room.has_seated_host
        return room.starts_at if is_stranded else None
    has_values = all(seat.value or seat.computer or seat.stand_in for seat in room.seats)
    if room.lobby.start == "full":
        waits = not _is_full(room) or (room.lobby.waits_for_values and not has_values)
    else:
        waits = room.setup.secret is not None and not has_values
    return latest_start(room) if waits else room.active_at


def _is_full(room: Room) -> bool:
    return len(room.seats) >= room.setup.capacity
