"""The planner's ideas, each in a position on a ring of twelve territories, in regions of three."""

from tenka_core import Blitz, Map, Mission, Place, Rules, Trade, deal
from tenka_core.computers import planner
from tests.support.games import NAMES, play_out, ring_map
from tests.support.positions import arranged

RING = Map.from_data(ring_map(12))


def position(board, rules=None, **fields):
    """`board` gives each territory as its owner's letter and its armies. Seat a is to attack."""
    owners, armies = zip(*(("abcd".index(cell[0]), int(cell[1:])) for cell in board.split()), strict=True)
    game = deal(NAMES[: max(owners) + 1], seed=1, map=RING, rules=rules)
    usual = {"to_play": 0, "first": 0, "phase": "attack", "reserve": 0}
    return arranged(game, owners=owners, armies=armies, **(usual | fields))


def move(game):
    return planner(game.view(0), None)


def after_turn(game):
    return play_out(game, planner, until=lambda game: game.to_play != 0)


def first_target(game):
    return move(game).target


def test_it_takes_the_harder_way_when_that_completes_a_region():
    assert first_target(position("b9 c9 b1 a7 b2 a1 c1 c1 b1 c1 c1 b1")) == 4


def test_it_breaks_a_rivals_region_rather_than_take_plain_land():
    assert first_target(position("b1 b1 b1 a4 c1 b1 c1 b1 c1 b1 c1 c1")) == 2
    assert first_target(position("b1 c1 b1 b1 c1 a4 c1 c1 c1 b1 b1 c1")) == 6


def test_it_fights_through_a_poor_conquest_to_reach_a_region_behind_it():
    assert first_target(position("c1 b1 c9 b9 b1 b1 c2 a9 c1 b30 c30 c1")) == 6
    assert first_target(position("c1 b1 c9 b9 c9 b9 c2 a9 c1 b30 c30 c1")) == 8


def test_it_guards_the_gate_that_is_threatened():
    game = position("a2 a9 a2 b9 b1 c1 b1 c1 b1 c1 c1 b1", phase="fortify")
    assert after_turn(game).armies[2] > 7


def test_it_knocks_a_player_out_for_their_cards_with_two_stacks():
    board = "a9 b2 c30 c1 c1 c30 b2 a2 c30 c1 c1 c30"
    hands = ((), (0, 1, 2, 3), ())
    game = position(board, phase="reinforce", reserve=8, hands=hands, trades=8)
    assert after_turn(game).out == (False, True, False)


def test_it_keeps_a_small_set_and_trades_a_large_one():
    board = "a20 a20 a20 b30 b1 c1 b1 c1 b1 c1 b30 c30"
    game = position(board, phase="reinforce", reserve=5, hands=((0, 1, 2), (), ()))
    assert isinstance(move(game), Place)
    assert move(arranged(game, trades=9)) == Trade((0, 1, 2))
    assert move(arranged(game, round=20)) == Trade((0, 1, 2))


def test_it_attacks_the_leader():
    assert first_target(position("b1 a5 c1 b9 c9 b1 c1 b1 c1 b40 c9 b9")) == 0
    assert first_target(position("b1 a5 c1 b9 c9 b1 c1 b1 c1 b1 c60 b9")) == 2


def test_it_spends_its_armies_on_land_only_in_the_last_round():
    game = position("b6 a30 c6 b6 c6 b6 c6 b6 c6 b6 c6 b6", conquered=True)
    early, last = (len(after_turn(arranged(game, round=number)).view(0).own()) for number in (2, 20))
    assert early <= 2 < last


def test_it_finishes_a_game_that_it_dominates():
    assert after_turn(position("a300 b6 c6 d6 b6 c6 d6 b6 c6 d6 b6 c6")).winners == (0,)


def test_it_marches_on_the_last_capital():
    game = position("b1 b1 b1 a20 b2 b2 b3 b40 b1 b1 b1 b1", Rules(goal="capitals"), capitals=(3, 6))
    assert after_turn(game).winners == (0,)


def test_it_turns_whichever_way_its_mission_lies():
    game = position("c1 b1 c1 b1 c1 a20 b1 c1 b1 c40 b40 c40", Rules(goal="missions"))
    for regions, target in (((0, 1), 4), ((2,), 6)):
        missions = (Mission("regions", regions=regions), None, None)
        assert move(arranged(game, missions=missions)) == Blitz(5, target)
        assert after_turn(arranged(game, missions=missions)).winners == (0,)


def test_it_fortifies_through_a_teammates_land():
    game = position("c1 a9 c1 a1 b2 b1 d1 d1 b1 d1 b1 c1", Rules(teams=2), phase="fortify")
    assert after_turn(game).armies[3] == 9
