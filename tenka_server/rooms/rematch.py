"""The rematch: a new room with the same seats and tokens, which the finished room owes as an effect."""

from collections.abc import Container
from dataclasses import dataclass, replace

from tenka_server.eventlog.durations import SECOND
from tenka_server.eventlog.effects import Effect
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import (
    auto_start,
    budget,
    first_seat,
    host_absence,
    majority,
    player_channels,
    player_links,
    results,
)
from tenka_server.rooms.access import require_feature
from tenka_server.rooms.chat import PrivateChatSet
from tenka_server.rooms.codes import new_code
from tenka_server.rooms.lobby import Locked, Started
from tenka_server.rooms.opening import opened
from tenka_server.rooms.pace import PaceSet
from tenka_server.rooms.parts import Rematch
from tenka_server.rooms.room import Room, RoomEvent
from tenka_server.rooms.stand_ins import StoodIn
from tenka_server.rooms.subscriptions import Subscribed, WebhookSet

# A room has one rematch, so this is its effect's id as well as its channel.
CHANNEL = "rematch"

# The request that asks for a rematch makes it at once. Due work steps in only if that has not happened by then.
_LEFT_TO_THE_REQUEST = 5 * SECOND


@dataclass
class Rematched(RoomEvent):
    """Names the rematch before it exists, so that everyone who makes it makes the same room."""

    kind = "rematched"
    changes_view = False

    code: str

    def apply(self, room: Room) -> None:
        room.rematch = Rematch(self.code)
        effect = Effect(CHANNEL, CHANNEL, CHANNEL, None, self.time + _LEFT_TO_THE_REQUEST, {"code": self.code})
        room.outbox = room.outbox.with_effect(effect)


@dataclass
class RematchMade(RoomEvent):
    """Settles the effect that `Rematched` owes."""

    kind = "rematchMade"

    def apply(self, room: Room) -> None:
        room.rematch = room.rematch and room.rematch._replace(made=True)
        room.outbox = room.outbox.without([CHANNEL])


def ask(room: Room, now: int) -> list[RoomEvent]:
    require_feature(room, "rematches")
    if room.game is None or room.status == "playing":
        raise Refusal("conflict", "notOverYet")
    return [] if room.rematch else [Rematched(now, new_code())]


def made_code(room: Room) -> str | None:
    """Returns the rematch's code, once its room exists."""
    return room.rematch.code if room.rematch and room.rematch.made else None


def size(room: Room, now: int) -> int:
    """Returns about how many bytes a room's rematch begins with. Most of a large one is its map."""
    bare = opened(now, room.progress.game.table, sealed=False, host_tokens=[], seats=[])
    return budget.cost(bare) + len(room.seats) * budget.ENTRY_BYTES


def first_events(room: Room, now: int, looking: Container[int] = ()) -> list[RoomEvent]:
    """Returns the first entries of a room's rematch. A sealed one waits a little for each device's new value.

    `looking` has the keys of the seats that have the table in view.
    """
    sealed = room.setup.secret is not None
    kept = ("name", "computer", "tokens", "host", "site_id")
    table = room.progress.game.table
    events: list[RoomEvent] = [
        opened(
            now,
            replace(table, rules=replace(table.rules, first=None)),
            sealed=sealed,
            host_tokens=list(room.seating.host_tokens),
            seats=[{name: getattr(seat, name) for name in kept} for seat in room.seats],
            turn_seconds=room.clock.turn_seconds,
            bank_seconds=room.clock.bank_seconds,
            walkover=room.ending.walkover,
            forfeit_after=room.ending.forfeit_after,
            turned_off=sorted(room.setup.turned_off),
            page=room.setup.page,
            title=room.setup.title,
            rematch_of=room.code,
            majority=room.majority is not None,
            tells_site=sealed and room.lobby.tells_site,
            first=first_seat.in_rematch(room),
            starts_at=now + auto_start.WAIT_FOR_VALUES if sealed else None,
        )
    ]
    events += majority.shared_devices(room, now)
    events += player_links.for_rematch(room, now) + player_channels.for_rematch(room, now)
    for index, seat in enumerate(room.seats):
        if seat.key not in looking and _has_left(room, index):
            events.append(StoodIn(now, index, "away"))
        events += [
            Subscribed(now, index, channel) for key, channel in sorted(room.subscriptions.channels) if key == seat.key
        ]
    if room.computer_pace != "normal":
        events.append(PaceSet(now, room.computer_pace))
    if not room.chat.allows_private:
        events.append(PrivateChatSet(now, False))
    if room.subscriptions.webhook:
        events.append(WebhookSet(now, *room.subscriptions.webhook))
    if not sealed:
        return [*events, Started(now)]
    # Someone may leave its lobby, and a table that kept strangers out must not offer them that seat.
    return [*events, Locked(now, True)] if room.seating.locked else events


def _has_left(room: Room, index: int) -> bool:
    """Says whether a person who is not at the table had stopped playing, so that a rematch shouldn't wait for them."""
    seat = room.seats[index]
    if room.ending.forfeit_after or (seat.stand_in == "resigned" and results.ended_by(room) == "walkover"):
        return False  # A stand-in would forfeit for them before they had heard, or be the winner's only opponent.
    if seat.stand_in in ("away", "absent", "resigned"):
        return True
    # Among friends in one sitting, someone who was knocked out and closed the page has gone home.
    among_friends = room.majority is not None and not host_absence.is_by_post(room)
    return among_friends and not seat.computer and room.progress.game.out[index]
