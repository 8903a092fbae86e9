"""Each seat's chance of winning, as estimated from games between computer players.

`forces` sums the board up for each side, `features` turns those sums into a row of numbers, and a network scores each
row. `python -m scripts.chances` fits its weights. `client/rules/chances/` is the same in JavaScript.
"""

from math import exp

from tenka_core.computers.chances.features import features
from tenka_core.computers.chances.forces import Forces, forces_of
from tenka_core.computers.network import network_of
from tenka_core.view import SeatView


def win_chances(view: SeatView) -> tuple[float, ...]:
    """Returns each seat's chance of winning. They add up to 1, so the seats of a team share its chance equally.

    It reads only what is public, so every seat's view of a position gives the same answer, and so does a spectator's
    copy of a sealed game. A result that is certain is exact: the game is over, or a side is out.
    """
    seats = range(len(view.hand_sizes))
    if view.phase == "over":
        return tuple((seat in view.winners) / len(view.winners) for seat in seats)
    forces = forces_of(view)
    chances = {
        seat: chance / len(side.seats)
        for side, chance in zip(forces.sides, side_chances(forces), strict=True)
        for seat in side.seats
    }
    return tuple(chances.get(seat, 0.0) for seat in seats)


def side_chances(forces: Forces) -> list[float]:
    """Returns the chance of each of `forces.sides`."""
    if forces.rounds_left >= 0:
        logs = list(map(network_of(__name__).score, features(forces)))
        highest = max(logs)
        odds = [exp(log - highest) for log in logs]
        total = sum(odds)
        return [one / total for one in odds]
    scores = [side.score for side in forces.sides]
    return [(score == max(scores)) / scores.count(max(scores)) for score in scores]
