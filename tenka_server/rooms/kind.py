"""Rooms as a kind of log."""

from collections.abc import Collection, Sequence
from typing import Any

from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.kind import LogKind, Outages, events_in
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import (
    chat,
    clocks,
    cost,
    due,
    ending,
    fixtures,
    history,
    host_absence,
    index_terms,
    invitations,
    lobby,
    majority,
    notices,
    opening,
    pace,
    play,
    player_channels,
    player_links,
    rematch,
    reserved,
    seats,
    stand_ins,
    start_terms,
    subscriptions,
)
from tenka_server.rooms.room import Room, RoomEvent


class RoomKind(LogKind[Room]):
    name = "room"
    format = opening.FORMAT
    events = events_in(
        chat,
        clocks,
        due,
        ending,
        fixtures,
        history,
        host_absence,
        invitations,
        lobby,
        majority,
        opening,
        pace,
        play,
        player_channels,
        player_links,
        rematch,
        reserved,
        seats,
        stand_ins,
        start_terms,
        subscriptions,
    )
    rebuilders = LogKind.rebuilders | {
        "tenka_core.game._with_history",
        "tenka_core.position._unpickle",
        "tenka_server.rooms.progress._link",
    }

    def __init__(self, policy: due.Policy) -> None:
        self.policy = policy

    def empty(self, code: str) -> Room:
        return Room(code)

    def not_found(self) -> Refusal:
        return Refusal("no_such_room", "noSuchRoom")

    def next_step(self, room: Room, /) -> int | None:
        return due.next_step(room, self.policy)

    def step(self, room: Room, /, now: int, outages: Outages) -> list[RoomEvent]:
        return due.step(room, now, self.policy, outages)

    def expires_at(self, room: Room, /) -> int:
        return due.end_of_life(room, self.policy)[1]

    def effects(self, room: Room, /) -> Sequence[Effect]:
        if not (room.outbox.owed or room.subscriptions.channels or room.subscriptions.webhook or room.player_links):
            return fixtures.reports(room) if room.fixture else ()
        others = (effect for effect in room.outbox.owed if effect.channel not in notices.CHANNELS)
        return [*notices.unsent(room), *others, *player_links.reports(room), *fixtures.reports(room)]

    def obsolete(self, room: Room, /, due: Sequence[Effect]) -> Collection[Effect]:
        return notices.obsolete(room, [effect for effect in due if effect.channel in notices.CHANNELS])

    def settle(self, room: Room, /, now: int, results: Sequence[tuple[Effect, EffectResult]]) -> list[RoomEvent]:
        own_entries = (rematch.CHANNEL, player_links.CHANNEL, fixtures.CHANNEL)
        events = subscriptions.settle(now, [pair for pair in results if pair[0].channel not in own_entries])
        events += player_links.settle(room, now, results) + fixtures.settle(room, now, results)
        made = any(effect.channel == rematch.CHANNEL and result != "failed" for effect, result in results)
        return [*events, rematch.RematchMade(now)] if made and not rematch.made_code(room) else events

    def index_terms(self, room: Room, /) -> Collection[str]:
        return index_terms.terms_of(room)

    def keeps_terms(self, before: Room, room: Room, /) -> bool:
        return before.status == room.status and (before.seating is room.seating or super().keeps_terms(before, room))

    def is_heavy(self, room: Room, entries: Sequence[str], /) -> bool:
        return cost.is_heavy_replay(room, entries)

    def shrink(self, room: Room, /) -> None:
        if room.move_count > history.SHORT_GAME:
            history.pack(room, room.move_count)

    def decode(self, data: Any) -> RoomEvent:
        return play.Played(data[0], data[1], data[2], data[3:]) if isinstance(data, list) else super().decode(data)
