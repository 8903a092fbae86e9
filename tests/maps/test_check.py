import json
from importlib import resources

import pytest
from jsonschema import Draft202012Validator

from tenka_core import BUILT_IN_MAPS, BadMap, Map, built_in_map, map_checks
from tenka_server.mapmaker import MapmakerError
from tenka_server.mapmaker.check import drawing_faults
from tests.maps.isles import isles

SCHEMA = json.loads((resources.files("tenka_core") / "maps" / "map.schema.json").read_bytes())


def changed(*changes):
    document = isles()
    for *steps, last, value in changes:
        holder = document
        for step in steps:
            holder = holder[step]
        holder[last] = value
    return document


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        (
            [("territories", 0, "land", ["dale"]), ("territories", 1, "land", ["coteEst", "elm"])],
            '"alder" and "birch" share a border, but they are not neighbours',
        ),
        (
            [("territories", 6, "land", ["alder"]), ("territories", 0, "land", ["birch", "dale", "島"])],
            '"alder" and "島" are land neighbours, but their outlines share no border',
        ),
        ([("territories", 6, "outline", "M0 0h300v300h-300z")], '"alder" and "島" overlap'),
        ([("territories", 6, "outline", "")], '"島" has no outline'),
        ([("territories", 0, "label", [0, 0])], 'counter of "alder" stands outside'),
        ([("territories", 0, "label", [9, 9]), ("territories", 1, "label", [9, 9])], "on top of each other"),
        ([("width", 1400)], '"島" runs off the map'),
        ([("routes", 0, "between", [0, "elm"])], 'between "alder" and "elm", which are not sea neighbours'),
    ],
)
def test_a_drawing_that_misleads_is_explained(changes, said):
    assert said in " ".join(drawing_faults(changed(*changes)))


def test_an_outline_short_of_a_number_is_named():
    with pytest.raises(MapmakerError, match='outline of "birch"'):
        drawing_faults(changed(("territories", 1, "outline", "M0 0L5")))


def test_the_schema_accepts_the_built_in_maps_and_a_built_one():
    Draft202012Validator.check_schema(SCHEMA)
    for document in (isles(), *(built_in_map(key).to_data() for key in BUILT_IN_MAPS)):
        Draft202012Validator(SCHEMA).validate(document)


def test_the_schema_has_the_rules_limits():
    territories = SCHEMA["properties"]["territories"]
    assert territories["minItems"] == map_checks.MIN_TERRITORIES
    assert territories["maxItems"] == map_checks.MAX_TERRITORIES
    assert SCHEMA["$defs"]["region"]["properties"]["bonus"]["maximum"] == map_checks.MAX_BONUS


@pytest.mark.parametrize(
    "change",
    [
        ("format", 2),
        ("key", "k" * 65),
        ("name", {}),
        ("name", {"not a language": "x"}),
        ("width", 0),
        ("backdrop", '"/><script>'),
        ("regions", 0, "bonus", 1.5),
        ("territories", 0, "name", "line\n"),
        ("territories", 0, "label", [1]),
        ("territories", 0, "land", ["birch", "birch", "dale"]),
        ("routes", 0, "lines", [[1, 2, 3]]),
    ],
    ids=str,
)
def test_the_schema_and_the_rules_refuse_the_same_fields(change):
    document = changed(change)
    assert not Draft202012Validator(SCHEMA).is_valid(document)
    with pytest.raises(BadMap):
        Map.from_data(document)
