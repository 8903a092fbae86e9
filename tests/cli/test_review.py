import json

from tenka_core import deal
from tests.support.games import play_out


def test_a_finished_game_is_reviewed_and_any_other_file_is_refused(tenka, tmp_path):
    game = play_out(deal(["Ann", "Ben"], seed=7, rounds=5))
    (tmp_path / "over.json").write_text(game.to_json(), "utf-16")
    (tmp_path / "begun.json").write_text(deal(["Ann", "Ben"], seed=7).to_json())
    assert "Turning points\n  In round " in tenka("review", tmp_path / "over.json")
    assert json.loads(tenka("review", tmp_path / "over.json", "--json"))["chances"][-1]["at"] == game.move_count
    assert "still in round 1" in tenka("review", tmp_path / "begun.json", fails=True)
