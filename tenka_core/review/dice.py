"""What a battle's dice were worth, found by playing each throw again with every result that it could have had."""

from collections.abc import Callable
from dataclasses import dataclass

from tenka_core.attacking import losses
from tenka_core.chance import SeededChance
from tenka_core.computers import win_chances
from tenka_core.computers.battles import throw_results
from tenka_core.position import FrozenState, Position, freeze
from tenka_core.state import NEUTRAL, State, Throw


@dataclass
class Luck:
    """What a seat's dice brought it beyond the average: in its chance of winning, and in pairs of dice won."""

    chance: float = 0
    pairs: float = 0
    #: The variance of `pairs` under fair dice.
    variance: float = 0


@dataclass(frozen=True)
class _ChosenDice(SeededChance):
    kills: Callable[[int, int], int]

    def throw(self, p: State, nth: int, attackers: int, defenders: int) -> Throw:
        sixes = min(attackers, defenders) - self.kills(attackers, defenders)
        return (3,) * attackers, (6,) * sixes + (1,) * (defenders - sixes)


def with_chosen_dice(position: FrozenState, kills: Callable[[int, int], int]) -> Position:
    """Returns the position with its dice replaced: `kills` maps each side's number of dice to the defender's loss."""
    p = position._exact_copy(State)
    p._chance = _ChosenDice(kills)
    return freeze(p, Position)


def add_luck(luck: list[Luck], before: FrozenState, source: int, target: int, throws: tuple[Throw, ...]) -> None:
    """Adds one battle to each seat's luck. Under fair dice, what it adds is zero on average."""
    attacker, defender = before.to_play, before.owners[target]
    for throw in throws:
        dice, killed = len(throw[0]), losses(throw)[1]
        odds = {kills: odds for _, kills, odds in throw_results(dice, len(throw[1]))}
        after = {kills: _after_throw(before, source, target, dice, kills) for kills in odds}
        chances = {kills: win_chances(position.view(attacker)) for kills, position in after.items()}
        for seat, own in enumerate(luck):
            own.chance += chances[killed][seat] - sum(odds[kills] * chances[kills][seat] for kills in odds)
        mean = sum(odds[kills] * kills for kills in odds)
        for seat, sign in ((attacker, 1), (defender, -1)):
            if seat != NEUTRAL:
                luck[seat].pairs += sign * (killed - mean)
                luck[seat].variance += sum(odds[kills] * (kills - mean) ** 2 for kills in odds)
        before = after[killed]


def _after_throw(before: FrozenState, source: int, target: int, dice: int, kills: int) -> Position:
    return with_chosen_dice(before, lambda *_: kills).play(["a", source, target, dice])
