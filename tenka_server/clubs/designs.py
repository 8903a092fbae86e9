"""Even schedules that are too rare for a quick search to find (block designs): a catalogue, and one construction."""

import itertools
import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tenka_server.clubs.mixing import Rounds, Table

# Multiplication in the field of four elements, whose addition is exclusive or.
_TIMES_IN_FOUR = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


class Design(NamedTuple):
    """A line of designs.txt, which explains the fields."""

    seats: int
    entrants: int
    games: int
    mark: str
    letters: list[str]

    def rounds(self) -> Rounds:
        return [
            [[entrant for entrant, own in enumerate(word) if own == table] for table in sorted(set(word) - {"."})]
            for word in self.letters
        ]


@cache
def catalogue() -> list[Design]:
    lines = Path(__file__).with_name("designs.txt").read_text(encoding="utf-8").splitlines()
    return [
        Design(int(seats), int(entrants), int(games), mark, letters)
        for seats, entrants, games, mark, *letters in (line.split() for line in lines if not line.startswith("#"))
    ]


def listed(entrants: int, seats: int) -> list[Design]:
    return [design for design in catalogue() if (design.entrants, design.seats) == (entrants, seats)]


def known_schedules(entrants: int, seats: int, games: int) -> Iterator[Rounds]:
    """Yields the schedules that are known for these numbers, whatever their number of rounds."""
    if lines := list(itertools.islice(itertools.cycle(_parallel_lines(entrants, seats)), games)):
        yield [[list(table) for table in tables] for tables in lines]
    for design in listed(entrants, seats):
        # One in which all pairs meet exactly as often can be played several times over.
        is_perfect = design.mark != "within-two" and design.games * (seats - 1) % (entrants - 1) == 0
        if games == design.games or (is_perfect and games % design.games == 0):
            yield [tables for _ in range(games // design.games) for tables in design.rounds()]


def _parallel_lines(entrants: int, seats: int) -> Iterator[list[Table]]:
    """Yields rounds in which every pair meets exactly once, if `entrants` is a power of 3, 4 or 5 `seats`.

    The entrants are the points of a finite space, a table is a line, and a round is all the lines of one direction.
    """
    dimensions = round(math.log(entrants, seats))
    if seats == 6 or seats**dimensions != entrants:
        return

    def along(start: int, distance: int, slope: int) -> int:
        return start ^ _TIMES_IN_FOUR[distance][slope] if seats == 4 else (start + distance * slope) % seats

    points = {point: number for number, point in enumerate(itertools.product(range(seats), repeat=dimensions))}
    for direction in points:
        if next(filter(None, direction), 0) == 1:
            yield [
                [points[tuple(map(along, start, [distance] * dimensions, direction))] for distance in range(seats)]
                for start in points
                if start[direction.index(1)] == 0
            ]
