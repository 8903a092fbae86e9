"""The limits of the map format, as its schema publishes them."""

import json
from importlib import resources

_SCHEMA = json.loads((resources.files("tenka_core") / "maps" / "map.schema.json").read_bytes())

MIN_TERRITORIES: int = _SCHEMA["properties"]["territories"]["minItems"]
MAX_TERRITORIES: int = _SCHEMA["properties"]["territories"]["maxItems"]
MAX_BONUS: int = _SCHEMA["$defs"]["region"]["properties"]["bonus"]["maximum"]
