import pytest

from tenka_core import BUILT_IN_MAPS, Map, Rules, deal
from tenka_core.computers import greedy, win_chances
from tests.support.games import NAMES, play_out, ring_map, seal_for

TABLES = [
    (2, Rules()),
    (3, Rules(order="even", goal="capitals")),
    (4, Rules(teams=2, cards="fixed", order="even")),
    (6, Rules(teams=2, goal="capitals", cards="none")),
    (5, Rules(goal="missions", fortify="adjacent")),
    (4, Rules(first=2)),
]


def test_both_engines_give_the_same_chances_after_every_move(fresh, javascript):
    games, maps = [], [*BUILT_IN_MAPS, Map.from_data(ring_map(12))]
    for number, (seats, rules) in enumerate(TABLES):
        chance = {"seed": fresh.getrandbits(32)} if number % 2 else {"seal": seal_for(seats, fresh.randrange(200))}
        table = {"map": fresh.choice(maps), "placing": ("auto", "hand")[number % 3 == 0], "rules": rules, "rounds": 5}
        games.append(play_out(deal(NAMES[:seats], **table, **chance), greedy))
    questions = [{"table": g.table.to_data(), "moves": g.compact_moves(), "sealed": g.sealed_for(None)} for g in games]
    for game, answers in zip(games, javascript("chances", questions), strict=True):
        for then, answer in zip(game.history(), answers, strict=True):
            assert answer == pytest.approx(win_chances(then.view(then.to_play)), abs=1e-9), then
