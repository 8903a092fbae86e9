"""Reserved seats: a seat that is kept for someone until they accept it. To decline it, they leave the lobby."""

from dataclasses import dataclass

from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import invitations, lobby, notices
from tenka_server.rooms.access import require_unused
from tenka_server.rooms.room import Room, RoomEvent


@dataclass
class Accepted(RoomEvent):
    """A person takes up their seat. `value` is for a sealed game, and `token` replaces the seat's other tokens."""

    kind = "accepted"

    seat: int
    value: str | None = None
    token: str | None = None

    def apply(self, room: Room) -> None:
        seat = room.seats[self.seat]
        room.change_seat(self.seat, reserved=False, value=self.value or seat.value)
        if self.token:
            # Whoever sent the link could have given the seat an address or a player of their own, by which to get
            # back in. Those hang on the seat's key, so the key goes with the link.
            key = seat.key if seat.key in room.lobby.linkless else room.new_seat_key()
            room.change_seat(self.seat, key=key, tokens=(self.token,))
        if seat.reserved:
            invitations.close(room, seat.key, "accepted", self.time)
            notices.notify_site(room, self.seat, "accepted", self.time)


def accept(room: Room, now: int, seat: int, value: str | None = None, token: str | None = None) -> list[RoomEvent]:
    """Accepts a seat, and starts the game if it was the last. A repeat adds nothing.

    Someone who comes after the game has started without them can still replace the token, but adds no value.
    """
    holder = room.seats[seat]
    if room.lobby.start != "ready":
        raise Refusal("conflict", "notReserved")
    if room.status != "lobby" or room.setup.secret is None or value == holder.value:
        value = None
    # A value that came before the seat was accepted may be the link's sender's, so the holder's own replaces it.
    if value and holder.value and not holder.reserved:
        raise Refusal("conflict", "valueGiven")
    if token in holder.tokens and (holder.tokens == (token,) or not holder.reserved):
        token = None
    elif token and token not in holder.tokens:
        require_unused(room, token)
    if not (holder.reserved or value or token):
        return []
    if room.status not in ("lobby", "playing"):
        raise Refusal("conflict", "gameEnded")
    return lobby.and_what_follows(room, now, [Accepted(now, seat, value, token)])
