"""Reads Natural Earth's shapefiles."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import shapefile
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from tenka_server.mapmaker.paths import mended

CREDIT = "Outlines made with Natural Earth (public domain)."

Record = dict[str, Any]


def features(folder: Path, layer: str, within: BaseGeometry | None = None) -> Iterator[tuple[Record, BaseGeometry]]:
    """Yields the attributes and the shape of each feature of a layer found anywhere under `folder`."""
    path = next(folder.rglob(f"{layer}.shp"), None)
    if path is None:
        raise SystemExit(f"There is no {layer}.shp under {folder}.")
    with shapefile.Reader(path) as reader:
        for feature in reader.iterShapeRecords(bbox=within.bounds if within else None):
            yield feature.record.as_dict(), mended(shape(feature.shape.__geo_interface__))


def by_member(table: dict[str, str], separator: str | None = None) -> dict[str, str]:
    """Turns {territory: its members in one string} into {member: territory}."""
    return {member: territory for territory, members in table.items() for member in members.split(separator)}
