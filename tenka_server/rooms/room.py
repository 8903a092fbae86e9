"""A room: the state that its log replays to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from tenka_core import Game, Map, Rules, built_in_map
from tenka_server.eventlog.events import Command, Event, State
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import budget
from tenka_server.rooms.names import shown_names
from tenka_server.rooms.parts import (
    Chat,
    ChatLines,
    Ending,
    Fixture,
    Lobby,
    Majority,
    PlayerLink,
    Rematch,
    Subscriptions,
    TurnClock,
    TurnNotices,
)
from tenka_server.rooms.progress import Progress

Pace = Literal["slow", "normal", "fast"]
Status = Literal["lobby", "playing", "over", "abandoned"]
StandIn = Literal["away", "late", "absent", "resigned"]

_LINES_SHOWN = 100


class Setup(NamedTuple):
    """What was chosen when the room was made."""

    map: Map
    rules: Rules
    # Tells this room from any other that ever has its code.
    salt: str = ""
    capacity: int = 0
    rounds: int = 20
    placing: str = "auto"
    # A sealed room has a secret, and any other a seed.
    seed: int | None = None
    secret: str | None = None
    turned_off: frozenset[str] = frozenset()
    site_id: str | None = None
    page: str | None = None
    rematch_of: str | None = None
    # The seat chosen to play first, which the host may still change on starting.
    first: int | None = None
    title: str | None = None


class Seat(NamedTuple):
    """A place at the table, and the person or computer who holds it."""

    # Names the holder. It stays when a lobby's seats are renumbered, and changes when the tokens are revoked.
    key: int
    name: str
    computer: str | None = None
    # Tokens are kept as hashes, here and everywhere in a room.
    tokens: tuple[str, ...] = ()
    host: bool = False
    site_id: str | None = None
    # The random value that the holder added to a sealed game.
    value: str | None = None
    stand_in: StandIn | None = None
    stand_in_level: str = "planner"
    late_turns: int = 0
    # The turns in a row that a stand-in has finished, counted only where they lead to a forfeit.
    missed_turns: int = 0
    # A seat that forfeits has the stand-in of one that resigned. `gave_up_at` is the number of the entry, for both.
    forfeited: bool = False
    gave_up_at: int = 0
    vacation_until: int = 0
    vacation_days_taken: int = 0
    # When the vacation was last set, and how often it has been.
    vacation_set_at: int = 0
    vacations_set: int = 0
    # The territories on which the relay will place the seat's starting armies.
    queue: tuple[int, ...] = ()
    # The seat is kept for someone who has not accepted it yet.
    reserved: bool = False


class Claim(NamedTuple):
    """A request for a seat, waiting for the host."""

    id: int
    seat_key: int
    token: str
    name: str | None


class Seating(NamedTuple):
    """Who is in the room."""

    seats: tuple[Seat, ...] = ()
    keys_used: int = 0
    seat_of_token: Mapping[str, int] = {}
    # Tokens that have the host's rights and no seat.
    host_tokens: tuple[str, ...] = ()
    # Whether the host's role has passed to a seat whose holder never had those.
    host_handed_on: bool = False
    claims: tuple[Claim, ...] = ()
    # A locked lobby seats nobody but its host.
    locked: bool = False
    # The latest `vacation_until` of any seat, which every move needs.
    vacations_end: int = 0


@dataclass(eq=False, repr=False, slots=True)
class Room(State):
    """Only an event changes a room, and only a fresh copy of it."""

    setup: Setup = field(default_factory=lambda: Setup(built_in_map("world"), Rules.from_data(None)))
    status: Status = "lobby"
    # When a lobby starts by itself.
    starts_at: int | None = None
    lobby: Lobby = field(default_factory=Lobby)
    seating: Seating = field(default_factory=Seating)
    # None until the game starts. Code that runs only after that reads `progress`.
    started: Progress | None = None
    clock: TurnClock = field(default_factory=TurnClock)
    ending: Ending = field(default_factory=Ending)
    computer_pace: Pace = "normal"
    chat: Chat = field(default_factory=Chat)
    subscriptions: Subscriptions = field(default_factory=Subscriptions)
    turn_notices: TurnNotices = field(default_factory=TurnNotices)
    rematch: Rematch | None = None
    majority: Majority | None = None
    player_links: tuple[PlayerLink, ...] = ()
    fixture: Fixture | None = None
    # The bytes of entries other than moves, by account.
    stored: Mapping[budget.Account, int] = field(default_factory=dict)

    def charge(self, event: "RoomEvent", /) -> None:
        budget.charge(self, event)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.seating.seats

    @property
    def has_seated_host(self) -> bool:
        return any(seat.host for seat in self.seats)

    @property
    def progress(self) -> Progress:
        """The started game. Refuses a room that has none."""
        if self.started is None:
            raise Refusal("conflict", "notStarted")
        return self.started

    @property
    def game(self) -> Game | None:
        return self.started.game if self.started else None

    @property
    def move_count(self) -> int:
        return self.started.game.move_count if self.started else 0

    @property
    def paused(self) -> Literal["host", "empty"] | None:
        """Why a game in progress waits: the host said so, or stand-ins hold the seat of every person still in."""
        if self.started is None or self.status != "playing":
            return None
        if self.clock.paused_at is not None:
            return "host"
        someone_may_return, out = False, self.started.game.out
        for index, seat in enumerate(self.seating.seats):
            if seat.computer is None and not out[index]:
                # Where absence leads to a forfeit the game must go on, or that would never come.
                if seat.stand_in in (None, "late") or (seat.stand_in == "absent" and self.ending.forfeit_after):
                    return None
                someone_may_return |= seat.stand_in != "resigned"
        # A club's next round waits for its game, so that never waits for anyone.
        plays_unattended = self.fixture or (self.majority and self.majority.plays_unattended)
        return "empty" if someone_may_return and not plays_unattended else None

    @property
    def is_kept_by_a_club(self) -> bool:
        """Whether it is a club's game that has ended, which doesn't expire while the club lasts."""
        return self.fixture is not None and self.fixture.kept and self.status in ("over", "abandoned")

    @property
    def to_play(self) -> int | None:
        """The seat that may move now."""
        return self.started.game.to_play if self.started and self.status == "playing" and not self.paused else None

    @property
    def awaited(self) -> int | None:
        """The seat to play, if it is a person who must act."""
        if self.started is None or self.status != "playing" or self.clock.paused_at is not None:
            return None
        seat = self.seating.seats[index := self.started.game.to_play]
        return None if seat.computer or seat.stand_in else index

    def name_of(self, seat: int, lang: str = "en") -> str:
        """Returns a seat's name as it is shown: never blank, told apart from its look-alikes, and isolated."""
        return shown_names([taken.name for taken in self.seats], lang)[seat]

    def seat_with_key(self, key: int | None) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.key == key), None)

    def new_seat_key(self) -> int:
        self.seating = self.seating._replace(keys_used=self.seating.keys_used + 1)
        return self.seating.keys_used

    def set_seats(self, seats: tuple[Seat, ...]) -> None:
        """Replaces the seats, and drops the claims and channels of holders who are gone."""
        keys = {seat.key for seat in seats}
        self.seating = self.seating._replace(
            seats=seats,
            vacations_end=max((seat.vacation_until for seat in seats), default=0),
            seat_of_token={token: index for index, seat in enumerate(seats) for token in seat.tokens},
            claims=tuple(claim for claim in self.seating.claims if claim.seat_key in keys),
        )
        channels = frozenset(pair for pair in self.subscriptions.channels if pair[0] in keys)
        self.subscriptions = self.subscriptions._replace(channels=channels)

    @property
    def next_place(self) -> int:
        """The number that a new seat gets."""
        return self.lobby.gaps[0] if self.lobby.gaps else len(self.seats)

    def add_seat(self, seat: Seat) -> None:
        place, first = self.next_place, self.setup.first
        if first is not None and place <= first < len(self.seats):
            self.setup = self.setup._replace(first=first + 1)
        self.set_seats((*self.seats[:place], seat, *self.seats[place:]))
        self.lobby = self.lobby._replace(gaps=self.lobby.gaps[1:])

    def change_seat(self, index: int, **changes: Any) -> None:
        self.set_seats((*self.seats[:index], self.seats[index]._replace(**changes), *self.seats[index + 1 :]))

    def add_line(self, time: int, seat: int | None, **content: Any) -> None:
        """Adds to the chat a seat's `text`, or an `event` that the room is told of. `to` keeps it to those seats."""
        line = {"time": time, "seat": seat, "name": None if seat is None else self.seats[seat].name, **content}
        public, private = self.chat.public, self.chat.private
        if "to" in content:
            readers = {self.seats[index].key for index in (seat, *content["to"]) if index is not None}
            private = {**private, **{key: _with_line(private.get(key, public), line) for key in readers}}
        else:
            public, private = _with_line(public, line), {key: _with_line(lines, line) for key, lines in private.items()}
        held = {seat.key: private[seat.key] for seat in self.seats if seat.key in private}
        self.chat = self.chat._replace(public=public, private=held)


def _with_line(lines: ChatLines, line: Mapping[str, Any]) -> ChatLines:
    return (*lines[1 - _LINES_SHOWN :], {"n": lines[-1]["n"] + 1 if lines else 1, **line})


RoomEvent = Event[Room]
RoomCommand = Command[Room]
