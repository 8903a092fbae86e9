"""Seats that belong to players, and the tokens that each of a player's devices has for them.

The room decides whose a seat is. It reports each stage of the seat to the player's log as an effect, which follows
from the room's state: so no way of starting a game, ending one or losing a seat has to remember to report.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.events import after
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import clocks, seats
from tenka_server.rooms.access import require_person, require_seat
from tenka_server.rooms.codes import new_token
from tenka_server.rooms.parts import PlayerLink
from tenka_server.rooms.room import Room, RoomEvent

CHANNEL = "player"
# The device number of a token that any sign-out ends: one that was mailed to the player, or that two devices have.
ANY_DEVICE = 0


@dataclass
class PlayerLinked(RoomEvent):
    """A seat becomes a player's. In a rematch, `devices` and `signed_out` are copied from the game before."""

    kind = "playerLinked"
    changes_view = False
    is_activity = False

    link: str
    seat: int
    player: str
    devices: dict[str, int] | None = None
    signed_out: list[int] | None = None

    def apply(self, room: Room) -> None:
        key, signed_out = room.seats[self.seat].key, frozenset(self.signed_out or ())
        room.player_links += (PlayerLink(self.link, self.player, key, self.devices or {}, signed_out),)


@dataclass
class PlayerUnlinked(RoomEvent):
    """The player gave the seat up, or was erased. Its tokens go on working."""

    kind = "playerUnlinked"
    changes_view = False
    is_activity = False
    is_upkeep = True

    link: str

    def apply(self, room: Room) -> None:
        _change(room, self.link, seat_key=None)


@dataclass
class PlayerTold(RoomEvent):
    """Settles the report of one stage."""

    kind = "playerTold"
    changes_view = False
    is_activity = False
    is_upkeep = True

    link: str
    stage: str

    def apply(self, room: Room) -> None:
        _change(room, self.link, told=self.stage)
        if self.stage in ("left", "replaced"):
            room.player_links = tuple(link for link in room.player_links if link.id != self.link)
        room.outbox = room.outbox.without([name for name in room.outbox.tries if name.startswith(self.link)])


@dataclass
class DeviceTokenAdded(RoomEvent):
    """A token of the seat, new or not, lasts only until one of the player's devices is signed out."""

    kind = "deviceTokenAdded"
    changes_view = False
    is_activity = False

    link: str
    seat: int
    token: str
    device: int

    def apply(self, room: Room) -> None:
        if self.token not in room.seats[self.seat].tokens:
            seats.TokenAdded(self.time, self.seat, self.token).apply(room)
        devices = _devices(room, self.seat, next(link for link in room.player_links if link.id == self.link))
        _change(room, self.link, devices={**devices, self.token: self.device})


@dataclass
class DevicesSignedOut(RoomEvent):
    """Ends these devices' tokens. Their numbers are kept, since a request of theirs may still be on its way."""

    kind = "devicesSignedOut"
    changes_view = False
    is_activity = False
    is_upkeep = True

    link: str
    seat: int
    devices: list[int]

    def apply(self, room: Room) -> None:
        link = next(link for link in room.player_links if link.id == self.link)
        ended = (*self.devices, ANY_DEVICE)
        kept = tuple(token for token in room.seats[self.seat].tokens if link.devices.get(token) not in ended)
        holder = room.seats[self.seat]
        if holder.host and not room.seating.host_handed_on and kept != holder.tokens:
            # The device that made the room has the host's own token too. The player hosts on through their seat.
            room.seating = room.seating._replace(host_tokens=())
        room.change_seat(self.seat, tokens=kept)
        _change(
            room, self.link, devices=_devices(room, self.seat, link), signed_out=link.signed_out.union(self.devices)
        )


@dataclass
class VacationFollowed(RoomEvent):
    """The seat has followed the change to its player's vacation that has this number."""

    kind = "vacationFollowed"
    changes_view = False
    is_activity = False

    link: str
    number: int

    def apply(self, room: Room) -> None:
        _change(room, self.link, vacation=self.number)


def link_of(room: Room, seat: int) -> PlayerLink | None:
    return next((link for link in room.player_links if link.seat_key == room.seats[seat].key), None)


def player_of(room: Room, seat: int) -> str | None:
    """Returns the id of the player whose seat this is."""
    found = link_of(room, seat)
    return found.player if found else None


def seats_of(room: Room, player: str) -> list[tuple[int, PlayerLink]]:
    """Returns a player's seats here, each with its link. Someone who plays for a child too may have several."""
    found = ((room.seat_with_key(link.seat_key), link) for link in room.player_links if link.player == player)
    return [(seat, link) for seat, link in found if seat is not None]


def linked(now: int, seat: int, player: str) -> PlayerLinked:
    """Returns the event that makes a seat a player's, for a new room's first entries. The seat needs no token."""
    return PlayerLinked(now, new_token(), seat, player)


def link(room: Room, now: int, seat: int, player: str) -> list[RoomEvent]:
    """Makes a seat a player's. It is a repeat if the seat is theirs already, and refused if it is another's."""
    require_seat(room, seat)
    require_person(room, seat)
    if (holder := player_of(room, seat)) not in (None, player):
        raise Refusal("conflict", "seatOfAnother")
    return [] if holder else [linked(now, seat, player)]


