"""The end of a game: giving it up, and its results."""

from dataclasses import dataclass
from typing import Any

from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import notices, play
from tenka_server.rooms.progress import BY_STAND_IN
from tenka_server.rooms.room import Room, RoomEvent


@dataclass
class Abandoned(RoomEvent):
    """The room ends for good, with no result. `why` is `closed`, `deserted` or `idle`."""

    kind = "abandoned"
    is_upkeep = True

    why: str

    def apply(self, room: Room) -> None:
        room.status, room.starts_at = "abandoned", None
        room.clock = room.clock._replace(deadline=None)
        notices.notify_all(room, "abandoned", self.time, why=self.why)


def close(room: Room, now: int) -> list[RoomEvent]:
    if room.status == "over":
        raise Refusal("conflict", "gameEnded")
    return [] if room.status == "abandoned" else [Abandoned(now, "closed")]


def is_deserted(room: Room) -> bool:
    """Says whether every person at the table has resigned."""
    people = [seat for seat in room.seats if not seat.computer]
    return bool(people) and all(seat.stand_in == "resigned" for seat in people)


def results(room: Room) -> list[dict[str, Any]]:
    """Returns how each seat did. Whoever resigned is placed behind all who did not, however their stand-in fared."""
    stood_in = {run.seat for run, _ in play.runs(room) if run.by == BY_STAND_IN}
    resigned = [seat.stand_in == "resigned" for seat in room.seats]
    ranks = list(zip(resigned, room.game.places(), strict=True)) if room.game and room.game.over else None
    places = [1 + sum(other < rank for other in ranks) for rank in ranks] if ranks else [None] * len(room.seats)
    return [
        {"place": place, "won": place == 1 and not gave_up, "standIn": index in stood_in, "resigned": gave_up}
        for index, (place, gave_up) in enumerate(zip(places, resigned, strict=True))
    ]


def winners(room: Room) -> list[int]:
    """Returns the seats that won the room: the game's winners, unless one of those resigned."""
    if room.game is None or not room.game.over:
        return []
    return [index for index, result in enumerate(results(room)) if result["won"]]
