"""A player: the state that its log replays to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tenka_server.eventlog.durations import SECOND
from tenka_server.eventlog.effects import Effect
from tenka_server.eventlog.events import Command, Event, State

# The channels of a player's effects. Each says only that a room or a club must look at the player again. So a repeat
# does no harm, and neither does any order.
ROOM_CHANNEL, CLUB_CHANNEL = "room", "club"

# A request performs the effects that it causes at once. Due work steps in only if that has not happened by then.
LEFT_TO_THE_REQUEST = 5 * SECOND


class Device(NamedTuple):
    """A browser or a program that has one of the player's keys."""

    # The key's hash.
    key: str
    label: str
    added_at: int
    # It is brought up to date once a day at most.
    used_at: int


class Offer(NamedTuple):
    """A sign-in code. `device` is the one that offered it, or None for a link from a mail or the operator."""

    expires: int
    device: int | None
    used: bool = False


class Game(NamedTuple):
    """A seat that is or was the player's, as its room last reported it."""

    room: str
    # `lobby`, `playing` or `ended` while the seat is theirs. Then `left`, or `replaced` if a host took it away.
    stage: str
    since: int
    title: str | None = None
    # Whether the player has taken it off their list. A device that is signed out must still lose its token there.
    hidden: bool = False

    @property
    def is_held(self) -> bool:
        return self.stage not in ("left", "replaced")

    @property
    def is_unfinished(self) -> bool:
        return self.stage in ("lobby", "playing")


class Vacation(NamedTuple):
    """`number` counts the player's changes to it, so that a room can tell a late copy from the latest."""

    number: int = 0
    until: int = 0


class WaitingNotice(NamedTuple):
    """A notice in a player's inbox. `entry` is the number of the entry that queued it, and `due` when it is to go."""

    entry: int
    id: str
    channel: str
    # What it is about, such as one seat's turn. Only the latest on a topic is kept.
    topic: str
    kind: str
    facts: Mapping[str, Any]
    due: int
    # For an invitation, what the secret in its link is derived from.
    link_seed: str | None


class Inbox(NamedTuple):
    """`number` counts the changes to `channels`, so that a room can tell a late copy from the latest."""

    channels: tuple[str, ...] = ()
    number: int = 0
    waiting: tuple[WaitingNotice, ...] = ()
    # The ids of the latest notices, by which a repeat is known.
    seen: tuple[str, ...] = ()
    mailed_at: int = 0


@dataclass(eq=False, repr=False, slots=True)
class Player(State):
    """Its `code` is the player's id, which is no secret."""

    name: str = ""
    lang: str = "en"
    # By number. Numbers count from 1, and none is used twice.
    devices: Mapping[int, Device] = field(default_factory=dict)
    signed_out: frozenset[int] = frozenset()
    # The sign-in codes, by their hashes.
    offers: Mapping[str, Offer] = field(default_factory=dict)
    # By the room's code and the id of the seat's link to the player, oldest first.
    games: Mapping[tuple[str, str], Game] = field(default_factory=dict)
    # How each finished game went, by the room's code and the seat. They stay when the rooms have gone.
    results: Mapping[tuple[str, int], Mapping[str, Any]] = field(default_factory=dict)
    vacation: Vacation = field(default_factory=Vacation)
    inbox: Inbox = field(default_factory=Inbox)
    # Each club's name, by its code.
    clubs: Mapping[str, str] = field(default_factory=dict)
    # The codes of all that they have ever been in. One that they have left still shows their name.
    clubs_ever: frozenset[str] = frozenset()
    # No key works once this is set. The log is deleted as soon as its rooms and clubs know.
    erased: bool = False

    def owe(self, channel: str, codes: Iterable[str], time: int) -> None:
        """Owes an effect for each code, such as a room's look at this player, in place of any that is owed already."""
        new = {
            code: Effect(f"{self.entries}-{channel}-{code}", channel, channel, None, time, {channel: code}, code)
            for code in codes
        }
        kept = self.outbox.without({old.id for old in self.outbox.owed if old.channel == channel and old.queue in new})
        self.outbox = kept._replace(owed=(*kept.owed, *new.values()))

    def owe_rooms(self, now: int, *, stage: str | None = None) -> None:
        """Owes a look to every room where the player has a seat, or to those at one stage. Games in play come first."""
        held = [game for game in self.games.values() if game.is_held and stage in (None, game.stage)]
        held.sort(key=lambda game: not game.is_unfinished)
        self.owe(ROOM_CHANNEL, (game.room for game in held), now + LEFT_TO_THE_REQUEST)

    def owe_clubs(self, now: int) -> None:
        self.owe(CLUB_CHANNEL, sorted(self.clubs_ever) if self.erased else self.clubs, now + LEFT_TO_THE_REQUEST)


PlayerEvent = Event[Player]
PlayerCommand = Command[Player]
