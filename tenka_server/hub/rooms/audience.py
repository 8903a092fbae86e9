"""A room's sockets on this relay. It sends what `rooms/frames.py` makes, and builds no frame itself."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from tenka_server.eventlog.encoding import Frames, encode
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.presence import NOBODY, PresentSeats
from tenka_server.rooms.access import SPECTATOR, Caller, Viewer, require
from tenka_server.rooms.frames import Change, Frame, RelayFacts, frames_for
from tenka_server.rooms.links import Links
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.workers import TimeSlices

# With more sockets than this, a room writes to them in time slices.
_CROWD = 200


class Member(Protocol):
    """One socket that has said hello. No method may wait: a socket that falls behind closes itself."""

    caller: Caller
    viewer: Viewer
    links: Links
    # Whether the table is in view on its device.
    looking: bool

    def send(self, frames: Frames, /) -> None: ...

    def send_later(self, frames: Frames, /) -> None:
        """Sends them in a time slice, still ahead of whatever is sent next."""

    def close(self, code: int) -> None: ...

    def turn_away(self, refusal: Refusal) -> None:
        """Sends the refusal, then closes with its code."""


class Audience:
    """`facts` takes the seats that are present now and those that were, and gives all that frames need of the relay."""

    __slots__ = ("_facts", "_present", "_slices", "elsewhere", "host_seen_at", "members")

    def __init__(self, facts: Callable[[Sequence[int], Sequence[int]], RelayFacts], slices: TimeSlices) -> None:
        self.members: tuple[Member, ...] = ()
        # Who is in the room through other relays.
        self.elsewhere = NOBODY
        # When the host was last known to be here, or 0.
        self.host_seen_at = 0
        self._facts = facts
        self._slices = slices
        # The present seats, as the members were last told.
        self._present: Sequence[int] = []

    def here(self, room: Room) -> PresentSeats:
        """Returns who is in the room through this relay."""
        seats = [(room.seating.seat_of_token.get(member.caller.token or ""), member.looking) for member in self.members]
        keys = [(room.seats[seat].key, looking) for seat, looking in seats if seat is not None]
        return PresentSeats(frozenset(key for key, _ in keys), frozenset(key for key, looking in keys if looking))

    def present(self, room: Room) -> list[int]:
        """Returns the seats that have a socket on any relay."""
        connected = self.here(room).connected | self.elsewhere.connected
        return [index for index, seat in enumerate(room.seats) if seat.key in connected]

    def admit(self, room: Room, member: Member) -> None:
        """Sends a socket the room view, and from then on all that happens. Refuses one that may not watch."""
        member.viewer = require(room, member.caller, "watch")
        others = tuple(other for other in self.members if other is not member)
        self.members = (*others, member)
        self._send(others, Change(room, (), room), self.present(room))
        self._send([member], Change(None, (), room), self._present)

    def remove(self, member: Member) -> None:
        self.members = tuple(other for other in self.members if other is not member)

    def broadcast(self, before: Room | None, events: Sequence[RoomEvent], room: Room) -> None:
        """Tells every socket of a change. Whoever it shuts out is closed first, and hears nothing of it."""
        if (change := Change(before, events, room)).needs_view:
            self._identify_again(room)
        self._send(self.members, change, self.present(room) if change.needs_view else self._present)

    def send_to_all(self, frames: Frames) -> None:
        if len(self.members) > _CROWD:
            for member in self.members:
                member.send_later(frames)
        else:
            for member in self.members:
                member.send(frames)

    def send_spectators_a_view(self, room: Room) -> None:
        self._send([one for one in self.members if one.viewer == SPECTATOR], Change(None, (), room), self._present)

    def broadcast_presence(self, room: Room) -> None:
        if (present := self.present(room)) != self._present:
            self._send(self.members, Change(room, (), room), present)

    def turn_away(self, refusal: Refusal) -> None:
        self._shut_out(dict.fromkeys(self.members, refusal))

    def _shut_out(self, refusals: dict[Member, Refusal]) -> None:
        self.members = tuple(member for member in self.members if member not in refusals)
        for member, refusal in refusals.items():
            if len(refusals) > _CROWD // 4:
                self._slices.call(self, partial(member.turn_away, refusal))
            else:
                member.turn_away(refusal)

    def _send(self, members: Sequence[Member], change: Change, present: Sequence[int]) -> None:
        """Makes the frames once for each kind of viewer, and encodes them once for all who get the same."""
        facts, self._present = self._facts(present, self._present), present
        facts.host_seen = self.host_seen_at > 0
        by_viewer: dict[tuple[Viewer, Links], Frames] = {}
        last: list[Frame] = []
        latest: Frames = ()
        for member in members:
            if (key := (member.viewer, member.links)) not in by_viewer:
                if (frames := frames_for(*key, change, facts)) != last:
                    last, latest = frames, tuple(map(encode, frames))
                by_viewer[key] = latest
            if by_viewer[key]:
                (member.send_later if len(members) > _CROWD else member.send)(by_viewer[key])

    def _identify_again(self, room: Room) -> None:
        refusals = {}
        for member in self.members:
            try:
                member.viewer = require(room, member.caller, "watch")
            except Refusal as refusal:
                refusals[member] = refusal
        self._shut_out(refusals)
