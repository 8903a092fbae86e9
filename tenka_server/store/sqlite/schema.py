"""The SQLite file: its tables, and opening it."""

import os
import shutil
import sqlite3
from pathlib import Path

from tenka_server.store.interface import StoreRefused
from tenka_server.store.sqlite.reserve import Reserve

FILE_NAME = "tenka.sqlite3"
FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Tnka")

# A log is a chain of appends, newest first. Chaining, where an index by room would scatter them, puts all the appends
# of one commit on the same page or two.
_TABLES = (
    """CREATE TABLE rooms (
        id INTEGER PRIMARY KEY,
        code TEXT NOT NULL UNIQUE,
        length INTEGER NOT NULL,
        digest TEXT NOT NULL,
        last INTEGER NOT NULL,
        due INTEGER NOT NULL
    )""",
    "CREATE INDEX rooms_by_due ON rooms (due)",
    "CREATE TABLE appends (id INTEGER PRIMARY KEY, previous INTEGER, length INTEGER NOT NULL, entries TEXT NOT NULL)",
    """CREATE TABLE records (
        scope TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (scope, name)
    ) WITHOUT ROWID""",
    "CREATE TABLE probe (id INTEGER PRIMARY KEY, filler BLOB)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)

# Logs of every kind but rooms. A relay that knows only rooms ignores this table, so adding it to a file that lacks it
# leaves the format as it is.
_OTHER_LOGS = """
CREATE TABLE IF NOT EXISTS logs (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    length INTEGER NOT NULL,
    digest TEXT NOT NULL,
    last INTEGER NOT NULL,
    due INTEGER NOT NULL,
    kind TEXT AS (substr(code, 1, instr(code, ':') - 1))
);
CREATE INDEX IF NOT EXISTS logs_by_due ON logs (kind, due);
"""

# The newest remaining append of each deleted log whose appends have not all been dropped. Older relays ignore it too.
_DELETED = "CREATE TABLE IF NOT EXISTS deleted (last INTEGER PRIMARY KEY);"

# Each log's index terms with the head at which they were set, and the same by term. The triggers are kept in the
# file, so they also run when an older relay deletes a log.
_INDEX = """
CREATE TABLE IF NOT EXISTS indexed (log TEXT PRIMARY KEY, head TEXT NOT NULL, terms TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS terms (term TEXT NOT NULL, log TEXT NOT NULL, PRIMARY KEY (term, log)) WITHOUT ROWID;
CREATE TRIGGER IF NOT EXISTS add_terms AFTER INSERT ON indexed BEGIN
    INSERT INTO terms SELECT value, NEW.log FROM json_each(NEW.terms);
END;
CREATE TRIGGER IF NOT EXISTS change_terms AFTER UPDATE ON indexed WHEN NEW.terms != OLD.terms BEGIN
    DELETE FROM terms WHERE log = OLD.log AND term IN (SELECT value FROM json_each(OLD.terms));
    INSERT INTO terms SELECT value, NEW.log FROM json_each(NEW.terms);
END;
CREATE TRIGGER IF NOT EXISTS drop_terms AFTER DELETE ON indexed BEGIN
    DELETE FROM terms WHERE log = OLD.log AND term IN (SELECT value FROM json_each(OLD.terms));
END;
CREATE TRIGGER IF NOT EXISTS unindex_room AFTER DELETE ON rooms BEGIN DELETE FROM indexed WHERE log = OLD.code; END;
CREATE TRIGGER IF NOT EXISTS unindex_log AFTER DELETE ON logs BEGIN DELETE FROM indexed WHERE log = OLD.code; END;
"""

_CHECKPOINTS = """
CREATE TABLE IF NOT EXISTS checkpoints (log TEXT PRIMARY KEY, length INTEGER NOT NULL, text TEXT NOT NULL);
CREATE TRIGGER IF NOT EXISTS drop_room_checkpoint AFTER DELETE ON rooms BEGIN
    DELETE FROM checkpoints WHERE log = OLD.code;
END;
CREATE TRIGGER IF NOT EXISTS drop_log_checkpoint AFTER DELETE ON logs BEGIN
    DELETE FROM checkpoints WHERE log = OLD.code;
END;
"""

_SETTINGS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # On macOS a plain fsync stops at the drive's cache.
    "temp_store = MEMORY",
    "secure_delete = ON",  # FAST leaves erased addresses in the pages that it frees.
    "journal_size_limit = 16777216",
)


def connect(path: Path, *, relay: bool) -> tuple[sqlite3.Connection, Reserve]:
    """Returns a connection to the file, made if it is absent, and its reserve of disk space. Raises `StoreRefused`."""
    if sqlite3.sqlite_version_info < (3, 35):
        raise StoreRefused(f"This Python has SQLite {sqlite3.sqlite_version}, and the relay needs 3.35 or later.")
    try:
        # Closing any descriptor of a file drops the process's locks on it, so an existing file is left to SQLite.
        if not path.exists():
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        elif not os.access(path, os.R_OK | os.W_OK):
            raise StoreRefused(f"Can't use {path}: this user may not read and write it.")
        reserve = Reserve(path, relay=relay)
        db = reserve.open(lambda: _open(path))
    except OSError as error:
        raise StoreRefused(f"Can't write to {path}: {error.strerror}.") from error
    except sqlite3.OperationalError as error:
        full = shutil.disk_usage(path.parent).free < 2**20
        why = "its disk is full, so free a megabyte there" if full else error
        raise StoreRefused(f"Can't open {path}: {why}.") from error
    except sqlite3.Error as error:
        raise StoreRefused(f"{path} is damaged ({error}): move it away and restore a backup.") from error
    if not relay:
        # Before 3.51.3, checkpoints by two connections can race and damage the file. So a live relay does them all.
        db.execute("PRAGMA wal_autocheckpoint = 25000")
    return db, reserve


def _open(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
    try:
        _prepare(db, path)
    except BaseException:
        db.close()
        raise
    return db


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    blank = _is_blank(db, path)
    for setting in _SETTINGS:
        db.execute(f"PRAGMA {setting}")
    if blank:
        db.execute("BEGIN IMMEDIATE")
        if _is_blank(db, path):
            for statement in _TABLES:
                db.execute(statement)
        db.execute("COMMIT")
    db.execute("SELECT (SELECT max(id) FROM rooms), (SELECT max(id) FROM appends), (SELECT max(scope) FROM records)")
    db.executescript(f"BEGIN; {_OTHER_LOGS} {_DELETED} {_INDEX} {_CHECKPOINTS} COMMIT;")


def _is_blank(db: sqlite3.Connection, path: Path) -> bool:
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (owner or tables):
        return True
    if owner != APPLICATION_ID:
        raise StoreRefused(f"{path} is another program's database: choose another data folder.")
    if version > FORMAT:
        raise StoreRefused(
            f"{path} is in format {version}, newer than the format {FORMAT} that this relay reads: upgrade the relay."
        )
    return False
