"""Reads the graph of a document that `tenka_core.Map.from_data` accepts."""

from tenka_server.mapmaker import Document


def pairs(document: Document, kind: str) -> set[tuple[int, int]]:
    """Returns the `land` or `sea` neighbours, as indexes with the lower one first."""
    territories = document["territories"]
    index = {territory["key"]: at for at, territory in enumerate(territories)}
    links = ((a, index.get(b, b)) for a, territory in enumerate(territories) for b in territory.get(kind, ()))
    return {(min(link), max(link)) for link in links}


def name_of(named: Document) -> str:
    """Returns the name of a map, region or territory: the English one if it has several."""
    name = named.get("name") or named["key"]
    return name if isinstance(name, str) else str(name.get("en") or next(iter(name.values())))
