"""Where a region's name and bonus are shown: in open sea beside it, or else between its counters."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from shapely import Point
from shapely.geometry.base import BaseGeometry

from tenka_server.mapmaker.counters import Spot


def place_captions(
    regions: Sequence[BaseGeometry],
    counters: Sequence[Spot],
    routes: Sequence[Sequence[int]],
    size: tuple[int, int],
    fixed: Mapping[int, Spot],
) -> list[Spot]:
    """Returns the centre of each region's caption. Those in `fixed` stay."""
    reach = max(size)
    half = np.array([reach * 0.055, reach * 0.014])
    axes = [np.linspace(margin, side - margin, 70) for margin, side in zip(half, size, strict=True)]
    centres = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2).round()
    boxes = shapely.box(*(centres - half).T, *(centres + half).T)
    coarse = [region.simplify(reach / 400) for region in regions]
    shapely.prepare(coarse)

    def covering(things: Sequence[BaseGeometry]) -> "np.typing.NDArray[np.float64]":
        hit = np.zeros(len(boxes))
        if things:
            hit[shapely.STRtree(boxes).query(things, "intersects")[1]] = reach
        return hit

    cost = 0.12 * covering(coarse)
    cost += 0.1 * covering([shapely.LineString([line[:2], line[2:]]) for line in routes])
    cost += 0.3 * covering([Point(spot).buffer(reach * 0.012, 2) for spot in counters])
    distances = np.array([shapely.distance(shapely.points(centres), region) for region in coarse])
    spots = dict(fixed)
    for index, region in enumerate(coarse):
        if index not in spots:
            taken = covering([shapely.box(*(spot - half), *(spot + half)) for spot in np.array(list(spots.values()))])
            misleading = 0.15 * reach * (distances[index] > distances.min(axis=0))
            off_centre = np.linalg.norm(centres - region.centroid.coords[0], axis=1)
            x, y = centres[(cost + taken + misleading + distances[index] + 0.3 * off_centre).argmin()]
            spots[index] = (int(x), int(y))
    return [spots[index] for index in range(len(regions))]
