"""Who holds a seat: its tokens, claims on it, and the host's role."""

import secrets
from dataclasses import dataclass, replace

from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import clocks, invitations, notices
from tenka_server.rooms.access import Viewer, require_person, require_seat, require_unused
from tenka_server.rooms.names import cut_name
from tenka_server.rooms.room import Claim, Room, RoomEvent

_MOST_TOKENS = 64
_MOST_CLAIMS = 12


@dataclass
class Relinked(RoomEvent):
    """A seat's tokens are revoked, and with them its notices, whose mails would let the old holder back in."""

    kind = "relinked"

    seat: int
    token: str | None
    name: str | None = None

    def apply(self, room: Room) -> None:
        old = room.seats[self.seat]
        room.player_links = tuple(
            link._replace(replaced=True) if link.seat_key == old.key else link for link in room.player_links
        )
        had_notices = old.key in {*room.subscriptions.lapsed, *(key for key, _ in room.subscriptions.channels)}
        had_notices |= bool(notices.player_channels(room, old.key)) and not old.reserved
        invitations.close(room, old.key, "withdrawn", self.time)
        room.change_seat(
            self.seat,
            key=room.new_seat_key(),
            name=old.name if self.name is None else self.name,
            computer=None,
            tokens=(self.token,) if self.token else (),
        )
        if had_notices:
            lapsed = room.subscriptions.lapsed - {old.key} | {room.seats[self.seat].key}
            room.subscriptions = room.subscriptions._replace(lapsed=lapsed)
        if room.status == "lobby" and room.lobby.start == "ready":  # The new link is for someone yet to accept.
            room.change_seat(self.seat, reserved=True, value=None)
        if room.started and self.name is not None:
            game = room.started.game.with_players([seat.name for seat in room.seats])
            room.started = replace(room.started, game=game)
        if room.game and old.computer and room.game.to_play == self.seat:
            clocks.restart(room, self.time)
            notices.restart_turn(room, self.time)
        if self.token:
            room.add_line(self.time, self.seat, event="latecomer" if old.computer else "link")


@dataclass
class TokenAdded(RoomEvent):
    """Adds a token to a seat, or with no seat replaces the host's own token."""

    kind = "tokenAdded"
    changes_view = False

    seat: int | None
    token: str

    def apply(self, room: Room) -> None:
        if self.seat is None:
            room.seating = room.seating._replace(host_tokens=(self.token,))
        else:
            # A site may mint one for every page view. The first is the seat's lasting link, so it is never dropped.
            tokens = (*room.seats[self.seat].tokens, self.token)
            room.change_seat(self.seat, tokens=tokens[:1] + tokens[1:][1 - _MOST_TOKENS :])


@dataclass
class Readmitted(RoomEvent):
    """Adds a token that the other players vouched for, and that the seat's holder did not issue."""

    kind = "readmitted"

    seat: int
    token: str

    def apply(self, room: Room) -> None:
        TokenAdded(self.time, self.seat, self.token).apply(room)
        # They may be wrong about whose it is, so the seat's private lines go, on its other devices too.
        key = room.seats[self.seat].key
        private = {reader: lines for reader, lines in room.chat.private.items() if reader != key}
        room.chat = room.chat._replace(private=private)


@dataclass
class Claimed(RoomEvent):
    kind = "claimed"

    id: int
    seat: int
    token: str
    name: str | None = None

    def apply(self, room: Room) -> None:
        claim = Claim(self.id, room.seats[self.seat].key, self.token, self.name)
        room.seating = room.seating._replace(claims=(*room.seating.claims[1 - _MOST_CLAIMS :], claim))
        notices.announce_claim(room, self.seat, self.time)


@dataclass
class ClaimDeclined(RoomEvent):
    kind = "claimDeclined"

    id: int

    def apply(self, room: Room) -> None:
        claims = tuple(claim for claim in room.seating.claims if claim.id != self.id)
        room.seating = room.seating._replace(claims=claims)


@dataclass
class HostChanged(RoomEvent):
    kind = "hostChanged"

    seat: int
    keep_host_token: bool = False

    def apply(self, room: Room) -> None:
        room.set_seats(tuple(seat._replace(host=index == self.seat) for index, seat in enumerate(room.seats)))
        kept = room.seating.host_tokens if self.keep_host_token else ()
        room.seating = room.seating._replace(host_tokens=kept, host_handed_on=True)
        room.add_line(self.time, self.seat, event="host")


def relink(room: Room, now: int, seat: int, token: str, name: str | None) -> list[RoomEvent]:
    require_unused(room, token)
    return [Relinked(now, seat, token, None if name is None else cut_name(name))]


def revoke(room: Room, now: int, seat: int) -> list[RoomEvent]:
    require_person(room, seat)
    # A player's seat may have no token until one of their devices fetches it.
    is_held = room.seats[seat].tokens or any(link.seat_key == room.seats[seat].key for link in room.player_links)
    return [Relinked(now, seat, None)] if is_held else []


def add_token(room: Room, now: int, seat: int, token: str) -> list[RoomEvent]:
    require_person(room, seat)
    return [] if token in room.seating.seat_of_token else [TokenAdded(now, seat, token)]


def claim(room: Room, now: int, seat: int, token: str, name: str | None) -> list[RoomEvent]:
    """Asks the host for a seat, in place of any other request with this token.

    The id is short, so that the two can read it to each other.
    """
    require_seat(room, seat)
    earlier = [waiting for waiting in room.seating.claims if waiting.token == token]
    if any((waiting.seat_key, waiting.name) == (room.seats[seat].key, name) for waiting in earlier):
        return []
    require_unused(room, token)
    used = {waiting.id for waiting in room.seating.claims}
    number = secrets.choice([n for n in range(1000, 10000) if n not in used])
    return [*(ClaimDeclined(now, waiting.id) for waiting in earlier), Claimed(now, number, seat, token, name)]


def approve(room: Room, now: int, claim_id: int) -> list[RoomEvent]:
    waiting = find_claim(room, claim_id)
    seat = [seat.key for seat in room.seats].index(waiting.seat_key)
    return relink(room, now, seat, waiting.token, waiting.name)


def readmit(room: Room, now: int, waiting: Claim) -> list[RoomEvent]:
    """Lets a request's token into the seat beside its others."""
    require_unused(room, waiting.token)
    seat = [seat.key for seat in room.seats].index(waiting.seat_key)
    return [Readmitted(now, seat, waiting.token), ClaimDeclined(now, waiting.id)]


def decline(room: Room, now: int, claim_id: int) -> list[RoomEvent]:
    return [ClaimDeclined(now, find_claim(room, claim_id).id)]


def hand_on(room: Room, now: int, viewer: Viewer, seat: int) -> list[RoomEvent]:
    """Makes one seat the host. A player who does so gives up the room's host token too; a site keeps it."""
    require_seat(room, seat)
    require_person(room, seat)
    return [HostChanged(now, seat, keep_host_token=viewer.seat is None)]


def find_claim(room: Room, claim_id: int) -> Claim:
    for waiting in room.seating.claims:
        if waiting.id == claim_id:
            return waiting
    raise Refusal("not_found", "noSuchClaim")
