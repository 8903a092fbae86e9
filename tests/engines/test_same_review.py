import pytest

from tenka_core import Rules, deal
from tenka_core.computers import greedy
from tenka_core.review import review
from tests.support.games import NAMES, erratic, play_out, seal_for


def test_a_browser_and_a_relay_give_the_same_review(fresh, javascript):
    games = [
        play_out(deal(NAMES[:2], seed=fresh.getrandbits(32), rounds=5, placing="hand"), greedy),
        play_out(deal(NAMES[:3], seed=fresh.getrandbits(32), rounds=5, rules=Rules(goal="capitals")), erratic),
        play_out(deal(NAMES[:4], seal=seal_for(4), rounds=5, rules=Rules(teams=2, order="even")), greedy),
    ]
    questions = [{"table": g.table.to_data(), "moves": g.compact_moves(), "sealed": g.sealed_for(None)} for g in games]
    for game, answer in zip(games, javascript("review", questions), strict=True):
        ours = review(game)
        for part in ("chances", "turningPoints", "players"):
            for theirs, own in zip(answer[part], ours[part], strict=True):
                assert theirs == {key: pytest.approx(value, abs=1e-3) for key, value in own.items()}
