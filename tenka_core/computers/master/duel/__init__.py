"""The master's play in a game of two, for as long as it is close.

Such a game turns on fractions of an army in its first few turns, which prices are too coarse to see. So the master
imagines the board that each choice would leave, and a network that has learnt from its games says which is best.
`features` measures a board, and `plans` searches the conquests.
"""

from collections.abc import Callable
from dataclasses import replace

from tenka_core.cards import MUST_TRADE_AT
from tenka_core.computers.battles import assault
from tenka_core.computers.master.duel.board import Board
from tenka_core.computers.master.duel.features import RIVAL
from tenka_core.computers.master.duel.plans import best_plan, outlook
from tenka_core.computers.network import Network
from tenka_core.computers.terrain import terrain_of
from tenka_core.computers.trading import best_set
from tenka_core.moves import Attack, Blitz, EndAttack, EndTurn, Fortify, Move, Occupy, Place, Shift, Trade
from tenka_core.reinforcing import TERRITORY_BONUS
from tenka_core.rules import Rules
from tenka_core.view import SeatView

# The log odds between which a game is close. Beyond them it is a matter of hunting down, or of a long shot.
_LOST, _WON = -3.5, 3.5
# A plan can't count on changing course as the dice fall, so an attack is better than it seems by these log odds.
_FLEXIBILITY = 0.02
# A closer battle is fought a throw at a time, so that it can be broken off.
_SURE = 0.7
# A set is traded unless keeping it is better by these log odds.
_HASTE = 0.03
_PLACES = 6
_STACKS = 3
_SOURCES = 4
_SHIFTS = 6


def is_familiar(view: SeatView) -> bool:
    """Returns whether the position is of the kind that the network has learnt from. This also bounds the search."""
    terrain = terrain_of(view.map)
    return (
        len(view.hand_sizes) == 2
        and view.rules == Rules(order=view.rules.order, first=view.rules.first)
        and view.phase in _PHASES
        and view.rounds - view.round >= 2
        and sum(view.armies) + view.reserve <= 300
        and 35 <= view.map.size <= 60
        and terrain.borders <= 3 * view.map.size
        and 4 <= len(terrain.regions) <= 15
        and all(1 <= region.bonus <= 10 for region in terrain.regions)
    )


def duel_move(view: SeatView, network: Network) -> Move | None:
    """Returns the move in a close duel of a familiar kind, and None in any other position."""
    if not is_familiar(view):
        return None
    board = settled = Board.of(view, network)
    if not (front := board.front()):
        return None
    if view.occupying:
        source, target, _ = view.occupying
        settled = board.taking(source, target, 0)
    elif view.reserve:
        settled = board.adding({front[0]: view.reserve})
    return _PHASES[view.phase](view, board) if _LOST < settled.score < _WON else None


def _best_placement(board: Board, reserve: int) -> tuple[float, int]:
    """Returns the log odds after the turn that the best place for `reserve` leads to, and that place."""
    options = {place: board.adding({place: reserve}) for place in board.front()}
    likely = sorted(options, key=lambda place: -options[place].score)[:_PLACES]
    return max((outlook(options[place], options[place].front()[:_STACKS]), place) for place in likely)


def _reinforce(view: SeatView, board: Board) -> Move:
    cards = best_set(view)
    if cards and len(view.hand) >= MUST_TRADE_AT:
        return Trade(cards)
    score, place = _best_placement(board, view.reserve)
    if cards:
        traded, _ = _best_placement(_after_trade(view, board, cards), view.reserve + view.worth(cards))
        if traded + _HASTE > score:
            return Trade(cards)
    return Place(place, view.reserve)


def _after_trade(view: SeatView, board: Board, cards: tuple[int, ...]) -> Board:
    shown = [card for card in cards if card in view.own()]
    worth = replace(view, trades=view.trades + 1).worth(cards)
    traded = replace(board, hands=(len(view.hand) - 3, board.hands[RIVAL]), set_worth=worth)
    return traded.adding(dict.fromkeys(shown[:1], TERRITORY_BONUS))


def _attack(view: SeatView, board: Board) -> Move:
    plan = best_plan(board)
    if not plan or not plan.opening or plan.score() + _FLEXIBILITY <= board.score:
        return EndAttack()
    source, target = plan.opening
    if assault(view.armies[source], view.armies[target]).chance <= _SURE:
        return Attack(source, target, min(3, view.armies[source] - 1))
    return Blitz(source, target)


def _occupy(view: SeatView, board: Board) -> Move:
    assert view.occupying
    source, target, least = view.occupying
    most = view.armies[source] - 1
    if least == most:
        return Occupy(most)

    def worth(moved: int) -> float:
        split = board.adding({source: -moved, target: moved})
        return outlook(split, sorted((target, source), key=lambda place: -split.armies[place]))

    return Occupy(max((most, least), key=worth))


def _fortify(view: SeatView, board: Board) -> Move:
    board, front = replace(board, moving=False), board.front()
    engaged = {place for place in front if any(board.owners[near] == RIVAL for near in board.targets(place))}
    stacks = [place for place in view.own() if view.armies[place] > 1]
    # A stack that faces the rival has work where it is, so it is less likely to move, and may leave half behind.
    stacks.sort(key=lambda place: 3 * (place in engaged) - view.armies[place])
    options: list[tuple[float, Move]] = [(board.score, EndTurn())]
    for source in stacks[:_SOURCES]:
        most = view.armies[source] - 1
        options += [
            (board.adding({source: -moved, target: moved}).score, Fortify(source, target))
            for target in view.joined(source)
            if target in front
            for moved in ((most, (most + 1) // 2) if most > 2 and source in engaged else (most,))
        ]
    return max(options, key=lambda option: option[0])[1]


def _shift(view: SeatView, board: Board) -> Move:
    assert view.shifting
    source, target = view.shifting
    board, most = replace(board, moving=False), view.armies[source] - 1
    counts = sorted({most - most * step // _SHIFTS for step in range(_SHIFTS)})
    return Shift(max(counts, key=lambda moved: board.adding({source: -moved, target: moved}).score))


_PHASES: dict[str, Callable[[SeatView, Board], Move]] = {
    "reinforce": _reinforce,
    "attack": _attack,
    "occupy": _occupy,
    "fortify": _fortify,
    "shift": _shift,
}
