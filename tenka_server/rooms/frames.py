"""Every frame that a socket is sent. All that it learns of a room comes from `frames_for`, or from `quick_move.py`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import clocks, history, majority, view
from tenka_server.rooms.access import SPECTATOR, Viewer
from tenka_server.rooms.due import Policy
from tenka_server.rooms.links import Links
from tenka_server.rooms.play import Played
from tenka_server.rooms.room import Room, RoomEvent

Frame = list[Any] | dict[str, Any]

PONG: Frame = {"type": "pong"}


@dataclass(slots=True)
class RelayFacts:
    """What frames hold that is in no log. `version` names the client's files, and `present` the connected seats."""

    now: int
    policy: Policy
    version: str
    present: Sequence[int]
    present_before: Sequence[int]
    # Whether the room has been opened with a host's token.
    host_seen: bool = False


class Change:
    """Events that took a room from `before` to `room`. With no `before`, the viewers know nothing of the room yet."""

    __slots__ = ("before", "events", "needs_view", "room")

    def __init__(self, before: Room | None, events: Sequence[RoomEvent], room: Room) -> None:
        self.before = before
        self.events = events
        self.room = room
        # Whether small frames may not be enough to tell of it. Who may watch changes only when this is true.
        self.needs_view = before is None or _needs_view(before, events, room)


def frames_for(viewer: Viewer, links: Links, change: Change, facts: RelayFacts) -> list[Frame]:
    """Returns the frames that tell one viewer of a change, in order. A change that they can't see gives none."""
    before, room = change.before, change.room
    if before is None:
        return [room_view(room, viewer, links, facts)]
    frames = _moves_and_reveals(before, change.events, room, viewer.seat)
    if change.needs_view and (frames or _looks_different(before, room, viewer, facts)):
        return [*frames, room_view(room, viewer, links, facts)]
    if room.chat is not before.chat:
        heard = max((line["n"] for line in view.chat_lines(before, viewer)[-1:]), default=0)
        frames += [{"type": "chat", **line} for line in view.chat_lines(room, viewer) if line["n"] > heard]
    if room.clock.deadline != before.clock.deadline or room.clock.banks != before.clock.banks:
        banks = {"banks": room.clock.banks} if room.clock.banks else {}
        frames.append({"type": "clock", "deadline": clocks.running_deadline(room), "now": facts.now, **banks})
    if facts.present != facts.present_before:
        frames.append({"type": "presence", "present": facts.present})
    return frames


def room_view(room: Room, viewer: Viewer, links: Links, facts: RelayFacts) -> dict[str, Any]:
    """Returns the whole room view, which HTTP answers hold too."""
    data = view.view(room, viewer, facts.now, facts.policy)
    data.update(url=links.invitation(room), version=facts.version, present=facts.present)
    if viewer == SPECTATOR and not _is_hosted(room, facts):
        data["unhosted"] = True
    return data


def reply(request: Any, refusal: Refusal | None = None) -> Frame:
    """Returns the answer to a frame that changed nothing: an error, or for moves that were a repeat, their echo."""
    if refusal is None:
        return list(request)
    has_number = type(request) is list and request and type(request[0]) is int
    return {"type": "error", **refusal.to_data(), **({"at": request[0]} if has_number else {})}


def _moves_and_reveals(before: Room, events: Sequence[RoomEvent], room: Room, seat: int | None) -> list[Frame]:
    frames: list[Frame] = []
    if before.started:
        at = before.started.game.move_count
        for event in events:
            if isinstance(event, Played):
                if room.setup.secret and (reveals := history.reveals(room, seat, at, at + len(event.moves))):
                    frames.append({"type": "reveal", "at": at, "reveals": reveals})
                frames.append([at, *event.moves])
                at += len(event.moves)
    return frames


def _is_hosted(room: Room, facts: RelayFacts) -> bool:
    """Says whether a person could answer a request for a seat. A host's token that a program keeps can't."""
    if room.majority and majority.grantable_seats(room):
        return True
    return any(seat.host and seat.tokens for seat in room.seats) or bool(room.seating.host_tokens and facts.host_seen)


def _needs_view(before: Room, events: Sequence[RoomEvent], room: Room) -> bool:
    if room.seating is not before.seating:
        return True
    for event in events:
        if event.changes_view:
            return True
    # What is left is moves. They say too little when they end a sealed game, whose secret is now due, when they bring a
    # walkover, and when they knock out the last person at the table, which pauses the game. They can make votes lapse.
    if before.majority and majority.standing_votes(before) != majority.standing_votes(room):
        return True
    if room.status != before.status:
        return room.setup.secret is not None or not room.progress.game.over
    if room.started is None or before.started is None:
        return False
    return room.started.game.out != before.started.game.out and bool(room.paused)


def _looks_different(before: Room, room: Room, viewer: Viewer, facts: RelayFacts) -> bool:
    if before.status == "lobby" and [seat.key for seat in before.seats] != [seat.key for seat in room.seats]:
        return True  # The lobby was renumbered, so `viewer` may have been another seat before.
    return view.overview(before, viewer, facts.now, facts.policy) != view.overview(
        room, viewer, facts.now, facts.policy
    )
