"""A family's table as release e4218d1 left it, and what that release showed of it (the .json).

If this fails, mend the migration: never remake the files.
"""

import asyncio
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.hub import ALL_GAMES, Door, Phase
from engine.phrases import Refused
from engine.record import read_records
from engine.verify import verify
from server.commands.backup import restore
from server.web.cookie import browser_of
from store.folder import DATABASE
from store.schema import read_version
from tests.support.hub import Evening, FakeClock, seated
from tests.support.store import sqlite_journal

FIXTURES = Path(__file__).parents[1] / "fixtures"
OLD_DATABASE = FIXTURES / "store" / "family-e4218d1.db"
THEN = json.loads(OLD_DATABASE.with_suffix(".json").read_text())


@pytest.fixture(params=["database", "backup"])
async def evening(request, tmp_path):
    if request.param == "backup":
        restore(FIXTURES / "backups" / "family-e4218d1.zip", data_dir=str(tmp_path))
    else:
        shutil.copyfile(OLD_DATABASE, tmp_path / DATABASE)
    async with sqlite_journal(tmp_path) as journal:
        yield await opened(journal)


async def opened(journal):
    evening = Evening(journal=journal, clock=FakeClock(THEN["now"] + 3600))
    await evening.hub.restore()
    return evening


async def by_cookie(evening, name, user=""):
    how = {"guest": True, "browser": browser_of(THEN["cookies"][name]), "door": Door.WEB}
    return await evening.arrive("Somebody", user=user, **how)


def lines(standings):
    return sorted(
        [s.name, s.games, s.wins, {money.currency: money.amount for money in s.balances}]
        for s in standings
    )


async def check_history(evening):
    mamma = await by_cookie(evening, "Mamma")
    (first,) = await mamma.evenings()
    assert lines(first.ledger) == sorted(THEN["ledger"])
    assert lines((await mamma.all_time()).standings[ALL_GAMES]) == sorted(THEN["ledger"])
    chapters = await mamma.chapters(1)
    assert [[each.id, each.game, list(each.winners)] for each in chapters] == THEN["games"]
    for name, _, _, balances in THEN["ledger"]:
        results = [line for each in chapters for line in each.results if line.name == name]
        assert {
            c: sum(m.amount for r in results for m in r.balances if m.currency == c)
            for c in balances
        } == balances
    return mamma


async def test_the_old_ledger_is_the_first_evening_and_the_game_in_play_goes_on(evening):
    mamma = await check_history(evening)
    table = mamma.current.table
    assert (table.commitment, mamma.table.match.moves_made) == (THEN["commitment"], THEN["moves"])
    assert (seated(mamma), table.pin.text) == (THEN["seats"], "https://call.example.org/natale")
    assert (table.host, table.muted, table.awaited) == ("Mamma", ("Bruno",), ("Aldo",))
    assert (table.untimed, table.lasts_until) == (("Nonna Concetta",), None)
    zio = await evening.arrive("", guest=True, user=THEN["secrets"]["Zio Peppe"])
    others = [await by_cookie(evening, name, THEN["former_code"]) for name in ("Nonna", "Luca")]
    assert [each.current.place.seats for each in (*others, zio)] == [(1,), (2, 3), (4,)]
    assert (zio.preferences.lang, zio.preferences.bell) == ("en", False)
    await evening.finish(mamma, zio, *others)
    verify(*read_records(await mamma.last_record()))
    assert mamma.current.table.evening.games == 5


async def test_every_way_in_leads_where_it_did(evening):
    for name, secret in THEN["secrets"].items():
        assert (await evening.arrive("", guest=True, user=secret)).current.place.name == name
    for name in ("Bruno", "Gigi"):
        assert (await evening.arrive(name, user=THEN["code"])).current.place.name == name
    with pytest.raises(Refused, match="removed you"):
        await evening.arrive("Troll", user=THEN["code"])
    with pytest.raises(Refused, match="has been closed"):
        await evening.arrive("Xenia", user=THEN["closed"])
    assert await evening.hub.record(THEN["closed"], "x")


async def test_after_a_restore_no_game_is_dealt_from_a_seed_in_the_backup(evening, request):
    is_restored = "backup" in request.node.name.rpartition("[")[2]
    table = (await evening.arrive("Walter")).current.table
    assert (table.code, table.phase) == (THEN["waiting"]["code"], Phase.WAITING)
    assert (table.commitment != THEN["waiting"]["commitment"]) == is_restored
    assert (await by_cookie(evening, "Mamma")).current.table.is_restored == is_restored


KILLED_AT_EACH_STATEMENT = """
import os, shutil, sqlite3, sys
from pathlib import Path
from store.schema import open_database

connect = sqlite3.connect
for last in range(1, 1000):
    path = Path(sys.argv[2], str(last), "tavolata.db")
    path.parent.mkdir()
    shutil.copyfile(sys.argv[1], path)
    if not (child := os.fork()):
        def dying(*args, count=iter(range(last)), **options):
            db = connect(*args, **options)
            # With no cache, the half-made change is on the disk when the process dies.
            db.execute("PRAGMA cache_size = 1")
            db.set_trace_callback(lambda _: next(count, None) is None and os.kill(os.getpid(), 9))
            return db
        sqlite3.connect = dying
        open_database(path)
        os._exit(0)
    if not os.waitpid(child, 0)[1]:
        break
"""


async def test_a_kill_at_any_statement_of_the_migration_loses_nothing(tmp_path):
    command = [sys.executable, "-c", KILLED_AT_EACH_STATEMENT, OLD_DATABASE, tmp_path]
    await asyncio.to_thread(subprocess.run, command, check=True)
    versions = []
    for folder in tmp_path.iterdir():
        versions.append(read_version(folder / DATABASE))
        async with sqlite_journal(folder) as journal:
            await check_history(await opened(journal))
    assert versions.count(2) > 100
    assert versions.count(3) > 1
