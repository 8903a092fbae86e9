"""Which channels a player has on, and the notices that wait to go by them.

A room hands its notice to the player, where it waits to share a mail with others, or for quiet hours to end. Addresses,
subscriptions and the hours themselves are records beside the log, so whoever queues a notice works out its time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tenka_server.eventlog.effects import BACK_OFF, Effect
from tenka_server.players.player import Player, PlayerEvent, WaitingNotice

MAIL, PUSH = "email", "push"
# The channels of the effects that tell of a lost seat, and that mail a link to sign in.
LOST_SEAT, SIGN_IN_MAIL = "lostSeat", "signInMail"
# The channel of the effect that erases a signed-out device's subscription.
TIDY = "tidy"

_MOST_WAITING = 300
# A room repeats a notice only after a crash, and then within minutes.
_IDS_REMEMBERED = 200


@dataclass
class ChannelsSet(PlayerEvent):
    kind = "channelsSet"
    is_activity = False
    # Unsubscribing must work even while the store is full.
    is_upkeep = True

    channels: list[str]

    def apply(self, player: Player) -> None:
        inbox = player.inbox
        dropped = [effect.id for effect in effects(player) if effect.channel not in self.channels]
        waiting = tuple(notice for notice in inbox.waiting if notice.channel in self.channels)
        player.inbox = inbox._replace(channels=tuple(self.channels), number=inbox.number + 1, waiting=waiting)
        player.outbox = player.outbox.without(dropped)
        player.owe_rooms(self.time)


@dataclass
class NoticeQueued(PlayerEvent):
    """The fields are those of `WaitingNotice`. It takes the place of one with the same channel and topic."""

    kind = "noticeQueued"
    is_activity = False

    id: str
    channel: str
    topic: str
    notice: str
    facts: dict[str, Any]
    due: int
    link_seed: str | None = None

    def apply(self, player: Player) -> None:
        inbox = player.inbox
        new = WaitingNotice(
            player.entries, self.id, self.channel, self.topic, self.notice, self.facts, self.due, self.link_seed
        )
        others = [old for old in inbox.waiting if (old.channel, old.topic) != (self.channel, self.topic)]
        kept = others[1 - _MOST_WAITING :]
        player.outbox = player.outbox.without([_push_id(old) for old in inbox.waiting if old not in kept])
        seen = inbox.seen if self.id in inbox.seen else (*inbox.seen[1 - _IDS_REMEMBERED :], self.id)
        player.inbox = inbox._replace(waiting=(*kept, new), seen=seen)
        # After many failures the next try may be a day away, which a new turn can't wait for.
        if self.channel == MAIL and player.outbox.try_count(MAIL) > 1:
            tries = player.outbox.tries
            player.outbox = player.outbox._replace(tries={**tries, MAIL: (1, tries[MAIL][1])})


@dataclass
class NoticesCleared(PlayerEvent):
    """Settles an effect, and the waiting notices that it covered. `mailed` says that a mail went."""

    kind = "noticesCleared"
    is_activity = False
    is_upkeep = True

    effect: str
    entries: list[int]
    mailed: bool = False

    def apply(self, player: Player) -> None:
        waiting = tuple(notice for notice in player.inbox.waiting if notice.entry not in self.entries)
        mailed_at = self.time if self.mailed else player.inbox.mailed_at
        player.inbox = player.inbox._replace(waiting=waiting, mailed_at=mailed_at)
        player.outbox = player.outbox.without([self.effect])


@dataclass
class SignInMailOwed(PlayerEvent):
    """A link to sign in could not be mailed just now."""

    kind = "signInMailOwed"
    is_activity = False

    lang: str

    def apply(self, player: Player) -> None:
        player.owe(SIGN_IN_MAIL, [self.lang], self.time + BACK_OFF[0])


def set_channels(player: Player, now: int, channels: Sequence[str]) -> list[PlayerEvent]:
    return [] if tuple(channels) == player.inbox.channels else [ChannelsSet(now, list(channels))]


def queue(player: Player, event: NoticeQueued) -> list[PlayerEvent]:
    """Takes a notice, unless it is a repeat or its channel has gone off."""
    return [event] if event.channel in player.inbox.channels and event.id not in player.inbox.seen else []


def put_off(player: Player, now: int, notice: WaitingNotice, due: int, **facts: Any) -> list[PlayerEvent]:
    """Gives a notice that still waits another time. An effect that is being performed no longer covers it."""
    if notice not in player.inbox.waiting:
        return []
    facts = {**notice.facts, **facts}
    return [NoticeQueued(now, notice.id, notice.channel, notice.topic, notice.kind, facts, due, notice.link_seed)]


def is_being_sent(player: Player, notice: WaitingNotice) -> bool:
    return player.outbox.try_count(MAIL if notice.channel == MAIL else _push_id(notice)) > 0


def effects(player: Player) -> Iterator[Effect]:
    """Yields an effect for each push that waits, and one for a mail of all the rest, due when the first is."""
    mail = [notice for notice in player.inbox.waiting if notice.channel == MAIL]
    if mail:
        yield Effect(MAIL, MAIL, MAIL, None, min(notice.due for notice in mail), {"notices": mail})
    for notice in player.inbox.waiting:
        if notice.channel == PUSH:
            queue = notice.facts["room"]
            yield Effect(_push_id(notice), PUSH, PUSH, None, notice.due, {"notices": [notice]}, queue)


def cleared(now: int, effect: Effect, *, sent: bool) -> NoticesCleared:
    entries = [notice.entry for notice in effect.facts["notices"]]
    return NoticesCleared(now, effect.id, entries, sent and effect.channel == MAIL)


def _push_id(notice: WaitingNotice) -> str:
    return f"{notice.entry}-{PUSH}"
