"""Draws a built-in map whose graph is fixed."""

import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import shapely
from shapely.geometry.base import BaseGeometry

from scripts.maps.natural_earth import CREDIT
from tenka_server.mapmaker import Document
from tenka_server.mapmaker.drawing import Placings, draw
from tenka_server.mapmaker.graph import pairs
from tenka_server.mapmaker.mosaic import fit_together
from tenka_server.mapmaker.paths import mended
from tenka_server.mapmaker.projection import Sheet

MAPS = Path(__file__).parents[2] / "tenka_core" / "maps"
NOBODY = ""


Degrees = tuple[float, float]


def placings(
    sheet: Sheet,
    counters: Mapping[str, Degrees],
    captions: Mapping[str, Degrees],
    routes: Mapping[tuple[str, str], tuple[float, float, float, float]],
) -> Placings:
    """Returns positions given in degrees as map units."""
    return Placings(
        {key: sheet.spot(*spot) for key, spot in counters.items()},
        {key: sheet.spot(*spot) for key, spot in captions.items()},
        {frozenset(ends): [[*sheet.spot(*line[:2]), *sheet.spot(*line[2:])]] for ends, line in routes.items()},
    )


class Atlas:
    """The land of each territory, in degrees."""

    def __init__(self) -> None:
        self._pieces: defaultdict[str, list[BaseGeometry]] = defaultdict(list)

    def give(self, territory: str, land: BaseGeometry) -> None:
        self._pieces[territory].append(land)

    def land(self, territory: str) -> BaseGeometry:
        return mended(shapely.union_all(self._pieces[territory]))

    def cede(self, giver: str, taker: str | None, area: BaseGeometry) -> None:
        """Moves a border: the giver's land within `area` goes to the taker, or under the sea."""
        land = self.land(giver)
        self._pieces[giver] = [land.difference(area)]
        if taker is not None:
            self.give(taker, land.intersection(area))

    def document(self, key: str, sheet: Sheet, placed: Placings, *, gap: float, speck: float, corners: int) -> Document:
        """Returns the committed graph of a map with a new drawing."""
        graph = json.loads((MAPS / f"{key}.json").read_text("utf-8")) | {"credit": CREDIT}
        keys = [territory["key"] for territory in graph["territories"]]
        shapes = [mended(sheet.shape(self.land(key))) for key in (*keys, NOBODY)]
        apart = sorted(pairs(graph, "sea"))
        *tiles, backdrop = fit_together(shapes, gap=gap, speck=speck, corners=corners, apart=apart)
        return draw(graph, tiles, backdrop, sheet.size, placed)
