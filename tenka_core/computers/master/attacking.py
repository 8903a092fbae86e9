"""Whether to hunt, which attack comes next, and how many armies follow it in."""

from dataclasses import replace
from functools import partial

from tenka_core.computers.battles import assault
from tenka_core.computers.master.foresight import hunt_gain
from tenka_core.computers.master.garrisons import Garrisons
from tenka_core.computers.master.prices import Prices
from tenka_core.computers.planner.attacking import move_in
from tenka_core.computers.planner.chains import best_chain
from tenka_core.computers.planner.goals import VICTORY
from tenka_core.computers.planner.hunts import Hunt, best_hunt
from tenka_core.moves import Attack, Blitz, EndAttack, Move

MOST_STACKS = 6
# A closer battle is fought a throw at a time, so that it can be broken off. A long one would take too many moves.
_SURE = 0.93
_LONG_BATTLE = 12


def sound_hunt(
    prices: Prices, pool: int = 0, stacks: dict[int, int] | None = None, *, trading: bool = False
) -> Hunt | None:
    """Returns the planner's best hunt if it wins the game or raises the master's chances, with that rise as its worth.

    `pool` and `stacks` are as for `best_hunt`. With `trading`, the pool includes a set that is yet to be traded.
    """
    hunt = best_hunt(prices, pool, stacks)
    if hunt is None or hunt.worth > hunt.chance * VICTORY / 2:
        return hunt
    weights, troops = prices.weights, prices.troops[prices.seat] + prices.view.reserve
    worth = hunt_gain(prices, hunt, trading=trading) + weights.appetite * hunt.worth / troops - weights.doubt
    return replace(hunt, worth=worth) if worth > 0 else None


def attack(prices: Prices) -> Move:
    """Returns the first attack of a sound hunt or of the best chain, or the end of attacking."""
    if hunt := sound_hunt(prices):
        branch = min(hunt.branches, key=lambda branch: branch.chance())
        if branch.armies > 1:
            return Blitz(branch.source, branch.route[0])
    garrisons, armies, weights = Garrisons(prices, heedful=prices.heedful), prices.armies, prices.weights
    stacks = sorted((place for place in prices.front if armies[place] > 1), key=lambda place: -armies[place])
    battles: list[tuple[float, float, int, int]] = []
    for rank, place in enumerate(stacks):
        if battles and rank >= (1 + prices.thorough if prices.long_turn else MOST_STACKS):
            break
        chain = best_chain(prices, garrisons, place, armies[place], card=prices.card)
        if chain.worth > max(0.0, weights.bar):
            chance = assault(armies[place], armies[chain.target]).chance
            battles.append((chain.worth + weights.certainty * chance, chance, place, chain.target))
    if not battles:
        return EndAttack()
    _, chance, source, target = max(battles, key=lambda battle: battle[0])
    if not prices.long_turn and chance <= _SURE and min(armies[source], armies[target]) <= _LONG_BATTLE:
        return Attack(source, target, min(3, armies[source] - 1))
    return Blitz(source, target)


def occupy(prices: Prices) -> Move:
    """Returns how many armies follow a conquest."""
    cuts = () if prices.long_turn else (3, 1)
    return move_in(prices, Garrisons(prices) if prices.heedful else None, partial(sound_hunt, prices), cuts)
