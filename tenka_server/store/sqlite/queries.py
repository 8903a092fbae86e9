"""What the writer's thread asks of SQLite.

Every step of a statement gives up the interpreter's lock and must win it back from a busy event loop. So each frequent
call takes its whole group in one statement: the arguments go in as one JSON array, and one row comes out.
"""

import sqlite3
from collections.abc import Callable
from typing import Any

import orjson

from tenka_server.store.interface import NO_LOG, Head, Log, LogDamaged, room_scope, scope_room

_INCOMING = """
CREATE TEMP VIEW incoming (place, room, seen, length, digest, due, entries) AS SELECT 0, 0, 0, 0, 0, 0, 0;
CREATE TEMP TRIGGER append INSTEAD OF INSERT ON incoming
WHEN iif(
    NEW.seen = coalesce((SELECT length || ':' || digest FROM rooms WHERE code = NEW.room), '0:'),
    NEW.length > 0,
    stale(NEW.place)
)
BEGIN
    INSERT INTO appends (previous, length, entries)
    SELECT (SELECT last FROM rooms WHERE code = NEW.room), NEW.length, NEW.entries WHERE NEW.entries != '[]';
    INSERT INTO rooms (code, length, digest, last, due)
    VALUES (NEW.room, NEW.length, NEW.digest, last_insert_rowid(), NEW.due)
    ON CONFLICT (code) DO UPDATE SET
        length = NEW.length, digest = NEW.digest, last = iif(NEW.entries = '[]', last, excluded.last);
    -- Apart, since setting it rewrites its index even when it stays the same, as it does for most moves.
    UPDATE rooms SET due = NEW.due WHERE code = NEW.room AND due != NEW.due;
END;
"""

_APPEND = """
INSERT INTO incoming
SELECT key, json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]'),
    json_extract(value, '$[3]'), json_extract(value, '$[4]'), json_extract(value, '$[5]')
FROM json_each(?)
"""

# `appends.length < chain.length` ends the walk even where damage has bent the chain into a loop.
_READ = """
SELECT CAST(json_group_array(json_array(asked.key, rooms.length, digest, iif(
    rooms.length <= json_extract(asked.value, '$[1]'),
    NULL,
    (
        WITH RECURSIVE chain AS (
            SELECT previous, length, entries FROM appends WHERE id = rooms.last
            UNION ALL
            SELECT appends.previous, appends.length, appends.entries FROM chain JOIN appends ON id = chain.previous
            WHERE appends.length > json_extract(asked.value, '$[1]') AND appends.length < chain.length
        )
        SELECT '[' || group_concat('[' || length || ',' || entries || ']') || ']' FROM chain
    )
))) AS BLOB)
FROM json_each(?) AS asked CROSS JOIN rooms ON code = json_extract(asked.value, '$[0]')
"""

_FETCH = """
SELECT json_group_array(json_array(
    asked.key,
    json((SELECT json_group_object(name, records.value) FROM records WHERE scope = json_extract(asked.value, '$[0]')))
))
FROM json_each(?) AS asked
WHERE json_extract(asked.value, '$[1]') IS NULL
    OR EXISTS (SELECT 1 FROM rooms WHERE code = json_extract(asked.value, '$[1]'))
"""

_DELETE_CHAIN = """
DELETE FROM appends WHERE id IN (
    WITH RECURSIVE chain (link) AS (SELECT ? UNION SELECT previous FROM chain JOIN appends ON id = link)
    SELECT link FROM chain
)
"""

Job = Callable[[sqlite3.Connection], Any]


class Groups:
    """Runs groups of like calls. Each method returns a result or an exception for each call, in order."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._stale: list[int] = []
        db.create_function("stale", 1, self._stale.append)
        db.executescript(_INCOMING)

    def append(self, calls: list[bytes]) -> list[Any]:
        """Takes `[room, seen, length, digest, due, entries]`."""
        self._stale.clear()
        self._db.execute(_APPEND, (_array(calls),))
        stored = [True] * len(calls)
        for place in self._stale:
            stored[place] = False
        return stored

    def read(self, calls: list[tuple[str, int]]) -> list[Any]:
        """Takes a room and the first entry wanted."""
        logs: list[Any] = [Log(NO_LOG, []) for _ in calls]
        (found,) = self._db.execute(_READ, (orjson.dumps(calls).decode(),)).fetchone()
        for place, length, digest, chain in orjson.loads(found.decode(errors="replace")):
            room, start = calls[place]
            try:
                logs[place] = Log(Head(length, digest), _last_entries(chain, length - start))
            except (ValueError, TypeError):
                logs[place] = LogDamaged(room)
        return logs

    def fetch(self, calls: list[bytes]) -> list[Any]:
        """Takes `[scope, room]`, and gives None for the scope of an absent room."""
        scopes = [None] * len(calls)
        (found,) = self._db.execute(_FETCH, (_array(calls),)).fetchone()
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


def _array(calls: list[bytes]) -> str:
    return f"[{b','.join(calls).decode()}]"


def _last_entries(chain: str | None, wanted: int) -> list[str]:
    if wanted <= 0:
        return []
    entries = [entry for _, added in sorted(orjson.loads(chain or "[]")) for entry in added]
    if len(entries) < wanted:
        raise ValueError
    return entries[-wanted:]


def delete(db: sqlite3.Connection, room: str, seen: Head | None) -> bool:
    row = db.execute("SELECT length, digest, last FROM rooms WHERE code = ?", (room,)).fetchone()
    if row is None or (seen is not None and seen != row[:2]):
        return False
    db.execute(_DELETE_CHAIN, (row[2],))
    db.execute("DELETE FROM rooms WHERE code = ?", (room,))
    db.execute("DELETE FROM records WHERE scope = ?", (room_scope(room),))
    return True


def claim_due(db: sqlite3.Connection, now: int, until: int, most: int) -> list[str]:
    (found,) = db.execute(
        "SELECT json_group_array(code) FROM (SELECT code FROM rooms WHERE due <= ? ORDER BY due LIMIT ?)", (now, most)
    ).fetchone()
    rooms: list[str] = orjson.loads(found)
    if rooms:
        db.execute("UPDATE rooms SET due = ? WHERE code IN (SELECT value FROM json_each(?))", (until, found))
    return rooms


def put(db: sqlite3.Connection, scope: str, name: str, value: str, *, replace: bool) -> str:
    room = scope_room(scope)
    if room is not None and not db.execute("SELECT 1 FROM rooms WHERE code = ?", (room,)).fetchone():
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
