"""Checkpoints in SQLite. The triggers in `schema.py` delete one with its log."""

import sqlite3
from typing import Any

import orjson

from tenka_server.store.interface import FEW_BYTES, FEW_ENTRIES, NO_LOG, Head, Latest, LogSlice
from tenka_server.store.sqlite.queries import CHAIN, json_array, read_chain, table_of

_START = "max(0, ifnull(CAST(saved.length AS INTEGER), 0))"

# A chain that is too long is cut short, and so can't be read.
_READ = f"""
SELECT CAST(json_group_array(json_array(
    asked.key, head.length, digest, {_START},
    iif(length(saved.text) > json_extract(asked.value, '$[1]'), NULL, ifnull(CAST(saved.text AS TEXT), '')),
    iif(
        head.length - {_START} BETWEEN 1 AND {FEW_ENTRIES},
        substr(({CHAIN.format(last="head.last", start=_START)}), 1, {FEW_BYTES}),
        NULL
    )
)) AS BLOB)
FROM json_each(?) AS asked CROSS JOIN {{table}} AS head ON code = json_extract(asked.value, '$[0]')
LEFT JOIN checkpoints AS saved ON saved.log = code
"""

_PUT = """
REPLACE INTO checkpoints (log, length, text)
SELECT code, json_extract(value, '$[1]'), json_extract(value, '$[2]')
FROM json_each(?1) CROSS JOIN rooms ON code = json_extract(value, '$[0]') AND length >= json_extract(value, '$[1]')
UNION ALL
SELECT code, json_extract(value, '$[1]'), json_extract(value, '$[2]')
FROM json_each(?1) CROSS JOIN logs ON code = json_extract(value, '$[0]') AND length >= json_extract(value, '$[1]')
"""


def read_latest(db: sqlite3.Connection, calls: list[tuple[str, int]]) -> list[Any]:
    """Takes a log's name and the longest checkpoint wanted."""
    found = [Latest(0, "", LogSlice(NO_LOG, []))] * len(calls)
    asked = orjson.dumps(calls).decode()
    for table in {table_of(log) for log, _ in calls}:
        (rows,) = db.execute(_READ.format(table=table), (asked,)).fetchone()
        for place, length, digest, start, text, chain in orjson.loads(rows.decode(errors="replace")):
            page = read_chain(chain, length, start)
            rest = LogSlice(Head(length, digest), page.entries) if page and page.first <= start else None
            found[place] = Latest(start, text, rest)
    return found


def put(db: sqlite3.Connection, calls: list[bytes]) -> list[Any]:
    """Takes `[log, length, text]`."""
    db.execute(_PUT, (json_array(calls),))
    return [None] * len(calls)
