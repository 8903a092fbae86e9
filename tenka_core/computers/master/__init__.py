"""The strongest level. At a crowded table it spends its armies far more sparingly than the planner does."""

from collections.abc import Callable
from dataclasses import replace

from tenka_core.computers.planner import plan
from tenka_core.computers.planner.weights import CROWD, DUEL
from tenka_core.moves import Move
from tenka_core.view import SeatView

_DUEL = replace(DUEL, rivalry=1.0, land=0.7, steepness=2.0)
_CROWD = replace(CROWD, rivalry=0.15, land=0.0, card=0.6, patience=0.5)


def master(view: SeatView, random: Callable[[], float]) -> Move:
    """Returns the master's move. It draws nothing from `random`. Raises ValueError if the seat is not to play."""
    return plan(view, _DUEL, _CROWD)
