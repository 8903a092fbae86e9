"""Where new armies go, and when cards are traded for more."""

from tenka_core.cards import MUST_TRADE_AT
from tenka_core.computers.master.attacking import MOST_STACKS, sound_hunt
from tenka_core.computers.master.foresight import trade_gain
from tenka_core.computers.master.garrisons import Garrisons
from tenka_core.computers.master.prices import Prices
from tenka_core.computers.planner.chains import best_chain
from tenka_core.computers.planner.hunts import Hunt
from tenka_core.computers.planner.reinforcing import has_easy_prey, promise_of
from tenka_core.computers.terrain import members
from tenka_core.computers.trading import best_set
from tenka_core.moves import Move, Place, Trade

_MOST_WEIGHED = 16
_CANDIDATES = 6
# The rules place one army or all, so each army split off costs a move.
_MOST_SPLIT_OFF = 16


def reinforce(prices: Prices) -> Move:
    """Returns a trade or a placement."""
    view = prices.view
    cards, reserve = best_set(view), view.reserve
    if cards and (len(view.hand) >= MUST_TRADE_AT or not prices.rounds_left or not reserve):
        return Trade(cards)
    hunt = sound_hunt(prices, reserve)
    if cards and _should_trade(prices, view.worth(cards), hunt):
        return Trade(cards)
    if hunt:
        helped = sorted((branch.extra, branch.source) for branch in hunt.branches if branch.extra)
        if 0 < reserve - helped[-1][0] <= _MOST_SPLIT_OFF:
            return Place(helped[0][1], 1)
        return Place(helped[-1][1], reserve)
    return _place(prices, reserve)


def _should_trade(prices: Prices, worth: int, hunt: Hunt | None) -> bool:
    """Returns whether to trade a set that could be kept. `hunt` is the one that the master has without it."""
    weights, rules = prices.weights, prices.view.rules
    urge = worth / prices.troops[prices.seat] - weights.patience
    # A rival who trades first takes the lower value, and leaves the higher.
    if rules.cards == "rising" and rules.order == "classic":
        urge -= weights.waiting * prices.rivals_set_chance()
    if urge + (weights.cashing and weights.cashing * trade_gain(prices, worth)) >= 0:
        return True
    richer = sound_hunt(prices, prices.view.reserve + worth, trading=True)
    return richer is not None and (hunt is None or richer.worth >= hunt.worth)


def _place(prices: Prices, reserve: int) -> Move:
    promise = {place: promise_of(prices, place, reserve) for place in prices.front}
    front = sorted(promise, key=lambda place: -promise[place])[:_MOST_WEIGHED]
    if not front:
        return Place(next(members(prices.own)), reserve)
    garrisons, armies, weights = Garrisons(prices), prices.armies, prices.weights
    front.sort(key=lambda place: -promise[place] - garrisons.safety(0, {place: armies[place] + reserve}))
    # The card counts for a placement only if no stack could earn it unaided.
    card = 0.0 if any(has_easy_prey(prices, place) for place in front) else prices.card
    plans = _plans(prices, garrisons) if weights.teamwork else {}

    def worth(place: int, more: int) -> float:
        stack = armies[place] + more

        def beside(taken: int, card: float) -> float:
            standing = garrisons.safety(taken, {place: stack}) + garrisons.readiness(place, stack, taken)
            return standing + best_chain(prices, garrisons, place, stack, card=card, taken=taken).worth

        # The other stacks may take this one's targets anyway, or the rest of a region that it could then complete.
        alone, others = beside(0, card), sum(plans.values()) - plans.get(place, 0)
        return alone + weights.teamwork * (beside(others, 0.0) - alone) if others else alone

    before = {place: worth(place, 0) for place in front[:_CANDIDATES]}
    whole = {place: worth(place, reserve) - before[place] for place in before}
    main = max(whole, key=whole.__getitem__)
    if not prices.long_turn and 1 < reserve <= _MOST_SPLIT_OFF and len(before) > 1:
        lot = min(2, reserve // 2)
        aside = {place: worth(place, lot) - before[place] for place in before if place != main}
        second = max(aside, key=aside.__getitem__)
        if aside[second] + worth(main, reserve - lot) - before[main] > whole[main] + weights.splitting:
            return Place(second, 1)
    return Place(main, reserve)


def _plans(prices: Prices, garrisons: Garrisons) -> dict[int, int]:
    """Returns what each of the tallest stacks would take with no new armies, if the taller ones chose first."""
    armies, plans, taken = prices.armies, {}, 0
    stacks = sorted((place for place in prices.front if armies[place] > 2), key=lambda place: -armies[place])
    for place in stacks[:MOST_STACKS]:
        plans[place] = best_chain(prices, garrisons, place, armies[place], taken=taken).taken & ~taken
        taken |= plans[place]
    return plans
