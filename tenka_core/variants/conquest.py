"""The classic goal, which the other goals extend."""

from tenka_core.position import Position
from tenka_core.turn import open_play


class Conquest:
    """The last side standing wins. At the count, the most territories win, then the most armies."""

    def deal(self, p: Position) -> None:
        """Finishes the deal, and opens the first phase."""
        open_play(p)

    def winner(self, p: Position) -> int | None:
        """Returns a seat whose side has won by the conquest just made, if one has."""
        friends = p.table.friends[p.to_play]
        for seat, out in enumerate(p.out):
            if not out and seat not in friends:
                return None
        return p.to_play

    def score(self, p: Position, side: tuple[int, ...]) -> tuple[int, ...]:
        """Returns what these seats have together at the count, weightiest first."""
        held = [armies for owner, armies in zip(p.owners, p.armies, strict=True) if owner in side]
        return len(held), sum(held)
