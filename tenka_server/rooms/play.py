"""Making moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Any

import orjson

from tenka_core import Game, IllegalMove, MalformedMove, check_shape
from tenka_server.eventlog.events import HeavyCommand
from tenka_server.eventlog.reasons import Reason
from tenka_server.eventlog.refusal import Refusal
from tenka_server.rooms import clocks, cost, ending, history, notices, stand_ins
from tenka_server.rooms.access import Caller, require_playing, seat_of
from tenka_server.rooms.progress import BY_PERSON, BY_STAND_IN, Progress, Run
from tenka_server.rooms.room import Room, RoomEvent

# The phases before the first turn, in which each move is a go with a clock of its own.
SET_UP = ("setUp", "capital")


@dataclass
class Played(RoomEvent):
    """Moves of one seat. `games` are the positions after each, when the command has worked them out already."""

    kind = "played"
    is_charged = False
    changes_view = False

    seat: int
    by: int
    moves: list[Any]
    games: list[Game] | None = None

    def encode(self) -> str:
        # Most of a log is moves, so these are stored as bare lists.
        return orjson.dumps([self.time, self.seat, self.by, *self.moves]).decode()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "games": None}

    def apply(self, room: Room) -> None:
        before = game = room.progress.game
        mover = room.seating.seats[self.seat]
        if self.by == BY_PERSON and (mover.stand_in or mover.late_turns):
            stand_ins.take_back(room, self.seat, self.time)
        for index, move in enumerate(self.moves):
            game = self.games[index] if self.games else game.play(move)
            advance(room, self.time, self.by, game)
        if game.move_count ^ before.move_count >= history.PACK_EVERY:  # It has passed a multiple of that.
            history.pack(room, before.move_count)
        if mover.queue:
            placed = mover.queue[0] == self.moves[0][1] if before.phase == "setUp" else False
            room.change_seat(self.seat, queue=mover.queue[placed:] if game.phase == "setUp" else ())
        if game.to_play != self.seat or game.over or before.phase in SET_UP or game.round != before.round:
            if mover.stand_in == "late":
                room.change_seat(self.seat, stand_in=None)
            if room.clock.banks and self.by == BY_PERSON:
                clocks.spend_bank(room, self.time)
            # A stand-in places a whole set-up in seconds, so only a go whose time ran out counts as a late turn.
            if room.ending.forfeit_after and (
                self.by == BY_PERSON or mover.stand_in == "late" or before.phase not in SET_UP
            ):
                stand_ins.count_turn(room, self.seat, self.time, was_late=self.by == BY_STAND_IN)
            begin_turn(room, self.time)
        elif room.ending.walkover and game.out != before.out:
            ending.finish_if_walkover(room, self.time)


def advance(room: Room, time: int, by: int, game: Game) -> None:
    """Takes the room on by the one move that made `game`."""
    progress = room.progress
    before, run, disclosures = progress.game, progress.runs, progress.disclosures
    if run is None or run.seat != before.to_play or run.by != by:
        run = Run(before.move_count, before.to_play, by, run)
    if room.setup.secret:
        disclosures = history.disclosed(game, disclosures)
    room.started = Progress(progress.dealt, game, time, run, disclosures)


def begin_turn(room: Room, time: int) -> None:
    """Starts the clock and the notices of the turn that the game has reached, or ends the game."""
    game = room.progress.game
    if room.ending.first_turn_at is None and game.phase not in SET_UP:
        room.ending = room.ending._replace(first_turn_at=game.move_count)
    if game.over:
        ending.finish(room, time)
    elif room.ending.walkover:
        ending.finish_if_walkover(room, time)
    clocks.restart(room, time)
    notices.begin_turn(room, time)


def play(room: Room, now: int, seat: int, frame: Any) -> list[RoomEvent]:
    """Plays a person's moves frame. One that the log already holds adds nothing."""
    if type(frame) is not list or len(frame) < 2 or type(at := frame[0]) is not int:
        raise Refusal("bad_request", "notAFrame")
    moves = frame[1:]
    _check_shapes(moves)
    if at != room.move_count:
        if _is_repeat(room, seat, at, moves):
            return []
        raise Refusal("stale", "stale", at=at, count=room.move_count)
    if not may_move(room, seat):
        raise Refusal("not_your_turn", _why_not(room, seat))
    first = stand_ins.before_moving(room, now, seat) if room.seats[seat].stand_in else []
    if room.setup.secret and any(move[0] in ("a", "b") for move in moves[:-1]):
        # Whether the moves after an attack are legal would tell how its dice fall, with nothing stored.
        raise Refusal("illegal_move", "attackEndsFrame")
    return make_moves(room, now, BY_PERSON, moves, first)


