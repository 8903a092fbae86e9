"""The review of a game: how the chances moved, how much of that was dice, and where a computer would have done better.

`client/rules/review/` is the same in JavaScript, less the computer's turns.
"""

from math import sqrt
from statistics import NormalDist
from typing import Any

from tenka_core.computers import win_chances
from tenka_core.game import Game
from tenka_core.review.alternatives import alternatives
from tenka_core.review.deeds import deeds
from tenka_core.review.turns import Turn, turns_of

#: The longest game that is reviewed.
MAX_MOVES = 20_000

_TURNING_POINTS = 3


def review(game: Game) -> dict[str, Any]:
    """Returns the review as JSON data, which docs/review.md describes. It takes seconds."""
    turns = turns_of(game)
    chances = [(turn.start, turn.before) for turn in turns] + [(game, win_chances(game.view(0)))]
    sharpest = sorted(turns, key=lambda turn: (_is_quiet(turn), -abs(turn.change(turn.seat))))[:_TURNING_POINTS]
    return {
        "chances": [{"at": at.move_count, "round": at.round, "seats": list(seats)} for at, seats in chances],
        "turningPoints": [_turning_point(turn) for turn in sorted(sharpest, key=lambda turn: turn.start.move_count)],
        "players": [_player(turns, seat) for seat in range(len(game.hands))],
        "alternatives": alternatives(turns),
    }


def _is_quiet(turn: Turn) -> bool:
    """With no attack and no trade, a large change is more likely the estimate's error than a turning point."""
    return not any(entry.roll or entry.trade for entry in turn.entries)


def _turning_point(turn: Turn) -> dict[str, Any]:
    return {**turn.span(), "change": turn.change(turn.seat), **deeds(turn)}


def _player(turns: list[Turn], seat: int) -> dict[str, Any]:
    """Splits all that a seat's chance moved by into three parts, and says how lucky its dice were."""
    luck = sum(turn.luck[seat].pairs for turn in turns)
    spread = sqrt(sum(turn.luck[seat].variance for turn in turns))
    return {
        "dice": sum(turn.luck[seat].chance for turn in turns),
        "choices": sum(turn.by_choice(seat) for turn in turns if turn.seat == seat),
        "others": sum(turn.by_choice(seat) for turn in turns if turn.seat != seat),
        "luck": luck,
        "luckierThan": NormalDist().cdf(luck / spread) if spread else 0.5,
    }
