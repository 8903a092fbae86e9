import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tenka_core import BadSave, Map, Rules, deal, load
from tests.support.games import NAMES, play_out, ring_map, seal_for
from tests.support.mutations import mutated

GAME = play_out(deal(["José", "天下🎲"], seed=5), until=lambda game: game.round == 3)
SAVE = json.loads(GAME.to_json())


def refusal(source, **options):
    with pytest.raises(BadSave) as caught:
        load(source, **options)
    return caught.value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_save_loads_however_an_editor_wrote_it(encoding, mark):
    for text in (GAME.to_json().replace("\n", "\r\n"), f"\n {GAME.to_line()}\n\n", json.dumps(SAVE, indent="\t")):
        assert load((mark + text).encode(encoding)) == load(mark + text) == GAME


def test_a_whole_number_may_be_written_with_a_point_as_javascript_reads_it():
    assert load(json.dumps(json.loads(GAME.to_json(), parse_int=float))) == GAME


def test_what_is_only_for_people_is_never_read():
    without_game = {key: value for key, value in SAVE.items() if key != "game"}
    assert load(without_game | {"state": "nonsense", "generator": 7, "map": "world"}) == GAME


def test_an_illegal_move_is_named_by_its_number_with_the_reason():
    save = json.loads(deal(NAMES[:3], seed=2026).to_json()) | {"moves": [["p", 1, 4], ["a", 0, 1, 3], ["e"]]}
    error = refusal(save)
    assert str(error) == "Move 2 fails: Alaska is not yours."
    assert error.say("ja") == "2手目に問題があります：アラスカはあなたの領土ではありません。"
    assert error.values["cause"] == {"reason": "not_yours", "values": {"territory": 0}}


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (b"", "file_empty"),
        (GAME.to_json()[:-20], "file_not_json"),
        (GAME.to_csv(), "file_not_json"),
        (GAME.to_json().replace("天下🎲", "Ben").encode("cp1252"), "file_encoding"),
        ("[" * 200_000, "file_too_deep"),
        ('{"v":2,"state":' + "[" * 50 + "]" * 50 + "}", "file_too_deep"),
        ("9" * 5000, "file_number"),
        (" " * (16 * 2**20 + 1), "file_too_large"),
        ("[]", "save_not_game"),
        (ring_map() | {"format": 1}, "save_not_game"),
        (SAVE | {"format": 1}, "save_old_format"),
        ('{"v":1,"moves":[]}', "save_old_format"),
        (SAVE | {"format": 3}, "save_format"),
        (SAVE | {"format": True}, "save_format"),
        (SAVE | {"game": "chess"}, "table_game"),
        ({key: value for key, value in SAVE.items() if key != "placing"}, "table_missing"),
        (SAVE | {"seed": None}, "table_seed"),
        (SAVE | {"moves": "none"}, "save_no_moves"),
        (SAVE | {"moves": [["p", 1.5, 1]]}, "save_move"),
        (SAVE | {"moves": [], "rules": {"cards": "none"}}, "save_not_classic"),
        (SAVE | {"map": ring_map(3)}, "map_too_few"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_wrong_file_is_refused_with_its_cause(source, reason):
    assert refusal(source).reason == reason


def test_a_caller_can_limit_the_moves():
    assert load(SAVE, max_moves=GAME.move_count) == GAME
    assert refusal(SAVE, max_moves=GAME.move_count - 1).reason == "save_too_many_moves"


def test_data_that_holds_itself_is_refused():
    loop = []
    loop += [loop] * 50
    assert refusal(SAVE | {"state": loop}).reason == "file_too_deep"


def test_a_damaged_save_loads_or_is_refused_and_nothing_else():
    table = {"map": Map.from_data(ring_map(6)), "rules": Rules("fixed", "missions"), "rounds": 10}
    sealed = play_out(deal(NAMES[:4], seal=seal_for(4), **table))
    random, reasons = Random(1), Counter()
    for game in (GAME, sealed, sealed.seen_by(sealed.winners[0])):
        save = json.loads(game.to_json())
        for _ in range(1200):
            try:
                load(json.dumps(mutated(save, random)), read_only=True).to_line().encode()
            except BadSave as error:
                reasons[error.reason] += 1
                (error.say("ja") + json.dumps(error.values, ensure_ascii=False, allow_nan=False)).encode()
    assert len(reasons) > 25


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.binary(max_size=40) | st.text('{}[]",:v2\\u\ufeff', max_size=20))
def test_noise_is_refused(source):
    assert refusal(source).reason.startswith(("file_", "save_"))
