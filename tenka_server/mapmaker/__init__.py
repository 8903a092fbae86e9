"""Makes, checks and pictures map documents. Its modules need the `maps` extra; this one does not."""

from typing import Any

Document = dict[str, Any]
"""A map as JSON, in the format of `tenka_core/maps/map.schema.json`."""


class MapmakerError(ValueError):
    """A file that no map can be made from. The message names the cause."""
