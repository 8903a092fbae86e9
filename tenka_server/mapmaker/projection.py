"""From a source's coordinates to the map's."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Points = NDArray[np.float64]
Projection = Callable[[Points], Points]
"""Takes rows of (x, y) to a plane whose y runs down."""

Bounds = tuple[float, float, float, float]


def miller(stretch: float = 1) -> Projection:
    """Returns Miller's cylindrical projection of degrees, `stretch` times as wide."""

    def project(points: Points) -> Points:
        longitude, latitude = np.radians(points).T
        return np.column_stack([longitude * stretch, -1.25 * np.log(np.tan(np.pi / 4 + 0.4 * latitude))])

    return project


def miller_about(latitude: float) -> Projection:
    """Returns Miller's projection, narrowed so that shapes are true at a latitude."""
    return miller(float(np.cos(np.radians(latitude)) / np.cos(np.radians(0.8 * latitude))))


def projection_for(axes: str, latitude: float) -> Projection:
    """Returns the projection for a source's `axes`. The latitude, that of the map's middle, matters for degrees."""
    if axes == "degrees":
        return miller_about(min(abs(latitude), 80))
    return lambda points: points * (1, -1 if axes == "up" else 1)


@dataclass(frozen=True)
class Sheet:
    """A projection scaled to a map's width and height."""

    project: Projection
    origin: Points
    scale: Points | float
    size: tuple[int, int]

    @classmethod
    def around(cls, bounds: Bounds, project: Projection, longest_side: int, margin: int = 0) -> "Sheet":
        """Returns the sheet that holds the source's `bounds`, with a margin in map units on every side."""
        corners = project(np.array(bounds, dtype=float).reshape(2, 2))
        extent = np.ptp(corners, axis=0)
        inner = (extent * (longest_side - 2 * margin) / extent.max()).round().clip(1)
        scale = inner / extent
        width, height = inner + 2 * margin
        return cls(project, corners.min(axis=0) - margin / scale, scale, (int(width), int(height)))

    def shape(self, shape: BaseGeometry) -> BaseGeometry:
        """Returns a source's shape in map units."""
        return shapely.transform(shape, lambda points: (self.project(points) - self.origin) * self.scale)

    def spot(self, x: float, y: float) -> tuple[int, int]:
        """Returns a source's point in whole map units."""
        point = self.shape(shapely.Point(x, y)).coords[0]
        return round(point[0]), round(point[1])
