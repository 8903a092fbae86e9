"""The dashed lines of sea routes."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, MultiPolygon, Point, STRtree
from shapely.geometry.base import BaseGeometry

from tenka_server.mapmaker.mosaic import Pair
from tenka_server.mapmaker.paths import polygons

_LANDINGS = 90
_CROSSINGS_TRIED = 400
_LAND_COSTS = 8
_MOST_SUGGESTED = 12

Line = list[int]


def crossing(first: BaseGeometry, second: BaseGeometry, land: BaseGeometry, shortest: float) -> Line:
    """Returns a short line from just inside one shape to just inside another, over as little land as can be.

    Across a narrow strait it runs further inland, up to `shortest` in all, so that it still reads as a route.
    """
    starts, ends = _landings(first, second, shortest), _landings(second, first, shortest)
    lengths = np.linalg.norm(starts[:, None] - ends, axis=2).ravel()
    order = np.argsort(np.where(lengths < shortest, 3 * shortest - 2 * lengths, lengths), kind="stable")
    lines = [LineString([starts[at // len(ends)], ends[at % len(ends)]]) for at in order[:_CROSSINGS_TRIED]]
    near = land.intersection(shapely.MultiLineString(lines).envelope.buffer(3, 1))
    foreign = MultiPolygon(polygons(near)).difference(first.union(second))
    shapely.prepare(foreign)
    best, least = lines[0], float("inf")
    for line in lines:
        cost = max(line.length, 3 * shortest - 2 * line.length)
        if cost >= least:
            break
        if foreign.dwithin(line, 2):
            cost += _LAND_COSTS * (2 + line.intersection(foreign).length)
        if cost < least:
            best, least = line, cost
    return [round(value) for point in best.coords for value in point]


def wrap(first: BaseGeometry, second: BaseGeometry, width: int) -> list[Line]:
    """Returns two level lines, from each shape to the side of the map that is nearer to it than to the other."""
    west, east = sorted((polygons(first)[0], polygons(second)[0]), key=lambda part: part.centroid.x)
    halves = []
    for part, edge in ((west, 0), (east, width)):
        x, y = shapely.shortest_line(_inland(part, 4), Point(edge, part.centroid.y)).coords[0]
        halves.append([round(x), round(y), edge, round(y)])
    return halves


def missing_routes(shapes: Sequence[BaseGeometry], links: set[Pair]) -> list[Pair]:
    """Returns the shortest crossings that would join every shape to the first: none, if the links already do."""
    neighbours: list[set[int]] = [set() for _ in shapes]
    for a, b in links:
        neighbours[a].add(b)
        neighbours[b].add(a)
    missing: list[Pair] = []
    reached = [0]
    while True:
        for at in reached:
            reached.extend(sorted(neighbours[at].difference(reached)))
        left = sorted(set(range(len(shapes))).difference(reached))
        if not left:
            return missing
        found, gaps = STRtree([shapes[at] for at in reached]).query_nearest(
            [shapes[at] for at in left], return_distance=True
        )
        apart = [shapes[left[island]].centroid.distance(shapes[reached[shore]].centroid) for island, shore in found.T]
        island, shore = found[:, np.lexsort((apart, gaps.round()))[0]]
        missing.append((reached[shore], left[island]))
        reached.append(left[island])
        if len(missing) == _MOST_SUGGESTED:
            return missing


def _inland(shape: BaseGeometry, depth: float) -> BaseGeometry:
    inner = shape.buffer(-depth, 2)
    return shape if inner.is_empty else inner


def _landings(shape: BaseGeometry, other: BaseGeometry, shortest: float) -> NDArray[np.float64]:
    """Returns points a little inland on the side that faces `other`. Minor islands make no landing."""
    parts = polygons(shape)
    inland = _inland(MultiPolygon([part for part in parts if part.area >= parts[0].area / 12]), shortest / 8)
    points = np.unique(shapely.get_coordinates(inland.segmentize(shortest / 4)).round(), axis=0)
    nearest = points[np.argsort(shapely.distance(shapely.points(points), other), kind="stable")][: _LANDINGS * 2]
    return nearest[:: 2 if len(nearest) > _LANDINGS else 1]
