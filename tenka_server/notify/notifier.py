"""Sends each notice by its channel, and looks after the addresses that they go to."""

from collections.abc import Callable

from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.refusal import Refusal
from tenka_server.hub.rooms.live_room import LiveRoom
from tenka_server.notify import webhook
from tenka_server.notify.addresses import AddressBook
from tenka_server.notify.devices import DeviceBook, is_reachable
from tenka_server.notify.mail import Mail
from tenka_server.notify.mail_links import MailLinks
from tenka_server.notify.outbound import ForbiddenTarget, Outbound
from tenka_server.notify.push import Push
from tenka_server.notify.receivers import Receivers
from tenka_server.notify.smtp import Smtp
from tenka_server.notify.vapid import Signer, subject_of
from tenka_server.rooms import subscriptions
from tenka_server.rooms.links import Links
from tenka_server.rooms.notices import RESERVATION_KINDS, TURN_KINDS
from tenka_server.rooms.room import Room
from tenka_server.settings import Settings
from tenka_server.store import Store


class Notifier:
    """`mail` and `push` are None while they are off. Links in notices never come from a request's Host header."""

    def __init__(
        self, settings: Settings, store: Store, key: str, clock: Callable[[], int], room: Callable[[str], LiveRoom]
    ) -> None:
        self._links = Links(settings.public_url or "")
        self.addresses = AddressBook(store, key)
        self.mail_links = MailLinks(self.addresses, self._links, key, room)
        self.devices = DeviceBook(store)
        self.mail: Mail | None = None
        self.push: Push | None = None
        self._settings = settings
        self._clock = clock
        self._room = room
        self._outbound = Outbound(allow_private=settings.allow_private_targets)
        self._receivers = Receivers(store, self._outbound, clock)

    @classmethod
    async def open(
        cls, settings: Settings, store: Store, key: str, clock: Callable[[], int], room: Callable[[str], LiveRoom]
    ) -> "Notifier":
        """Returns a notifier with the channels that the settings allow. Raises `SettingsError`."""
        notifier = cls(settings, store, key, clock, room)
        if settings.smtp_url and settings.public_url:
            notifier.mail = Mail(Smtp(settings), notifier.addresses, notifier.mail_links)
        if subject := subject_of(settings):
            signer = await Signer.open(store, subject)
            notifier.push = Push(store, notifier.devices, notifier._receivers, notifier._links, signer)
        return notifier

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
        if looking and notice.kind not in ("list", "confirm"):
            # Someone who glances at the table and leaves without moving still needs the mail that brings them back.
            waits = notice.kind in (*TURN_KINDS, *RESERVATION_KINDS)
            return "postponed" if notice.channel == "email" and waits else "skipped"
        # Another relay may have the channel on, or this one after its next start.
        channel = self.mail if notice.channel == "email" else self.push
        result = await channel.deliver(room, notice, self._clock()) if channel else "failed"
        # A rematch's first notices can fall due before its addresses have been carried over.
        too_early = room.setup.rematch_of is not None and room.move_count == 0 and room.outbox.try_count(notice.id) == 1
        return "failed" if result == "skipped" and too_early else result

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
