"""What a region is worth."""

from dataclasses import dataclass

from tenka_core import Map
from tenka_server.mapmaker.limits import MAX_BONUS


@dataclass(frozen=True)
class Appraisal:
    """A region's territories, and how many of them can be attacked from outside it."""

    territories: int
    exposed: int

    @property
    def bonus(self) -> int:
        """Two armies for every five territories to take or guard: within one of each bonus on the world map."""
        return min(MAX_BONUS, round(0.4 * (self.territories + self.exposed))) if self.exposed else 0


def appraise(board: Map) -> list[Appraisal]:
    """Returns an appraisal of each region."""
    return [
        Appraisal(
            len(region.territories),
            sum(any(other not in region.territories for other in board.neighbours[at]) for at in region.territories),
        )
        for region in board.regions
    ]
