"""Talk at the table."""

from dataclasses import dataclass

from tenka_server.rooms.access import require_feature
from tenka_server.rooms.events import Event
from tenka_server.rooms.room import Room

_KEYS_REMEMBERED = 30


@dataclass
class Said(Event):
    kind = "said"
    changes_view = False

    seat: int
    text: str
    key: str | None = None

    def apply(self, room: Room) -> None:
        room.add_line(self.time, self.seat, text=self.text)
        if self.key is not None:
            room.line_keys = (*room.line_keys[1 - _KEYS_REMEMBERED :], (room.seats[self.seat].key, self.key))


def say(room: Room, now: int, seat: int, text: str, key: str | None) -> list[Event]:
    require_feature(room, "chat")
    return [] if (room.seats[seat].key, key) in room.line_keys else [Said(now, seat, text, key)]
