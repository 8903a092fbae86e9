"""Where counters stand: well inside their territories, and away from one another."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tenka_server.mapmaker.paths import polygons

_ROUNDS = 6
_SAMPLES_A_SIDE = 28

Spot = tuple[int, int]


def place_counters(shapes: Sequence[BaseGeometry], spacing: float, fixed: Mapping[int, Spot]) -> list[Spot]:
    """Returns a spot in each shape. Spots give up some depth to stand `spacing` apart; those in `fixed` stay."""
    choices = [_choices(shape) for shape in shapes]
    spots = np.array([fixed.get(index, points[merit.argmax()]) for index, (points, merit) in enumerate(choices)])
    for _ in range(_ROUNDS):
        for index, (points, merit) in enumerate(choices):
            if index not in fixed:
                others = np.delete(spots, index, axis=0)
                others = others[np.linalg.norm(others - spots[index], axis=1) < spacing * 3]
                crowding = np.clip(1 - np.linalg.norm(points[:, None] - others, axis=2) / spacing, 0, None)
                spots[index] = points[(merit - 12 * (crowding**2).sum(axis=1)).argmax()]
    return [(int(x), int(y)) for x, y in spots]


def _choices(shape: BaseGeometry) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Returns spots in the roomiest part of a shape, each with a merit of at most 1 for being deep and central."""
    circles = [(shapely.maximum_inscribed_circle(part, 0.5), part) for part in polygons(shape)[:4]]
    radius, part = max(circles, key=lambda circle: circle[0].length)
    left, top, right, bottom = part.bounds
    grid = np.meshgrid(np.linspace(left, right, _SAMPLES_A_SIDE), np.linspace(top, bottom, _SAMPLES_A_SIDE))
    points = np.vstack([radius.coords[0], np.stack(grid, axis=-1).reshape(-1, 2)]).round()
    inside = shapely.contains_xy(part, points[:, 0], points[:, 1])
    inside[0] = True
    points = points[inside]
    depth = shapely.distance(shapely.points(points), part.boundary) / radius.length
    off_centre = np.linalg.norm(points - part.centroid.coords[0], axis=1) / part.area**0.5
    deep = depth >= depth.max() * 0.5
    return points[deep], (depth - 0.6 * off_centre)[deep]
