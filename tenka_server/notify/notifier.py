"""Sends each notice by its channel, and looks after the addresses that they go to."""

from functools import partial
from typing import Any

from tenka_server.clubs import invitations as club_invitations
from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.clubs.live_club import Clubs
from tenka_server.hub.players.live_player import Players
from tenka_server.hub.rooms.rooms import Rooms
from tenka_server.notify import webhook
from tenka_server.notify.addresses import AddressBook
from tenka_server.notify.consent import Consent, Recipient
from tenka_server.notify.devices import DeviceBook, is_reachable
from tenka_server.notify.invitations import Invitations
from tenka_server.notify.mail import Mail
from tenka_server.notify.mail_links import MailLinks
from tenka_server.notify.mailer import Mailer
from tenka_server.notify.outbound import ForbiddenTarget, Outbound
from tenka_server.notify.player_book import PlayerBook
from tenka_server.notify.player_mail import PlayerMail
from tenka_server.notify.player_notices import PlayerNotices, subscriptions_of
from tenka_server.notify.push import Push
from tenka_server.notify.receivers import Receivers
from tenka_server.notify.smtp import Smtp
from tenka_server.notify.vapid import Signer, subject_of
from tenka_server.players import inbox
from tenka_server.players.player import Player
from tenka_server.rooms import invitations, subscriptions
from tenka_server.rooms.links import Links
from tenka_server.rooms.notices import WAITING_KINDS
from tenka_server.rooms.room import Room
from tenka_server.settings import Settings

# The kinds of mail that a seat's own address has asked for, and that no player gets in its place.
_ASKED_FOR = ("list", "confirm")


