import json
import pickle
from random import Random

import pytest

from tenka_core import BUILT_IN_MAPS, BadMap, Map, built_in_map, deal, load
from tests.support.games import NAMES, play_out, ring_map
from tests.support.mutations import mutated


def with_territory(number, **fields):
    document = ring_map()
    document["territories"][number] |= fields
    return document


def with_an_island_first():
    document = ring_map()
    for territory in document["territories"]:
        territory["sea"] = [f"t{territory['sea'][0]}"]
    document["territories"].insert(0, {"key": "atlantis", "region": "r0"})
    return document


def test_the_built_in_maps_pass_the_same_checks_as_any_other():
    assert BUILT_IN_MAPS == ("world", "europe", "japan")
    for key in BUILT_IN_MAPS:
        assert Map.from_data(built_in_map(key).to_data()).neighbours == built_in_map(key).neighbours


def test_neighbours_are_keys_or_numbers_land_first_in_the_order_given():
    assert Map.from_data(ring_map()).neighbours[0] == (1, 11)
    assert Map.from_data(with_territory(0, land=[11, "t1"], sea=[])).neighbours[0] == (11, 1)


def test_a_name_falls_back_to_english_then_to_any_language():
    map = Map.from_data(with_territory(0, name={"fr": "Île", "ja": "島"}))
    assert [map.territory_name(0, lang) for lang in ("ja", "ja-JP", "en")] == ["島", "島", "Île"]
    assert [map.title("fr"), map.region_name(0, "ja")] == ["Ring", "Region 0"]


@pytest.mark.parametrize(
    ("document", "sentence"),
    [
        (with_territory(2, land=["t3", "t7"]), '"t2" borders "t7", but "t7" does not border "t2".'),
        (with_an_island_first(), '"atlantis" can\'t be reached from "t0"'),
        (with_territory(4, key="t3"), 'The key "t3" is used twice.'),
        (ring_map(5), "at least 6 territories, and this one has 5"),
        (ring_map(301), "301 territories, and the limit is 300"),
        (with_territory(1, outline="M0 0" + "L1 1" * 300_000), "larger than 1048576 bytes"),
        (with_territory(1, land=["t2", "nowhere"]), '"t1" leads to "nowhere"'),
        (with_territory(1, land=["t2", -1]), '"t1" leads to "-1"'),
        (with_territory(2, sea=[True]), '"t2" leads to "true"'),
        (with_territory(1, land=["t2", "t1"]), '"t1" is listed as its own neighbour'),
        (with_territory(1, land=["t2", 0]), '"t1" lists "t0" as a neighbour twice'),
        (with_territory(1, region="moon"), '"t1" is in the region "moon"'),
        (with_territory(1, outline='M0 0"/><script>'), 'The "outline" of "t1" must be SVG path data'),
        (with_territory(1, outline="M0 0L1e999 0"), 'The "outline" of "t1" must be SVG path data'),
        (with_territory(1, label=[1, "2"]), 'The "label" of "t1" must be two numbers'),
        (with_territory(1, label=[1, float("inf")]), "not finite"),
        (with_territory(1, name="two\nlines"), 'The name of "t1"'),
        (ring_map() | {"regions": [*ring_map()["regions"], {"key": "void", "bonus": 1}]}, '"void" has no territories'),
        (ring_map() | {"regions": [{"key": "r0", "bonus": 10**9}]}, 'The bonus of "r0"'),
        (ring_map() | {"routes": [{"between": [0, 99]}]}, '"routes[0]" leads to "99"'),
        (ring_map() | {"format": 2}, '"format" is "2"'),
        ([], "must be a JSON object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_map_is_refused_naming_what_is_at_fault(document, sentence):
    with pytest.raises(BadMap) as refusal:
        Map.from_data(document)
    assert sentence in str(refusal.value)


def test_a_map_file_opens_in_utf_16_with_crlf():
    text = json.dumps(ring_map(), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert Map.from_json(text.encode("utf-16")) == Map.from_data(ring_map())


def test_a_game_keeps_its_map_whatever_happens_to_the_document():
    document = ring_map()
    game = play_out(deal(NAMES[:3], seed=1, map=Map.from_data(document), rounds=10))
    document["regions"][0]["bonus"] = 50
    game.table.map.to_data()["territories"].clear()
    assert json.loads(game.to_json())["map"] == ring_map()
    assert load(game.to_json()) == game
    assert pickle.loads(pickle.dumps(game.view(0))).map.neighbours == game.table.map.neighbours


def test_a_territorys_key_stays_text_in_a_spreadsheet():
    document = json.loads(json.dumps(ring_map()).replace('"t', '"=t').replace('"=territories', '"territories'))
    game = deal(NAMES[:2], seed=1, map=Map.from_data(document))
    assert ",'=t" in game.play(game.legal_moves()[0]).to_csv()


def test_a_damaged_map_plays_or_is_refused_and_nothing_else():
    drawing = {"width": 10, "routes": [{"between": [0, "t5"], "lines": [[0, 0, 1, 1]]}], "backdrop": "M0 0z"}
    document = with_territory(0, outline="M0 0h1v1z", label=[0, 0]) | drawing
    random, reasons = Random(1), set()
    for _ in range(2000):
        try:
            map = Map.from_data(mutated(document, random))
        except BadMap as error:
            reasons.add(error.reason)
            error.say("ja").encode()
        else:
            game = deal(NAMES[:3], seed=1, map=map)
            game.play(game.legal_moves()[0]).to_text("ja").encode()
    assert len(reasons) > 15
