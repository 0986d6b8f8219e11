"""A journal on disk, and small things to write in it."""

import sqlite3
from contextlib import asynccontextmanager, closing

from engine.games.protocol import Move
from engine.hub import Cut, Evening, Options, PastGame, SaveMove, SaveRecord, Standing, TableState
from engine.hub.state import Deal, Member, Player, WayIn
from engine.money import Currency, Money
from store.folder import DATABASE
from store.journal import SqliteJournal
from store.schema import open_database


@asynccontextmanager
async def sqlite_journal(folder, db=None, **options):
    journal = SqliteJournal(db or open_database(folder / DATABASE), **options)
    try:
        yield journal
    finally:
        await journal.close()


def sql(folder, statement, *values):
    """Run one statement from outside, as an operator would."""
    with closing(sqlite3.connect(folder / DATABASE, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def a_table(name):
    return TableState(
        id=name,
        code=f"presepe-{name}",
        game="cucu",
        settings={"lives": "2"},
        options=Options(timer=None),
        deal=Deal(f"game-{name}", "0" * 64, (Cut("Anna", "però"),), {"lives": 2}),
        members={"m1": Member("m1", "Anna", f"torna.{name}")},
        ways_in=(WayIn("anna", "m1"),),
        seats=(Player("m1", "Anna", "m1"), Player("Pia (bot)", "Pia (bot)", None)),
        evening=Evening(ledger=(Standing("m1", 1, 1, (Money(40, Currency.EURO),)),)),
    )


def a_move(table, number):
    return SaveMove(table, f"game-{table}", number, number, Move("turn"))


def a_record(game, table="t1", people=("anna", "bruno"), ended=100, record=None):
    summary = PastGame(game, "cucu", ended, 2, "Anna", Money(40, Currency.EURO))
    return SaveRecord(table, summary, record or game.encode() * 9, dict.fromkeys(people, 0))
