"""Looking past the turn: the master imagines the position after a choice, and asks for its chance of winning there.

Chances are compared as log odds, so that a choice counts for as much in a game that is nearly won or lost.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import log, sqrt

from tenka_core.cards import MUST_TRADE_AT, ONE_OF_EACH
from tenka_core.computers.chances import side_chances, win_chances
from tenka_core.computers.chances.forces import forces_of
from tenka_core.computers.planner.hunts import Hunt
from tenka_core.computers.planner.survey import Survey
from tenka_core.view import SeatView

_DEAREST_LAND = 12.0


def _log_odds(chance: float) -> float:
    return log((chance + 1e-6) / (1 - chance + 1e-6))


def _chance(view: SeatView) -> float:
    friends = view.friends[view.seat]
    # The way to one rival's last territory may lead through all that the others have.
    if all(out or seat in friends for seat, out in enumerate(view.out)):
        return 1.0
    return win_chances(view)[view.seat] * len(friends)


def _at_rest(survey: Survey, more: int = 0) -> SeatView:
    """Returns the position after a quiet turn that earns a card, with its reserve and `more` on its tallest stack."""
    view, armies = survey.view, list(survey.armies)
    if view.occupying:
        source, target, _ = view.occupying
        armies[source], armies[target] = 1, armies[source] - 1
    armies[max(survey.front or view.own(), key=survey.armies.__getitem__)] += view.reserve + more
    return replace(view, armies=tuple(armies), reserve=0, phase="fortify", occupying=None, conquered=True)


def _after_trade(view: SeatView) -> SeatView:
    hand_sizes = tuple(size - 3 * (seat == view.seat) for seat, size in enumerate(view.hand_sizes))
    return replace(view, hand_sizes=hand_sizes, trades=view.trades + 1)


def trade_gain(survey: Survey, worth: int) -> float:
    """Returns how much better it is to end the turn with a set's armies on the board than with its cards in hand."""
    return _log_odds(_chance(_after_trade(_at_rest(survey, worth)))) - _log_odds(_chance(_at_rest(survey)))


def land_prices(survey: Survey) -> list[float]:
    """Returns, by owner, the worth in armies to the master of a territory that it gains, or that a rival loses."""
    forces = forces_of(_at_rest(survey))
    ours = next(index for index, side in enumerate(forces.sides) if survey.seat in side.seats)

    def standing(index: int, troops: float, land: int) -> float:
        side, sides, more = forces.sides[index], list(forces.sides), troops + land / 3
        sides[index] = replace(
            side,
            troops=side.troops + more,
            spare=side.spare + more,
            tallest=side.tallest + troops / 2,
            land=side.land + land,
            income=side.income + land / 3,
            score=(side.score[0], side.score[1] + land, side.score[2]),
        )
        return _log_odds(side_chances(replace(forces, sides=sides))[ours])

    now, step = standing(ours, 0, 0), 1 + 0.1 * forces.sides[ours].troops
    army = max(standing(ours, step, 0) - now, 0.02) / step
    prices = [0.0] * len(survey.land)
    for index, side in enumerate(forces.sides):
        price = (standing(index, 0, 1) - now) / army * (1 if index == ours else -1)
        for seat in side.seats:
            prices[seat] = max(-1.0, min(_DEAREST_LAND, price))
    return prices


def hunt_gain(survey: Survey, hunt: Hunt, *, trading: bool) -> float:
    """Returns how much better it is to try a hunt, after trading a set if `trading`, than to end the turn quietly.

    A hunt that fails leaves its quarry and their cards to whoever plays next, which a price in armies can't show.
    """
    view = _after_trade(survey.view) if trading else survey.view
    owners, armies = list(view.owners), list(view.armies)
    if view.occupying:
        source, target, least = view.occupying
        hunting = any(branch.source in (source, target) for branch in hunt.branches)
        armies[source], armies[target] = 1, least if hunting else armies[source] - 1
    for branch in hunt.branches:
        for territory in (branch.source, *branch.route):
            owners[territory], armies[territory] = view.seat, 1
        # A close hunt that succeeds has had better dice than the mean.
        luck = (1 - branch.chance()) * sqrt(branch.variance)
        armies[branch.route[-1]] = max(1, int(branch.armies + branch.extra - branch.need + luck))
    won = replace(_after_conquests(view, owners, armies), phase="attack")
    if won.hand_sizes[view.seat] > MUST_TRADE_AT:
        while won.hand_sizes[view.seat] >= MUST_TRADE_AT:
            won = replace(_after_trade(won), reserve=won.reserve + won.worth(ONE_OF_EACH))
    weakest = min(hunt.branches, key=lambda branch: branch.chance())
    last = weakest.route[-1]
    owners[last], armies[last] = view.owners[last], int(1 + sqrt(weakest.variance) / 2)
    lost = replace(_after_conquests(view, owners, armies), phase="fortify")
    tried = hunt.chance * _chance(won) + (1 - hunt.chance) * _chance(lost)
    return _log_odds(tried) - _log_odds(_chance(_at_rest(survey)))


def _after_conquests(view: SeatView, owners: Sequence[int], armies: Sequence[int]) -> SeatView:
    """Returns the view with this board, where the master has the cards of those who have no land left."""
    out = tuple(seat not in owners for seat in range(len(view.out)))
    hand_sizes = [0 if gone else size for gone, size in zip(out, view.hand_sizes, strict=True)]
    hand_sizes[view.seat] += sum(view.hand_sizes) - sum(hand_sizes)
    return replace(
        view,
        owners=tuple(owners),
        armies=tuple(armies),
        out=out,
        hand_sizes=tuple(hand_sizes),
        reserve=0,
        occupying=None,
        conquered=True,
    )
