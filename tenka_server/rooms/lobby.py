"""Before the game: taking seats, leaving them, and starting."""

from dataclasses import dataclass
from typing import Any

from tenka_core import Seal, deal
from tenka_server.eventlog.events import after
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import auto_start, ending, first_seat, history, invitations, notices, play, stand_ins
from tenka_server.rooms.access import require_lobby, require_unused
from tenka_server.rooms.names import look_of
from tenka_server.rooms.progress import BY_PERSON, Progress
from tenka_server.rooms.room import Room, RoomEvent, Seat

_COMPUTER_NAMES = ("Kaze", "Yama", "Umi", "Sora", "Mori", "Kumo", "Hoshi")


@dataclass
class Joined(RoomEvent):
    kind = "joined"

    name: str
    token: str | None = None
    computer: str | None = None
    host: bool = False
    value: str | None = None
    site_id: str | None = None
    reserved: bool = False

    def apply(self, room: Room) -> None:
        tokens = (self.token,) if self.token else ()
        seat = Seat(room.new_seat_key(), self.name, self.computer, tokens, self.host, self.site_id, self.value)
        place = room.next_place
        room.add_seat(seat._replace(reserved=self.reserved))
        tells_site = room.lobby.tells_site or self.site_id is not None
        room.lobby = room.lobby._replace(joined_at=self.time, tells_site=tells_site)
        notices.notify_site(room, place, "joined", self.time)


@dataclass
class Left(RoomEvent):
    """`declined` says that someone gave up their own seat in a lobby of reserved seats."""

    kind = "left"

    seat: int
    declined: bool = False

    def apply(self, room: Room) -> None:
        leaver = room.seats[self.seat]
        notices.notify_site(room, self.seat, "left", self.time, declined=self.declined)
        invitations.close(room, leaver.key, "declined" if self.declined else "withdrawn", self.time)
        room.set_seats(room.seats[: self.seat] + room.seats[self.seat + 1 :])
        people = [index for index, seat in enumerate(room.seats) if not seat.computer]
        if leaver.host and people and not room.has_seated_host:
            room.change_seat(people[0], host=True)  # Or nobody who is left could start.
            room.seating = room.seating._replace(host_handed_on=True)
        if room.lobby.start == "ready" and (first := room.setup.first) is not None:
            # The choice was of a person, so it follows them. If they have left, it passes to the next seat.
            room.setup = room.setup._replace(first=(first - (self.seat < first)) % max(1, len(room.seats)))
        if room.lobby.start == "ready" and room.setup.rules.teams:
            taken = [place for place in range(room.setup.capacity) if place not in room.lobby.gaps]
            room.lobby = room.lobby._replace(gaps=tuple(sorted((*room.lobby.gaps, taken[self.seat]))))
        room.lobby = room.lobby._replace(goes_on_short=self.declined and not room.has_seated_host)
        if self.declined:
            room.add_line(self.time, None, name=leaver.name, event="declined")
            notices.notify_hosts(room, "declined", self.time, player={"id": None, "name": leaver.name})


@dataclass
class Locked(RoomEvent):
    kind = "locked"

    on: bool

    def apply(self, room: Room) -> None:
        room.seating = room.seating._replace(locked=self.on)


@dataclass
class Reordered(RoomEvent):
    """`seats` has, for each place in the new order, the seat's number in the old one."""

    kind = "reordered"

    seats: list[int]

    def apply(self, room: Room) -> None:
        room.set_seats(tuple(room.seats[index] for index in self.seats))
        room.lobby = room.lobby._replace(gaps=())
        if room.lobby.start == "ready" and room.setup.first in self.seats:
            room.setup = room.setup._replace(first=self.seats.index(room.setup.first))


@dataclass
class ValueAdded(RoomEvent):
    kind = "valueAdded"

    seat: int
    value: str

    def apply(self, room: Room) -> None:
        room.change_seat(self.seat, value=self.value)


@dataclass
class Started(RoomEvent):
    """`moves` are those of the saved game that the room goes on from, and `first` is the host's choice of seat."""

    kind = "started"

    moves: list[Any] | None = None
    first: int | None = None

    def apply(self, room: Room) -> None:
        if self.first is not None:
            room.setup = room.setup._replace(first=self.first)
        setup = room.setup
        seed, rules = first_seat.seed_and_rules(setup, len(room.seats))
        seal = Seal(bytes.fromhex(setup.secret), tuple(seat.value for seat in room.seats)) if setup.secret else None
        game = deal(
            [seat.name for seat in room.seats],
            seed=seed,
            rounds=setup.rounds,
            placing=setup.placing,
            map=setup.map,
            rules=rules,
            seal=seal,
        )
        room.status, room.starts_at, room.started = "playing", None, Progress(game, game, self.time)
        for move in self.moves or ():
            play.advance(room, self.time, BY_PERSON, room.progress.game.play(move))
        if room.move_count >= history.PACK_EVERY:
            history.pack(room, 0)
        notices.notify_all(room, "started", self.time)
        play.begin_turn(room, self.time)
        ending.finish_if_walkover(room, self.time)  # A club's game may have lost its other side in the lobby.


