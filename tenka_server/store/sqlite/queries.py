"""What the writer's thread asks of SQLite.

Every step of a statement gives up the interpreter's lock and must win it back from a busy event loop. So each frequent
call takes its whole group in one statement: the arguments go in as one JSON array, and one row comes out.
"""

import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import orjson

from tenka_server.store.interface import NO_LOG, PAGE_BYTES, Head, LogDamaged, log_scope, scope_owner

_TABLES = ("rooms", "logs")

_INCOMING = "CREATE TEMP VIEW incoming (place, log, seen, length, digest, due, entries) AS SELECT 0, 0, 0, 0, 0, 0, 0"

# Appends each row that is inserted into `incoming` to its log, or else reports its place in the group to `stale`.
_APPEND_TRIGGER = """
CREATE TEMP TRIGGER append_to_{table} INSTEAD OF INSERT ON incoming
WHEN CASE
    WHEN iif(instr(NEW.log, ':'), 'logs', 'rooms') != '{table}' THEN 0
    WHEN NEW.seen = coalesce((SELECT length || ':' || digest FROM {table} WHERE code = NEW.log), '0:')
        THEN NEW.length > 0
    ELSE stale(NEW.place)
END
BEGIN
    INSERT INTO appends (previous, length, entries)
    SELECT (SELECT last FROM {table} WHERE code = NEW.log), NEW.length, NEW.entries WHERE NEW.entries != '[]';
    INSERT INTO {table} (code, length, digest, last, due)
    VALUES (NEW.log, NEW.length, NEW.digest, last_insert_rowid(), NEW.due)
    ON CONFLICT (code) DO UPDATE SET
        length = NEW.length, digest = NEW.digest, last = iif(NEW.entries = '[]', last, excluded.last);
    -- Apart, since setting it rewrites its index even when it stays the same, as it does for most moves.
    UPDATE {table} SET due = NEW.due WHERE code = NEW.log AND due != NEW.due;
END
"""

_APPEND = """
INSERT INTO incoming
SELECT key, json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]'),
    json_extract(value, '$[3]'), json_extract(value, '$[4]'), json_extract(value, '$[5]')
FROM json_each(?)
"""

# A page of the chain that ends at the append `{last}`, back to the entry `{start}`.
# `appends.length < chain.length` ends the walk even where damage has bent the chain into a loop.
CHAIN = f"""
WITH RECURSIVE chain AS (
    SELECT previous, length, entries, length(entries) AS size FROM appends WHERE id = {{last}}
    UNION ALL
    SELECT appends.previous, appends.length, appends.entries, size + length(appends.entries)
    FROM chain JOIN appends ON id = chain.previous
    WHERE appends.length > {{start}} AND appends.length < chain.length AND size < {PAGE_BYTES}
)
SELECT '[' || group_concat('[' || length || ',' || ifnull(previous, 'null') || ',' || entries || ']') || ']' FROM chain
"""

_READ = f"""
SELECT CAST(json_group_array(json_array(asked.key, head.length, digest, iif(
    head.length <= json_extract(asked.value, '$[1]'),
    NULL,
    ({CHAIN.format(last="head.last", start="json_extract(asked.value, '$[1]')")})
))) AS BLOB)
FROM json_each(?) AS asked CROSS JOIN {{table}} AS head ON code = json_extract(asked.value, '$[0]')
"""

_READ_ON = f"SELECT CAST(({CHAIN.format(last=':last', start=':start')}) AS BLOB)"

_FETCH = """
SELECT json_group_array(json_array(
    asked.key,
    json((SELECT json_group_object(name, records.value) FROM records WHERE scope = json_extract(asked.value, '$[0]')))
))
FROM json_each(?) AS asked
WHERE json_extract(asked.value, '$[1]') IS NULL
    OR EXISTS (SELECT 1 FROM rooms WHERE code = json_extract(asked.value, '$[1]'))
    OR EXISTS (SELECT 1 FROM logs WHERE code = json_extract(asked.value, '$[1]'))
"""

