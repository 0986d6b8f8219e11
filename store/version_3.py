"""From database 2 to 3: persons become members, and a table's ledger becomes its first evening."""

import json
import sqlite3
import time
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from engine.hub import (
    Chapter,
    Company,
    Evening,
    SaveCompany,
    SaveTable,
    Standing,
    TableState,
    new_id,
    new_secret,
)
from engine.phrases import Refused
from engine.record import read_records
from engine.verify import verify
from store.database import Database

_Json = dict[str, Any]

_STATEMENTS = (
    "ALTER TABLE tables ADD keeping INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE tables ADD empty_since REAL",
    "ALTER TABLE tables ADD company BLOB NOT NULL DEFAULT '{}'",
    "CREATE INDEX tables_by_age ON tables (empty_since, keeping)",
    "ALTER TABLE moves ADD cards TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE set_aside_moves ADD cards",
    "ALTER TABLE played ADD seat INTEGER",
    """CREATE TRIGGER played_goes_with_profile AFTER DELETE ON profiles
        BEGIN DELETE FROM played WHERE person = old.person; END""",
    """CREATE TABLE scores (
        person TEXT NOT NULL, game TEXT NOT NULL, level TEXT NOT NULL, games INTEGER NOT NULL,
        wins INTEGER NOT NULL, PRIMARY KEY (person, game, level)
    ) WITHOUT ROWID""",
    """CREATE TRIGGER scores_go_with_profile AFTER DELETE ON profiles
        BEGIN DELETE FROM scores WHERE person = old.person; END""",
    """CREATE TABLE words (
        word TEXT NOT NULL, table_id TEXT NOT NULL, PRIMARY KEY (word, table_id)
    ) WITHOUT ROWID""",
    "CREATE INDEX words_by_table ON words (table_id)",
    "CREATE TABLE ended (word TEXT PRIMARY KEY, ending TEXT NOT NULL, at REAL NOT NULL)",
    "CREATE INDEX ended_by_age ON ended (at)",
    """CREATE TABLE evenings (
        table_id TEXT NOT NULL, number INTEGER NOT NULL, evening BLOB NOT NULL,
        PRIMARY KEY (table_id, number)
    )""",
    """CREATE TABLE chapters (
        table_id TEXT NOT NULL, evening INTEGER NOT NULL, number INTEGER NOT NULL,
        chapter BLOB NOT NULL, PRIMARY KEY (table_id, evening, number)
    )""",
    """CREATE TABLE standings (
        table_id TEXT NOT NULL, game TEXT NOT NULL, player TEXT NOT NULL, games INTEGER NOT NULL,
        wins INTEGER NOT NULL, cents INTEGER NOT NULL, tokens INTEGER NOT NULL,
        PRIMARY KEY (table_id, game, player)
    ) WITHOUT ROWID""",
    """CREATE TABLE rivalries (
        table_id TEXT NOT NULL, game TEXT NOT NULL, winner TEXT NOT NULL, loser TEXT NOT NULL,
        games INTEGER NOT NULL, PRIMARY KEY (table_id, game, winner, loser)
    ) WITHOUT ROWID""",
    "UPDATE games SET code = '' WHERE table_id IN (SELECT id FROM tables)",
    "CREATE INDEX games_without_a_table ON games (ended) WHERE code != ''",
    "INSERT INTO ended SELECT code, 'closed', max(ended) FROM games WHERE code != '' GROUP BY code",
)
_OTHERS = "…"
_SOME_GAME = "?"
"""For `met`: a line in the ledger shows that they have played, but not at what."""
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, msgspec.MsgspecError)