def join(
    room: Room, now: int, name: str, token: str | None, *, host: bool, value: str | None, site_id: str | None = None
) -> list[RoomEvent]:
    """Seats a person, and starts a game that waited only for them. A token that has a seat is a repeat."""
    if token in room.seating.seat_of_token:
        return []
    if token:
        require_unused(room, token)
    _require_free_seat(room)
    # A host who handed on the role and its last holder have both left, and somebody must be able to start.
    host = host or not (room.lobby.start or room.seating.host_tokens or room.has_seated_host)
    # A site's user is seated by the site, and so has yet to accept.
    reserved = room.lobby.start == "ready" and site_id is not None
    joined = Joined(now, name, token, None, host, value if room.setup.secret else None, site_id, reserved)
    return and_what_follows(room, now, [joined])


def seat_of_user(room: Room, site_id: str) -> int | None:
    return next((index for index, seat in enumerate(room.seats) if seat.site_id == site_id), None)


def and_what_follows(room: Room, now: int, events: list[RoomEvent]) -> list[RoomEvent]:
    """Adds the start that these events make due, so that whoever caused it is answered with the game."""
    if room.lobby.start is None or (time := auto_start.due_at(changed := after(room, events))) is None or time > now:
        return events
    return [*events, *stop_waiting(changed, now)]


def stop_waiting(room: Room, now: int) -> list[RoomEvent]:
    """Starts a lobby whose time has come, or gives it up if those who are left can't make a game."""
    return start_unattended(room, now) if auto_start.is_playable(room) else [ending.Abandoned(now, "declined")]


def start_unattended(room: Room, now: int) -> list[RoomEvent]:
    """Starts without the host, who alone can choose who plays first. The seat that they chose may be empty."""
    return start(room, now, 0 if (room.setup.first or 0) >= len(room.seats) else None)


def require_unlocked(room: Room, token: str) -> None:
    """Refuses a newcomer to a locked lobby. Someone who has a seat and repeats their join is none."""
    if room.seating.locked and room.status == "lobby" and token not in room.seating.seat_of_token:
        raise Refusal("forbidden", "lobbyLocked")


def set_locked(room: Room, now: int, locked: bool) -> list[RoomEvent]:
    require_lobby(room)
    return [] if locked == room.seating.locked else [Locked(now, locked)]


def reorder(room: Room, now: int, order: list[int], names: list[str] | None) -> list[RoomEvent]:
    """Puts the seats in a new order, which decides the teams. `names`, in that order, guards against a shift."""
    require_lobby(room)
    if sorted(order) != list(range(len(order))):
        raise Refusal("bad_request", "badField", field="seats", why="it should name each seat once")
    if (
        room.fixture
        or len(order) != len(room.seats)
        or names not in (None, [room.seats[index].name for index in order])
    ):
        raise Refusal("conflict", "seatChanged")
    return [] if order == sorted(order) else [Reordered(now, order)]


def add_computer(room: Room, now: int, level: str) -> list[RoomEvent]:
    _require_free_seat(room)
    return and_what_follows(room, now, [Joined(now, computer_name([seat.name for seat in room.seats]), computer=level)])


def computer_name(taken: list[str]) -> str:
    """Returns a name for a computer that looks like no other seat's."""
    return next(name for name in _COMPUTER_NAMES if look_of(name) not in map(look_of, taken))


def remove(room: Room, now: int, seat: int, name: str | None, *, own: bool = False) -> list[RoomEvent]:
    """Frees a seat, by its `own` holder's wish or the host's. Seats shift, so `name` guards against the wrong one."""
    require_lobby(room)
    if name is not None and room.seats[seat].name != name:
        raise Refusal("conflict", "seatChanged")
    return and_what_follows(room, now, [Left(now, seat, declined=own and room.lobby.start == "ready")])


def add_value(room: Room, now: int, seat: int, value: str) -> list[RoomEvent]:
    if room.seats[seat].value == value:
        return []
    require_lobby(room)
    if room.setup.secret is None:
        raise Refusal("conflict", "notSealed")
    if room.seats[seat].value is not None:
        raise Refusal("conflict", "valueGiven")
    return and_what_follows(room, now, [ValueAdded(now, seat, value)])


def start(room: Room, now: int, first: int | None = None) -> list[RoomEvent]:
    if room.game is not None:
        return []
    require_lobby(room)
    if refusal := auto_start.why_it_cannot_start(room):
        raise refusal
    setup = room.setup
    if first is not None:
        first_seat.check(first, len(room.seats), seed_given=first_seat.was_given_a_seed(room))
    elif setup.first is not None:
        first_seat.check(setup.first, len(room.seats))
    # A sealed rematch opens with stand-ins for those who had gone. Whoever has added a value since is here after all.
    back = [index for index, seat in enumerate(room.seats) if seat.stand_in == "away" and seat.value]
    return [Started(now, first=first), *(stand_ins.Returned(now, index) for index in back)]


def _require_free_seat(room: Room) -> None:
    require_lobby(room)
    if len(room.seats) >= room.setup.capacity:
        raise Refusal("room_full", "roomFull", capacity=room.setup.capacity)
