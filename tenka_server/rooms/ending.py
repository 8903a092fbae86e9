"""The ways in which a game ends: on the board, by a walkover, by a ruling, or abandoned."""

from collections.abc import Collection
from dataclasses import dataclass

from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import notices, results
from tenka_server.rooms.access import require_playing
from tenka_server.rooms.parts import Ruler, Ruling
from tenka_server.rooms.room import Room, RoomEvent


def finish(room: Room, time: int) -> None:
    """Ends the game with a result, which `results.py` works out."""
    room.status, room.ending = "over", room.ending._replace(ended_at=time)
    room.clock = room.clock._replace(deadline=None)
    notices.notify_all(room, "over", time)


def finish_if_walkover(room: Room, time: int) -> None:
    """Ends a game with walkovers that has one side left. It is part of the event that made it so, and can't race."""
    is_on = room.status == "playing" and not room.progress.game.over
    if room.ending.walkover and is_on and len(results.sides_left(room)) < 2:
        finish(room, time)


@dataclass
class Ruled(RoomEvent):
    """The game ends with these winners. `seat` and `name` are the ruler's, where they have them."""

    kind = "ruled"

    winners: list[int]
    by: Ruler
    seat: int | None = None
    name: str | None = None

    def apply(self, room: Room) -> None:
        room.ending = room.ending._replace(ruling=Ruling(tuple(self.winners), self.by, self.seat, self.name))
        finish(room, self.time)


def rule(
    room: Room, now: int, winners: Collection[int], by: Ruler, *, seat: int | None = None, name: str | None = None
) -> list[RoomEvent]:
    """Ends the game with these seats as its winners. Several sides make a draw. The caller has checked the right.

    A ruler who plays is named by `seat`, and any other may give a `name`. The same winners again are a repeat.
    """
    chosen = sorted(set(winners))
    if room.ending.ruling and list(room.ending.ruling.winners) == chosen:
        return []
    require_playing(room)
    if not chosen:
        raise Refusal("bad_request", "noWinners")
    for winner in chosen:
        if not 0 <= winner < len(room.seats):
            raise Refusal("bad_request", "noSuchSeat", seat=winner)
    for winner in chosen:
        for partner in room.progress.game.table.friends[winner]:
            if partner not in chosen:
                raise Refusal("bad_request", "halfATeam", seat=winner, partner=partner)
    return [Ruled(now, chosen, by, seat, name if seat is None else room.seats[seat].name)]


@dataclass
class Abandoned(RoomEvent):
    """The room ends for good, with no result. `why` is `closed`, `deserted` or `idle`."""

    kind = "abandoned"
    is_upkeep = True

    why: str

    def apply(self, room: Room) -> None:
        room.status, room.starts_at = "abandoned", None
        room.ending = room.ending._replace(ended_at=self.time)
        room.clock = room.clock._replace(deadline=None)
        notices.notify_all(room, "abandoned", self.time, why=self.why)


def close(room: Room, now: int) -> list[RoomEvent]:
    if room.status == "over":
        raise Refusal("conflict", "gameEnded")
    return [] if room.status == "abandoned" else [Abandoned(now, "closed")]


def is_deserted(room: Room) -> bool:
    """Says whether every person at the table has resigned or forfeited."""
    people = [seat for seat in room.seats if not seat.computer]
    return bool(people) and all(seat.stand_in == "resigned" for seat in people)
