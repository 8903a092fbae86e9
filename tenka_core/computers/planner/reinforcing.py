"""Where new armies go, and when cards are traded for more."""

from tenka_core.computers.battles import assault
from tenka_core.computers.planner.chains import best_chain
from tenka_core.computers.planner.defence import Defence
from tenka_core.computers.planner.hunts import best_hunt
from tenka_core.computers.planner.survey import Survey
from tenka_core.computers.terrain import members
from tenka_core.computers.trading import best_set
from tenka_core.moves import Capital, Move, Place, Trade

_MOST_WEIGHED = 16
_CANDIDATES = 4
# The rules place one army or all, so each army split off costs a move.
_MOST_SPLIT_OFF = 16


def pick_capital(survey: Survey) -> Move:
    """Returns the capital: a tall stack beside a prize, since a capital comes with a garrison."""
    return Capital(max(members(survey.own), key=lambda place: promise_of(survey, place, 5) + survey.armies[place] / 2))


def set_up(survey: Survey) -> Move:
    """Returns a starting army's placement: at the front, where the prizes are, in a few tall stacks."""
    return Place(max(survey.front or members(survey.own), key=lambda place: promise_of(survey, place, 3)), 1)


def reinforce(survey: Survey) -> Move:
    """Returns a trade or a placement."""
    view = survey.view
    if (cards := best_set(view)) and _should_trade(survey, view.worth(cards)):
        return Trade(cards)
    reserve = view.reserve
    if hunt := best_hunt(survey, reserve):
        helped = sorted((branch.extra, branch.source) for branch in hunt.branches if branch.extra)
        if 0 < reserve - helped[-1][0] <= _MOST_SPLIT_OFF:
            return Place(helped[0][1], 1)
        return Place(helped[-1][1], reserve)
    return _place(survey, reserve)


def _should_trade(survey: Survey, worth: int) -> bool:
    view = survey.view
    if len(view.hand) >= 5 or not survey.rounds_left or worth >= survey.weights.patience * survey.troops[survey.seat]:
        return True
    hunt = best_hunt(survey, view.reserve + worth)
    return hunt is not None


def promise_of(survey: Survey, place: int, reserve: int) -> float:
    """Returns a quick guess at how much good `reserve` armies do on `place`."""
    armies, best = survey.armies[place], 0.0
    for target in survey.targets(place, survey.foreign):
        if survey.foreign >> target & 1:
            chance, _, lost, killed = assault(armies + reserve, survey.armies[target])
            worth = (
                chance * (1 + survey.gain(target, survey.own)) + survey.rivalry[survey.owners[target]] * killed - lost
            )
            best = max(best, worth)
    return best + 0.15 * armies


def _place(survey: Survey, reserve: int) -> Move:
    promise = {place: promise_of(survey, place, reserve) for place in survey.front}
    front = sorted(promise, key=lambda place: -promise[place])[:_MOST_WEIGHED]
    if not front:
        return Place(next(members(survey.own)), reserve)
    defence, armies = Defence(survey), survey.armies
    safe_now = defence.safety(0, {})
    guarded = {place: defence.safety(0, {place: armies[place] + reserve}) - safe_now for place in front if safe_now}
    front.sort(key=lambda place: -promise[place] - guarded.get(place, 0))
    # The card counts for a placement only if no stack could earn it unaided.
    card = 0.0 if any(has_easy_prey(survey, place) for place in front) else survey.card

    def worth(place: int, more: int) -> float:
        stack = armies[place] + more
        safety = defence.safety(0, {place: stack}) if safe_now and more else safe_now
        return safety + defence.readiness(place, stack, 0) + best_chain(survey, defence, place, stack, card=card).worth

    before = {place: worth(place, 0) for place in front[:_CANDIDATES]}
    whole = {place: worth(place, reserve) - before[place] for place in before}
    main = max(whole, key=whole.__getitem__)
    if survey.thorough and 1 < reserve <= _MOST_SPLIT_OFF and len(before) > 1:
        lot = min(2, reserve // 2)
        aside = {place: worth(place, lot) - before[place] for place in before if place != main}
        second = max(aside, key=aside.__getitem__)
        if aside[second] + worth(main, reserve - lot) - before[main] > whole[main] + 0.1:
            return Place(second, 1)
    return Place(main, reserve)


def has_easy_prey(survey: Survey, place: int) -> bool:
    armies = survey.armies
    return armies[place] > 3 and any(
        survey.foreign >> target & 1 and armies[place] > 2 * armies[target] + 1
        for target in survey.targets(place, survey.foreign)
    )
