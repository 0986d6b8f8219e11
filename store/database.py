"""The journal's entries as rows, and back. Every call here waits for the disk."""

import logging
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, assert_never

import msgspec
from msgspec.json import encode

from engine.games.protocol import Move
from engine.hub import (
    REPORTS_SHOWN,
    AuditEntry,
    DropTable,
    EraseProfile,
    HouseRules,
    JournalEntry,
    PastGame,
    Probe,
    Profile,
    Report,
    SaveMove,
    SaveProfile,
    SaveRecord,
    SaveTable,
    SetAside,
    Stored,
    StoredTable,
    TableState,
)
from store.sharing import Sharing

_log = logging.getLogger("tavolata.store")
_T = TypeVar("_T")

_MOVES_A_STATEMENT = 128
_EXPIRED_AT_ONCE = 100
_MOST_REPORTS = 20_000
_PROBE_BYTES = 64 * 1024
_DAMAGE = (ValueError, TypeError, msgspec.MsgspecError)
_MoveRow = tuple[int, int, str, int | None]


class Database:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._record_bytes = 0
        """The bytes of the last record that was tried, for which a probe must find room too."""
        # Damaged text must spoil one table, not the whole query.
        db.text_factory = lambda data: data.decode(errors="replace")

    def write(self, entries: Sequence[JournalEntry]) -> None:
        """All or nothing."""
        moves = [entry for entry in entries if isinstance(entry, SaveMove)]
        if 0 < len(moves) == len(entries) <= _MOVES_A_STATEMENT:
            # Nearly every batch. One statement is its own transaction, and each further one
            # would queue for the interpreter lock behind a busy event loop.
            self._save_moves(moves)
            return
        with self._transaction():
            for entry in entries:
                self._keep(entry)

    def load(self) -> Stored:
        tables, damaged, sharing = [], {}, Sharing()
        for table_id, data in self._db.execute("SELECT id, state FROM tables"):
            try:
                tables.append(sharing.compact(_state(table_id, data)))
            except _DAMAGE as error:
                damaged[table_id] = error
        for table_id, damage in damaged.items():
            self._give_up(table_id, damage)
        rules = self._read(HouseRules, "SELECT rules FROM house")
        query = "SELECT report FROM reports ORDER BY number DESC LIMIT ?"
        reports = self._read(Report, query, REPORTS_SHOWN)[::-1]
        return Stored(tuple(tables), rules[0] if rules else HouseRules(), tuple(reports))

    def table(self, table_id: str) -> StoredTable | None:
        try:
            row = self._db.execute("SELECT state FROM tables WHERE id = ?", (table_id,)).fetchone()
            return self._with_moves(_state(table_id, row[0])) if row else None
        except sqlite3.OperationalError:
            # The disk's trouble, which may pass, and not the table's.
            raise
        except (*_DAMAGE, sqlite3.DatabaseError) as error:
            self._give_up(table_id, error)
            return None

    def profile(self, person: str) -> Profile | None:
        found = self._read(Profile, "SELECT profile FROM profiles WHERE person = ?", person)
        return found[0] if found else None

    def record(self, game_id_or_code: str) -> bytes | None:
        row = self._db.execute(
            "SELECT deflated FROM records"
            " WHERE game = (SELECT max(number) FROM games WHERE id = ? OR code = ?)",
            (game_id_or_code, game_id_or_code),
        ).fetchone()
        return zlib.decompress(row[0]) if row else None

    def past_games(self, person: str, most: int) -> list[PastGame]:
        return self._read(
            PastGame,
            "SELECT summary FROM played JOIN games ON number = game"
            " WHERE person = ? ORDER BY game DESC LIMIT ?",
            person,
            most,
        )

    def audit(self, most: int) -> list[AuditEntry]:
        query = "SELECT entry FROM audit ORDER BY number DESC LIMIT ?"
        return self._read(AuditEntry, query, most)[::-1]

    def expire(self, *, games: float, profiles: float, audit: float) -> int:
        """Delete some of what is older than these instants, and say how much."""
        oldest = (
            ("games", "ended", games),
            ("set_aside", "at", games),
            ("profiles", "seen", profiles),
            ("audit", "at", audit),
            ("reports", "at", audit),
        )
        with self._transaction():
            deleted = sum(
                self._db.execute(
                    f"DELETE FROM {name} WHERE rowid IN"
                    f" (SELECT rowid FROM {name} WHERE {age} < ? LIMIT {_EXPIRED_AT_ONCE})",
                    (before,),
                ).rowcount
                for name, age, before in oldest
            )
            self._run(
                "DELETE FROM set_aside_moves WHERE table_id NOT IN (SELECT table_id FROM set_aside)"
            )
        return deleted

    def flush(self) -> bool:
        """Make all that is written proof against a power cut, and wipe the log's old pages.

        False if a reader, such as a backup, was in the way.
        """
        busy, _, _ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not busy

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._run("BEGIN IMMEDIATE")
        try:
            yield
            self._run("COMMIT")
        finally:
            if self._db.in_transaction:
                self._run("ROLLBACK")

    def _run(self, statement: str, *values: object) -> None:
        self._db.execute(statement, values)

    def _read(self, kind: type[_T], query: str, *values: object) -> list[_T]:
        found = []
        for (data,) in self._db.execute(query, values).fetchall():
            try:
                found.append(msgspec.json.decode(data, type=kind))
            except (TypeError, ValueError, msgspec.MsgspecError):
                _log.error("damaged row skipped kind=%s", kind.__name__)
        return found

    def _give_up(self, table_id: str, damage: Exception) -> None:
        # The message could quote the seed.
        reason = type(damage).__name__
        _log.error("table set aside id=%s reason=%s", table_id, reason)
        with suppress(sqlite3.Error):
            self.write([SetAside(table_id, reason)])

    def _with_moves(self, state: TableState) -> StoredTable:
        rows = self._db.execute(
            "SELECT number, seat, verb, target FROM moves"
            " WHERE table_id = ? AND game_id = ? ORDER BY number",
            (state.id, state.deal.id),
        ).fetchall()
        moves = msgspec.convert(rows, list[_MoveRow])
        if any(move[0] != number for number, move in enumerate(moves, 1)):
            raise _MissingMove
        # A long game makes a few moves many times over.
        made = {row[1:]: (row[1], Move(row[2], row[3])) for row in moves}
        return StoredTable(state, tuple([made[row[1:]] for row in moves]))

    def _keep(self, entry: JournalEntry) -> None:
        match entry:
            case SaveMove():
                self._save_moves([entry])
            case SaveTable(state):
                self._save_table(state)
            case SaveRecord():
                self._save_record(entry)
            case DropTable(table_id):
                self._drop_table(table_id)
            case SetAside(table_id, reason):
                self._set_aside(table_id, reason)
            case SaveProfile(person, profile):
                seen = max(profile.seen, profile.since)
                self._run("REPLACE INTO profiles VALUES (?, ?, ?)", person, seen, encode(profile))
            case EraseProfile(person):
                self._run("DELETE FROM profiles WHERE person = ?", person)
                self._run("DELETE FROM played WHERE person = ?", person)
            case HouseRules():
                self._run("REPLACE INTO house VALUES (1, ?)", encode(entry))
            case AuditEntry():
                self._run("INSERT INTO audit (at, entry) VALUES (?, ?)", entry.at, encode(entry))
            case Report():
                self._save_report(entry)
            case Probe():
                self._run(
                    "INSERT INTO probe VALUES (randomblob(?))", _PROBE_BYTES + self._record_bytes
                )
                self._run("DELETE FROM probe")
            case _:
                assert_never(entry)

    def _save_moves(self, moves: Sequence[SaveMove]) -> None:
        rows = ",".join(["(?, ?, ?, ?, ?, ?)"] * len(moves))
        self._run(f"REPLACE INTO moves VALUES {rows}", *_columns(moves))

    def _save_table(self, state: TableState) -> None:
        self._run(
            "INSERT INTO tables VALUES (?, ?) ON CONFLICT (id)"
            " DO UPDATE SET state = excluded.state",
            state.id,
            encode(state),
        )
        self._run("DELETE FROM moves WHERE table_id = ? AND game_id != ?", state.id, state.deal.id)
        self._run(
            "UPDATE games SET code = ? WHERE table_id = ? AND code != ?",
            state.code,
            state.id,
            state.code,
        )

    def _save_record(self, saved: SaveRecord) -> None:
        summary, deflated = saved.summary, zlib.compress(saved.record, 1)
        self._record_bytes = len(deflated)
        game = self._db.execute(
            "REPLACE INTO games (id, table_id, code, ended, summary) VALUES (?, ?, ?, ?, ?)",
            (summary.id, saved.table_id, saved.code, summary.ended, encode(summary)),
        ).lastrowid
        self._run("INSERT INTO records VALUES (?, ?)", game, deflated)
        played = [(person, game) for person in set(saved.people)]
        self._db.executemany("INSERT INTO played VALUES (?, ?)", played)

    def _save_report(self, report: Report) -> None:
        self._run("INSERT INTO reports (at, report) VALUES (?, ?)", report.at, encode(report))
        self._run("DELETE FROM reports WHERE number <= last_insert_rowid() - ?", _MOST_REPORTS)

    def _set_aside(self, table_id: str, reason: str) -> None:
        self._run(
            "INSERT INTO set_aside SELECT id, ?, ?, state FROM tables WHERE id = ?",
            time.time(),
            reason,
            table_id,
        )
        self._run("INSERT INTO set_aside_moves SELECT * FROM moves WHERE table_id = ?", table_id)
        self._drop_table(table_id)

    def _drop_table(self, table_id: str) -> None:
        self._run("DELETE FROM tables WHERE id = ?", table_id)
        self._run("DELETE FROM moves WHERE table_id = ?", table_id)


class _MissingMove(ValueError):
    """The numbers of a table's moves have a gap."""


class _WrongId(ValueError):
    """A table is filed under an id that is not its own."""


def _state(table_id: str, data: bytes) -> TableState:
    state = msgspec.json.decode(data, type=TableState)
    if state.id != table_id:
        raise _WrongId
    return state


def _columns(moves: Iterable[SaveMove]) -> Iterator[Any]:
    for each in moves:
        yield from (each.table_id, each.number, each.game_id, each.seat)
        yield from (each.move.verb, each.move.target)
