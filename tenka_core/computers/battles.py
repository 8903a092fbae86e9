"""What to expect of a battle, worked out from every way that the dice can fall."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

EXACT = 80
"""Battles with up to this many armies a side are exact. Larger ones are scaled down to it."""


class Forecast(NamedTuple):
    """The expected end of one battle. Losses are means."""

    chance: float
    lost_in_victory: float
    lost: float
    killed: float


def blitz(armies: int, defenders: int) -> Forecast:
    """Returns the forecast for a territory of `armies` that attacks until it wins or has one army left."""
    return _look_up(table(prudent=False), armies, defenders)


def assault(armies: int, defenders: int) -> Forecast:
    """Returns the forecast for a territory that throws once, and goes on while it has more dice than the defender."""
    return _look_up(table(prudent=True), armies, defenders)


def _look_up(rows: list[list[Forecast]], armies: int, defenders: int) -> Forecast:
    if armies <= EXACT and defenders <= EXACT:
        return rows[armies][defenders]
    # Against half the table's side, more armies than it holds change nothing that matters.
    scale = max(1.0, min(max(armies, defenders) / EXACT, 2 * defenders / EXACT))
    chance, lost_in_victory, lost, killed = rows[min(EXACT, max(1, round(armies / scale)))][round(defenders / scale)]
    return Forecast(chance, lost_in_victory * scale, lost * scale, killed * scale)


@cache
def throw_results(attack_dice: int, defence_dice: int) -> list[tuple[int, int, float]]:
    """Returns (attacker's loss, defender's loss, chance) for each result of one throw."""
    pairs = min(attack_dice, defence_dice)
    attacks, defences = (
        Counter(tuple(sorted(dice, reverse=True)[:pairs]) for dice in product(range(6), repeat=count))
        for count in (attack_dice, defence_dice)
    )
    ways: Counter[int] = Counter()
    for attack, defence in product(attacks, defences):
        ways[sum(a > d for a, d in zip(attack, defence, strict=True))] += attacks[attack] * defences[defence]
    return [(pairs - killed, killed, count / ways.total()) for killed, count in sorted(ways.items())]


@cache
def table(*, prudent: bool) -> list[list[Forecast]]:
    """Returns the exact forecasts as `rows[armies][defenders]`: an assault's if `prudent`, else a blitz's."""
    won, stopped = Forecast(1.0, 0.0, 0.0, 0.0), Forecast(0.0, 0.0, 0.0, 0.0)
    rows = [[won] + [stopped] * EXACT for _ in range(EXACT + 1)]
    for armies, defenders in product(range(2, EXACT + 1), range(1, EXACT + 1)):
        chance = lost_in_victory = lost = killed = 0.0
        for loss, kill, share in throw_results(min(3, armies - 1), min(2, defenders)):
            left, standing = armies - loss, defenders - kill
            gives_up = prudent and standing and left - 1 <= min(2, standing)
            rest = stopped if gives_up else rows[left][standing]
            chance += share * rest.chance
            lost_in_victory += share * rest.chance * (loss + rest.lost_in_victory)
            lost += share * (loss + rest.lost)
            killed += share * (kill + rest.killed)
        rows[armies][defenders] = Forecast(chance, lost_in_victory / chance if chance else 0.0, lost, killed)
    return rows