_DUE = """
SELECT json_group_array(code) FROM (
    SELECT code, due FROM rooms WHERE due <= :now AND 'room' IN (SELECT value FROM json_each(:kinds))
    UNION ALL
    SELECT code, due FROM logs WHERE due <= :now AND kind IN (SELECT value FROM json_each(:kinds))
    ORDER BY due LIMIT :most
)
"""

# The newest appends of a chain, up to a number of them or about four pages.
_LINKS = f"""
WITH RECURSIVE chain AS (
    SELECT id, previous, length(entries) AS size FROM appends WHERE id = ?
    UNION ALL
    SELECT appends.id, appends.previous, size + length(entries) FROM chain JOIN appends ON appends.id = chain.previous
    WHERE appends.id < chain.id AND size < {4 * PAGE_BYTES} LIMIT ?
)
SELECT json_group_array(id), min(id) FROM chain
"""

Job = Callable[[sqlite3.Connection], Any]


class Page(NamedTuple):
    """Some entries of a log, the place of the first, and the append before them if there is one."""

    entries: list[str]
    first: int
    previous: int | None


class Groups:
    """Runs groups of like calls. Each method returns a result or an exception for each call, in order."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._stale: list[int] = []
        db.create_function("stale", 1, self._stale.append)
        db.execute(_INCOMING)
        for table in _TABLES:
            db.execute(_APPEND_TRIGGER.format(table=table))

    def append(self, calls: list[bytes]) -> list[Any]:
        """Takes `[log, seen, length, digest, due, entries]`."""
        self._stale.clear()
        self._db.execute(_APPEND, (json_array(calls),))
        stored = [True] * len(calls)
        for place in self._stale:
            stored[place] = False
        return stored

    def read(self, calls: list[tuple[str, int]]) -> list[Any]:
        """Takes a log's name and the first entry wanted, and gives its head and its newest page."""
        pages: list[Any] = [(NO_LOG, Page([], 0, None)) for _ in calls]
        asked = orjson.dumps(calls).decode()
        for table in {table_of(log) for log, _ in calls}:
            (found,) = self._db.execute(_READ.format(table=table), (asked,)).fetchone()
            for place, length, digest, chain in orjson.loads(found.decode(errors="replace")):
                page = read_chain(chain, length, calls[place][1])
                pages[place] = (Head(length, digest), page) if page else LogDamaged(calls[place][0])
        return pages

    def fetch(self, calls: list[bytes]) -> list[Any]:
        """Takes `[scope, owner]`, and gives None for the scope of an absent log."""
        scopes = [None] * len(calls)
        (found,) = self._db.execute(_FETCH, (json_array(calls),)).fetchone()
        for place, values in orjson.loads(found):
            scopes[place] = values
        return scopes

    def change(self, jobs: list[Job]) -> list[Any]:
        """Takes functions, and runs them in one transaction."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            return self.look(jobs)

    def look(self, jobs: list[Job]) -> list[Any]:
        """Takes functions that only read."""
        results = []
        for job in jobs:
            try:
                results.append(job(self._db))
            except (UnicodeError, OverflowError) as error:  # An argument that SQLite can't bind is its caller's fault.
                results.append(error)
        return results


def table_of(log: str) -> str:
    """Returns the table that holds a log's head and due time."""
    return "logs" if ":" in log else "rooms"


def json_array(calls: list[bytes]) -> str:
    return f"[{b','.join(calls).decode()}]"


def read_chain(chain: str | None, end: int, start: int) -> Page | None:
    """Returns the entries of a chain that should end at `end`, none before `start`, or None if it is damaged."""
    try:
        if end <= start:
            return Page([], end, None)
        links = sorted(orjson.loads(chain or "[]"))
        entries = [entry for _, _, added in links for entry in added][start - end :]
        return Page(entries, end - len(entries), links[0][1]) if entries and links[-1][0] == end else None
    except (ValueError, TypeError):
        return None


