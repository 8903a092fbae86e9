"""The smaller parts of a room's state. Each is a group of fields that change together."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple


class Motion(NamedTuple):
    """What a vote is for. `target` is the seat of a `standIn`, or the id of a `claim`."""

    action: str
    target: int | None = None


class Vote(NamedTuple):
    """A seat's agreement to a motion. It counts only while the room is in the same `situation`."""

    motion: Motion
    seat_key: int
    situation: tuple[Any, ...]


class Majority(NamedTuple):
    """What a room needs if the others may act together while its host is gone."""

    # The last sign of the host that is in the log.
    host_seen_at: int
    host_gone: bool = False
    votes: tuple[Vote, ...] = ()
    # By seat key, a number that is the same for seats that share a device.
    people: Mapping[int, int] = {}
    # Whether computers play on with no person at the table. It lasts until one comes back.
    plays_unattended: bool = False
    # The keys of the seats that votes have given away since the host was last here.
    voted_in: frozenset[int] = frozenset()


class TurnClock(NamedTuple):
    """The time that a turn may take."""

    turn_seconds: int | None = None
    deadline: int | None = None
    paused_at: int | None = None
    # The deadline has been extended for every outage that ended by this time.
    downtime_counted_to: int = 0
    # Each seat's reserve at the start, and the milliseconds left of it. The deadline includes that of `timed_seat`.
    bank_seconds: int | None = None
    banks: tuple[int, ...] = ()
    timed_seat: int = 0


Ruler = Literal["host", "site", "organiser"]


class Ruling(NamedTuple):
    """The winners that someone declared, and who that was."""

    winners: tuple[int, ...]
    by: Ruler
    seat: int | None
    name: str | None


class Ending(NamedTuple):
    """How a game may end before the board says so, and what its results need beside the seats and the moves."""

    walkover: bool = False
    forfeit_after: int | None = None
    ruling: Ruling | None = None
    # The number of moves before the first turn that was played in this room: those of set-up, or of a saved game.
    first_turn_at: int | None = None
    # When the room was finished or abandoned.
    ended_at: int | None = None

    @property
    def is_strict(self) -> bool:
        """Says whether the room was made with walkovers or forfeits, so that giving up is an expected way to lose."""
        return self.walkover or self.forfeit_after is not None


ChatLines = tuple[Mapping[str, Any], ...]


class Chat(NamedTuple):
    """The latest lines, as each viewer sees them."""

    public: ChatLines = ()
    # By seat key, for each holder who has had a private line: all that they see, public lines too, numbered with no
    # gap. So nothing in anyone else's lines, or in how many they are shown, tells of a private one.
    private: Mapping[int, ChatLines] = {}
    allows_private: bool = True
    # The (seat key, sender's key) pairs by which a repeated line is recognised.
    keys: tuple[tuple[int, str], ...] = ()


class Webhook(NamedTuple):
    url: str
    format: str
    lang: str
    secret: str


class Subscriptions(NamedTuple):
    """Where notices go: the (seat key, channel) pairs that are on, and the room's webhook."""

    channels: frozenset[tuple[int, str]] = frozenset()
    webhook: Webhook | None = None
    # When each seat key was last mailed about a turn.
    mailed_at: Mapping[int, int] = {}
    # The keys of the seats whose channels went off when they changed hands, and that have turned none on since.
    lapsed: frozenset[int] = frozenset()
    # When the hosts were last told of a request for a seat.
    claim_told_at: int = 0


class TurnNotices(NamedTuple):
    """The entry and the time from which this turn's notices are counted, and the ids of those that are settled."""

    entry: int = 0
    began: int = 0
    settled: frozenset[str] = frozenset()


class Invitation(NamedTuple):
    """A hash of whom a seat was offered to, the inviter's name, and for an address the record that holds it."""

    who: str
    by: str
    record: str | None


class Lobby(NamedTuple):
    """How a lobby fills and starts, if not by its host's hand."""

    # It starts by itself when every reserved seat has been accepted (`ready`), or when the last is taken (`full`).
    start: Literal["ready", "full"] | None = None
    joined_at: int = 0
    # Whether the webhook hears who comes and goes. Only a room that uses `start`, or seats a user by id, tells it.
    tells_site: bool = False
    # Someone has declined, and no host is seated to decide what to do about it.
    goes_on_short: bool = False
    # The places at the full table that reserved teams have lost, in order. Newcomers take these, so the teams stay.
    gaps: tuple[int, ...] = ()
    # The keys of the seats whose link no host or site has had: they were made with no token, or the relay mailed it.
    linkless: frozenset[int] = frozenset()
    # Once full, a sealed table waits a little for the values that are missing.
    waits_for_values: bool = False
    # By seat key, the invitations that have no answer yet.
    invited: Mapping[int, Invitation] = {}


class Rematch(NamedTuple):
    """The rematch's code, which is chosen before its room is made."""

    code: str
    made: bool = False


class PlayerLink(NamedTuple):
    """That a seat is a player's. It outlasts the seat's holder until the player has been told of the loss."""

    id: str
    player: str
    # None once the player has given the seat up.
    seat_key: int | None
    # By a token's hash, the number of the player's device with which that token ends.
    devices: Mapping[str, int]
    signed_out: frozenset[int]
    # The stage that was last reported to the player.
    told: str | None = None
    # Whether the seat was lost because its link was replaced.
    replaced: bool = False
    # The number of the last change to the player's vacation that the seat has followed.
    vacation: int = 0
    # The channels that the player has on, and the number of their last change to those.
    channels: tuple[str, ...] = ()
    channels_number: int = 0


class Fixture(NamedTuple):
    """Which of a club's games a room is. `members` has the club's number for the person at each seat."""

    club: str
    club_name: str
    game: int
    contest: int | None
    members: tuple[int, ...]
    # The latest of the club's orders that has been followed, and the milliseconds that those have added to deadlines.
    version: int = 0
    extended: int = 0
    # When the club last heard of the result, and whether it still existed then.
    reported_at: int | None = None
    kept: bool = True
