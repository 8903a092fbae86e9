"""A player's inbox: a room's notice goes into it, and later leaves it as a push or in a shared mail."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from tenka_server.eventlog.durations import MINUTE
from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.players.live_player import Players
from tenka_server.hub.rooms.rooms import Rooms
from tenka_server.notify import timing
from tenka_server.notify.devices import Subscriptions
from tenka_server.notify.player_book import Contact, PlayerBook, push_record, scope_of
from tenka_server.notify.push import Push
from tenka_server.notify.wording import message_id
from tenka_server.players import games, inbox
from tenka_server.players.player import Player, PlayerEvent, WaitingNotice
from tenka_server.rooms import notices, player_links
from tenka_server.rooms.room import Room

# How long a mail about a turn is put off, once, for someone who has the table in view.
_WHILE_LOOKING = 30 * MINUTE


class Reached(NamedTuple):
    player: Player
    contact: Contact


class News(NamedTuple):
    """A waiting notice that is still true, with its room and its facts as they are now."""

    waiting: WaitingNotice
    room: Room
    notice: Effect


class PlayerNotices:
    def __init__(self, book: PlayerBook, rooms: Rooms, players: Players) -> None:
        self._book = book
        self._rooms = rooms
        self._players = players
        self._clock = players.hub.context.clock

    async def reached_by(self, room: Room, seat_key: int | None, channel: str) -> Reached | None:
        """Returns the player of a seat, if they have this channel on."""
        for link in room.player_links:
            if (
                link.seat_key == seat_key
                and channel in link.channels
                and (one := await self._players.find(link.player))
            ):
                player, contact = await self._book.sync(one)
                return Reached(player, contact) if channel in contact.channels else None
        return None

    def is_held(self, reached: Reached, notice: Effect) -> bool:
        """Says whether a push must wait for the end of quiet hours."""
        now = self._clock()
        return timing.push_time(reached.contact.schedule, now, _deadline(notice.facts)) > now

    async def queue(self, reached: Reached, room: Room, notice: Effect) -> None:
        """Puts a room's notice in its player's inbox. A later one about the same turn takes its place."""
        about = "turn" if notice.kind in ("started", *notices.TURN_KINDS) else notice.kind
        topic = f"{room.code} {notice.recipient} {'seat' if about in notices.RESERVATION_KINDS else about}"
        facts = {**notice.facts, "room": room.code, "key": notice.recipient, "id": notice.id}
        await self.queue_facts(reached, message_id(room, notice), notice.channel, topic, notice.kind, facts)

    async def queue_facts(
        self,
        reached: Reached,
        notice_id: str,
        channel: str,
        topic: str,
        kind: str,
        facts: dict[str, Any],
        link_seed: str | None = None,
    ) -> None:
        def command(player: Player, now: int) -> list[PlayerEvent]:
            due = _due(player, reached.contact, channel, kind, facts, now)
            return inbox.queue(player, inbox.NoticeQueued(now, notice_id, channel, topic, kind, facts, due, link_seed))

        await self._players.submit_if_known(reached.player.code, command)

    async def reschedule(self, player: Player, contact: Contact) -> None:
        """Gives the waiting notices the times that a new schedule calls for."""

        def command(player: Player, now: int) -> list[PlayerEvent]:
            return [
                event
                for one in player.inbox.waiting
                if not inbox.is_being_sent(player, one)
                and (due := _due(player, contact, one.channel, one.kind, one.facts, now)) != one.due
                for event in inbox.put_off(player, now, one, due)
            ]

        await self._players.submit_if_known(player.code, command)

    async def tell_of_lost_seat(self, player: Player, effect: Effect) -> EffectResult:
        code, reached = effect.facts[inbox.LOST_SEAT], Reached(player, await self._book.of(player))
        for channel in reached.contact.channels:
            notice_id = f"{player.code}_{effect.id}-{channel}"
            facts = {"room": code, "key": None, "id": notice_id}
            await self.queue_facts(reached, notice_id, channel, f"{code} lost", "lost", facts)
        return "sent"

    async def send_push(self, push: Push | None, player: Player, effect: Effect) -> EffectResult:
        """Sends a push that has waited."""
        if push is None:
            return "failed"  # Another relay may have push on.
        for _, room, notice in await self.still_true(player, effect.facts["notices"]):
            targets = subscriptions_of(Reached(player, await self._book.of(player)))
            return await push.deliver(room, notice, self._clock(), targets)
        return "skipped"

    async def still_true(self, player: Player, waiting: list[WaitingNotice]) -> list[News]:
        """Returns those of these notices that are about a room and are still worth sending."""
        found, about_rooms = [], [one for one in waiting if "room" in one.facts]
        rooms = await self._rooms.hub.look([one.facts["room"] for one in about_rooms])
        for one, room in zip(about_rooms, rooms, strict=True):
            if isinstance(room, Refusal) and room.error == "no_such_room":
                continue
            if isinstance(room, BaseException):
                if isinstance(room, Refusal):
                    continue  # A room that can't be read must not keep back the news of the others.
                raise room
            notice = Effect(one.facts["id"], one.kind, one.channel, one.facts["key"], one.due, one.facts)
            if one.kind == "lost":
                if any(game.room == room.code for game in games.lost(player)):
                    found.append(News(one, room, notice))
                continue
            is_theirs = any(link.seat_key == notice.recipient for _, link in player_links.seats_of(room, player.code))
            if is_theirs and (current := notices.as_it_stands(room, notice)):
                if notice.recipient not in (await self._rooms.live(room.code).who_is_here(room)).looking:
                    found.append(News(one, room, current))
                elif one.channel == inbox.MAIL and one.kind in notices.WAITING_KINDS and "looked" not in one.facts:
                    await self._players.submit_if_known(player.code, partial(_put_off, one))
        return found


def subscriptions_of(reached: Reached) -> Subscriptions:
    """A player's pushes are in their language, whichever a device had when it subscribed."""
    player, contact = reached
    return {(scope_of(player), push_record(n)): one._replace(lang=player.lang) for n, one in contact.push.items()}


def _put_off(notice: WaitingNotice, player: Player, now: int) -> list[PlayerEvent]:
    """Someone who glances at the table and leaves without moving still needs the mail that brings them back."""
    deadline = _deadline(notice.facts)
    wait = _WHILE_LOOKING if deadline is None else min(_WHILE_LOOKING, max(MINUTE, (deadline - now) // 2))
    return inbox.put_off(player, now, notice, now + wait, looked=True)


def _due(player: Player, contact: Contact, channel: str, kind: str, facts: Mapping[str, Any], now: int) -> int:
    if channel == inbox.PUSH:
        return timing.push_time(contact.schedule, now, _deadline(facts))
    return timing.mail_time(contact.schedule, kind, now, _deadline(facts), player.inbox.mailed_at)


def _deadline(facts: Mapping[str, Any]) -> int | None:
    return facts.get("deadline") or facts.get("expires") or facts.get("startsAt")
