import gzip
import hashlib
import json
from itertools import combinations
from math import dist

import pytest
import shapely
from shapely import LineString, Point

from scripts import write_client_shapes
from tenka_core import BUILT_IN_MAPS, built_in_map
from tenka_server.mapmaker.bonuses import appraise
from tenka_server.mapmaker.check import drawing_faults
from tenka_server.mapmaker.graph import pairs
from tenka_server.mapmaker.mosaic import land_borders
from tenka_server.mapmaker.paths import outline_of, polygons, read_lines

# A saved game names a built-in map by its key alone, so a graph can never change.
GRAPHS = {"world": "0133cdfbe6b57dab", "europe": "8513a20a9e2fc60b", "japan": "bc31a187005652b8"}


@pytest.fixture(scope="module", params=BUILT_IN_MAPS)
def drawn(request):
    document = built_in_map(request.param).to_data()
    return document, [outline_of(territory) for territory in document["territories"]]


@pytest.mark.parametrize("key", BUILT_IN_MAPS)
def test_a_redrawn_map_keeps_its_graph(key):
    board = built_in_map(key)
    graph = [[t.key, t.region, t.land, t.sea] for t in board.territories], [[r.key, r.bonus] for r in board.regions]
    assert hashlib.sha256(json.dumps(graph).encode()).hexdigest()[:16] == GRAPHS[key]


def test_territories_share_a_border_exactly_when_they_are_land_neighbours(drawn):
    document, shapes = drawn
    assert set(land_borders(shapes)) == pairs(document, "land")
    assert drawing_faults(document) == []


def test_the_land_has_no_overlaps_or_slivers(drawn):
    _, shapes = drawn
    land = shapely.union_all(shapes)
    assert land.area == pytest.approx(sum(shape.area for shape in shapes), abs=0.01)
    assert all(shapely.Polygon(hole).area > 15 for part in polygons(land) for hole in part.interiors)


def test_every_sea_pair_has_a_route_from_one_shore_to_the_other(drawn):
    document, shapes = drawn
    index = {territory["key"]: at for at, territory in enumerate(document["territories"])}
    routes = {tuple(index[end] for end in route["between"]): route["lines"] for route in document["routes"]}
    assert set(routes) == pairs(document, "sea")
    for ends, lines in routes.items():
        landings = shapely.MultiPoint([point for line in lines for point in (line[:2], line[2:])])
        assert all(shapes[end].distance(landings) < 3 for end in ends), ends


def test_counters_stand_well_inside_and_apart(drawn):
    document, shapes = drawn
    labels = [territory["label"] for territory in document["territories"]]
    assert min(shape.boundary.distance(Point(label)) for shape, label in zip(shapes, labels, strict=True)) >= 4
    assert min(dist(a, b) for a, b in combinations(labels, 2)) >= 50


def test_the_heavy_line_is_the_borders_between_regions(drawn):
    document, shapes = drawn
    regions = [territory["region"] for territory in document["territories"]]
    frontiers = [line for (a, b), line in land_borders(shapes).items() if regions[a] != regions[b]]
    assert shapely.union_all(read_lines(document["regionBorders"])).equals(shapely.union_all(frontiers))


def test_everything_is_named_in_english_and_japanese(drawn):
    document, _ = drawn
    for named in (document, *document["regions"], *document["territories"]):
        assert set(named["name"]) == {"en", "ja"}
        assert not named["name"]["ja"].isascii()


def test_alaska_and_kamchatka_meet_off_both_edges():
    (wrap,) = (route for route in built_in_map("world").to_data()["routes"] if len(route["lines"]) == 2)
    assert wrap["between"] == ["alaska", "kamchatka"]
    assert [line[2] for line in wrap["lines"]] == [0, 2000]
    assert all(LineString([line[:2], line[2:]]).length > 30 for line in wrap["lines"])


def test_suggested_bonuses_are_within_one_of_the_worlds():
    world = built_in_map("world")
    assert all(abs(worth.bonus - r.bonus) <= 1 for worth, r in zip(appraise(world), world.regions, strict=True))


def test_the_clients_shapes_are_fresh_and_small():
    modules = write_client_shapes.modules(write_client_shapes.ROOT)
    assert set(modules) == set(write_client_shapes.ROOT.glob("client/shapes/*.data.js"))
    for path, text in modules.items():
        assert path.read_text("utf-8") == text, "Run python scripts/write_client_shapes.py"
        assert len(gzip.compress(text.encode())) <= 13_000
