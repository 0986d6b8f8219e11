"""Rows back into what the hub asks for. Every call here waits for the disk."""

import logging
import sqlite3
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import TypeVar

import msgspec

from engine.bots import Level
from engine.games.protocol import Move
from engine.hub import (
    REPORTS_SHOWN,
    AllTime,
    AuditEntry,
    Chapter,
    Company,
    Ending,
    Evening,
    HouseRules,
    Keeping,
    PastGame,
    Profile,
    Report,
    Rivalry,
    Score,
    Standing,
    Stored,
    StoredTable,
    TableState,
)
from engine.money import Currency, Money
from store.database import Database

_log = logging.getLogger("tavolata.store")
_T = TypeVar("_T")

_DAMAGE = (ValueError, TypeError, msgspec.MsgspecError)
_MoveRow = tuple[int, int, str, int | None, str]
_TABLES = "SELECT tables.id, state, company FROM tables"
_BY_WORD = f"{_TABLES} JOIN words ON table_id = tables.id WHERE word = ?"


class SqliteArchive:
    def __init__(self, db: sqlite3.Connection, database: Database) -> None:
        """`database` is for setting aside a table that turns out to be damaged."""
        self._db, self._database = db, database

    def load(self) -> Stored:
        tables = self._tables(f"{_TABLES} WHERE empty_since IS NULL")
        rules = self._read(HouseRules, "SELECT rules FROM house")
        query = "SELECT report FROM reports ORDER BY number DESC LIMIT ?"
        reports = self._read(Report, query, REPORTS_SHOWN)[::-1]
        return Stored(tuple(tables), rules[0] if rules else HouseRules(), tuple(reports))

    def table_at(self, word: str) -> StoredTable | Ending | None:
        for table in self._tables(_BY_WORD, word):
            return table
        row = self._db.execute("SELECT ending FROM ended WHERE word = ?", (word,)).fetchone()
        return Ending(row[0]) if row else None

    def tables_of(self, person: str, most: int) -> list[StoredTable]:
        order = "ORDER BY keeping DESC, empty_since IS NULL DESC, empty_since DESC"
        return self._tables(f"{_BY_WORD} {order} LIMIT ?", person, most)

    def overdue(self, empty_before: Mapping[Keeping, float], most: int) -> list[StoredTable]:
        query = f"{_TABLES} WHERE keeping = ? AND empty_since <= ? LIMIT ?"
        return [t for each in empty_before.items() for t in self._tables(query, *each, most)]

    def moves(self, table_id: str, game_id: str) -> list[tuple[int, Move]] | None:
        try:
            rows = self._db.execute(
                "SELECT number, seat, verb, target, cards FROM moves"
                " WHERE table_id = ? AND game_id = ? ORDER BY number",
                (table_id, game_id),
            ).fetchall()
            moves = msgspec.convert(rows, list[_MoveRow])
        except sqlite3.OperationalError:
            # The disk's trouble, which may pass, and not the game's.
            raise
        except (*_DAMAGE, sqlite3.DatabaseError):
            return None
        if any(move[0] != number for number, move in enumerate(moves, 1)):
            return None
        # A long game makes a few moves many times over.
        made = {row[1:]: (row[1], Move(row[2], row[3], tuple(row[4].split()))) for row in moves}
        return [made[row[1:]] for row in moves]

    def evenings(self, table_id: str) -> list[Evening]:
        query = "SELECT evening FROM evenings WHERE table_id = ? ORDER BY number"
        return self._read(Evening, query, table_id)

    def chapters(self, table_id: str, evening: int) -> list[Chapter]:
        query = "SELECT chapter FROM chapters WHERE table_id = ? AND evening = ? ORDER BY number"
        return self._read(Chapter, query, table_id, evening)

    def all_time(self, table_id: str) -> AllTime:
        standings: dict[str, list[Standing]] = {}
        rivalries: dict[str, list[Rivalry]] = {}
        for game, player, games, wins, *amounts in self._db.execute(
            "SELECT game, player, games, wins, cents, tokens FROM standings WHERE table_id = ?",
            (table_id,),
        ):
            balances = tuple(Money(n, c) for n, c in zip(amounts, Currency, strict=True) if n)
            standings.setdefault(game, []).append(Standing(player, games, wins, balances))
        for game, *rivalry in self._db.execute(
            "SELECT game, winner, loser, games FROM rivalries WHERE table_id = ?", (table_id,)
        ):
            rivalries.setdefault(game, []).append(Rivalry(*rivalry))
        return AllTime(standings, rivalries)

    def record(self, game_id_or_code: str) -> bytes | None:
        row = self._db.execute(
            "SELECT deflated FROM records"
            " WHERE game = (SELECT max(number) FROM games WHERE id = ?1 OR code = nullif(?1, ''))",
            (game_id_or_code,),
        ).fetchone()
        return zlib.decompress(row[0]) if row else None

    def seats_of(
        self, person: str, name: str, members: Mapping[str, Collection[str]]
    ) -> list[tuple[str, int]]:
        seats = {
            (chapter.id, seat)
            for table_id, ids in members.items()
            for chapter in self._read(
                Chapter, "SELECT chapter FROM chapters WHERE table_id = ?", table_id
            )
            for seat, result in enumerate(chapter.results)
            if result.name in ids
        }
        for game, seat in self._db.execute(
            "SELECT id, seat FROM played JOIN games ON number = game WHERE person = ?", (person,)
        ).fetchall():
            if seat is not None:
                seats.add((game, seat))
            elif record := self.record(game):
                # Before database 3, only the name tells which seat was theirs.
                players = msgspec.json.decode(record)["players"]
                seats |= {(game, n) for n, each in enumerate(players) if each == name}
        return sorted(seats)

    def profile(self, person: str) -> Profile | None:
        found = self._read(Profile, "SELECT profile FROM profiles WHERE person = ?", person)
        return found[0] if found else None

    def past_games(self, person: str, most: int) -> list[PastGame]:
        return self._read(
            PastGame,
            "SELECT summary FROM played JOIN games ON number = game"
            " WHERE person = ? ORDER BY game DESC LIMIT ?",
            person,
            most,
        )

    def scores(self, person: str) -> list[Score]:
        query = "SELECT game, level, games, wins FROM scores WHERE person = ?"
        rows = self._db.execute(query, (person,))
        return [Score(game, Level(level), games, wins) for game, level, games, wins in rows]

    def audit(self, most: int) -> list[AuditEntry]:
        query = "SELECT entry FROM audit ORDER BY number DESC LIMIT ?"
        return self._read(AuditEntry, query, most)[::-1]

    def _read(self, kind: type[_T], query: str, *values: object) -> list[_T]:
        found = []
        for (data,) in self._db.execute(query, values).fetchall():
            try:
                found.append(msgspec.json.decode(data, type=kind))
            except _DAMAGE:
                _log.error("damaged row skipped kind=%s", kind.__name__)
        return found

    def _tables(self, query: str, *values: object) -> list[StoredTable]:
        found = []
        for table_id, data, company in self._db.execute(query, values).fetchall():
            try:
                state = msgspec.json.decode(data, type=TableState)
                if state.id != table_id:
                    raise _WrongId
            except _DAMAGE as damage:
                with suppress(sqlite3.Error), self._database.transaction():
                    self._database.give_up(table_id, damage)
            else:
                found.append(StoredTable(state, _company(company)))
        return found


class _WrongId(ValueError):
    """A table is filed under an id that is not its own."""


def _company(data: bytes) -> Company:
    """Damaged talk is not worth a table."""
    try:
        return msgspec.json.decode(data, type=Company)
    except _DAMAGE:
        return Company()
