"""Reads territories from GeoJSON."""

import numpy as np
import shapely
from shapely import MultiPolygon, affinity
from shapely.geometry import shape as shape_of
from shapely.geometry.base import BaseGeometry

from tenka_server.mapmaker import Document, MapmakerError
from tenka_server.mapmaker.paths import mended, polygons
from tenka_server.mapmaker.source import Name, Piece, Source, json_in, key_of

_USUAL_NAMES = ("name", "name_en", "name:en", "shapename", "name_2", "name_1", "title", "label", "nom", "nombre")
_AREAS = ("Polygon", "MultiPolygon", "GeometryCollection")


def read_geojson(data: bytes, name_property: Name | None) -> Source:
    """Returns the polygons of a FeatureCollection, named by a property or by one to a language.

    Raises MapmakerError, naming the feature at fault.
    """
    features = _features(json_in(data))
    areas = {
        number: feature
        for number, feature in enumerate(features, 1)
        if isinstance(feature.get("geometry"), dict) and feature["geometry"].get("type") in _AREAS
    }
    if not areas:
        raise MapmakerError("The file has no Polygon or MultiPolygon features.")
    properties = {number: _properties(feature) for number, feature in areas.items()}
    wanted = name_property or _naming_property(list(properties.values()))
    fields = wanted if isinstance(wanted, dict) else {"": wanted}
    shapes = [_shape(feature["geometry"], number) for number, feature in areas.items()]
    degrees = bool((np.abs(shapely.total_bounds(shapes)) <= (360.1, 90.1, 360.1, 90.1)).all())
    if degrees:
        shapes = _across_the_date_line(shapes)
    pieces = []
    for (number, held), shape in zip(properties.items(), shapes, strict=True):
        names = {lang: held[field.casefold()] for lang, field in fields.items() if field.casefold() in held}
        if not names:
            lacking = next(iter(fields.values()))
            raise MapmakerError(f'Feature {number} has no "{lacking}" to name it by; it has {_listed(held)}.')
        key = key_of(names.get("en") or next(iter(names.values())))
        pieces.append(Piece(key, names.get("") or names, shape, held.get("region")))
    skipped = len(features) - len(areas)
    return Source(
        pieces, "degrees" if degrees else "up", [f"Features with no area, left out: {skipped}."] * bool(skipped)
    )


def _features(document: object) -> list[Document]:
    if isinstance(document, dict) and document.get("type") == "Topology":
        raise MapmakerError("The file is TopoJSON; export it as GeoJSON first.")
    if isinstance(document, dict) and "territories" in document:
        raise MapmakerError("The file is a map or a plan, not the GeoJSON or SVG to build from.")
    features = document.get("features") if isinstance(document, dict) else document
    if not isinstance(features, list) or not all(isinstance(feature, dict) for feature in features):
        raise MapmakerError("The file is JSON, but not a GeoJSON FeatureCollection.")
    return features


def _properties(feature: Document) -> dict[str, str]:
    given = feature.get("properties")
    fields = {"id": feature.get("id"), **(given if isinstance(given, dict) else {})}
    texts = {key.casefold(): " ".join(str(value).split()) for key, value in fields.items() if type(value) in (str, int)}
    return {key: text for key, text in texts.items() if text}


def _listed(properties: dict[str, str]) -> str:
    return ", ".join(f'"{key}"' for key in list(properties)[:20]) or "no properties"


def _naming_property(properties: list[dict[str, str]]) -> str:
    present = {key: "" for held in properties for key in held}
    if usual := next((key for key in _USUAL_NAMES if key in present), None):
        return usual
    own = [key for key in present if key not in ("id", "region")] or [key for key in present if key == "id"]
    if len(own) == 1:
        return own[0]
    raise MapmakerError(
        f'The features have no "name". Set "nameProperty" in the plan to the one that names them; they have '
        f"{_listed(present)}."
    )


def _shape(geometry: Document, number: int) -> BaseGeometry:
    try:
        with np.errstate(invalid="ignore"):
            shape = shapely.force_2d(shape_of(geometry))
        if (np.abs(shapely.get_coordinates(shape)) < 1e12).all():
            return mended(shape)
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, shapely.errors.ShapelyError):
        pass
    raise MapmakerError(f"The coordinates of feature {number} are not rings of [x, y] numbers.")


def _across_the_date_line(shapes: list[BaseGeometry]) -> list[BaseGeometry]:
    """Moves western land to the east of 180° where that makes the map much narrower, as for Fiji or Russia."""
    moved: list[BaseGeometry] = [
        MultiPolygon([affinity.translate(part, 360) if part.bounds[2] < 0 else part for part in polygons(shape)])
        for shape in shapes
    ]
    before, after = (np.ptp(shapely.total_bounds(choice)[::2]) for choice in (shapes, moved))
    return [mended(shape) for shape in moved] if after < 0.7 * before else shapes
