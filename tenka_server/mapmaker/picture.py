"""A picture of a map, for its author to look over."""

import colorsys
import math

from PIL import Image, ImageDraw, ImageFont
from shapely.geometry.base import BaseGeometry

from tenka_server.mapmaker import Document
from tenka_server.mapmaker.graph import name_of, pairs
from tenka_server.mapmaker.paths import polygons, read_area, read_lines

_OVERSAMPLING = 2
_SEA, _NOBODYS, _BORDER, _INK = "#dcebf2", "#d9d8d0", "#5d6670", "#1d2630"


def picture(document: Document, longest_side: int) -> Image.Image:
    """Returns the map coloured by region, with its counters, names, routes and bonuses."""
    territories = document["territories"]
    shapes = [read_area(territory.get("outline", "")) for territory in territories]
    spots = [
        territory.get("label") or (None if shape.is_empty else shape.point_on_surface().coords[0])
        for territory, shape in zip(territories, shapes, strict=True)
    ]
    width, height = document.get("width", 1000), document.get("height", 1000)
    for at, spot in enumerate(spots):
        turn = math.tau * at / len(spots)
        spots[at] = spot or (width * (0.5 + 0.42 * math.sin(turn)), height * (0.5 - 0.42 * math.cos(turn)))
    canvas = _Canvas(width, height, longest_side * _OVERSAMPLING)
    hues = {region["key"]: at * 0.382 % 1 for at, region in enumerate(document["regions"])}
    colours = [_colour(hues[territory["region"]], 0.78 + 0.035 * (at % 3)) for at, territory in enumerate(territories)]
    canvas.areas([(read_area(document.get("backdrop", "")), _NOBODYS), *zip(shapes, colours, strict=True)])
    for border in read_lines(document.get("regionBorders", "")):
        canvas.line(list(border.coords), _INK, 3)

    index = {territory["key"]: at for at, territory in enumerate(territories)}
    drawn = {frozenset(index.get(end, end) for end in r["between"]): r["lines"] for r in document.get("routes", ())}
    for a, b in pairs(document, "sea"):
        for line in drawn.get(frozenset((a, b)), [[*spots[a], *spots[b]]]):
            canvas.dashes(*line)
    for a, b in pairs(document, "land"):
        if shapes[a].is_empty or shapes[b].is_empty:
            canvas.line([spots[a], spots[b]], _BORDER, 1.5)
    for territory, (x, y), colour in zip(territories, spots, colours, strict=True):
        canvas.counter(x, y, colour)
        canvas.text(x, y, _legible(territory), 14, below=19)
    for region in document["regions"]:
        if "label" in region:
            x, y = region["label"]
            canvas.text(x, y, f"{_legible(region)} +{region['bonus']}", 23)
    return canvas.image.reduce(_OVERSAMPLING)


def _colour(hue: float, lightness: float) -> str:
    return "#" + "".join(f"{round(part * 255):02x}" for part in colorsys.hls_to_rgb(hue, lightness, 0.55))


def _legible(named: Document) -> str:
    """Pillow's own font has little beyond ASCII, and keys are ASCII."""
    name = name_of(named)
    return name if name.isascii() else str(named["key"])


class _Canvas:
    """Positions are in map units. Thicknesses are in two-thousandths of the longest side."""

    def __init__(self, width: float, height: float, longest_side: int) -> None:
        self._scale, self._unit = longest_side / max(width, height), longest_side / 2000
        self.image = Image.new("RGB", (math.ceil(width * self._scale), math.ceil(height * self._scale)), _SEA)
        self._pen = ImageDraw.Draw(self.image)

    def _pixels(self, points: list[tuple[float, ...]]) -> list[tuple[float, float]]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def areas(self, coloured: list[tuple[BaseGeometry, str]]) -> None:
        parts = [(part, colour) for shape, colour in coloured for part in polygons(shape)]
        # A hole is painted as sea, so whatever lies in it must come later.
        for part, colour in sorted(parts, key=lambda item: -item[0].envelope.area):
            for ring, fill in ((part.exterior, colour), *((hole, _SEA) for hole in part.interiors)):
                self._pen.polygon(self._pixels(list(ring.coords)), fill)
                self.line(list(ring.coords), _BORDER, 1)

    def line(self, points: list[tuple[float, ...]], colour: str, thickness: float) -> None:
        self._pen.line(self._pixels(points), colour, max(1, round(thickness * self._unit)), "curve")

    def dashes(self, x1: float, y1: float, x2: float, y2: float) -> None:
        steps = min(999, round(math.hypot(x2 - x1, y2 - y1) * self._scale / self._unit / 6)) | 1
        points: list[tuple[float, ...]] = [
            (x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps) for step in range(steps + 1)
        ]
        for step in range(0, steps, 2):
            self.line(points[step : step + 2], "#b3372b", 2.5)

    def counter(self, x: float, y: float, colour: str) -> None:
        self._pen.circle(self._pixels([(x, y)])[0], 9 * self._unit, colour, _INK, max(1, round(2 * self._unit)))

    def text(self, x: float, y: float, words: str, size: float, below: float = 0) -> None:
        font = ImageFont.load_default(max(6, size * self._unit))
        at = (x * self._scale, y * self._scale + below * self._unit)
        self._pen.text(at, words, _INK, font, "mm", stroke_width=round(2 * self._unit), stroke_fill="white")