class Notifier:
    """`mail`, `player_mail` and `push` are None while they are off. Links never come from a request's Host header."""

    def __init__(self, settings: Settings, key: str, rooms: Rooms, players: Players) -> None:
        store, self._clock, self._room = rooms.hub.context.store, rooms.hub.context.clock, rooms.live
        self._links = Links(settings.public_url or "")
        self.addresses = AddressBook(store, key)
        self.mail_links = MailLinks(self.addresses, self._links, key, rooms.live)
        self.devices = DeviceBook(store)
        self.consent = Consent(store, key, self._links.base, self._clock)
        self.player_book = book = PlayerBook(store, key, players)
        self.player_notices = PlayerNotices(book, rooms, players)
        self.invitations = Invitations(key, self._links, self.consent, self.addresses, book, self.player_notices, rooms)
        self.mail: Mail | None = None
        self.player_mail: PlayerMail | None = None
        self.push: Push | None = None
        self._settings = settings
        self._outbound = Outbound(allow_private=settings.allow_private_targets)
        self._receivers = Receivers(store, self._outbound, self._clock)

    @classmethod
    async def open(cls, settings: Settings, key: str, rooms: Rooms, players: Players, clubs: Clubs) -> "Notifier":
        """Returns a notifier with the channels that the settings allow, set to perform the logs' notices.

        Raises `SettingsError`.
        """
        self, store = cls(settings, key, rooms, players), rooms.hub.context.store
        if settings.smtp_url and settings.public_url:
            self.invitations.mailer = mailer = Mailer(Smtp(settings), self.consent)
            self.mail = Mail(mailer, self.addresses, self.mail_links, self.player_book, players)
            self.player_mail = PlayerMail(mailer, self.player_book, self.player_notices, rooms, self._links, key)
        if subject := subject_of(settings):
            self.push = Push(store, self._receivers, self._links, await Signer.open(store, subject))
        rooms.notices = self
        rooms.performers[invitations.CHANNEL] = self.invitations.perform_for_room
        clubs.performers[club_invitations.CHANNEL] = self.invitations.perform_for_club
        players.performers |= {
            inbox.MAIL: self.player_mail.send_news if self.player_mail else _mail_is_off,
            inbox.SIGN_IN_MAIL: self.mail.send_games_again if self.mail else _mail_is_off,
            inbox.PUSH: partial(self.player_notices.send_push, self.push),
            inbox.LOST_SEAT: self.player_notices.tell_of_lost_seat,
            inbox.TIDY: self._tidy,
        }
        players.erasers.append(self.player_book.unlist)
        players.exporters.append(self._export)
        return self

    def describe(self) -> list[str]:
        """Returns a line for each channel: that it is on, or what would turn it on."""
        return [
            "Web push is on." if self.push else "Web push is off: it needs an https address as TENKA_PUBLIC_URL.",
            f"Email is on, from {self.mail.smtp.sender}." if self.mail else "Email is off: it needs TENKA_SMTP_URL.",
            "Webhooks are on." if self._settings.site_key else "Webhooks are off: they need TENKA_SITE_KEY.",
        ]

    async def deliver(self, room: Room, notice: Effect, looking: bool) -> EffectResult:
        if notice.channel == "webhook":
            return await self._call_webhook(room, notice, looking)
        if looking and notice.kind not in _ASKED_FOR:
            # Someone who glances at the table and leaves without moving still needs the mail that brings them back.
            return "postponed" if notice.channel == "email" and notice.kind in WAITING_KINDS else "skipped"
        if (self.mail if notice.channel == "email" else self.push) is None:
            return "failed"  # Another relay may have the channel on, or this one after its next start.
        result = await (self._mail_notice if notice.channel == "email" else self._push_notice)(room, notice)
        # A rematch's first notices can fall due before its addresses have been carried over.
        too_early = room.setup.rematch_of is not None and room.move_count == 0 and room.outbox.try_count(notice.id) == 1
        return "failed" if result == "skipped" and too_early else result

    async def stop_mail(self, who: Recipient) -> None:
        """Stops the news of every game that goes to an address. Its player keeps it, to sign in by."""
        await self.mail_links.unsubscribe_everywhere(who.address)
        if found := await self.player_book.player_at(who.address):
            player, contact = found
            await self.player_book.put_schedule(player, contact.schedule._replace(mail="off"))
            await self.player_book.sync(player)

    def check_webhook(self, url: str) -> None:
        """Refuses an address that the relay would never call."""
        try:
            self._outbound.check(url)
        except ForbiddenTarget:
            raise Refusal("bad_request", "privateTarget") from None

    def check_endpoint(self, url: str) -> None:
        """Holds a push endpoint to a webhook's rule, and to the https that RFC 8030 demands of a push service."""
        self.check_webhook(url)
        if not is_reachable(url):
            raise Refusal("bad_request", "pushUnreachable")
        if not (url.lower().startswith("https:") or self._settings.allow_private_targets):
            raise Refusal("bad_request", "pushNeedsHttps")

    async def carry_over(self, room: Room, rematch: Room) -> None:
        """Gives each seat of a rematch the channels that it had."""
        mailboxes = await self.addresses.of_room(room)
        for old, new in zip(room.seats, rematch.seats, strict=False):
            if old.key in mailboxes and (new.key, "email") in rematch.subscriptions.channels:
                await self.addresses.put(rematch, new.key, mailboxes[old.key])
            if (new.key, "push") in rematch.subscriptions.channels:
                for device in (await self.devices.of_seat(room, old.key)).values():
                    await self.devices.put(rematch, new.key, device)

    async def forget_departed(self, before: Room, after: Room) -> None:
        """Erases the addresses of seat holders who are gone."""
        for seat in before.seats:
            if after.seat_with_key(seat.key) is None:
                await self.addresses.erase(after, seat.key)
                await self.devices.erase(after, seat.key)

    async def hand_over(self, before: Room, after: Room) -> None:
        """Forgets the holder of a seat that was granted to a request, and tells them that their mail has stopped.

        Whoever asked may be that same person, who would otherwise wait for a mail that never comes. It is tried only
        once, since a debt in the log would keep the address and close the room to older relays.
        """
        mailboxes = await self.addresses.of_room(before)
        await self.forget_departed(before, after)
        for key, mailbox in mailboxes.items():
            if self.mail and after.seat_with_key(key) is None and (key, "email") in before.subscriptions.channels:
                reached = await self.player_notices.reached_by(before, key, inbox.MAIL)
                if not (reached and reached.contact.has_address(mailbox.address)):  # The player is told of the loss.
                    await self.mail.say_stopped(after, mailbox, self._links.invitation(after))

    async def forget(self, room: Room) -> None:
        for seat_key in await self.addresses.of_room(room):
            await self.addresses.erase(room, seat_key)

    async def _call_webhook(self, room: Room, notice: Effect, looking: bool) -> EffectResult:
        if (self._room(room.code).state or room).subscriptions.webhook is None:
            return "skipped"  # It was removed while this notice waited behind another.
        try:
            return await webhook.call(self._receivers, self._links, room, notice, looking, self._clock())
        except webhook.Gone:
            await self._room(room.code).submit(
                lambda latest, now: subscriptions.drop_webhook(latest, now, room.subscriptions.webhook)
            )
            return "skipped"

    async def _mail_notice(self, room: Room, notice: Effect) -> EffectResult:
        """One address is told: the seat's own, unless its player has that same one or the seat has none."""
        assert self.mail is not None
        if notice.kind in _ASKED_FOR:
            return await self.mail.deliver(room, notice, self._clock())
        has_own = (notice.recipient, "email") in room.subscriptions.channels
        if reached := await self.player_notices.reached_by(room, notice.recipient, inbox.MAIL):
            own = (await self.addresses.of_room(room)).get(notice.recipient or 0) if has_own else None
            if own is None or reached.contact.has_address(own.address):
                await self.player_notices.queue(reached, room, notice)
                return "sent"
        return await self.mail.deliver(room, notice, self._clock()) if has_own else "skipped"

    async def _push_notice(self, room: Room, notice: Effect) -> EffectResult:
        """A device that both the seat and its player have is told once, as the player's."""
        assert self.push is not None
        has_own = (notice.recipient, "push") in room.subscriptions.channels
        devices = await self.devices.subscriptions_of(room, notice.recipient or 0) if has_own else {}
        if reached := await self.player_notices.reached_by(room, notice.recipient, inbox.PUSH):
            endpoints = {device.endpoint for device in reached.contact.push.values()}
            devices = {record: device for record, device in devices.items() if device.endpoint not in endpoints}
            if self.player_notices.is_held(reached, notice):
                await self.player_notices.queue(reached, room, notice)
                return await self.push.deliver(room, notice, self._clock(), devices) if devices else "sent"
            devices |= subscriptions_of(reached)
        return await self.push.deliver(room, notice, self._clock(), devices)

    async def _tidy(self, player: Player, effect: Effect) -> EffectResult:
        await self.player_book.sync(player)
        return "sent"

    async def _export(self, player: Player) -> dict[str, Any]:
        return {"notices": (await self.player_book.of(player)).to_data()}


async def _mail_is_off(player: Player, effect: Effect) -> EffectResult:
    """Another relay may have mail on, or this one after its next start."""
    return "failed"
