"""The third level. It plans the rest of its turn afresh at every move, so it keeps no state.

`survey` prices each conquest and `defence` each garrison. `chains` searches one stack's conquests, and `hunts` plans
those that take several stacks. The other modules each decide a phase from these.
"""

from collections.abc import Callable

from tenka_core.computers.planner import attacking, regrouping, reinforcing
from tenka_core.computers.planner.survey import Survey
from tenka_core.computers.planner.weights import CROWD, DUEL, Weights
from tenka_core.moves import Move
from tenka_core.view import SeatView

_PHASES: dict[str, Callable[[Survey], Move]] = {
    "capital": reinforcing.pick_capital,
    "setUp": reinforcing.set_up,
    "reinforce": reinforcing.reinforce,
    "attack": attacking.attack,
    "occupy": attacking.occupy,
    "fortify": regrouping.fortify,
    "shift": regrouping.shift,
}


def planner(view: SeatView, random: Callable[[], float]) -> Move:
    """Returns the planner's move. It draws nothing from `random`. Raises ValueError if the seat is not to play."""
    return plan(view, DUEL, CROWD)


def plan(view: SeatView, duel: Weights, crowd: Weights) -> Move:
    """Returns the move by these weights, against one rival and against several."""
    if view.phase == "over" or view.seat != view.to_play:
        raise ValueError(f"Seat {view.seat} is not to play.")
    return _PHASES[view.phase](Survey(view, duel, crowd))
