"""A room that a club made for one of its games. It has no host: it follows the club's `Order`, and reports back.

The report is owed when the game ends, and again every three months. The club ignores a repeat, but its answer says
whether it still exists, and the room is kept for as long as it does.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tenka_core import Map, Rules, Table
from tenka_server.eventlog.durations import DAY, SECOND
from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.events import after
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import chat, ending, lobby, opening, play, player_links, results, stand_ins
from tenka_server.rooms.codes import hash_token
from tenka_server.rooms.parts import Fixture
from tenka_server.rooms.room import Room, RoomEvent, Seat

CHANNEL = "club"

_REPORT_AGAIN = 90 * DAY


class Entrant(NamedTuple):
    """Who is to sit at a seat. `member` is the club's number for them."""

    member: int
    name: str
    player: str
    withdrawn: bool


class Order(NamedTuple):
    """All that a club wants of a room. One with a higher `version` takes the place of any before it."""

    club: str
    club_name: str
    game: int
    contest: int | None
    version: int
    title: str
    # The fields of a new room, by their names in the API, and `readySeconds`.
    settings: Mapping[str, Any]
    entrants: Sequence[Entrant]
    # Whether the seats are in the order of play. Otherwise the deal draws who is first.
    in_order: bool
    # By how many milliseconds its deadlines have been put off in all.
    extended: int
    # The members who have been ruled its winners, and by whom. With none, the game is called off.
    winners: Sequence[int] | None
    ruled_by: str | None


@dataclass
class FixtureOpened(RoomEvent):
    kind = "fixtureOpened"

    club: str
    club_name: str
    game: int
    members: list[int]
    contest: int | None = None

    def apply(self, room: Room) -> None:
        room.fixture = Fixture(self.club, self.club_name, self.game, self.contest, tuple(self.members))


@dataclass
class OrderFollowed(RoomEvent):
    """The club's order of this version has been carried out. It puts off the present deadline by what is new."""

    kind = "orderFollowed"

    version: int
    extended: int = 0

    def apply(self, room: Room) -> None:
        assert room.fixture is not None
        more = self.extended - room.fixture.extended
        room.fixture = room.fixture._replace(version=self.version, extended=self.extended)
        if more > 0 and room.starts_at is not None:
            room.starts_at += more
        elif more > 0 and room.clock.deadline is not None:
            room.clock = room.clock._replace(deadline=room.clock.deadline + more)
            room.add_line(self.time, None, event="clock")


@dataclass
class Reseated(RoomEvent):
    """Before the game, a seat is reserved for another member, who gets until `starts_at` at least to accept it."""

    kind = "reseated"

    seat: int
    member: int
    name: str
    starts_at: int

    def apply(self, room: Room) -> None:
        assert room.fixture is not None
        members, key = room.fixture.members, room.new_seat_key()
        room.fixture = room.fixture._replace(members=(*members[: self.seat], self.member, *members[self.seat + 1 :]))
        room.set_seats((*room.seats[: self.seat], Seat(key, self.name, reserved=True), *room.seats[self.seat + 1 :]))
        room.lobby = room.lobby._replace(linkless=room.lobby.linkless | {key})
        room.starts_at = max(room.starts_at or 0, self.starts_at)


@dataclass
class Scratched(RoomEvent):
    """Before the game, a seat resigns. It stays, so that the others keep their teams and their order of play."""

    kind = "scratched"

    seat: int

    def apply(self, room: Room) -> None:
        room.change_seat(self.seat, reserved=False)
        stand_ins.StoodIn(self.time, self.seat, "resigned").apply(room)
        teams = len(room.seats) // (room.setup.rules.teams or 1)
        if len({index % teams for index, seat in enumerate(room.seats) if not seat.stand_in}) < 2:
            room.starts_at = self.time  # Whoever is left need not accept a game that they have won.


@dataclass
class Reported(RoomEvent):
    """The club has the result, or with `kept` false is no more."""

    kind = "reported"
    is_activity = False
    is_upkeep = True

    kept: bool = True

    def apply(self, room: Room) -> None:
        assert room.fixture is not None
        room.outbox = room.outbox.without([effect.id for effect in reports(room)])
        room.fixture = room.fixture._replace(reported_at=self.time, kept=self.kept)