def upgrade(db: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
    database = Database(db)
    for (table_id,) in db.execute("SELECT id FROM tables").fetchall():
        (data,) = db.execute("SELECT state FROM tables WHERE id = ?", (table_id,)).fetchone()
        try:
            old = json.loads(data)
            state, chapters = _upgraded(db, table_id, old)
        except _DAMAGE as damage:
            database.give_up(table_id, damage)
            continue
        database.keep(SaveTable(state))
        # Who was still there is not known, so a game in play counts as just left.
        is_in_play = old.get("phase") == "playing"
        since = None if is_in_play else old.get("touched") or time.time()
        database.keep(SaveCompany(state.id, Company(since)))
        if state.evening.games:
            database.save_evening(state.id, state.evening, chapters, state.evening.ledger)


class _Members:
    """An old account is `PERSON/`, `PERSON/NAME` at a shared keyboard, or `bot/NAME`."""

    def __init__(self) -> None:
        self.by_account: dict[str, _Json] = {}

    def note(self, account: str, **known: object) -> str:
        """Gives the id. What is noted later counts for more."""
        if account == _OTHERS or account.startswith("bot/"):
            return account.removeprefix("bot/")
        blank = {"id": new_id(), "name": "?", "secret": new_secret(), "has_left": True}
        member = self.by_account.setdefault(account, blank)
        member |= {field: value for field, value in known.items() if value is not None}
        return str(member["id"])

    def player(self, old: _Json) -> _Json:
        owner, name, is_gone = old["owner"], old["name"], old.get("gone", False)
        if owner is None:
            return old | {"id": name}
        account = f"{owner}/{name}" if old.get("added") else f"{owner}/"
        met = sorted({*old.get("met", ()), *self.by_account.get(account, {}).get("met", ())})
        own = self.note(account, name=name, met=met, has_sat=True, has_left=is_gone)
        # A shared keyboard had one secret, which was its owner's.
        keyboard = self.note(f"{owner}/", secret=old.get("secret"))
        self.note(f"{owner}/", preferences=old.get("preferences"))
        if not is_gone:
            self.note(f"{owner}/", has_sat=True, has_left=False)
        return old | {"id": own, "owner": keyboard}

    def ways_in(self) -> Iterator[tuple[str, str]]:
        for account, member in self.by_account.items():
            if account.endswith("/"):
                yield account.removesuffix("/"), member["id"]


def _upgraded(
    db: sqlite3.Connection, table_id: str, old: _Json
) -> tuple[TableState, list[Chapter]]:
    members = _Members()
    note = members.note
    ledger = []
    for line in old.get("ledger", ()):
        name = line["standing"]["name"]
        holder = note(line["holder"], name=name, met=[_SOME_GAME], has_sat=True)
        ledger.append(line["standing"] | {"name": holder})
    seats, queue = ([*map(members.player, old.get(each, ()))] for each in ("seats", "queue"))
    for each in old.get("invitations", ()):
        known = {"name": each["name"], "secret": each["secret"], "invited_lang": each.get("lang")}
        note(f"{each['person']}/", invited=True, has_sat=each.get("has_come", False), **known)
    for person in old.get("barred", ()):
        note(f"{person}/", barred=True)
    wait = old.get("wait")
    new: _Json = old | {
        "seats": seats,
        "queue": queue,
        "host": old.get("host") and note(f"{old['host']}/", has_sat=True, has_left=False),
        "muted": [note(f"{person}/") for person in old.get("muted", ())],
        "untimed": [note(account) for account in old.get("untimed", ())],
        "wait": wait and {"player": note(wait["account"]), "until": wait["until"]},
        "deal": old["deal"] | {"waits": [note(f"{p}/") for p in old["deal"].get("waits", ())]},
    }
    new["members"] = {member["id"]: member for member in members.by_account.values()}
    new["ways_in"] = list(members.ways_in())
    new["kept"] = len(new["members"]) > 1 and not old["options"].get("public")
    state = msgspec.convert(new, TableState)
    if state.id != table_id:
        raise ValueError
    lines = msgspec.convert(ledger, tuple[Standing, ...])
    ended, chapters = _chapters(db, state, old)
    games = max((*(line.games for line in lines), *(c.number for c in chapters)), default=0)
    times = ended or [old.get("touched", 0)]
    evening = Evening(1, times[0], times[-1], lines, games, chapters[-1] if chapters else None)
    return msgspec.structs.replace(state, evening=evening if games else Evening()), chapters


def _chapters(
    db: sqlite3.Connection, state: TableState, old: _Json
) -> tuple[list[float], list[Chapter]]:
    """When each game ended, and the games: those with a record, and those in the old story."""
    story = {each["id"]: each for each in old.get("story", ())}
    rows = db.execute(
        "SELECT id, ended, deflated FROM games JOIN records ON game = number"
        " WHERE table_id = ? ORDER BY number",
        (state.id,),
    ).fetchall()
    records = {game_id: deflated for game_id, _, deflated in rows}
    # The story has only the last forty, and database 1 has none.
    earlier = [game_id for game_id in records if game_id not in story]
    first = max(1, min((each["number"] for each in story.values()), default=1) - len(earlier))
    ids, chapters = _ids_by_name(state, old, records.values()), []
    for number, game_id in enumerate((*earlier, *story), first):
        told = story.get(game_id, {})
        game, results = told.get("game", state.game), _winners_alone(ids, told)
        with suppress(KeyError, Refused, zlib.error):
            game, results = _results(ids, zlib.decompress(records[game_id]), told)
        comebacks, seed = told.get("comebacks", 0), told.get("stopped_seed")
        chapters.append(Chapter(game_id, game, results, number, comebacks, seed))
    return [ended for _, ended, _ in rows], chapters


def _ids_by_name(state: TableState, old: _Json, records: Iterable[bytes]) -> dict[str, str]:
    """A record keeps the name of the day. A former name is of whoever alone could have had it."""
    ids = {member.name: member.id for member in state.members.values()}
    tables: list[set[str]] = []
    for deflated in records:
        with suppress(*_DAMAGE, zlib.error):
            tables.append(set(json.loads(zlib.decompress(deflated))["players"]))
    recorded = Counter(name for table in tables for name in table)
    ledger = {line["standing"]["name"]: line["standing"]["games"] for line in old.get("ledger", ())}
    renamed = {}
    for former in recorded.keys() - ledger.keys():
        beside = set().union(*(table for table in tables if former in table))
        missing = (name for name in ledger if ledger[name] - recorded[name] >= recorded[former])
        if len(could_be := [name for name in missing if name in ids.keys() - beside]) == 1:
            renamed[former] = ids[could_be[0]]
    return ids | renamed


def _results(ids: dict[str, str], data: bytes, told: _Json) -> tuple[str, tuple[Standing, ...]]:
    """A bot's id is its name. A name that is nobody's counts among the forgotten."""
    (record,) = read_records(data)
    outcome = verify(record)
    # The story has its winners by their present names.
    winners = dict(zip(outcome.winners, told.get("winners", ()), strict=False))
    names = [winners.get(seat, name) for seat, name in enumerate(record.players)]
    return record.game, tuple(
        Standing(ids.get(name, name), 1, int(n in outcome.winners), outcome.balances[n : n + 1])
        for n, name in enumerate(names)
    )


def _winners_alone(ids: dict[str, str], told: _Json) -> tuple[Standing, ...]:
    return tuple(Standing(ids.get(name, name), 1, 1) for name in told.get("winners", ()))
