"""How a game ended, and how each seat did. All of it follows from the room's state, for a room of any age."""

from typing import Any, Literal, NamedTuple

from tenka_server.rooms.progress import BY_PERSON
from tenka_server.rooms.room import Room

EndedBy = Literal["board", "walkover", "ruling"]


class Result(NamedTuple):
    """How one seat did. A seat that forfeited has not `resigned`, though it is placed as if it had."""

    # Counted in seats, so two teams of two come 1, 1, 3, 3. Until the end, only a seat that has left the game has one.
    place: int | None
    won: bool
    resigned: bool
    forfeited: bool
    # The turns in which a computer moved for the seat's person, and all of the seat's turns. Set-up is no turn.
    stand_in_turns: int
    turns: int

    def to_data(self) -> dict[str, Any]:
        return {
            "place": self.place,
            "won": self.won,
            "resigned": self.resigned,
            "forfeited": self.forfeited,
            "standInTurns": self.stand_in_turns,
        }


def ended_by(room: Room) -> EndedBy | None:
    """Returns what ended the game, or None unless the room's status is `over`."""
    if room.status != "over":
        return None
    return "ruling" if room.ending.ruling else "board" if room.progress.game.over else "walkover"


def results(room: Room) -> list[Result]:
    """Returns each seat's result. An abandoned game has no places and no winner."""
    won = winners(room)
    return [
        Result(place, index in won, seat.stand_in == "resigned" and not seat.forfeited, seat.forfeited, *turns)
        for index, (seat, place, turns) in enumerate(zip(room.seats, _places(room), _turns(room), strict=True))
    ]


def winners(room: Room) -> list[int]:
    """Returns the seats that won. One that resigned or forfeited wins only by a ruling."""
    if room.status != "over":
        return []
    if room.ending.ruling:
        return list(room.ending.ruling.winners)
    return [index for index, place in enumerate(_places(room)) if place == 1 and not _gave_up(room, index)]


def describe(room: Room) -> dict[str, Any]:
    """Returns the fields that tell of the result, in a view, a summary and a webhook alike."""
    data = {"winners": winners(room), "endedBy": ended_by(room), "results": [one.to_data() for one in results(room)]}
    if ruling := room.ending.ruling:
        return {**data, "ruling": {"by": ruling.by, "seat": ruling.seat, "name": ruling.name}}
    return data


def sides_left(room: Room) -> set[tuple[int, ...]]:
    """Returns the sides that have a seat which has not resigned, forfeited or been knocked out."""
    game = room.progress.game
    return {side for index, side in enumerate(game.table.friends) if not (game.out[index] or _gave_up(room, index))}


def standings(room: Room) -> list[int]:
    """Returns each seat's place in a game that has started: the final one, or as it stands."""
    ranks = _ranks(room)
    return [1 + sum(other < rank for other in ranks) for rank in ranks]


def _gave_up(room: Room, seat: int) -> bool:
    return room.seats[seat].stand_in == "resigned"


def _places(room: Room) -> list[int | None]:
    """Returns the final places, or during the game the worst place that each seat which has left can still get."""
    seats = range(len(room.seats))
    if room.status not in ("playing", "over"):
        return [None for _ in seats]
    game = room.progress.game
    has_left = [_gave_up(room, seat) or all(game.out[own] for own in game.table.friends[seat]) for seat in seats]
    if room.status == "playing" and not any(has_left):
        return [None for _ in seats]
    places = standings(room)
    if room.status == "over":
        return [*places]
    # Where their stand-ins' play orders those who resigned, any of them may yet come last.
    unordered = [_gave_up(room, seat) and not room.ending.is_strict for seat in seats]
    return [len(seats) if unordered[seat] else places[seat] if has_left[seat] else None for seat in seats]


def _ranks(room: Room) -> list[tuple[int, ...]]:
    """Returns what orders the seats, the best least. Whoever gave up is behind all who did not."""
    game, ruling, left = room.progress.game, room.ending.ruling, sides_left(room)
    ranks: list[tuple[int, ...]] = []
    for index, (seat, on_the_board) in enumerate(zip(room.seats, game.places(), strict=True)):
        if ruling and index in ruling.winners:
            ranks.append((0,))
        elif room.ending.is_strict:
            # The later a seat gave up the better, so its place is settled at once and no stand-in's play changes it.
            ranks.append(
                (1, _gave_up(room, index), -seat.gave_up_at, game.table.friends[index] not in left, on_the_board)
            )
        else:
            ranks.append((1, _gave_up(room, index), on_the_board))
    return ranks


def _turns(room: Room) -> list[tuple[int, int]]:
    """Returns for each seat the turns in which a computer moved for its person, and all its turns."""
    by_computer, turns = [0] * len(room.seats), [0] * len(room.seats)
    run, until, first = room.started.runs if room.started else None, room.move_count, room.ending.first_turn_at
    seat, is_counted = None, False
    while run and first is not None and until > first:
        if run.seat != seat:  # No seat has two turns running.
            seat, is_counted = run.seat, False
            turns[seat] += 1
        if run.by != BY_PERSON and not is_counted and not room.seats[run.seat].computer:
            by_computer[run.seat] += 1
            is_counted = True
        until, run = run.at, run.earlier
    return list(zip(by_computer, turns, strict=True))
