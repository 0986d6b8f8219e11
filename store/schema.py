"""The database's tables, its version, and the way from each version to the next."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from engine.phrases import Refused, refusal
from store import version_3
from store.database import Database
from store.folder import create_private, unusable

APPLICATION_ID = int.from_bytes(b"Tavo")

Migration = Callable[[sqlite3.Connection], None] | str

MIGRATIONS: Sequence[Migration] = (
    """
    CREATE TABLE tables (id TEXT PRIMARY KEY, state BLOB NOT NULL);
    CREATE TABLE moves (
        table_id TEXT NOT NULL, number INTEGER NOT NULL, game_id TEXT NOT NULL,
        seat INTEGER NOT NULL, verb TEXT NOT NULL, target INTEGER,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE set_aside (
        table_id TEXT NOT NULL, at REAL NOT NULL, reason TEXT NOT NULL, state BLOB
    );
    CREATE TABLE set_aside_moves (table_id, number, game_id, seat, verb, target);
    CREATE TABLE games (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, table_id TEXT NOT NULL,
        code TEXT NOT NULL, ended REAL NOT NULL, summary BLOB NOT NULL
    );
    CREATE INDEX games_by_table ON games (table_id);
    CREATE INDEX games_by_code ON games (code);
    CREATE INDEX games_by_age ON games (ended);
    CREATE TABLE records (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, deflated BLOB NOT NULL
    );
    CREATE TABLE played (
        person TEXT NOT NULL, game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        PRIMARY KEY (person, game)
    ) WITHOUT ROWID;
    CREATE INDEX played_by_game ON played (game);
    CREATE TABLE profiles (person TEXT PRIMARY KEY, seen REAL NOT NULL, profile BLOB NOT NULL);
    CREATE INDEX profiles_by_age ON profiles (seen);
    CREATE TABLE house (id INTEGER PRIMARY KEY CHECK (id = 1), rules BLOB NOT NULL);
    CREATE TABLE audit (number INTEGER PRIMARY KEY, at REAL NOT NULL, entry BLOB NOT NULL);
    CREATE INDEX audit_by_age ON audit (at);
    """,
    # A table's state gains fields too. The first release would drop them, so it must not open this.
    """
    CREATE TABLE reports (number INTEGER PRIMARY KEY, at REAL NOT NULL, report BLOB NOT NULL);
    CREATE INDEX reports_by_age ON reports (at);
    CREATE TABLE probe (padding BLOB NOT NULL);
    """,
    version_3.upgrade,
)
"""Step N takes a database from version N to N + 1. Append; never edit one that was released."""

# On macOS a plain fsync stops at the drive's cache. Elsewhere the two `fullfsync`s do nothing.
_PRAGMAS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA fullfsync = ON;
    PRAGMA checkpoint_fullfsync = ON;
    PRAGMA secure_delete = ON;
    PRAGMA foreign_keys = ON;
    PRAGMA temp_store = MEMORY;
"""
# Only a backup or a curious operator can hold a lock, and every table waits while we do.
_BUSY_SECONDS = 0.05


def open_database(path: Path, migrations: Sequence[Migration] = MIGRATIONS) -> sqlite3.Connection:
    """Create it, or bring it up to date. One that is foreign or newer is refused, untouched."""
    try:
        version = read_version(path, len(migrations)) if path.exists() else 0
        create_private(path)
        db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            db.executescript(_PRAGMAS)
            _migrate(db, version, migrations)
            db.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}")
        except sqlite3.Error:
            db.close()
            raise
    except OSError as error:
        raise unusable(path.parent, error.strerror) from None
    except sqlite3.OperationalError as error:
        raise unusable(path.parent, str(error)) from None
    except sqlite3.Error:
        raise damaged(path) from None
    return db


def open_in_memory() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    db.executescript(_PRAGMAS)
    _migrate(db, 0, MIGRATIONS)
    return db


def read_only(path: Path, *, live: bool) -> sqlite3.Connection:
    """A file that is not `live` is read with no lock and no side files."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable={not live:d}", uri=True)


def read_version(path: Path, newest: int = len(MIGRATIONS)) -> int:
    """The version of a database that this release can open. Nothing in it is changed."""
    try:
        with closing(read_only(path, live=Path(f"{path}-wal").exists())) as db:
            (owner,) = db.execute("PRAGMA application_id").fetchone()
            (version,) = db.execute("PRAGMA user_version").fetchone()
            (parts,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except sqlite3.OperationalError as error:
        raise refusal(f"Cannot read {path} ({error}): {_remedy(error)}.") from None
    except sqlite3.Error:
        raise damaged(path) from None
    if owner != APPLICATION_ID and (owner, version, parts) != (0, 0, 0):
        raise refusal(
            f"{path} is another program's database: "
            "move it away, or choose another folder with --data-dir."
        )
    if version > newest:
        raise refusal(
            f"{path} is from a newer Tavolata (schema version {version}; this one knows {newest}): "
            "upgrade Tavolata, or restore an older backup into an empty folder."
        )
    return int(version)


def damaged(path: Path) -> Refused:
    return refusal(
        f"{path} is damaged, or is not a Tavolata database: "
        "restore a backup into an empty folder, or choose another with --data-dir."
    )


def _remedy(error: sqlite3.OperationalError) -> str:
    """Even a reader needs room, for the index of the write-ahead log."""
    if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return "the disk is full or failing, so make room on it and try again"
    return "check who owns it"


def _migrate(db: sqlite3.Connection, version: int, migrations: Sequence[Migration]) -> None:
    """In one transaction, so a failed upgrade leaves what the old release can still open."""
    if steps := migrations[version:]:
        with Database(db).transaction():
            for step in steps:
                if isinstance(step, str):
                    # `executescript` would commit.
                    for statement in step.split(";"):
                        db.execute(statement)
                else:
                    step(db)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(migrations)}")
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
