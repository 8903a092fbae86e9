"""A game cut into turns, each with the chances before and after it and the part that the dice had in that."""

from itertools import pairwise

from tenka_core.computers import win_chances
from tenka_core.game import Game
from tenka_core.moves import Attack, Blitz, Move
from tenka_core.position import FrozenState
from tenka_core.records import Entry, entry_for
from tenka_core.review.dice import Luck, add_luck


class Turn:
    """One seat's turn from `start`, as far as `add` has taken it."""

    def __init__(self, start: FrozenState) -> None:
        self.start = self.end = start
        self.seat = start.to_play
        self.before = self.after = win_chances(start.view(self.seat))
        self.luck = [Luck() for _ in start.hands]
        self.entries: list[Entry] = []

    @property
    def is_over(self) -> bool:
        return self.end.over or self.end.to_play != self.seat

    def add(self, move: Move, after: FrozenState) -> None:
        if isinstance(move, Attack | Blitz):
            add_luck(self.luck, self.end, move.source, move.target, after.throws)
        self.entries.append(entry_for(move, self.end, after))
        self.end, self.after = after, win_chances(after.view(self.seat))

    def change(self, seat: int) -> float:
        return self.after[seat] - self.before[seat]

    def by_choice(self, seat: int) -> float:
        """Returns the change in a seat's chance that the dice don't account for. It includes the estimate's errors."""
        return self.change(seat) - self.luck[seat].chance

    def span(self) -> dict[str, int]:
        """Returns whose turn it was and when, as JSON data."""
        return {"at": self.start.move_count, "until": self.end.move_count, "round": self.start.round, "seat": self.seat}


def turns_of(game: Game) -> list[Turn]:
    """Returns every turn in which a move was made. Picking capitals and placing the starting armies are no turns."""
    turns: list[Turn] = []
    for move, (before, after) in zip(game.moves, pairwise(game.history()), strict=True):
        if before.phase not in ("capital", "setUp"):
            if not turns or turns[-1].is_over:
                turns.append(Turn(before))
            turns[-1].add(move, after)
    return turns
