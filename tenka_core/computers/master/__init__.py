"""The strongest level, which looks past its own turn by its chance of winning.

`duel` plays a close game of two. In any other game the master searches as the planner does.
`prices` and `garrisons` refine the planner's survey and defence. `foresight` imagines the board after a choice, and
asks what the master's chance of winning would be there. The other modules each decide a phase from these.
"""

from collections.abc import Callable

from tenka_core.computers.master import attacking, reinforcing
from tenka_core.computers.master.duel import duel_move
from tenka_core.computers.master.garrisons import Garrisons
from tenka_core.computers.master.prices import Prices
from tenka_core.computers.master.weights import CROWD, DUEL, MasterWeights
from tenka_core.computers.network import network_of
from tenka_core.computers.planner import regrouping
from tenka_core.computers.planner.reinforcing import pick_capital, set_up
from tenka_core.moves import Move, Shift
from tenka_core.view import SeatView


def _shift(prices: Prices) -> Move:
    view = prices.view
    assert view.shifting
    # A step of a march to the front guards nothing yet, so no price says how many should take it.
    if not any(map(view.targets, view.shifting)):
        return Shift(view.armies[view.shifting[0]] - 1)
    return regrouping.shift(prices, Garrisons(prices))


_PHASES: dict[str, Callable[[Prices], Move]] = {
    "capital": pick_capital,
    "setUp": set_up,
    "reinforce": reinforcing.reinforce,
    "attack": attacking.attack,
    "occupy": attacking.occupy,
    "fortify": lambda prices: regrouping.fortify(prices, Garrisons(prices)),
    "shift": _shift,
}


def master(view: SeatView, random: Callable[[], float]) -> Move:
    """Returns the master's move. It draws nothing from `random`. Raises ValueError if the seat is not to play."""
    if view.seat == view.to_play and (move := duel_move(view, network_of("tenka_core.computers.master.duel"))):
        return move
    return decide(view, DUEL, CROWD)


def decide(view: SeatView, duel: MasterWeights, crowd: MasterWeights) -> Move:
    """Returns the move by the prices that these weights set, against one rival and against several."""
    if view.phase == "over" or view.seat != view.to_play:
        raise ValueError(f"Seat {view.seat} is not to play.")
    return _PHASES[view.phase](Prices(view, duel, crowd))
