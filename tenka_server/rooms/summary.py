"""A room's line in a list of games, as one viewer may see it.

A list has up to a hundred of these, so nothing here may replay a game or read its moves.
"""

from typing import Any, Literal

from tenka_core.locales import LANGUAGES
from tenka_server.rooms import auto_start, clocks, notices, rematch, results
from tenka_server.rooms.access import Viewer
from tenka_server.rooms.room import Room
from tenka_server.rooms.view import chat_lines

Wait = Literal["players", "accept", "start", "move", "vacation", "resume", "return"]
Need = Literal["move", "return", "accept", "claim", "start"]

_CHAT_TIMES_LISTED = 10


def summary(room: Room, viewer: Viewer, now: int) -> dict[str, Any]:
    data: dict[str, Any] = {
        "room": room.code,
        "status": room.status,
        "you": viewer.seat,
        "host": viewer.host,
        "players": [seat.name for seat in room.seats],
        "capacity": room.setup.capacity,
        "toPlay": room.to_play,
        "round": room.game.round if room.game else None,
        "rounds": room.setup.rounds,
        **results.describe(room),
        "deadline": clocks.running_deadline(room),
        "paused": room.paused,
        "rematch": rematch.made_code(room),
        "mapName": {lang: room.setup.map.title(lang) for lang in LANGUAGES},
        "waitsFor": waits_for(room, now),
        "needs": needs(room, viewer, now),
        "standing": _standing(room, viewer),
        "chatTimes": _chat_times(room, viewer),
    }
    if room.setup.title:
        data["title"] = room.setup.title
    if room.to_play is not None and (why := room.seats[room.to_play].stand_in):
        data["standIn"] = why
    if viewer.seat is not None and (until := room.seats[viewer.seat].vacation_until) > now:
        data["vacationUntil"] = until
    if viewer.site:
        data.update(id=room.setup.site_id, users=[seat.site_id for seat in room.seats])
    return data


def changes_at(room: Room, now: int) -> int | None:
    """Returns when time alone, with no entry in the log, next changes a summary. Lists keep summaries until then."""
    return min((seat.vacation_until for seat in room.seats if seat.vacation_until > now), default=None)


def waits_for(room: Room, now: int) -> Wait | None:
    """Returns what must happen for a room to go on, or None once it has ended."""
    if room.status == "lobby":
        if any(seat.reserved for seat in room.seats):
            return "accept"
        return "players" if len(room.seats) < room.setup.capacity else "start"
    if room.status != "playing":
        return None
    if room.paused:
        return "resume" if room.paused == "host" else "return"
    return "vacation" if room.awaited is not None and room.seats[room.awaited].vacation_until > now else "move"


def needs(room: Room, viewer: Viewer, now: int) -> Need | None:
    """Returns the most pressing thing that a room wants of this viewer. It wants nothing of a seat on vacation."""
    wait, seat = waits_for(room, now), viewer.seat
    if wait is None:
        return None
    if seat is not None and room.game and not room.game.out[seat] and room.seats[seat].vacation_until <= now:
        if room.awaited == seat and not notices.has_queued_army(room, seat):
            return "move"
        # Someone who asked for a computer is left in peace until the game stops without them.
        stand_in = room.seats[seat].stand_in
        if stand_in == "absent" or (stand_in == "away" and wait == "return"):
            return "return"
    if wait == "accept" and seat is not None and room.seats[seat].reserved:
        return "accept"
    if viewer.host and room.seating.claims:
        return "claim"
    if viewer.host and wait == "start" and auto_start.due_at(room) is None and not auto_start.why_it_cannot_start(room):
        return "start"
    # Someone has declined, and the others wait for the host to fill the seat or to start without it.
    if viewer.host and wait == "players" and room.lobby.start == "ready":
        return "start"
    return None


def _standing(room: Room, viewer: Viewer) -> dict[str, Any] | None:
    """Returns how the viewer's seat is doing. Whoever resigned is placed behind all who did not."""
    if viewer.seat is None or room.game is None:
        return None
    return {
        "place": results.standings(room)[viewer.seat],
        "out": room.game.out[viewer.seat],
        "standIn": room.seats[viewer.seat].stand_in,
    }


def _chat_times(room: Room, viewer: Viewer) -> list[int]:
    """Returns the times of the latest lines that others have written since the viewer's own last one, newest first.

    Only a reader knows how far they have read, so they count for themselves how many of these are unread.
    """
    times: list[int] = []
    for line in reversed(chat_lines(room, viewer)):
        if "text" in line:
            if line["seat"] == viewer.seat or len(times) == _CHAT_TIMES_LISTED:
                break
            times.append(line["time"])
    return times
