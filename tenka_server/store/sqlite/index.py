"""The index of logs by their terms, in SQLite. The triggers in `schema.py` keep `terms` in step with `indexed`."""

import sqlite3
from collections.abc import Callable
from typing import Any

import orjson

from tenka_server.store.interface import ROOM, term_key
from tenka_server.store.sqlite.queries import json_array

_CHECKED_AT_ONCE = 2000

# Takes the arrays that an append does, with the terms added. A log that has another head by now is passed over.
_SET = """
INSERT INTO indexed (log, head, terms)
SELECT log, head, terms FROM (
    SELECT json_extract(value, '$[0]') AS log,
        json_extract(value, '$[2]') || ':' || json_extract(value, '$[3]') AS head,
        json_extract(value, '$[6]') AS terms
    FROM json_each(?)
)
WHERE head = coalesce(
    (SELECT length || ':' || digest FROM rooms WHERE code = log),
    (SELECT length || ':' || digest FROM logs WHERE code = log)
)
ON CONFLICT (log) DO UPDATE SET head = excluded.head, terms = excluded.terms
"""

_WERE_SET = """
SELECT json_group_array(EXISTS (
    SELECT 1 FROM indexed
    WHERE log = json_extract(value, '$[0]') AND head = json_extract(value, '$[2]') || ':' || json_extract(value, '$[3]')
))
FROM json_each(?)
"""

_FIND = "SELECT log AS code FROM terms WHERE term = :term AND log > :after ORDER BY log LIMIT :most"

_CHECK = """
SELECT max(code), json_group_array(code) FILTER (WHERE head IS NOT length || ':' || digest)
FROM ({logs}) LEFT JOIN indexed ON log = code
"""


def append(db: sqlite3.Connection, append_group: Callable[[list[bytes]], list[Any]], calls: list[bytes]) -> list[Any]:
    """Runs a group of appends, and sets their terms in the same transaction."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        stored = append_group(calls)
        db.execute(_SET, (json_array(calls),))
        return stored


def set_terms(db: sqlite3.Connection, calls: list[bytes]) -> list[Any]:
    """Takes what `append` does, and says of each log whether it had that head."""
    db.execute(_SET, (asked := json_array(calls),))
    (were_set,) = db.execute(_WERE_SET, (asked,)).fetchone()
    return list(orjson.loads(were_set))


def find(db: sqlite3.Connection, kind: str, term: str | None, after: str, most: int) -> list[str]:
    query = f"SELECT json_group_array(code) FROM ({_logs_of(kind) if term is None else _FIND})"
    (found,) = db.execute(query, _range(kind, after, most) | {"term": term_key(kind, term or "")}).fetchone()
    return sorted(orjson.loads(found))


def check(db: sqlite3.Connection, kind: str, after: str) -> tuple[str | None, list[str]]:
    """Looks at a page of logs. Returns the last one's name, and those whose terms were not set at their head."""
    last, found = db.execute(_CHECK.format(logs=_logs_of(kind)), _range(kind, after, _CHECKED_AT_ONCE)).fetchone()
    return last, orjson.loads(found)


def _logs_of(kind: str) -> str:
    rows = "rooms WHERE" if kind == ROOM else "logs WHERE code < :end AND"
    return f"SELECT code, length, digest FROM {rows} code > :after ORDER BY code LIMIT :most"


def _range(kind: str, after: str, most: int) -> dict[str, Any]:
    # A semicolon is the character after the colon.
    return {"after": after if kind == ROOM else max(after, f"{kind}:"), "end": f"{kind};", "most": most}
