"""A room in memory: a live log with sockets, computers, notices and a rematch."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.job_queue import OnDone
from tenka_server.hub.live_log import LiveLog, Outcome
from tenka_server.hub.presence import PresentSeats
from tenka_server.hub.rooms.audience import Audience, Member
from tenka_server.hub.rooms.computers import choose_move
from tenka_server.hub.rooms.host_watch import HostWatch
from tenka_server.hub.rooms.presence_sync import PresenceSync
from tenka_server.rooms import clocks, cost, due, fixtures, frames, play, player_links, rematch, view
from tenka_server.rooms.access import Caller, Viewer, identify
from tenka_server.rooms.links import Links
from tenka_server.rooms.progress import BY_COMPUTER, BY_STAND_IN
from tenka_server.rooms.quick_move import QuickMove, quick_move
from tenka_server.rooms.room import Room, RoomCommand, RoomEvent
from tenka_server.store import Head, StoreUnavailable
from tenka_server.workers import Priority

if TYPE_CHECKING:
    from tenka_server.hub.rooms.rooms import Rooms

# A write that timed out may still land, so after an outage the log is read again and again for this long.
_RECHECK_SECONDS = 10.0
_SERVICE_RESTART = 1012

# Is given a moves frame and what became of it.
Answer = Callable[[list[Any], Outcome[Room] | Refusal], None]


class LiveRoom(LiveLog[Room]):
    """While it has sockets, it is the store's `Listener` for its log."""

    __slots__ = ("_host", "_presence", "_rooms", "audience")

    def __init__(self, code: str, rooms: "Rooms") -> None:
        super().__init__(code, rooms.kind, rooms.hub.context)
        self.audience = Audience(rooms.facts, self._context.slices)
        self._rooms = rooms
        self._presence = PresenceSync(code, self._context, self.audience)
        self._host = HostWatch(code, self._context, self.audience)

    def admit(self, member: Member, still_wanted: Callable[[Room], bool], on_done: OnDone[None]) -> None:
        """Adds a socket to the audience, if `still_wanted` agrees and raises no refusal when its turn comes."""
        self._jobs.add(partial(self._admit, member, still_wanted), on_done)

    def try_quick_move(self, caller: Caller, frame: list[Any], answer: Answer) -> bool:
        """Plays a frame `[at, move]` with no job and no task, if `quick_move` can. Returns whether it has begun to.

        If the store doesn't take it, it is submitted as any other frame is, and `answer` gets the outcome.
        """
        room, context = self.state, self._context
        if self._jobs.busy or room is None or self.due is None or (room.clock.banks and self._may_owe_time(room)):
            return False
        seat = room.seating.seat_of_token.get(caller.token or "")
        if seat is None or (move := quick_move(room, context.clock(), seat, frame)) is None:
            return False
        head = self.head.after(move[0])
        stored = context.store.append(self.name, self.head, move[0], head, self.due)
        self._jobs.busy = self.terms_behind = True
        stored.add_done_callback(partial(self._end_quick_move, caller, frame, answer, move, head, time.perf_counter()))
        return True

    def remove(self, member: Member) -> None:
        self.audience.remove(member)
        self.presence_changed(self.name)

    async def who_is_here(self, room: Room) -> PresentSeats:
        """Returns who is connected through any relay."""
        if not self._presence.watching:
            await self._presence.read_other_relays()
        return self.audience.elsewhere | self.audience.here(self.state or room)

    async def before_call(self, room: Room, viewer: Viewer) -> Room:
        """Returns the room as an HTTP call should find it, with the host's absence or return logged."""
        if self._host.has_work(room, viewer):
            room = await self._jobs.ask(partial(self._watch_host, viewer)) or room
        return room

    async def view_over_http(self, room: Room, viewer: Viewer, links: Links) -> dict[str, Any]:
        with contextlib.suppress(StoreUnavailable):  # What was just stored must not be answered as if it had failed.
            await self.who_is_here(room)
        legal = None
        if view.may_move(room, viewer) and cost.has_many_moves(game := room.progress.game):
            legal = await self._context.workers.run(view.legal_moves, game, priority=Priority.REQUEST, owner=self.name)
        await self._context.slices.turn(self.name)
        facts = self._rooms.facts(self.audience.present(room), ())
        facts.host_seen = self.audience.host_seen_at > 0
        return {**frames.room_view(room, viewer, links, facts), **view.position(room, viewer, legal)}

    async def do_step(self, room: Room, /) -> Room | None:
        """Makes a computer's move, when that is the step that is due."""
        if (changed := await super().do_step(room)) is not None:
            return changed
        level, move_at = due.computer_level(room), due.computer_due(room, self._rooms.kind.policy)
        if level is None or move_at is None or move_at > self._context.clock():
            return None
        game = room.progress.game
        move = await choose_move(self._context.workers, level, game)

        def make_move(latest: Room, now: int) -> list[RoomEvent]:
            if latest.game is not game or due.computer_level(latest) is None:
                return []
            by = BY_COMPUTER if latest.seats[game.to_play].computer else BY_STAND_IN
            return play.make_moves(latest, now, by, [move])

        return (await self._rooms.live(self.name).submit(make_move)).state

    async def perform(self, room: Room, effect: Effect, /) -> EffectResult:
        if performer := self._rooms.performers.get(effect.channel):
            return await performer(room, effect)
        if effect.channel != rematch.CHANNEL:
            looking = effect.recipient in (await self.who_is_here(room)).looking
            return await self._rooms.notices.deliver(room, effect, looking)
        first = rematch.first_events(room, self._context.clock(), (await self.who_is_here(room)).looking)
        made = await self._rooms.live(effect.facts["code"]).create(first)
        await self._rooms.notices.carry_over(room, made.state)
        await self._rooms.report_to_players(made.state)
        return "sent"

    async def on_delete(self, room: Room, /) -> None:
        for report in (
            *player_links.reports(room),
            *fixtures.reports(room),
        ):  # Or a host who deletes a game at once would take its results along.
            await self.perform(room, report)
        await self._rooms.notices.forget(room)

    def on_append(self, before: Room | None, room: Room, /) -> None:
        if before and before.started and room.started:
            self._context.metrics.moves += room.started.game.move_count - before.started.game.move_count

    def on_change(self, before: Room | None, events: list[RoomEvent], room: Room, /) -> None:
        if self.audience.members:
            self.audience.broadcast(before, events, room)

    def on_lost(self, refusal: Refusal) -> None:
        self.audience.turn_away(refusal)

    def on_tick(self, now: float, relays_changed: bool) -> None:
        if self._presence.watching:
            outage_at = self._jobs.outage_at
            if outage_at is not None and now > outage_at + _RECHECK_SECONDS:
                self._jobs.outage_at = None
            if relays_changed or outage_at is not None or self._presence.needs_renewing(now):
                self.invalidated(self.name)
            if self.state and self.state.majority and self._host.has_work(self.state, None):
                self._jobs.add_once(self._watch_host)

    async def on_asleep(self, room: Room, /) -> None:
        head = self.head
        for hear in self._rooms.on_asleep:
            await hear(room, head)

    def on_stop(self) -> None:
        for member in self.audience.members:
            member.close(_SERVICE_RESTART)

    @property
    def has_sockets(self) -> bool:
        return self._presence.watching

    def is_idle_since(self, moment: float) -> bool:
        return not self._presence.watching and super().is_idle_since(moment)

    def appended(self, code: str, head: Head, entries: list[str], /) -> None:
        self._jobs.add(partial(self._hear, head, entries))

    def invalidated(self, code: str, /) -> None:
        self._presence.forget_announcement()
        self._jobs.add_once(self._read)
        self.presence_changed(code)

    def presence_changed(self, code: str, /) -> None:
        self._jobs.add_once(self._sync_presence)

    def _end_quick_move(
        self,
        caller: Caller,
        frame: list[Any],
        answer: Answer,
        move: QuickMove,
        head: Head,
        began: float,
        stored: asyncio.Future[bool],
    ) -> None:
        if stored.cancelled() or stored.exception() or not stored.result():
            # The job raises the store's failure, if there was one, for the queue to deal with.
            again = partial(self._catch_up_and_submit, partial(play.play_as, caller, frame), None)
            self._jobs.release((lambda: stored.result() or again(), partial(answer, frame)))
            return
        try:
            _, self.state, encoded = move
            self.head = head
            metrics = self._context.metrics
            metrics.moves += 1
            metrics.commits.add(time.perf_counter() - began)
            self.audience.send_to_all(encoded)
        finally:
            self._jobs.release()

    def _may_owe_time(self, room: Room) -> bool:
        heartbeat = self._context.heartbeat
        return heartbeat.is_overdue() or bool(clocks.allow_for_downtime(room, self._context.clock(), heartbeat.outages))

    async def _submit(self, command: RoomCommand) -> Outcome[Room]:
        if not ((room := self.state) and room.clock.banks and self._may_owe_time(room)):
            return await super()._submit(command)
        # A move that waited for the store comes before the outage is on record, and its bank would pay for that.
        with contextlib.suppress(StoreUnavailable):
            await self._context.heartbeat.beat()
        await self._read()
        return await self._catch_up_and_submit(command, None)

    def _before_reading(self, room: Room, now: int, /) -> list[RoomEvent]:
        """Corrects the deadline for a fast clock or for downtime, so that nobody is shown a wrong time."""
        outages = self._context.heartbeat.outages
        return clocks.correct_for_fast_clock(room, now) or clocks.allow_for_downtime(room, now, outages)

    async def _admit(self, member: Member, still_wanted: Callable[[Room], bool]) -> None:
        try:
            # Listening starts before the log is read, so that nothing falls between the two.
            await self._presence.watch(self)
            room = await self._read()
            room = await self._watch_host(identify(room, member.caller)) or room
            if still_wanted(room):
                self.audience.admit(room, member)
        finally:
            self.presence_changed(self.name)

    async def _sync_presence(self) -> None:
        await self._watch_host()
        await self._presence.sync(self.state)

    async def _watch_host(self, visitor: Viewer | None = None) -> Room | None:
        if (room := self.state) and self._host.has_work(room, visitor):
            was_seen = self.audience.host_seen_at
            try:
                command = await self._host.update(visitor)
            except StoreUnavailable:  # A full store must still let the room open, and its host delete it.
                return room
            if self.audience.host_seen_at and not was_seen and not room.has_seated_host:
                self.audience.send_spectators_a_view(room)  # Theirs says that nobody hosts the room.
            if command(room, self._context.clock()):
                await self._read(command)
        return self.state
