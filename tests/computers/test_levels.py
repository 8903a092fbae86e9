from dataclasses import replace
from itertools import product
from random import Random

import pytest

from tenka_core import BUILT_IN_MAPS, Map, Rules, deal
from tenka_core.computers import LEVELS, greedy, master, planner
from tenka_server.arena import Contest, play_all, standings
from tests.support.games import NAMES, erratic, play_out, ring_map, seal_for
from tests.support.positions import arranged

MIXES = [
    Rules(cards, goal, teams)
    for cards, goal, teams in product(("rising", "fixed", "none"), ("world", "capitals", "missions"), (0, 2, 3))
    if not (teams and goal == "missions")
]


def mixed_table(view, random):
    return (planner, greedy, erratic, master)[(view.seat + view.round // 2) % 4](view, random)


@pytest.mark.parametrize("number", range(len(MIXES)), ids=lambda number: str(MIXES[number].to_data()))
def test_the_levels_play_legally_under_every_mix_of_variants(number):
    rules, maps = MIXES[number], (*BUILT_IN_MAPS, Map.from_data(ring_map(12)))
    rules = replace(rules, order=("classic", "even")[number // 2 % 2], fortify=("adjacent", "joined")[number // 4 % 2])
    seats = 2 * rules.teams or 2 + number % 5
    chance = {"seal": seal_for(seats, number)} if number % 3 else {"seed": number}
    table = {"map": maps[number % len(maps)], "placing": ("auto", "hand")[number % 2], "rounds": 10, "rules": rules}
    assert play_out(deal(NAMES[:seats], **table, **chance), mixed_table).winners


def star_map(size):
    territories = [{"key": f"t{t}", "region": "all", "land": [0] if t else list(range(1, size))} for t in range(size)]
    return {"key": "star", "regions": [{"key": "all", "bonus": 0}], "territories": territories}


@pytest.mark.parametrize("document", [ring_map(6, 1), ring_map(300, 10), star_map(60)], ids=["tiny", "huge", "star"])
def test_the_levels_play_legally_on_odd_maps_with_thousands_of_armies(document):
    game = deal(NAMES[:3], seed=4, rounds=10, map=Map.from_data(document))
    random = Random(2)
    armies = tuple(random.choice((1, 1, 2, 3, 7, 90, 2000)) for _ in game.armies)
    assert play_out(arranged(game, armies=armies, trades=40), mixed_table).winners


@pytest.mark.parametrize("level", LEVELS)
def test_a_move_is_the_same_whatever_the_stream_the_deck_and_the_other_hands(level):
    game, shuffler, hands_changed = deal(NAMES[:4], seed=11, rounds=10, rules=Rules(goal="missions")), Random(3), 0
    while not game.over:
        seat = game.to_play
        hidden = [*game.deck, *(card for other, hand in enumerate(game.hands) if other != seat for card in hand)]
        shuffler.shuffle(hidden)
        hands = tuple(h if other == seat else tuple(hidden.pop() for _ in h) for other, h in enumerate(game.hands))
        altered = arranged(
            game,
            table=replace(game.table, seed=99),
            _stream=shuffler.getrandbits(32),
            deck=tuple(hidden),
            hands=hands,
            missions=(game.missions[seat],) * 4,
        )
        move, other = (LEVELS[level](g.view(seat), Random(game.move_count).random) for g in (game, altered))
        assert move == other
        hands_changed += hands != game.hands
        game = game.play(move)
    assert hands_changed > 50


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_refuses_to_move_out_of_turn(level):
    game = deal(NAMES[:2], seed=1)
    with pytest.raises(ValueError, match="not to play"):
        LEVELS[level](game.view(1 - game.to_play), Random(1).random)


@pytest.mark.parametrize(
    ("players", "games", "least"),
    [
        (("greedy", "classic"), 40, 0.8),
        (("planner", "greedy"), 50, 0.6),
        (("planner", *["greedy"] * 3), 20, 0.4),
        (("master", "planner", "planner"), 3, 0.6),
    ],
)
def test_each_level_beats_the_one_below(players, games, least):
    contest = Contest(players, first_seed=500)
    table = standings(contest, list(play_all(contest, games)))
    assert table[0].rate >= least
    assert not any(row.faults for row in table)
