"""Events: how they are stored, and how they make the next room."""

from collections.abc import Iterable
from dataclasses import MISSING, dataclass, fields
from typing import Any, ClassVar

import orjson

from tenka_core import Rules, built_in_map
from tenka_server.rooms.room import Room

# A log's first entry carries this. It goes up when an older relay would misread a log.
FORMAT = 1

_KINDS: dict[str, type["Event"]] = {}


class UnreadableLog(Exception):
    """A stored log is damaged, or from a newer relay."""


@dataclass
class Event:
    """One entry of a room's log. A subclass's `kind` and field names are stored, so they never change."""

    time: int

    kind: ClassVar[str]
    # Whether every socket gets a room view after it.
    changes_view: ClassVar[bool] = True
    # Whether it shows that someone still cares about the room.
    is_activity: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        _KINDS[cls.kind] = cls

    def apply(self, room: Room) -> None:
        """Changes a fresh copy of the room. It never refuses: a command has already decided."""
        raise NotImplementedError

    def encode(self) -> str:
        """Returns the stored entry, which leaves defaults out."""
        data = {"e": self.kind}
        for field in fields(self):
            value = getattr(self, field.name)
            if field.default is MISSING or value != field.default:
                data[field.name] = value
        return orjson.dumps(data).decode()


def after(room: Room, events: Iterable[Event]) -> Room:
    """Returns the room that these events make, and leaves the one given as it was."""
    room = room.copy()
    for event in events:
        if event.is_activity:
            room.active_at, room.warned_at = event.time, None
        event.apply(room)
        room.entries += 1
    return room


def unopened(code: str) -> Room:
    """Returns what a room is before its first entry."""
    return Room(code, built_in_map("world"), Rules.from_data(None))


def read(room: Room, entries: Iterable[str]) -> tuple[list[Event], Room]:
    """Returns stored entries as events, and the room after them. Raises `UnreadableLog`."""
    try:
        events = [_decode(orjson.loads(entry)) for entry in entries]
        if events and (room.entries == 0) != (events[0].kind == "opened"):
            raise UnreadableLog("its first entry is out of place")
        return events, after(room, events)
    except (ValueError, TypeError, LookupError, AttributeError, AssertionError) as error:
        raise UnreadableLog(f"an entry is damaged ({type(error).__name__})") from error


def _decode(data: Any) -> Event:
    if isinstance(data, list):
        return _KINDS["played"](*data[:3], data[3:])  # type: ignore[call-arg]
    kind = data.pop("e")
    known = kind in _KINDS and data.keys() <= {field.name for field in fields(_KINDS[kind])}
    if not known or (kind == "opened" and data["format"] > FORMAT):
        raise UnreadableLog("a newer relay wrote it")
    return _KINDS[kind](**data)