def page_before(db: sqlite3.Connection, later: Page, start: int) -> Page | None:
    """Returns the page before another, or None if the chain is broken there."""
    (chain,) = db.execute(_READ_ON, {"last": later.previous, "start": start}).fetchone()
    return read_chain(chain and chain.decode(errors="replace"), later.first, start)


def delete(db: sqlite3.Connection, log: str, seen: Head | None) -> bool:
    """Removes all of a log but its appends, which may be too many for one transaction: see `drop_appends`."""
    row = db.execute(f"SELECT length, digest, last FROM {table_of(log)} WHERE code = ?", (log,)).fetchone()
    if row is None or (seen is not None and seen != row[:2]):
        return False
    db.execute("REPLACE INTO deleted SELECT id FROM appends WHERE id = ?", (row[2],))
    db.execute(f"DELETE FROM {table_of(log)} WHERE code = ?", (log,))
    db.execute("DELETE FROM records WHERE scope = ?", (log_scope(log),))
    return True


def drop_appends(db: sqlite3.Connection, most: int, *, overwrite: bool) -> bool:
    """Drops up to `most` appends of one deleted log, and says whether any log's remain."""
    (last,) = db.execute("SELECT max(last) FROM deleted").fetchone()
    if last is None:
        return False
    links, oldest = db.execute(_LINKS, (last, most)).fetchone()
    db.execute("DELETE FROM deleted WHERE last = ?", (last,))
    db.execute("REPLACE INTO deleted SELECT previous FROM appends WHERE id = ? AND previous < id", (oldest,))
    db.execute(f"PRAGMA secure_delete = {'ON' if overwrite else 'FAST'}")
    try:
        db.execute("DELETE FROM appends WHERE id IN (SELECT value FROM json_each(?))", (links,))
    finally:
        db.execute("PRAGMA secure_delete = ON")
    return has_appends_to_drop(db)


def has_appends_to_drop(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM deleted").fetchone() is not None


def sizes(db: sqlite3.Connection) -> tuple[int, int]:
    """Returns the bytes of the file's pages that are in use, and of those that are free."""
    query = "SELECT * FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    pages, free, size = db.execute(query).fetchone()
    return (pages - free) * size, free * size


def due_logs(db: sqlite3.Connection, now: int, most: int, kinds: Sequence[str]) -> list[str]:
    (found,) = db.execute(_DUE, {"now": now, "most": most, "kinds": orjson.dumps(list(kinds)).decode()}).fetchone()
    logs: list[str] = orjson.loads(found)
    return logs


def postpone(db: sqlite3.Connection, logs: list[str], due: int) -> list[str]:
    names = orjson.dumps(logs).decode()
    for table in set(map(table_of, logs)):
        db.execute(f"UPDATE {table} SET due = ? WHERE code IN (SELECT value FROM json_each(?))", (due, names))
    return logs


def put(db: sqlite3.Connection, scope: str, name: str, value: str, *, replace: bool) -> str:
    log = scope_owner(scope)
    if log is not None and not db.execute(f"SELECT 1 FROM {table_of(log)} WHERE code = ?", (log,)).fetchone():
        return value
    if not replace:
        row = db.execute("SELECT value FROM records WHERE scope = ? AND name = ?", (scope, name)).fetchone()
        if row:
            return str(row[0])
    db.execute("REPLACE INTO records VALUES (?, ?, ?)", (scope, name, value))
    return value


def erase(db: sqlite3.Connection, scope: str, name: str) -> bool:
    return db.execute("DELETE FROM records WHERE scope = ? AND name = ?", (scope, name)).rowcount > 0


def probe(db: sqlite3.Connection) -> None:
    """Writes more pages than a move does, so that it fails on any disk too full for one."""
    db.execute("REPLACE INTO probe VALUES (1, randomblob(32768))")
