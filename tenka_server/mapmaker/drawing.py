"""Adds the drawing to a map's graph, and writes the document out."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

import shapely
from shapely.geometry.base import BaseGeometry

from tenka_server.mapmaker import Document
from tenka_server.mapmaker.captions import place_captions
from tenka_server.mapmaker.counters import Spot, place_counters
from tenka_server.mapmaker.graph import pairs
from tenka_server.mapmaker.mosaic import land_borders
from tenka_server.mapmaker.paths import area_path, line_path
from tenka_server.mapmaker.routes import Line, crossing


@dataclass
class Placings:
    """What the map's author placed, by key and in map units. The rest is worked out."""

    counters: dict[str, Spot] = field(default_factory=dict)
    captions: dict[str, Spot] = field(default_factory=dict)
    routes: dict[frozenset[str], list[Line]] = field(default_factory=dict)


def draw(
    graph: Document, shapes: Sequence[BaseGeometry], backdrop: BaseGeometry, size: tuple[int, int], placed: Placings
) -> Document:
    """Returns the whole document for a graph and the mosaic of its territories."""
    territories, regions = graph["territories"], graph["regions"]
    keys = [territory["key"] for territory in territories]
    land = shapely.union_all([*shapes, backdrop])
    spacing = min(max(size) * 0.055, (sum(shape.area for shape in shapes) / len(shapes)) ** 0.5)
    counters = place_counters(shapes, spacing, {keys.index(key): spot for key, spot in placed.counters.items()})
    routes: list[Document] = [
        {
            "between": [keys[a], keys[b]],
            "lines": placed.routes.get(frozenset((keys[a], keys[b])))
            or [crossing(shapes[a], shapes[b], land, max(size) * 0.016)],
        }
        for a, b in sorted(pairs(graph, "sea"))
    ]
    region_of = [territory["region"] for territory in territories]
    captions = place_captions(
        [shapely.union_all([s for s, key in zip(shapes, region_of, strict=True) if key == r["key"]]) for r in regions],
        counters,
        [line for route in routes for line in route["lines"]],
        size,
        {at: placed.captions[region["key"]] for at, region in enumerate(regions) if region["key"] in placed.captions},
    )
    frontiers = [line for (a, b), line in land_borders(shapes).items() if region_of[a] != region_of[b]]
    return {
        "format": 1,
        "key": graph["key"],
        "name": graph["name"],
        **({"credit": graph["credit"]} if graph.get("credit") else {}),
        "width": size[0],
        "height": size[1],
        "regions": [{**region, "label": list(spot)} for region, spot in zip(regions, captions, strict=True)],
        "territories": [
            {**territory, "label": list(spot), "outline": area_path(shape)}
            for territory, spot, shape in zip(territories, counters, shapes, strict=True)
        ],
        "routes": routes,
        "regionBorders": line_path(shapely.line_merge(shapely.union_all(frontiers))),
        "backdrop": area_path(backdrop),
    }


def document_text(document: Document) -> str:
    """Returns a document as JSON with a line to each region, territory and route, so that an edit is a small diff."""

    def text(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {json.dumps(item, ensure_ascii=False)}" for item in value) + "\n  ]"
        return json.dumps(value, ensure_ascii=False)

    return "{\n" + ",\n".join(f'  "{key}": {text(value)}' for key, value in document.items()) + "\n}\n"
