"""What the strongest computer would have done in the turns that cost a player most."""

from random import Random
from typing import Any

from tenka_core.computers import master
from tenka_core.computers.battles import throw_results
from tenka_core.review.dice import with_chosen_dice
from tenka_core.review.turns import Turn

_TRIED_FOR_A_SEAT = 3
_KEPT_FOR_A_SEAT = 2
# The computer plays for estimates like the one that judges it, so a small lead proves nothing.
_LEAST_LEAD = 0.05


def alternatives(turns: list[Turn]) -> list[dict[str, Any]]:
    """Returns, as JSON data, each seat's turns that the computer plays clearly better, in the order of the game."""
    found = []
    for seat in {turn.seat for turn in turns}:
        # A viewer's copy of a sealed game lacks the others' cards, which are negative there.
        own = [turn for turn in turns if turn.seat == seat and turn.is_over and min(_hand(turn), default=0) >= 0]
        tried = [(turn, _computer_turn(turn)) for turn in sorted(own, key=_gain)[:_TRIED_FOR_A_SEAT]]
        tried.sort(key=lambda pair: _gain(pair[0]) - _gain(pair[1]))
        found += [pair for pair in tried[:_KEPT_FOR_A_SEAT] if _gain(pair[1]) - _gain(pair[0]) >= _LEAST_LEAD]
    return [
        {
            **played.span(),
            "played": _gain(played) / len(_side(played)),
            "better": _gain(better) / len(_side(played)),
            "moves": [list(entry.move.compact()) for entry in better.entries],
        }
        for played, better in sorted(found, key=lambda pair: pair[0].start.move_count)
    ]


def _hand(turn: Turn) -> list[int]:
    return [card for hand in turn.start.hands for card in hand]


def _side(turn: Turn) -> tuple[int, ...]:
    return turn.start.table.friends[turn.seat]


def _gain(turn: Turn) -> float:
    """Returns what a turn did to its side's chance, dice aside. Taking the dice out can't take a chance past 0 or 1."""
    before = sum(turn.before[seat] for seat in _side(turn))
    return max(-before, min(1 - before, sum(turn.by_choice(seat) for seat in _side(turn))))


def _computer_turn(played: Turn) -> Turn:
    """Plays the same turn again with average dice, so that the plan shown is not one that luck made or spoilt."""
    owed = 0.0

    def average_kills(attackers: int, defenders: int) -> int:
        nonlocal owed
        owed += sum(odds * kills for _, kills, odds in throw_results(attackers, defenders))
        kills = max(0, min(round(owed), attackers, defenders))
        owed -= kills
        return kills

    position, random = with_chosen_dice(played.start, average_kills), Random(0).random
    turn = Turn(position)
    while not turn.is_over:
        move = master(position.view(turn.seat), random)
        position = position.play(move)
        turn.add(move, position)
    return turn