def unlink(room: Room, now: int, player: str) -> list[RoomEvent]:
    return [PlayerUnlinked(now, link.id) for _, link in seats_of(room, player)]


def add_device_token(room: Room, now: int, seat: int, token: str, device: int) -> list[RoomEvent]:
    """Gives a token to one device of the seat's player. If another has it too, it ends with whichever goes first."""
    found = link_of(room, seat)
    assert found is not None
    if device in found.signed_out:
        raise Refusal("bad_token", "unknownKey")
    if (holder := _devices(room, seat, found).get(token)) in (device, ANY_DEVICE):
        return []
    return [DeviceTokenAdded(now, found.id, seat, token, device if holder is None else ANY_DEVICE)]


def device_of(room: Room, seat: int, token: str | None) -> int | None:
    """Returns the number of the player's device with which a seat's token ends, if there is one."""
    found = link_of(room, seat)
    return found.devices.get(token or "") if found else None


def mint_token(room: Room, now: int, seat: int, token: str, minted_from: str | None) -> list[RoomEvent]:
    """Adds a token to a seat. One that was asked for with a device's token ends when that one does."""
    device = device_of(room, seat, minted_from)
    if device is None:
        return seats.add_token(room, now, seat, token)
    return add_device_token(room, now, seat, token, device)


def inherit_device(room: Room, events: list[RoomEvent], seat: int, old: str | None, new: str | None) -> list[RoomEvent]:
    """Returns events that put a new token in an old one's place, and one more if the old was to end with a device."""
    device = device_of(room, seat, old)
    if not events or new is None or device is None or link_of(later := after(room, events), seat) is None:
        return events
    return [*events, *add_device_token(later, events[-1].time, seat, new, device)]


def sign_out(room: Room, now: int, player: str, devices: Collection[int]) -> list[RoomEvent]:
    missed = ((seat, link, sorted(set(devices) - link.signed_out)) for seat, link in seats_of(room, player))
    return [DevicesSignedOut(now, link.id, seat, numbers) for seat, link, numbers in missed if numbers]


def follow_vacation(room: Room, now: int, player: str, number: int, until: int, allowance: int) -> list[RoomEvent]:
    """Gives a player's seats as much of their vacation as each has days for. An `until` of 0 ends it."""
    events: list[RoomEvent] = []
    for seat, one in seats_of(room, player):
        if room.status == "playing" and number > one.vacation and is_still_playing(room, seat):
            events.append(VacationFollowed(now, one.id, number))
            # A vacation that was over before this game heard of any must not end one that the seat took by itself.
            if until > now or (until == 0 and one.vacation):
                events += clocks.take_vacation_until(room, now, seat, until, allowance)
    return events


def is_still_playing(room: Room, seat: int) -> bool:
    """Says whether the game may yet need this seat's person."""
    if room.status != "playing":
        return room.status == "lobby"
    return room.seats[seat].stand_in != "resigned" and not room.progress.game.out[seat]


def for_rematch(room: Room, now: int) -> list[RoomEvent]:
    """Returns the links of a rematch. Each keeps its id, so that a device's token is the same as in the game before."""
    return [
        PlayerLinked(now, one.id, seat, one.player, _devices(room, seat, one) or None, sorted(one.signed_out) or None)
        for one in room.player_links
        if (seat := room.seat_with_key(one.seat_key)) is not None
    ]


def reports(room: Room) -> Iterator[Effect]:
    """Yields an effect for each seat that has reached a stage which its player has not been told of."""
    keys = [seat.key for seat in room.seating.seats]
    for one in room.player_links:
        if (stage := _stage(room, one, keys)) != one.told:
            yield _report(room, one, stage)


def report_again(room: Room, link: PlayerLink) -> Effect:
    """Returns the report of a seat's present stage, whether or not it is owed."""
    return _report(room, link, _stage(room, link, [seat.key for seat in room.seats]))


def settle(room: Room, now: int, results: Sequence[tuple[Effect, EffectResult]]) -> list[RoomEvent]:
    """Records the reports that were made. One that was skipped found no player, so the link ends.

    A report that a later stage has overtaken needs no entry.
    """
    result_of = {effect.id: result for effect, result in results if result != "failed"}
    return [
        PlayerTold(now, owed.facts["link"], owed.facts["stage"] if result_of[owed.id] == "sent" else "left")
        for owed in reports(room)
        if owed.id in result_of
    ]


def _devices(room: Room, seat: int, link: PlayerLink) -> dict[str, int]:
    """Returns the link's devices by token, less the tokens that the seat no longer has."""
    return {token: device for token, device in link.devices.items() if token in room.seats[seat].tokens}


def _change(room: Room, link_id: str, **changes: Any) -> None:
    room.player_links = tuple(one._replace(**changes) if one.id == link_id else one for one in room.player_links)


def _stage(room: Room, link: PlayerLink, seat_keys: list[int]) -> str:
    if link.seat_key not in seat_keys:
        return "replaced" if link.replaced else "left"
    return room.status if room.status in ("lobby", "playing") else "ended"


def _report(room: Room, link: PlayerLink, stage: str) -> Effect:
    facts = {"player": link.player, "link": link.id, "stage": stage}
    return Effect(f"{link.id}-{stage}", "report", CHANNEL, link.seat_key, room.active_at, facts, link.player)
