import pytest

from tenka_core import Rules, deal
from tenka_core.computers import classic, greedy, win_chances
from tenka_core.computers.battles import throw_results
from tenka_core.moves import EndAttack, EndTurn
from tenka_core.review import review
from tenka_core.review.dice import Luck, add_luck, with_chosen_dice
from tenka_core.review.text import to_text
from tests.support.games import erratic, lcg, play_out, seal_for


def timid_first_seat(view, random):
    if view.seat == 0 and view.phase in ("attack", "fortify"):
        return EndAttack() if view.phase == "attack" else EndTurn()
    return greedy(view, random)


@pytest.fixture(scope="module")
def reviewed():
    game = play_out(deal(["Ann", "Ben"], seed=7, rounds=6), timid_first_seat, lcg(1))
    return game, review(game)


def test_the_chances_run_from_the_first_turn_to_the_result_and_the_parts_add_up(reviewed):
    game, found = reviewed
    positions, chances = list(game.history()), found["chances"]
    assert [point["round"] for point in chances[:-1]] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]
    assert all(point["seats"] == list(win_chances(positions[point["at"]].view(0))) for point in chances)
    assert (chances[-1]["at"], chances[-1]["seats"]) == (game.move_count, [0, 1])
    for seat, player in enumerate(found["players"]):
        whole = chances[-1]["seats"][seat] - chances[0]["seats"][seat]
        assert player["dice"] + player["choices"] + player["others"] == pytest.approx(whole)


def test_a_turning_point_states_what_the_board_shows(reviewed):
    game, found = reviewed
    positions = list(game.history())
    assert len(found["turningPoints"]) == 3
    for point in found["turningPoints"]:
        before, after, seat = positions[point["at"]], positions[point["until"]], point["seat"]
        assert (before.to_play, before.phase) == (seat, "reinforce")
        assert point["took"] == after.owners.count(seat) - before.owners.count(seat)
        assert point["took"] or point["lost"] or point["traded"]
        assert point["change"] == pytest.approx(win_chances(after.view(0))[seat] - win_chances(before.view(0))[seat])


def test_a_player_who_never_attacks_is_shown_legal_turns_that_do(reviewed):
    game, found = reviewed
    own = [turn for turn in found["alternatives"] if turn["seat"] == 0]
    assert own
    assert found["players"][0]["choices"] < 0
    for turn in own:
        position = list(game.history())[turn["at"]]
        opening = turn["moves"][: next(n for n, move in enumerate(turn["moves"]) if move[0] in "ab") + 1]
        for move in opening:
            position = position.play(move)
        assert turn["better"] >= turn["played"] + 0.05
    said = to_text(game.table, found, "en")
    assert "points above the one that Ann played" in said
    assert "{" not in said + to_text(game.table, found, "ja")


def test_the_sentences_claim_no_more_than_the_figures():
    table = deal(["Ann", "Ben", "Cho"], seed=1).table
    turn = {"at": 0, "until": 9, "round": 1, "seat": 0, "traded": 0, "took": 0, "lost": 0}
    found = {
        "chances": [
            {"at": 0, "round": 1, "seats": [0.3, 0.6, 0.1]},
            {"at": 9, "round": 1, "seats": [0.99, 0.001, 0.009]},
        ],
        "turningPoints": [{**turn, "completed": [], "broke": [], "knockedOut": []}],
        "players": [
            {"dice": 0, "choices": 0, "others": 0, "luck": share - 0.5, "luckierThan": share}
            for share in (0.86, 0.66, 0.034)
        ],
        "alternatives": [],
    }
    said = to_text(table, found, "en")
    assert (
        "Ann took no land, and went from about 30% to 99%. Of the others, Ben lost most, from about 60% to 1%." in said
    )
    for luck in ("Luckier dice than 8 games in 10", "Ordinary dice", "Unluckier dice than 96 games in 100"):
        assert luck in said


def test_no_turn_is_said_to_be_worth_more_than_the_whole_game():
    found = review(play_out(deal(["Ann", "Ben"], seed=5, rounds=10, rules=Rules(goal="capitals")), erratic))
    before = {point["at"]: point["seats"] for point in found["chances"]}
    assert found["alternatives"]
    for turn in found["alternatives"]:
        chance = before[turn["at"]][turn["seat"]]
        assert -chance <= turn["played"] < turn["better"] <= 1 - chance


def test_a_throws_luck_is_nothing_on_average_and_follows_its_result():
    position = play_out(deal(["Ann", "Ben", "Cho"], seed=3), classic, lcg(1), until=lambda game: game.phase == "attack")
    attack = next(move for move in position.legal_moves() if getattr(move, "dice", 0) == 3)
    results = throw_results(3, min(2, position.armies[attack.target]))
    lucks = []
    for _, kills, _ in results:
        luck = [Luck(), Luck(), Luck()]
        thrown = with_chosen_dice(position, lambda *_, kills=kills: kills).play(attack)
        add_luck(luck, position, attack.source, attack.target, thrown.throws)
        lucks.append(luck[position.to_play])
    for part in ("chance", "pairs"):
        values = [getattr(luck, part) for luck in lucks]
        assert sum(odds * value for (_, _, odds), value in zip(results, values, strict=True)) == pytest.approx(0)
        assert values[0] < 0 < values[-1]


def test_a_viewers_copy_of_a_sealed_game_has_the_same_chances():
    game = play_out(deal(["Ann", "Ben"], seal=seal_for(2), rounds=5), classic, lcg(2))
    whole, seen = review(game), review(game.seen_by(None))
    assert (seen["chances"], seen["players"]) == (whole["chances"], whole["players"])