def play_as(caller: Caller, frame: Any, room: Room, now: int) -> list[RoomEvent]:
    """Plays a moves frame for the seat that the caller holds now."""
    return play(room, now, seat_of(room, caller), frame)


def make_moves(room: Room, now: int, by: int, moves: list[Any], first: Sequence[RoomEvent] = ()) -> list[RoomEvent]:
    """Returns `first`, then the seat to play's moves. Raises `HeavyCommand` for very many, or for a huge battle."""
    if cost.is_heavy_frame(room.progress.game, moves):
        raise HeavyCommand(partial(_make_heavy_moves, by, moves, first))
    return [*first, played(room, now, by, moves)]


def _make_heavy_moves(by: int, moves: list[Any], first: Sequence[RoomEvent], room: Room, now: int) -> list[RoomEvent]:
    return [*first, played(room, now, by, moves)]


def played(room: Room, now: int, by: int, moves: list[Any]) -> Played:
    """Returns the event of the seat to play making these moves, if the rules allow them all."""
    game = room.progress.game
    seat = game.to_play
    games: list[Game] = []
    for move in moves:
        if games and (game.to_play != seat or game.over):
            raise Refusal("not_your_turn", "pastYourTurn")
        try:
            game = game.play(move)
        except MalformedMove as error:
            raise Refusal.by_the_rules("bad_request", error) from None
        except IllegalMove as error:
            raise Refusal.by_the_rules("illegal_move", error) from None
        games.append(game)
    return Played(now, seat, by, moves, games)


def _check_shapes(moves: list[Any]) -> None:
    try:
        for move in moves:
            check_shape(move)
    except MalformedMove as error:
        raise Refusal.by_the_rules("bad_request", error) from None


def may_move(room: Room, seat: int) -> bool:
    """Says whether a seat's owner may move. Doing so takes the seat back from a stand-in that keeps it for them."""
    return (
        room.started is not None
        and room.started.game.to_play == seat
        and room.status == "playing"
        and room.clock.paused_at is None
        and room.seating.seats[seat].stand_in not in ("late", "resigned")
    )


def _why_not(room: Room, seat: int) -> Reason:
    if room.status != "playing":
        return "notStarted" if room.status == "lobby" else "gameEnded"
    if room.clock.paused_at is not None:
        return "paused"
    stand_in = room.seats[seat].stand_in
    if stand_in == "resigned":
        return "forfeited" if room.seats[seat].forfeited else "resigned"
    return "timeRanOut" if stand_in == "late" else "notYourTurn"


def _is_repeat(room: Room, seat: int, at: int, moves: list[Any]) -> bool:
    end = at + len(moves)
    if at < 0 or end > room.move_count:
        return False
    if any(run.seat != seat and run.at < end for run, _ in takewhile(lambda pair: pair[1] > at, runs(room))):
        return False
    return room.progress.game.compact_moves(at, end) == moves


def runs(room: Room) -> Iterator[tuple[Run, int]]:
    """Yields each run of moves with the number at which it ends, the latest first."""
    run, until = room.started.runs if room.started else None, room.move_count
    while run:
        yield run, until
        until, run = run.at, run.earlier


def has_moved(room: Room, seat: int) -> bool:
    """Says whether a seat's person has made any move themselves."""
    return any(run.seat == seat and run.by == BY_PERSON for run, _ in runs(room))


@dataclass
class Queued(RoomEvent):
    kind = "queued"

    seat: int
    territories: list[int]

    def apply(self, room: Room) -> None:
        room.change_seat(self.seat, queue=tuple(self.territories))


def queue(room: Room, now: int, seat: int, territories: list[int]) -> list[RoomEvent]:
    """Replaces the starting armies that the relay will place for a seat."""
    require_playing(room)
    game = room.progress.game
    if game.phase != "setUp":
        raise Refusal("conflict", "capitalsFirst" if game.phase == "capital" else "setUpOver")
    owners = game.owners
    for territory in territories:
        if not 0 <= territory < len(owners) or owners[territory] != seat:
            raise Refusal("illegal_move", "queueNotYours", number=territory)
    return [] if tuple(territories) == room.seats[seat].queue else [Queued(now, seat, territories)]
