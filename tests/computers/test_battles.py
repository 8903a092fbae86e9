from fractions import Fraction
from random import Random

import pytest

from tenka_core import deal
from tenka_core.computers.battles import EXACT, assault, blitz
from tests.support.positions import arranged


def test_small_battles_have_the_odds_that_counting_the_dice_gives():
    one_die, two_dice = Fraction(15, 36), Fraction(125, 216)
    assert blitz(2, 1).chance == pytest.approx(one_die)
    assert blitz(3, 1).chance == pytest.approx(two_dice + (1 - two_dice) * one_die)
    assert blitz(2, 2).chance == pytest.approx(Fraction(55, 216) * one_die)
    assert blitz(1, 1).chance == 0


def test_an_assault_stops_once_it_has_no_more_dice_than_the_defender():
    both, split = Fraction(2890, 7776), Fraction(2611, 7776)
    assert assault(4, 2).chance == pytest.approx(both + split * Fraction(125, 216))


def test_a_forecast_agrees_with_the_engines_dice():
    game = deal(["A", "B"], seed=1)
    target, random = game.table.map.neighbours[0][0], Random(1)
    owners = [1] * 42
    owners[0], armies = 0, [1] * 42
    armies[0], armies[target] = 9, 7
    fields = {"owners": tuple(owners), "armies": tuple(armies), "phase": "attack", "to_play": 0}
    ends = [arranged(game, _stream=random.getrandbits(32), **fields).play(["b", 0, target]) for _ in range(4000)]
    forecast = blitz(9, 7)
    assert sum(end.phase == "occupy" for end in ends) / 4000 == pytest.approx(forecast.chance, abs=0.025)
    assert sum(9 - end.armies[0] for end in ends) / 4000 == pytest.approx(forecast.lost, abs=0.15)
    assert sum(7 - end.armies[target] for end in ends) / 4000 == pytest.approx(forecast.killed, abs=0.15)


def test_battles_beyond_the_table_keep_their_proportions():
    assert blitz(5000, 1) == pytest.approx(blitz(EXACT, 1))
    assert blitz(900, 300).chance > 0.999
    assert blitz(900, 300).lost == pytest.approx(0.85 * 300, rel=0.03)
    assert blitz(300, 900).chance < 0.001
    assert blitz(2, 5000).chance == 0
