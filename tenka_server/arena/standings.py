"""What a contest's results add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from tenka_server.arena.contest import Contest, Result

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's record. `low` and `high` bound its rate of wins with 95% confidence."""

    player: str
    wins: float
    rate: float
    low: float
    high: float
    ms_per_move: float
    faults: int


def wilson(wins: float, games: int) -> tuple[float, float]:
    """Returns the 95% Wilson score interval of a rate."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, middle - reach), min(1.0, middle + reach)


def standings(contest: Contest, results: Sequence[Result]) -> list[Standing]:
    """Returns each player's record over one result or more, in the contest's order."""
    table = []
    for index, player in enumerate(contest.players):
        wins = sum(result.scores[index] for result in results)
        moves = sum(result.moves[index] for result in results)
        milliseconds = 1000 * sum(result.seconds[index] for result in results) / max(1, moves)
        faults = sum(index in result.faults for result in results)
        table.append(Standing(player, wins, wins / len(results), *wilson(wins, len(results)), milliseconds, faults))
    return table
