"""Saying how a player failed, so that its author can make it happen again."""

import traceback
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Fault:
    """A player's failure to move. `move` counts from 1, and a sealed game has no seed."""

    player: str
    seed: int | None
    seat: int
    move: int
    problem: str

    def __str__(self) -> str:
        game = "a sealed game" if self.seed is None else f"seed {self.seed}"
        return f"{self.player} failed in seat {self.seat} at move {self.move} of {game}: {self.problem}"


def raised(error: BaseException) -> str:
    """Returns the problem of a player that raised this."""
    where = traceback.extract_tb(error.__traceback__)[-1]
    return f"it raised {repr(error)[:200]} at {Path(where.filename).name}:{where.lineno}."


def returned(move: object, refusal: Exception) -> str:
    """Returns the problem of a player whose move was refused."""
    return f"it returned {repr(move)[:80]}. {refusal}"
