import json
from itertools import pairwise
from statistics import fmean

import pytest

from scripts.chances.fitting import fit
from scripts.chances.self_play import FEATURES, RESULT, rows_of
from scripts.fitting import as_text
from tenka_core import Map, Rules, deal
from tenka_core.computers import greedy, planner, win_chances
from tenka_core.computers.network import Network
from tests.support.games import NAMES, erratic, play_out, ring_map, seal_for
from tests.support.positions import arranged


@pytest.mark.parametrize(
    ("seats", "rules"),
    [(2, Rules()), (3, Rules(goal="missions", order="even")), (6, Rules(goal="capitals", teams=2, cards="none"))],
)
def test_chances_add_up_and_are_the_same_for_every_seat_and_a_spectator(seats, rules):
    game = deal(NAMES[:seats], seal=seal_for(seats, 1), rounds=5, placing="hand", rules=rules)
    game = play_out(game, lambda view, random: (greedy, erratic)[view.seat % 2](view, random))
    for then, seen in zip(game.history(), game.seen_by(None).history(), strict=True):
        chances = win_chances(then.view(then.to_play))
        assert sum(chances) == pytest.approx(1)
        assert min(chances) >= 0
        assert chances == win_chances(seen.view(then.move_count % seats))
        assert all(chances[seat] == chances[side[0]] for seat, side in enumerate(then.table.friends))


def test_what_is_certain_is_exact():
    game = deal(NAMES[:3], seed=1, rounds=5, rules=Rules(first=0))
    owners = (0,) * 22 + (1,) * 20
    game = arranged(game, owners=owners, out=(False, False, True), knock_outs=((2, 0),))
    assert win_chances(game.view(0))[2] == 0
    assert 0 < win_chances(game.view(0))[1] < 1
    last = arranged(game, round=5, to_play=1, phase="fortify", reserve=0)
    assert win_chances(last.view(1)) == win_chances(last.play(["t"]).view(1)) == (1, 0, 0)
    tied = arranged(last, owners=(0, 1) * 21, armies=(1,) * 42)
    assert win_chances(tied.view(1)) == win_chances(tied.play(["t"]).view(1)) == (0.5, 0.5, 0)


@pytest.mark.parametrize(("size", "rounds"), [(6, 5), (42, 20), (300, 200)])
@pytest.mark.parametrize("seats", [2, 4])
def test_more_armies_give_a_better_chance_on_any_map(size, rounds, seats):
    game = deal(NAMES[:seats], seed=3, rounds=rounds, map=Map.from_data(ring_map(size, 3)))
    chances = []
    for factor in (1, 2, 1000):
        armies = tuple(
            count * (factor if owner == 0 else 1) for owner, count in zip(game.owners, game.armies, strict=True)
        )
        chances.append(win_chances(arranged(game, armies=armies).view(0))[0])
    assert chances[0] < chances[1] < chances[2]
    assert chances[2] > 0.9


def test_chances_move_little_with_a_move_that_throws_no_dice():
    game = play_out(deal(NAMES[:3], seed=2, rounds=8), planner)
    chances = [win_chances(then.view(0)) for then in game.history()]
    steps = [max(abs(a - b) for a, b in zip(*pair, strict=True)) for pair in pairwise(chances)]
    assert fmean(step for step, move in zip(steps, game.compact_moves(), strict=True) if move[0] not in "ab") < 0.015


def test_chances_foretell_winners_better_than_the_share_of_armies_does():
    ours, theirs = [], []
    for seed in range(8):
        game = play_out(deal(NAMES[:2], seed=seed), planner)
        for then in list(game.history())[::10]:
            armies = [sum(a for a, owner in zip(then.armies, then.owners, strict=True) if owner == s) for s in (0, 1)]
            ours.append((1 - win_chances(then.view(0))[game.winners[0]]) ** 2)
            theirs.append((1 - armies[game.winners[0]] / sum(armies)) ** 2)
    assert fmean(ours) < 0.9 * fmean(theirs)


def test_the_fitting_script_makes_weights_that_the_network_reads():
    rows = rows_of(44)
    network = Network(json.loads(as_text(fit(rows, 200).data())))
    loser, winner = (network.score(row[FEATURES:]) for row in sorted(rows[:2].tolist(), key=lambda row: row[RESULT]))
    assert winner - loser > 1.5
