"""The journal's entries as rows. Every call here waits for the disk."""

import json
import logging
import math
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, assert_never

import msgspec
from msgspec.json import encode
from msgspec.structs import astuple, replace

from engine.hub import (
    ALL_GAMES,
    ANONYMOUS,
    AuditEntry,
    Chapter,
    DropTable,
    EraseName,
    EraseProfile,
    Evening,
    HouseRules,
    JournalEntry,
    PastGame,
    Probe,
    Report,
    SaveCompany,
    SaveGame,
    SaveMove,
    SaveProfile,
    SaveRecord,
    SaveTable,
    SetAside,
    Standing,
    TableState,
    opens_a_table,
)
from engine.money import Currency

_log = logging.getLogger("tavolata.store")

_MOVES_A_STATEMENT = 128
_EXPIRED_AT_ONCE = 100
_MOST_REPORTS = 20_000
_PROBE_BYTES = 64 * 1024
_UNCLAIMED_SECONDS = 90 * 24 * 3600
"""How long a record lasts that is neither a table's nor a person's."""
_OF_A_TABLE = ("words", "moves", "evenings", "chapters", "standings", "rivalries")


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
        with self.transaction():
            for entry in entries:
                self.keep(entry)

    def give_up(self, table_id: str, damage: Exception) -> None:
        """For a table whose own row cannot be read. Its history stays, for whoever mends it."""
        # The damage's own message could quote the seed.
        _log.error("table set aside id=%s reason=%s", table_id, type(damage).__name__)
        self._set_aside(table_id, type(damage).__name__)
        self._run("DELETE FROM tables WHERE id = ?", table_id)
        self._run("DELETE FROM words WHERE table_id = ?", table_id)

    def expire(self, now: float, *, games: float, profiles: float, audit: float) -> int:
        """Delete some of what is older than these many seconds, and say how much."""
        is_unclaimed = "code != '' AND number NOT IN (SELECT game FROM played) AND ended"
        oldest = (
            ("games", "ended", games),
            ("games", is_unclaimed, _UNCLAIMED_SECONDS if math.isinf(games) else games),
            ("set_aside", "at", games),
            ("profiles", "seen", profiles),
            ("ended", "at", profiles),
            ("audit", "at", audit),
            ("reports", "at", audit),
        )
        with self.transaction():
            deleted = sum(
                self._db.execute(
                    f"DELETE FROM {name} WHERE rowid IN"
                    f" (SELECT rowid FROM {name} WHERE {age} < ? LIMIT {_EXPIRED_AT_ONCE})",
                    (now - seconds,),
                ).rowcount
                for name, age, seconds in oldest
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
    def transaction(self) -> Iterator[None]:
        self._run("BEGIN IMMEDIATE")
        try:
            yield
            self._run("COMMIT")
        finally:
            if self._db.in_transaction:
                self._run("ROLLBACK")

    def keep(self, entry: JournalEntry) -> None:  # noqa: C901
        """One entry, inside a transaction."""
        match entry:
            case SaveMove():
                self._save_moves([entry])
            case SaveTable(state):
                self._save_table(state)
            case SaveCompany(table_id, company):
                query = "UPDATE tables SET empty_since = ?, company = ? WHERE id = ?"
                self._run(query, company.empty_since, encode(company), table_id)
            case SaveGame(table_id, evening):
                assert evening.latest
                self.save_evening(table_id, evening, [evening.latest], evening.latest.results)
            case SaveRecord():
                self._save_record(entry)
            case DropTable():
                self._drop_table(entry)
            case SetAside(table_id, reason):
                self._set_aside(table_id, reason)
            case SaveProfile(person, profile):
                seen = max(profile.seen, profile.since)
                self._run(
                    "INSERT INTO profiles VALUES (?1, ?2, ?3)"
                    " ON CONFLICT (person) DO UPDATE SET seen = ?2, profile = ?3",
                    *(person, seen, encode(profile)),
                )
            case EraseProfile(person):
                self._run("DELETE FROM profiles WHERE person = ?", person)
                self._run("DELETE FROM played WHERE person = ?", person)
                self._run("DELETE FROM scores WHERE person = ?", person)
            case EraseName(game_id, seat):
                self._erase_name(game_id, seat)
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

    def save_evening(
        self, table_id: str, evening: Evening, games: Iterable[Chapter], totals: Iterable[Standing]
    ) -> None:
        """With more of its games. The standings keep running totals, so they never read them."""
        number = evening.number
        self._run("REPLACE INTO evenings VALUES (?, ?, ?)", table_id, number, encode(evening))
        self._add_standings(table_id, ALL_GAMES, totals)
        for game in games:
            row = table_id, number, game.number, encode(game)
            self._run("INSERT INTO chapters VALUES (?, ?, ?, ?)", *row)
            self._add_standings(table_id, game.game, game.results)
            people = [result for result in game.results if not result.is_bot]
            self._db.executemany(
                "INSERT INTO rivalries VALUES (?, ?, ?, ?, 1)"
                " ON CONFLICT (table_id, game, winner, loser) DO UPDATE SET games = games + 1",
                [
                    (table_id, which, winner.name, loser.name)
                    for winner in people
                    if winner.wins
                    for loser in people
                    if not loser.wins
                    for which in (ALL_GAMES, game.game)
                ],
            )

    def _run(self, statement: str, *values: object) -> None:
        self._db.execute(statement, values)

    def _save_moves(self, moves: Sequence[SaveMove]) -> None:
        rows = ",".join(["(?, ?, ?, ?, ?, ?, ?)"] * len(moves))
        self._run(f"REPLACE INTO moves VALUES {rows}", *_columns(moves))

    def _save_table(self, state: TableState) -> None:
        self._run(
            "INSERT INTO tables (id, state, keeping) VALUES (?1, ?2, ?3)"
            " ON CONFLICT (id) DO UPDATE SET state = ?2, keeping = ?3",
            *(state.id, encode(state), state.keeping),
        )
        self._run("DELETE FROM moves WHERE table_id = ? AND game_id != ?", state.id, state.deal.id)
        words, listed = json.dumps(list(state.words)), "json_each(?2)"
        self._run(
            f"DELETE FROM words WHERE table_id = ?1 AND word NOT IN (SELECT value FROM {listed})",
            *(state.id, words),
        )
        self._run(f"INSERT OR IGNORE INTO words SELECT value, ?1 FROM {listed}", state.id, words)

    def _add_standings(self, table_id: str, game: str, lines: Iterable[Standing]) -> None:
        self._db.executemany(
            "INSERT INTO standings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)"
            " ON CONFLICT (table_id, game, player) DO UPDATE"
            " SET games = games + ?4, wins = wins + ?5, cents = cents + ?6, tokens = tokens + ?7",
            [(table_id, game, s.name, s.games, s.wins, *map(s.amount, Currency)) for s in lines],
        )

    def _save_record(self, saved: SaveRecord) -> None:
        summary, deflated = saved.summary, zlib.compress(saved.record, 1)
        self._record_bytes = len(deflated)
        # A game has its table's code only once that table is gone, and cannot be asked.
        game = self._db.execute(
            "REPLACE INTO games (id, table_id, code, ended, summary) VALUES (?, ?, '', ?, ?)",
            (summary.id, saved.table_id, summary.ended, encode(summary)),
        ).lastrowid
        self._run("INSERT INTO records VALUES (?, ?)", game, deflated)
        played = [(person, game, seat) for person, seat in saved.people.items()]
        self._db.executemany("INSERT INTO played VALUES (?, ?, ?)", played)
        self._db.executemany(
            "INSERT INTO scores VALUES (?1, ?2, ?3, ?4, ?5)"
            " ON CONFLICT (person, game, level) DO UPDATE SET games = games + ?4, wins = wins + ?5",
            [
                (person, *astuple(saved.against_bots[seat]))
                for person, seat in saved.people.items()
                if seat in saved.against_bots
            ],
        )

    def _erase_name(self, game_id: str, seat: int) -> None:
        for number, summary, deflated in self._db.execute(
            "SELECT number, summary, deflated FROM games JOIN records ON game = number"
            " WHERE id = ?",
            (game_id,),
        ).fetchall():
            record = json.loads(zlib.decompress(deflated))
            old, new = record["players"][seat], f"{ANONYMOUS} {seat + 1}"
            record["players"][seat] = new
            past = msgspec.json.decode(summary, type=PastGame)
            winners = tuple(new if name == old else name for name in past.winners)
            past = replace(past, winner=winners[0], winners=winners)
            deflated = zlib.compress(json.dumps(record, separators=(",", ":")).encode(), 1)
            self._run("UPDATE games SET summary = ? WHERE number = ?", encode(past), number)
            self._run("UPDATE records SET deflated = ? WHERE game = ?", deflated, number)

    def _save_report(self, report: Report) -> None:
        self._run("INSERT INTO reports (at, report) VALUES (?, ?)", report.at, encode(report))
        self._run("DELETE FROM reports WHERE number <= last_insert_rowid() - ?", _MOST_REPORTS)

    def _set_aside(self, table_id: str, reason: str) -> None:
        self._run(
            "INSERT INTO set_aside SELECT id, ?, ?, state FROM tables WHERE id = ?",
            *(time.time(), reason, table_id),
        )
        self._run("INSERT INTO set_aside_moves SELECT * FROM moves WHERE table_id = ?", table_id)
        self._run("DELETE FROM moves WHERE table_id = ?", table_id)

    def _drop_table(self, drop: DropTable) -> None:
        state = drop.state
        links = [(word, drop.ending, drop.at) for word in state.words if opens_a_table(word)]
        self._db.executemany("REPLACE INTO ended VALUES (?, ?, ?)", links)
        if drop.with_records:
            self._run("DELETE FROM games WHERE table_id = ?", state.id)
            self._run("DELETE FROM set_aside WHERE table_id = ?", state.id)
        self._run("UPDATE games SET code = ? WHERE table_id = ?", state.code, state.id)
        self._run("DELETE FROM tables WHERE id = ?", state.id)
        for name in _OF_A_TABLE:
            self._run(f"DELETE FROM {name} WHERE table_id = ?", state.id)


def _columns(moves: Iterable[SaveMove]) -> Iterator[Any]:
    for each in moves:
        yield from (each.table_id, each.number, each.game_id, each.seat)
        yield from (each.move.verb, each.move.target, " ".join(each.move.cards))