def first_events(order: Order, game_map: Map, now: int) -> list[RoomEvent]:
    """Returns a fixture's first entries. No seat has a token: each player's own devices fetch theirs."""
    settings, names = order.settings, tuple(entrant.name for entrant in order.entrants)
    table = Table(None, names, settings["rounds"], settings["placing"], game_map, Rules.from_data(settings["rules"]))
    waits = settings["start"] == "ready"
    members = [entrant.member for entrant in order.entrants]
    events: list[RoomEvent] = [
        opening.opened(
            now,
            table,
            sealed=settings["sealed"],
            host_tokens=[],
            seats=[{"name": name, "reserved": waits} for name in names],
            title=order.title,
            start="ready",
            starts_at=now + settings["readySeconds"] * SECOND if waits else None,
            first=0 if order.in_order else None,
            turn_seconds=settings["turnSeconds"],
            bank_seconds=settings["bankSeconds"],
            forfeit_after=settings["forfeitAfter"],
            walkover=settings["walkover"],
            # It would count for nothing, and would look as if it did.
            turned_off=["rematches"],
        ),
        FixtureOpened(now, order.club, order.club_name, order.game, members, order.contest),
    ]
    if not settings["privateChat"]:
        events.append(chat.PrivateChatSet(now, False))
    seats = enumerate(order.entrants)
    return events + [_linked(order, now, seat) for seat, one in seats if not one.withdrawn]


def _linked(order: Order, now: int, seat: int) -> RoomEvent:
    """The link's id follows from the order, so that a player knows a room that was lost and made again."""
    player = order.entrants[seat].player
    return player_links.PlayerLinked(now, hash_token(f"{order.club} {order.game} {seat} {player}"), seat, player)


def follow(order: Order, room: Room, now: int) -> list[RoomEvent]:
    """Returns the events that make a room agree with an order, as far as it still can."""
    assert room.fixture is not None
    if order.version <= room.fixture.version or room.status not in ("lobby", "playing"):
        return []
    events: list[RoomEvent] = [OrderFollowed(now, order.version, order.extended)]
    members = list(room.fixture.members)
    for seat, entrant in enumerate(order.entrants):
        if entrant.member != members[seat] and room.status == "lobby":
            members[seat] = entrant.member
            starts_at = now + order.settings["readySeconds"] * SECOND
            events += [Reseated(now, seat, entrant.member, entrant.name, starts_at)]
            events += [player_links.linked(now, seat, entrant.player)]
    if order.winners is not None:
        winners = [seat for seat, member in enumerate(members) if member in order.winners]
        if room.status == "lobby" or not winners:
            return [*events, ending.Abandoned(now, "closed")]
        return [*events, *ending.rule(room, now, winners, "organiser", name=order.ruled_by)]
    for seat, entrant in enumerate(order.entrants):
        if entrant.withdrawn and entrant.member == members[seat]:
            events += _give_up(after(room, events), now, seat)
    return lobby.and_what_follows(room, now, events) if room.status == "lobby" else events


def decline(room: Room, now: int, seat: int) -> list[RoomEvent]:
    """Gives up a fixture before it has started, which counts as resigning it."""
    if room.status != "lobby":
        raise Refusal("already_started", "alreadyStarted" if room.game else "gameEnded")
    return (events := _give_up(room, now, seat)) and lobby.and_what_follows(room, now, events)


def _give_up(room: Room, now: int, seat: int) -> list[RoomEvent]:
    if room.status == "playing":
        return stand_ins.resign(room, now, seat)
    return [Scratched(now, seat)] if room.status == "lobby" and not room.seats[seat].stand_in else []


def reports(room: Room) -> list[Effect]:
    """Returns the next report to the club, if the room owes one."""
    if not room.is_kept_by_a_club:
        return []
    assert room.fixture is not None
    last = room.fixture.reported_at
    return [Effect(f"club{last or ''}", "result", CHANNEL, None, last + _REPORT_AGAIN if last else 0, {})]


def settle(room: Room, now: int, tried: Sequence[tuple[Effect, EffectResult]]) -> list[RoomEvent]:
    """A report is `skipped` if there is no such club any more."""
    owed = [effect.id for effect in reports(room)]
    return [Reported(now, result == "sent") for effect, result in tried if effect.id in owed and result != "failed"]


def seat_results(room: Room) -> list[tuple[int, int | None, bool, bool, bool, int, int]]:
    """Returns each seat's member, and then the fields of its `Result`.

    Someone who never accepted their seat and made no move has forfeited, though the others may have been the first to
    run out of time. If the others all resigned before their first turn, they have missed nothing.
    """
    assert room.fixture is not None
    rows, outcomes = [], results.results(room)
    time_ran_out = any(result.forfeited for result in outcomes)
    for seat, (member, result) in enumerate(zip(room.fixture.members, outcomes, strict=True)):
        never_came = room.seats[seat].reserved and not play.has_moved(room, seat) and (time_ran_out or result.turns > 0)
        rows.append((member, *result._replace(forfeited=result.forfeited or never_came)))
    return rows
