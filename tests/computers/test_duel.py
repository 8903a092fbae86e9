"""The master's play in a close game of two, and the network behind it."""

from random import Random

import numpy as np
import pytest

from scripts import fit_duel
from scripts.fitting import Learner, td_targets
from tenka_core import BUILT_IN_MAPS, Map, Rules, built_in_map, deal
from tenka_core.computers import master, planner
from tenka_core.computers.master.duel import duel_move
from tenka_core.computers.master.duel.board import Board
from tenka_core.computers.network import Network, network_of
from tests.support.games import NAMES, play_out, ring_map
from tests.support.positions import arranged

NETWORK = network_of("tenka_core.computers.master.duel")


def opening(**table):
    return deal(NAMES[:2], **{"seed": 4, "rules": Rules(first=0), **table})


def test_a_network_gives_the_score_that_it_was_fitted_to():
    rows = np.random.default_rng(1).normal(3, 5, (20, 9)).astype(np.float32)
    learner = Learner(rows, 8)
    network = Network(learner.data())
    expected = learner.scores(learner.standardised(rows))[0]
    assert [network.score(row) for row in rows.tolist()] == pytest.approx(expected, abs=0.005)


def test_targets_blend_the_later_estimates_of_their_own_game_less_its_luck():
    games, results = np.array([0, 0, 0, 1, 1]), np.array([1.0, 1, 1, 0, 0])
    estimates, luck = np.array([0.5, 0.6, 0.8, 0.5, 0.2]), np.array([0, 0.1, 0, 0.3, 0])
    assert td_targets(estimates, results, games, 0.5, luck) == pytest.approx([0.65, 0.9, 1, 0.1, 0])


@pytest.mark.parametrize("key", BUILT_IN_MAPS)
def test_the_network_plays_legally_in_every_phase_and_leaves_the_end_to_the_prices(key):
    phases, left = set(), []

    def player(view, random):
        if view.seat:
            return planner(view, random)
        if move := duel_move(view, NETWORK):
            phases.add(view.phase)
            return move
        left.append(view.round)
        return master(view, random)

    assert play_out(opening(map=key, rounds=5, rules=Rules(first=0, order="even")), player).winners
    assert phases == {"reinforce", "attack", "occupy", "fortify", "shift"}
    assert min(left) > 1


@pytest.mark.parametrize(
    "game",
    [
        opening(rules=Rules(first=0, cards="none")),
        opening(rules=Rules(first=0, goal="missions")),
        opening(map=Map.from_data(ring_map(12))),
        opening(placing="hand"),
        arranged(opening(rounds=10), round=9),
        arranged(opening(), armies=(20,) * 42),
        deal(NAMES[:3], seed=4, rules=Rules(first=0)),
    ],
    ids=["no cards", "missions", "a tiny map", "setting up", "near the count", "huge armies", "three players"],
)
def test_the_network_leaves_alone_what_it_has_not_learnt(game):
    assert duel_move(opening().view(0), NETWORK)
    assert duel_move(game.view(0), NETWORK) is None


def test_a_board_is_better_with_more_armies_and_worse_when_the_rival_has_more():
    for seed in range(10):
        board = Board.of(opening(seed=seed, map=BUILT_IN_MAPS[seed % 3]).view(0), NETWORK)
        ours, theirs = ([place for place, owner in enumerate(board.owners) if owner == side] for side in (0, 1))
        stronger, weaker = (board.adding(dict.fromkeys(Random(seed).sample(land, 4), 2)) for land in (ours, theirs))
        assert weaker.score < board.score < stronger.score


def test_it_attacks_a_neutral_territory_that_completes_a_region_rather_than_plain_land():
    game, world = opening(), built_in_map("world")
    region = min(world.regions, key=lambda region: len(region.territories)).territories
    stack = next(place for place in region if set(world.neighbours[place]) - set(region))
    last = next(place for place in world.neighbours[stack] if place in region)
    owners, armies = list(game.owners), [3 if owner == 1 else 2 for owner in game.owners]
    for place in world.neighbours[stack]:
        owners[place], armies[place] = -1, 2
    for place in region:
        owners[place] = -1 if place == last else 0
    armies[stack] = 7
    game = arranged(game, owners=tuple(owners), armies=tuple(armies), phase="attack", reserve=0)
    move = duel_move(game.view(0), NETWORK)
    assert (move.source, move.target) == (stack, last)


def test_the_fitting_script_learns_who_won_its_games(monkeypatch):
    monkeypatch.setattr(fit_duel, "EPOCHS", 100)
    network = Network(fit_duel.learn(generations=2, games=1))
    last = fit_duel.rows_of(0)[-1].tolist()
    assert network.score(last[fit_duel.FEATURES : -1]) * last[fit_duel.SIGN] * (last[fit_duel.RESULT] - 0.5) > 0
