"""Between shapes and SVG path data."""

import math
from collections.abc import Iterable
from functools import reduce
from itertools import pairwise

import numpy as np
import shapely
import svgelements
from shapely import LinearRing, LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from tenka_server.mapmaker import Document, MapmakerError

_STEPS_TO_A_CURVE = 12


def polygons(shape: BaseGeometry) -> list[Polygon]:
    """Returns the parts of a shape that have an area, largest first."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    return sorted((part for part in parts if isinstance(part, Polygon) and part.area), key=lambda part: -part.area)


def mended(shape: BaseGeometry) -> BaseGeometry:
    """Returns the area of a shape whose outline may cross itself."""
    return MultiPolygon(polygons(shapely.make_valid(shape, method="structure")))


def area_path(shape: BaseGeometry) -> str:
    """Returns path data for a shape whose corners are whole numbers, to be filled by either fill rule."""
    parts = polygons(shapely.orient_polygons(shapely.normalize(shape)))
    return "".join(_run(ring.coords[:-1]) + "z" for part in parts for ring in (part.exterior, *part.interiors))


def line_path(lines: BaseGeometry) -> str:
    """Returns path data for open lines whose corners are whole numbers."""
    return "".join(_run(line.coords) for line in shapely.get_parts(shapely.normalize(lines)))


def _run(points: Iterable[tuple[float, ...]]) -> str:
    corners = [(round(x), round(y)) for x, y in points]
    steps = " ".join(f"{x2 - x1} {y2 - y1}" for (x1, y1), (x2, y2) in pairwise(corners))
    return f"M{corners[0][0]} {corners[0][1]}l{steps}".replace(" -", "-")


def read_lines(path: "str | svgelements.Path") -> list[LineString]:
    """Returns each subpath as a line, curves flattened. Raises ValueError for text that is not path data."""
    runs: list[list[tuple[float, float]]] = [[]]
    try:
        for segment in svgelements.Path(path) if isinstance(path, str) else path:
            if isinstance(segment, svgelements.Move):
                runs.append([])
            elif isinstance(segment, svgelements.Close):
                runs[-1].append((segment.end.x, segment.end.y))
                runs.append([])
            elif isinstance(segment, svgelements.Curve):
                runs[-1].extend(map(tuple, segment.npoint(np.linspace(0, 1, _STEPS_TO_A_CURVE + 1)[1:-1])))
            runs[-1].append((segment.end.x, segment.end.y))
        if not all(math.isfinite(x + y) for run in runs for x, y in run):
            raise ValueError("a coordinate is out of range")
    except (AttributeError, TypeError, IndexError) as error:  # How svgelements meets a command short of its numbers.
        raise ValueError("a command lacks its numbers") from error
    return [LineString(run) for run in runs if len(run) > 1]


def read_area(path: "str | svgelements.Path", *, even_odd: bool = True) -> BaseGeometry:
    """Returns the area that a path fills. Raises ValueError for text that is not path data."""
    rings = [LinearRing(line.coords) for line in read_lines(path) if len(line.coords) > 2]
    areas = [mended(Polygon(ring)) for ring in rings]
    if even_odd or len(rings) < 2:
        return mended(reduce(lambda whole, area: whole.symmetric_difference(area), areas or [Polygon()]))
    faces = polygons(shapely.polygonize([shapely.union_all([area.boundary for area in areas])]))
    turns = np.array([1 if ring.is_ccw else -1 for ring in rings])
    return shapely.union_all([face for face in faces if turns[shapely.contains(areas, face.point_on_surface())].sum()])


def outline_of(territory: Document) -> BaseGeometry:
    """Returns a territory's area, which is empty if it has no outline. Raises MapmakerError."""
    try:
        return read_area(territory.get("outline", ""))
    except ValueError:
        raise MapmakerError(f'The outline of "{territory["key"]}" is not valid SVG path data.') from None
