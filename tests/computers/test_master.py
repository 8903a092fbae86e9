"""The master's ideas, each in a position on a ring of twelve territories, in regions of three."""

import zlib

import pytest

from tenka_core import Place, Trade, deal
from tenka_core.computers import master, planner
from tenka_core.computers.master.foresight import hunt_gain, land_prices
from tenka_core.computers.master.prices import Prices
from tenka_core.computers.master.weights import CROWD, DUEL
from tenka_core.computers.planner.hunts import Branch, Hunt
from tests.computers.test_planner import position
from tests.support.games import NAMES, play_out
from tests.support.positions import arranged


def after_turn(game, player=master):
    return play_out(game, player, until=lambda game: game.to_play != 0)


def test_it_knocks_a_player_out_for_their_cards():
    board = "a19 b2 c30 c1 c1 c30 b2 a2 c30 c1 c1 c30"
    game = position(board, phase="reinforce", reserve=8, hands=((), (0, 1, 2, 3), ()), trades=8)
    assert after_turn(game).out == (False, True, False)


def test_it_leaves_alone_a_knock_out_that_would_make_it_the_next_prey():
    game = position("a30 b26 c30 c1 c1 c1 c1 c1 c1 c1 c1 c1", hands=((4, 5), (6, 7), ()), trades=8, conquered=True)
    assert planner(game.view(0), None).target == 1
    assert after_turn(game).armies[1] == 26


def test_it_finishes_a_game_that_it_dominates():
    assert after_turn(position("a300 b6 c6 d6 b6 c6 d6 b6 c6 d6 b6 c6")).winners == (0,)


def test_it_can_weigh_a_hunt_whose_way_knocks_out_every_other_rival_too():
    prices = Prices(position("a40 b1 c1 c1 c1 c1 c1 c1 c1 c1 c1 b1").view(0), DUEL, CROWD)
    branch = Branch(0, 40, need=17, variance=10, route=list(range(1, 12)))
    assert hunt_gain(prices, Hunt([branch], 0.99, 10), trading=False) > 0


def test_it_keeps_a_small_set_and_trades_a_large_one():
    board = "a20 a20 a20 b30 b1 c1 b1 c1 b1 c1 b30 c30"
    game = position(board, phase="reinforce", reserve=5, hands=((0, 1, 2), (), ()))
    assert isinstance(master(game.view(0), None), Place)
    assert master(arranged(game, trades=16).view(0), None) == Trade((0, 1, 2))
    assert master(arranged(game, round=20).view(0), None) == Trade((0, 1, 2))


def test_it_saves_its_armies_early_and_spends_them_on_land_for_the_count():
    game = position("b3 a30 c3 b3 c3 b30 c30 b3 c3 b3 c3 b3", conquered=True)
    early, last = (len(after_turn(arranged(game, round=number)).view(0).own()) for number in (2, 20))
    assert early <= 3 < last


def test_the_win_chances_make_land_dearer_as_the_count_comes_near():
    game = deal(NAMES[:3], seed=5)
    last = (game.first + 2) % 3
    far, near = (Prices(arranged(game, round=n, to_play=last).view(last), DUEL, CROWD) for n in (8, 19))
    assert land_prices(near)[near.seat] > land_prices(far)[far.seat]


def test_it_places_starting_armies_in_tall_stacks_at_the_front():
    game = play_out(deal(NAMES[:2], seed=3, placing="hand"), master, until=lambda game: game.phase != "setUp")
    view = game.view(0)
    tallest = sorted(view.own(), key=lambda place: -view.armies[place])[:5]
    assert sum(view.armies[place] - 1 for place in tallest) >= 20
    assert view.targets(tallest[0])


@pytest.mark.parametrize(("seats", "key", "checksum"), [(2, "europe", 3856018489), (3, "world", 2752245436)])
def test_the_planner_which_is_the_yardstick_plays_as_it_did_when_it_was_released(seats, key, checksum):
    game = play_out(deal(NAMES[:seats], seed=9, rounds=10, map=key, placing="hand"), planner)
    assert zlib.crc32(str(game.compact_moves()).encode()) == checksum
