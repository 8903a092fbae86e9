"""Invitations: a reserved seat whose link the host never sees, since the relay itself tells the invited person.

A player's seat is linked to them at once. An address is mailed a token, and its seat is linked to no player until it is
accepted, so that nothing in the room can show the host whether the relay knew the address.
"""

from dataclasses import dataclass

from tenka_server.eventlog.durations import SECOND
from tenka_server.eventlog.effects import Effect
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms.access import require_feature, require_lobby, require_seat
from tenka_server.rooms.parts import Invitation
from tenka_server.rooms.room import Room, RoomEvent, Seat

CHANNEL = "invitation"

# A signed-in page makes a seat its player's as soon as it is accepted, and gets this long to do so.
_LEFT_TO_THE_PAGE = 5 * SECOND


@dataclass
class Invited(RoomEvent):
    """Reserves a seat, which is a new one or takes a reserved one's place. The lobby now starts when all are ready.

    `who` is a hash by which a repeat is known. `record` names the record that holds an invited address.
    """

    kind = "invited"

    seat: int
    name: str
    by: str
    who: str
    record: str | None = None
    token: str | None = None

    def apply(self, room: Room) -> None:
        host = self.seat < len(room.seats) and room.seats[self.seat].host
        key, tokens = room.new_seat_key(), (self.token,) if self.token else ()
        seat = Seat(key, self.name, tokens=tokens, host=host, reserved=True)
        if self.seat < len(room.seats):
            room.set_seats((*room.seats[: self.seat], seat, *room.seats[self.seat + 1 :]))
        else:
            room.add_seat(seat)
        if room.lobby.start != "ready":
            room.turn_notices = room.turn_notices._replace(began=self.time)
        room.lobby = room.lobby._replace(
            start="ready",
            joined_at=self.time,
            goes_on_short=False,
            linkless=room.lobby.linkless | {key},
            invited={**room.lobby.invited, key: Invitation(self.who, self.by, self.record)},
        )
        if self.record:
            _owe(room, "invited", key, self.time, self.record)


def invite(room: Room, event: Invited, *, in_place_of: str | None = None) -> list[RoomEvent]:
    """Returns the event if it may be stored, or none if that person is invited already.

    A seat that exists must be a reserved one, and have the name `in_place_of`, since a lobby's seats shift.
    """
    if any(invited.who == event.who for invited in room.lobby.invited.values()):
        return []
    require_lobby(room)
    require_feature(room, "notices")
    if room.fixture or room.setup.rematch_of:
        raise Refusal("conflict", "seatChanged")
    if in_place_of is None:
        if len(room.seats) >= room.setup.capacity:
            raise Refusal("room_full", "roomFull", capacity=room.setup.capacity)
        return [event]
    require_seat(room, event.seat)
    holder = room.seats[event.seat]
    # A site's user is the site's to tell.
    if not holder.reserved or holder.name != in_place_of or holder.key in room.lobby.invited or holder.site_id:
        raise Refusal("conflict", "seatChanged")
    return [event]


def close(room: Room, key: int, answer: str, time: int) -> None:
    """Ends any invitation to a seat, which was `accepted`, `declined` or `withdrawn`."""
    if (invitation := room.lobby.invited.get(key)) is None:
        return
    room.lobby = room.lobby._replace(invited={other: one for other, one in room.lobby.invited.items() if other != key})
    if invitation.record:
        _owe(room, answer, key, time + _LEFT_TO_THE_PAGE * (answer == "accepted"), invitation.record)


def _owe(room: Room, kind: str, key: int, time: int, record: str) -> None:
    effect = Effect(f"{kind}-{key}", kind, CHANNEL, key, time, {"record": record}, record)
    room.outbox = room.outbox.with_effect(effect)
