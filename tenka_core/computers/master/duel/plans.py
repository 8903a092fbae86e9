"""Chains of conquests, judged by the chance of winning from the board that each leaves."""

from collections.abc import Iterable, Iterator
from math import exp, log
from typing import NamedTuple

from tenka_core.computers.battles import assault
from tenka_core.computers.master.duel.board import Board
from tenka_core.computers.master.duel.features import RIVAL

_DEPTH = 8
# The width of the beam when an attack is chosen, and when a whole turn is only sketched.
_WIDE, _NARROW = 3, 1
_LONG_SHOT = 0.15
# A defeat that is less likely than this is priced by its losses, at these log odds an army, and not by the network.
_LIKELY_DEFEAT = 0.4
_ARMY = 0.2


class Plan(NamedTuple):
    """A chain of conquests by the stack that ends on `place`, and the board if they all succeed."""

    board: Board
    place: int
    #: The source and target of its first attack, or None to stand still.
    opening: tuple[int, int] | None = None
    success: float = 1.0
    #: The chance of failing on the way, and winning the game all the same.
    recovery: float = 0.0

    def chance(self) -> float:
        """Returns the chance of winning the game."""
        return self.recovery + self.success * _chance(self.board.score)

    def score(self) -> float:
        """Returns the log odds of winning the game."""
        chance = self.chance()
        return log((chance + 1e-6) / (1 - chance + 1e-6))


def _chance(score: float) -> float:
    return 1 / (1 + exp(-max(-30.0, score)))


def best_plan(board: Board) -> Plan | None:
    """Returns the best chain of any stack, or None if none can attack. It may be worse than standing still."""
    return max(_chains(board, board.front(), thorough=True), key=Plan.chance, default=None)


def outlook(board: Board, sources: Iterable[int]) -> float:
    """Returns the log odds of winning if each of these stacks in turn follows its best chain."""
    score = board.score
    for source in sources:
        plan = max([Plan(board, source), *_chains(board, [source], thorough=False)], key=Plan.chance)
        score += plan.score() - board.score
        board = plan.board
    return score


def _chains(board: Board, sources: Iterable[int], *, thorough: bool) -> Iterator[Plan]:
    """Yields each first conquest from `sources`, then each way to go on from the best few of those, and so on."""
    plans = [Plan(board, source) for source in sources]
    for depth in range(_DEPTH):
        plans = [longer for plan in plans for longer in _extended(plan, wearing_down=thorough and not depth)]
        yield from plans
        plans = sorted(filter(_can_go_on, plans), key=Plan.chance, reverse=True)[: _WIDE if thorough else _NARROW]


def _can_go_on(plan: Plan) -> bool:
    return plan.board.armies[plan.place] >= 1.5 and bool(plan.board.targets(plan.place))


def _extended(plan: Plan, *, wearing_down: bool) -> Iterator[Plan]:
    """Yields the plan with each next conquest. `wearing_down` allows long shots with three dice, for their kills."""
    board, source = plan.board, plan.place
    stack = int(board.armies[source] + 0.5)
    for target in board.targets(source):
        guard = int(board.armies[target])
        chance, lost_in_victory, lost, killed = assault(stack, guard)
        if chance < _LONG_SHOT and not (wearing_down and stack > 3):
            continue
        recovery, defeat = plan.recovery, 1 - chance
        if defeat > 1e-4:
            # The mean losses of each side in the battles that are lost.
            lost, killed = (lost - chance * lost_in_victory) / defeat, (killed - chance * guard) / defeat
            if plan.success * defeat > _LIKELY_DEFEAT:
                score = board.adding({source: -lost, target: -killed}).score
            else:
                score = board.score - _ARMY * (lost - killed * (board.owners[target] == RIVAL))
            recovery += plan.success * defeat * _chance(score)
        won = board.taking(source, target, lost_in_victory)
        yield Plan(won, target, plan.opening or (source, target), plan.success * chance, recovery)
