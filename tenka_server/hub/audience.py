"""A room's sockets on this relay, and the frames that they are sent."""

from collections.abc import Sequence
from typing import Any, Protocol

import orjson

from tenka_server.hub.context import Context
from tenka_server.hub.presence import NOBODY, Seen
from tenka_server.links import Links
from tenka_server.rooms import clocks, view
from tenka_server.rooms.access import Caller, Viewer, require
from tenka_server.rooms.events import Event
from tenka_server.rooms.play import Played
from tenka_server.rooms.refusal import Refusal
from tenka_server.rooms.room import Room


class Member(Protocol):
    """One socket that has said hello. Neither call may wait: a socket that falls behind closes itself."""

    caller: Caller
    viewer: Viewer
    links: Links
    looking: bool

    def send(self, *frames: bytes) -> None: ...

    def close(self, code: int) -> None: ...

    def turn_away(self, refusal: Refusal) -> None:
        """Sends the refusal, then closes with its code."""


class Audience:
    __slots__ = ("_context", "_present", "elsewhere", "members")

    def __init__(self, context: Context) -> None:
        self._context = context
        self._present: list[int] = []
        self.members: tuple[Member, ...] = ()
        self.elsewhere = NOBODY

    def here(self, room: Room) -> Seen:
        """Returns who is in the room through this relay."""
        holders = [(room.holders.get(member.caller.token or ""), member.looking) for member in self.members]
        seated = [(room.seats[seat].key, looking) for seat, looking in holders if seat is not None]
        return Seen(frozenset(key for key, _ in seated), frozenset(key for key, looking in seated if looking))

    def view(self, room: Room, viewer: Viewer, links: Links) -> dict[str, Any]:
        """Returns the whole room view."""
        data = view.view(room, viewer, self._context.clock(), self._context.policy)
        data.update(url=links.invitation(room), version=self._context.version, present=self._who_is_present(room))
        return data

    def admit(self, room: Room, member: Member) -> None:
        """Sends a socket the room view, and from then on all that happens. Refuses one that may not watch."""
        member.viewer = require(room, member.caller, "watch")
        others = tuple(other for other in self.members if other is not member)
        self.members = (*others, member)
        self.tell_presence(room, others)
        member.send(orjson.dumps(self.view(room, member.viewer, member.links)))

    def remove(self, member: Member) -> None:
        self.members = tuple(other for other in self.members if other is not member)

    def tell(self, before: Room, events: Sequence[Event], room: Room) -> None:
        """Sends what these events did. Whoever they shut out is closed first, and hears none of it."""
        if not self.members:
            return
        needs_view = room.seats is not before.seats or room.host_tokens is not before.host_tokens
        for event in events:
            needs_view |= event.changes_view
        if needs_view:
            self._identify_again(room)
        if before.game is not None:
            at = before.game.move_count
            for event in events:
                if type(event) is Played:
                    self._tell_moves(room, at, event.moves)
                    at += len(event.moves)
        if needs_view or _moves_tell_too_little(before, room):
            self.show(room)
            return
        if room.lines is not before.lines:
            heard = before.lines[-1]["n"] if before.lines else 0
            self._broadcast(*[orjson.dumps({"type": "chat", **line}) for line in room.lines if line["n"] > heard])
        if room.deadline != before.deadline:
            deadline = clocks.running_deadline(room)
            self._broadcast(orjson.dumps({"type": "clock", "deadline": deadline, "now": self._context.clock()}))

    def show(self, room: Room) -> None:
        """Sends every socket its room view."""
        self._identify_again(room)
        self._present = self._who_is_present(room)
        frames: dict[tuple[Viewer, Links], bytes] = {}
        for member in self.members:
            if (kind := (member.viewer, member.links)) not in frames:
                frames[kind] = orjson.dumps(self.view(room, *kind))
            member.send(frames[kind])

    def tell_presence(self, room: Room, members: Sequence[Member]) -> None:
        if (present := self._who_is_present(room)) != self._present:
            self._present = present
            frame = orjson.dumps({"type": "presence", "present": present})
            for member in members:
                member.send(frame)

    def turn_away(self, refusal: Refusal) -> None:
        members, self.members = self.members, ()
        for member in members:
            member.turn_away(refusal)

    def close(self, code: int) -> None:
        for member in self.members:
            member.close(code)

    def _tell_moves(self, room: Room, at: int, moves: list[Any]) -> None:
        frame = orjson.dumps([at, *moves])
        if room.reveals is None or room.reveals.at < at:
            for member in self.members:
                member.send(frame)
            return

        def frames_for(seat: int | None) -> tuple[bytes, ...]:
            shown = view.reveals(room, seat, at, at + len(moves))
            return (orjson.dumps({"type": "reveal", "at": at, "reveals": shown}), frame) if shown else (frame,)

        public, knowers = frames_for(None), view.seats_that_see_more(room, at)
        for member in self.members:
            member.send(*frames_for(member.viewer.seat) if member.viewer.seat in knowers else public)

    def _broadcast(self, *frames: bytes) -> None:
        for member in self.members:
            member.send(*frames)

    def _identify_again(self, room: Room) -> None:
        shut_out = []
        for member in self.members:
            try:
                member.viewer = require(room, member.caller, "watch")
            except Refusal as refusal:
                shut_out.append((member, refusal))
        for member, why in shut_out:
            self.remove(member)
            member.turn_away(why)

    def _who_is_present(self, room: Room) -> list[int]:
        connected = self.here(room).connected | self.elsewhere.connected
        return [index for index, seat in enumerate(room.seats) if seat.key in connected]


def _moves_tell_too_little(before: Room, room: Room) -> bool:
    """Says whether moves ended a sealed game, whose secret is now due, or knocked out the last person present."""
    if room.status != before.status:
        return room.secret is not None
    return room.game is not None and before.game is not None and room.game.out != before.game.out and bool(room.paused)
