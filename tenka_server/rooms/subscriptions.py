"""Turning a room's notices on and off, and recording that they were sent."""

import base64
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.events import Settled
from tenka_server.rooms import notices
from tenka_server.rooms.access import require_feature
from tenka_server.rooms.parts import Webhook
from tenka_server.rooms.room import Room, RoomEvent


@dataclass
class Subscribed(RoomEvent):
    """Only that a seat wants a channel is logged. The address is kept beside the log, where it can be erased."""

    kind = "subscribed"
    changes_view = False

    seat: int
    channel: str
    on: bool = True

    def apply(self, room: Room) -> None:
        pair = (room.seats[self.seat].key, self.channel)
        channels = room.subscriptions.channels
        room.subscriptions = room.subscriptions._replace(channels=channels | {pair} if self.on else channels - {pair})
        if self.on:
            room.subscriptions = room.subscriptions._replace(lapsed=room.subscriptions.lapsed - {pair[0]})
        elif pair not in notices.channels_on(room):
            room.outbox = room.outbox.without([e.id for e in room.outbox.owed if (e.recipient, e.channel) == pair])


@dataclass
class WebhookSet(RoomEvent):
    kind = "webhookSet"
    changes_view = False

    url: str | None
    format: str = "json"
    lang: str = "en"
    secret: str = ""

    def apply(self, room: Room) -> None:
        webhook = Webhook(self.url, self.format, self.lang, self.secret) if self.url else None
        room.subscriptions = room.subscriptions._replace(webhook=webhook)
        if not self.url:
            room.outbox = room.outbox.without([e.id for e in room.outbox.owed if e.channel == "webhook"])


@dataclass
class ListOwed(RoomEvent):
    """A list of games could not be mailed to this seat's address just now."""

    kind = "listOwed"
    changes_view = False
    is_activity = False

    seat: int
    lang: str

    def apply(self, room: Room) -> None:
        notices.send_again(room, self.seat, "list", self.time, lang=self.lang)


@dataclass
class ConfirmationOwed(RoomEvent):
    """The mail that asks this seat to confirm its address could not be sent just now."""

    kind = "confirmationOwed"
    changes_view = False
    is_activity = False

    seat: int

    def apply(self, room: Room) -> None:
        notices.send_again(room, self.seat, "confirm", self.time)


@dataclass
class NoticesSettled(Settled[Room]):
    """A room's `settled` entry. `mailed` has the keys of the seats that were mailed about a turn."""

    mailed: list[int] | None = None

    def apply(self, room: Room) -> None:
        super().apply(room)
        room.turn_notices = room.turn_notices._replace(settled=room.turn_notices.settled.union(self.ids))
        mailed_at = {**room.subscriptions.mailed_at, **dict.fromkeys(self.mailed or (), self.time)}
        room.subscriptions = room.subscriptions._replace(mailed_at=mailed_at)


def subscribe(room: Room, now: int, seat: int, channel: str, on: bool) -> list[RoomEvent]:
    if on:
        require_feature(room, "notices")
    return (
        []
        if ((room.seats[seat].key, channel) in room.subscriptions.channels) == on
        else [Subscribed(now, seat, channel, on)]
    )


def owe_list(room: Room, now: int, seat: int, lang: str) -> list[RoomEvent]:
    key = room.seats[seat].key
    owed = any((notice.kind, notice.recipient) == ("list", key) for notice in room.outbox.owed)
    return [] if owed or (key, "email") not in room.subscriptions.channels else [ListOwed(now, seat, lang)]


def owe_confirmation(room: Room, now: int, seat: int) -> list[RoomEvent]:
    owed = any((notice.kind, notice.recipient) == ("confirm", room.seats[seat].key) for notice in room.outbox.owed)
    return [] if owed else [ConfirmationOwed(now, seat)]


def new_webhook(now: int, url: str, format: str, lang: str) -> WebhookSet:
    """Returns the event that sets a webhook, with a new secret in the form that Standard Webhooks gives."""
    return WebhookSet(now, url, format, lang, f"whsec_{base64.b64encode(secrets.token_bytes(24)).decode()}")


def drop_webhook(room: Room, now: int, gone: Webhook | None) -> list[RoomEvent]:
    """Removes a webhook whose receiver wants no more, unless another has been set since."""
    return [WebhookSet(now, None)] if gone and room.subscriptions.webhook == gone else []


def settle(now: int, results: Sequence[tuple[Effect, EffectResult]]) -> list[RoomEvent]:
    """Records which of these notices need no more tries."""
    done = [notice.id for notice, result in results if result != "failed"]
    mails = [notice for notice, result in results if result == "sent" and notice.channel == "email"]
    mailed = [mail.recipient for mail in mails if mail.kind in notices.TURN_KINDS and mail.recipient is not None]
    return [NoticesSettled(now, done, mailed or None)] if done else []
