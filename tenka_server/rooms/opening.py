"""Making a room."""

import secrets
from dataclasses import dataclass
from typing import Any, Literal

from tenka_core import Map, Rules, Table, built_in_map
from tenka_server.eventlog.encoding import json_value
from tenka_server.rooms.first_seat import drawn_seed
from tenka_server.rooms.parts import Ending, Lobby, Majority
from tenka_server.rooms.room import Room, RoomEvent, Seat, Setup

# The format of a room's log, which its first entry states.
FORMAT = 1


@dataclass
class Opened(RoomEvent):
    """A log's first entry. `map` is a built-in map's key, or else the whole map, which no later edit can reach."""

    kind = "opened"

    format: int
    salt: str
    capacity: int
    map: str | dict[str, Any]
    rounds: int
    placing: str
    host_tokens: list[str]
    seats: list[dict[str, Any]]
    rules: dict[str, Any] | None = None
    seed: int | None = None
    secret: str | None = None
    turn_seconds: int | None = None
    turned_off: list[str] | None = None
    site_id: str | None = None
    page: str | None = None
    starts_at: int | None = None
    rematch_of: str | None = None
    majority: bool = False
    first: int | None = None
    title: str | None = None
    start: Literal["ready", "full"] | None = None
    walkover: bool = False
    forfeit_after: int | None = None
    bank_seconds: int | None = None
    waits_for_values: bool = False
    tells_site: bool = False

    def apply(self, room: Room) -> None:
        room.setup = Setup(
            map=built_in_map(self.map) if isinstance(self.map, str) else Map.from_data(self.map),
            rules=Rules.from_data(self.rules),
            salt=self.salt,
            capacity=self.capacity,
            rounds=self.rounds,
            placing=self.placing,
            seed=self.seed,
            secret=self.secret,
            turned_off=frozenset(self.turned_off or ()),
            site_id=self.site_id,
            page=self.page,
            rematch_of=self.rematch_of,
            first=self.first,
            title=self.title,
        )
        room.starts_at = self.starts_at
        room.majority = Majority(self.time) if self.majority else None
        room.clock = room.clock._replace(turn_seconds=self.turn_seconds, bank_seconds=self.bank_seconds)
        room.ending = Ending(self.walkover, self.forfeit_after)
        room.seating = room.seating._replace(host_tokens=tuple(self.host_tokens))
        room.set_seats(tuple(_seat(room, data) for data in self.seats))
        room.lobby = Lobby(tells_site=self.tells_site)
        if self.start:
            linkless = frozenset(seat.key for seat in room.seats if not seat.tokens)
            room.lobby = Lobby(
                self.start, self.time, tells_site=True, linkless=linkless, waits_for_values=self.waits_for_values
            )
            room.seating = room.seating._replace(locked=self.start == "ready")
            room.turn_notices = room.turn_notices._replace(began=self.time)


def _seat(room: Room, data: dict[str, Any]) -> Seat:
    return Seat(room.new_seat_key(), **{**data, "tokens": tuple(data.get("tokens", ()))})


def opened(
    now: int, table: Table, *, sealed: bool, seed: int | None = None, salt: str | None = None, **settings: Any
) -> Opened:
    """Returns a new room's first entry, with its secret drawn if it is sealed, or else its seed if none is given."""
    salt = salt or new_salt()
    if sealed:
        settings["secret"] = secrets.token_hex(32)
    else:
        settings["seed"] = drawn_seed(salt) if seed is None else seed
    data, seats = table_data(table), len(table.players)
    return Opened(
        now, FORMAT, salt, seats, data["map"], table.rounds, table.placing, rules=data.get("rules"), **settings
    )


def table_data(table: Table) -> dict[str, Any]:
    """Returns a table's data as a value for `encode`, without parsing a large map."""
    return table.to_data(map=None if table.map.built_in else json_value(table.map.to_bytes()))


def new_salt() -> str:
    """Returns what tells a room from any other that ever has its code."""
    return secrets.token_urlsafe(9)
