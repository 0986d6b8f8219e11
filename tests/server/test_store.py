"""What only a journal on disk must do: fail, recover, forget, upgrade and refuse."""

import asyncio
import math
import os
import random
import sqlite3
import stat
import threading
import time
from contextlib import closing

import pytest

from engine.hub import (
    AuditEntry,
    EraseProfile,
    HouseRules,
    JournalError,
    Profile,
    SaveProfile,
    SaveTable,
    SetAside,
)
from engine.phrases import Refused
from store.folder import DATABASE
from store.locks import claim
from store.schema import MIGRATIONS, open_database, read_only
from tests.support.store import a_move, a_record, a_table, contents, sql, sqlite_journal

BULK = random.Random(1).randbytes(200_000)


async def whole_tables(journal):
    """Each table that loads, with its moves."""

    def read(past):
        states = (table.state for table in past.load().tables)
        return {state.id: past.moves(state.id, state.deal.id) for state in states}

    return await journal.read(read)


async def three_tables(folder):
    async with sqlite_journal(folder) as journal:
        for name in ("t1", "t2", "t3"):
            await journal.write([SaveTable(a_table(name)), *(a_move(name, n) for n in (1, 2, 3))])


def slow_disk(db):
    """Holds the journal's thread in its next statement, until the second event is set."""
    reached, released = threading.Event(), threading.Event()
    db.set_trace_callback(lambda _: (reached.set(), released.wait()))
    return reached, released


async def queued_behind_a_slow_disk(journal, disk, writes):
    reached, released = disk
    first = asyncio.create_task(journal.write([HouseRules()]))
    await asyncio.to_thread(reached.wait)
    waiting = [asyncio.create_task(journal.write(entries)) for entries in writes]
    await asyncio.sleep(0)
    assert not any(task.done() for task in (first, *waiting))
    released.set()
    await first
    return await asyncio.gather(*waiting, return_exceptions=True)


@pytest.mark.parametrize("moves", [100, 300])
async def test_the_loop_runs_while_the_disk_is_slow_and_waiting_writes_share_a_commit(
    tmp_path, moves
):
    db = open_database(tmp_path / DATABASE)
    async with sqlite_journal(tmp_path, db) as journal:
        writes = [[a_move(f"t{n}", 1)] for n in range(moves)]
        await queued_behind_a_slow_disk(journal, slow_disk(db), writes)
        assert (journal.writes, journal.commits) == (moves + 1, 2)
        assert sql(tmp_path, "SELECT count(*) FROM moves") == [(moves,)]


async def test_a_write_that_fails_keeps_nothing_and_spares_its_neighbours(tmp_path):
    db = open_database(tmp_path / DATABASE)
    db.execute("PRAGMA max_page_count = 60")
    async with sqlite_journal(tmp_path, db) as journal:
        writes = [[SaveTable(a_table(name))] for name in ("t1", "t2", "t3")]
        writes[1].append(a_record("g", record=BULK))
        outcomes = await queued_behind_a_slow_disk(journal, slow_disk(db), writes)
        assert [isinstance(each, JournalError) for each in outcomes] == [False, True, False]
        assert sorted(await whole_tables(journal)) == ["t1", "t3"]


async def test_it_recovers_when_the_disk_has_room_and_logs_each_change_once(tmp_path, caplog):
    caplog.set_level("INFO")
    db = open_database(tmp_path / DATABASE)
    db.execute("PRAGMA max_page_count = 60")
    async with sqlite_journal(tmp_path, db) as journal:
        for _ in range(3):
            with pytest.raises(JournalError):
                await journal.write([a_record("g", record=BULK)])
        assert journal.failing
        db.execute("PRAGMA max_page_count = 4000")
        await journal.write([a_record("g", record=BULK)])
        assert (journal.failing, await journal.read(lambda past: past.record("g"))) == (False, BULK)
    assert caplog.messages == ["storage failing, tables wait", "storage recovered"]


async def test_a_caller_that_gives_up_does_not_upset_the_rest(tmp_path):
    async with sqlite_journal(tmp_path) as journal:
        impatient, patient = (
            asyncio.create_task(journal.write([AuditEntry(n, "mod", "kick")])) for n in (1, 2)
        )
        await asyncio.sleep(0)
        impatient.cancel()
        await patient
        assert len(await journal.read(lambda past: past.audit(5))) == 2
    with pytest.raises(JournalError):
        await journal.read(lambda past: past.audit(5))


async def test_a_write_soon_reaches_the_database_file_by_itself(tmp_path):
    async with sqlite_journal(tmp_path, flush_seconds=0.01) as journal:
        await journal.write([SaveTable(a_table("t1"))])
        while (tmp_path / f"{DATABASE}-wal").stat().st_size:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        with closing(read_only(tmp_path / DATABASE, live=False)) as without_its_log:
            assert without_its_log.execute("SELECT id FROM tables").fetchall() == [("t1",)]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET state = substr(state, 1, 90) WHERE id = 't2'",
        "UPDATE tables SET state = 7 WHERE id = 't2'",
        "UPDATE tables SET state = CAST(x'ff00fe' AS TEXT) WHERE id = 't2'",
        """UPDATE tables SET state = '{"id": "t2"}' WHERE id = 't2'""",
        "UPDATE tables SET state = (SELECT state FROM tables WHERE id = 't1') WHERE id = 't2'",
    ],
)
async def test_a_damaged_table_is_set_aside_once_and_the_rest_load(tmp_path, caplog, damage):
    await three_tables(tmp_path)
    sql(tmp_path, damage)
    for _ in range(2):
        async with sqlite_journal(tmp_path) as journal:
            assert sorted(await whole_tables(journal)) == ["t1", "t3"]
    assert [message.split(" reason=")[0] for message in caplog.messages] == [
        "table set aside id=t2"
    ]
    assert sql(tmp_path, "SELECT table_id FROM set_aside") == [("t2",)]
    assert sql(tmp_path, "SELECT DISTINCT table_id FROM set_aside_moves") == [("t2",)]


@pytest.mark.parametrize(
    "damage", ["DELETE FROM moves WHERE number = 2 AND", "UPDATE moves SET seat = 'x' WHERE"]
)
async def test_damaged_moves_spoil_their_own_game_alone(tmp_path, damage):
    await three_tables(tmp_path)
    sql(tmp_path, f"{damage} table_id = 't2'")
    async with sqlite_journal(tmp_path) as journal:
        tables = await whole_tables(journal)
    assert [name for name, moves in tables.items() if moves is None] == ["t2"]


async def test_a_damaged_profile_is_no_profile(tmp_path):
    async with sqlite_journal(tmp_path) as journal:
        await journal.write([SaveProfile("anna", Profile("Anna"))])
        sql(tmp_path, "UPDATE profiles SET profile = '{'")
        assert await journal.read(lambda past: past.profile("anna")) is None


async def test_only_what_is_old_expires(tmp_path):
    await three_tables(tmp_path)
    async with sqlite_journal(tmp_path) as journal:
        await journal.write([a_record(f"old{n}", ended=9) for n in range(250)])
        await journal.write([a_record("new", ended=11), SetAside("t3", "broken")])
        await journal.write([SaveProfile(f"p{n}", Profile(seen=n)) for n in (19, 21)])
        await journal.write([AuditEntry(n, "mod", "kick") for n in (29, 31)])
        assert await journal.expire(100, games=90, profiles=80, audit=70) == 252
        assert [
            game.id for game in await journal.read(lambda past: past.past_games("anna", 999))
        ] == ["new"]
        assert sql(tmp_path, "SELECT count(*) FROM records") == [(1,)]
        assert sql(tmp_path, "SELECT person FROM profiles") == [("p21",)]
        assert [entry.at for entry in await journal.read(lambda past: past.audit(9))] == [31]
        assert sql(tmp_path, "SELECT count(*) FROM set_aside_moves") == [(3,)]
        await journal.expire(time.time() + 1, games=0, profiles=math.inf, audit=math.inf)
        assert sql(tmp_path, "SELECT count(*) FROM set_aside_moves") == [(0,)]
        assert len((await journal.read(lambda past: past.load())).tables) == 3


async def test_an_erased_profile_is_in_no_file(tmp_path):
    async with sqlite_journal(tmp_path, flush_seconds=0) as journal:
        await journal.write([SaveProfile("her-key", Profile("Ermenegilda"))])
        await journal.write([a_record("g1", people=("her-key",))])
        assert b"Ermenegilda" in b"".join(contents(tmp_path).values())
        await journal.write([EraseProfile("her-key")])
        await journal.read(lambda past: past.profile("her-key"))
        on_disk = b"".join(contents(tmp_path).values())
    assert b"Ermenegilda" not in on_disk
    assert b"her-key" not in on_disk


async def test_the_folder_and_its_files_are_private_whatever_the_umask(tmp_path):
    folder, umask = tmp_path / "new" / "data", os.umask(0)
    try:
        with claim(folder):
            async with sqlite_journal(folder) as journal:
                await journal.write([HouseRules()])
                modes = [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())]
    finally:
        os.umask(umask)
    assert modes == [0o700, 0o600, 0o600, 0o600]


def test_a_folder_has_one_holder_at_a_time(tmp_path):
    with claim(tmp_path), pytest.raises(Refused, match="already using"), claim(tmp_path):
        pass
    with claim(tmp_path):
        assert contents(tmp_path) == {}


async def test_an_upgrade_runs_each_new_migration_once_and_keeps_the_games(tmp_path):
    await three_tables(tmp_path)
    later = (*MIGRATIONS, "ALTER TABLE audit ADD COLUMN note TEXT")
    for _ in range(2):
        async with sqlite_journal(tmp_path, open_database(tmp_path / DATABASE, later)) as journal:
            assert len((await journal.read(lambda past: past.load())).tables) == 3
    assert sql(tmp_path, "PRAGMA user_version") == [(len(later),)]
    assert sql(tmp_path, "SELECT note FROM audit") == []


async def test_a_failed_upgrade_leaves_the_old_version(tmp_path):
    await three_tables(tmp_path)
    with pytest.raises(Refused):
        open_database(tmp_path / DATABASE, (*MIGRATIONS, "DROP TABLE moves", "DROP TABLE nothing"))
    async with sqlite_journal(tmp_path) as journal:
        assert list(map(len, (await whole_tables(journal)).values())) == [3, 3, 3]


def newer(folder):
    open_database(folder / DATABASE, (*MIGRATIONS, "CREATE TABLE more (x)")).close()


@pytest.mark.parametrize(
    ("prepare", "told"),
    [
        (newer, "newer Tavolata"),
        (lambda folder: sql(folder, "CREATE TABLE recipes (x)"), "another program's"),
        (lambda folder: (folder / DATABASE).write_bytes(BULK), "damaged"),
    ],
)
def test_a_database_that_is_not_for_us_is_refused_untouched(tmp_path, prepare, told):
    prepare(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(Refused, match=told):
        open_database(tmp_path / DATABASE)
    assert contents(tmp_path) == before


def test_a_newer_version_is_seen_even_if_it_is_only_in_the_log(tmp_path):
    open_database(tmp_path / DATABASE).close()
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.execute("PRAGMA user_version = 99")
        with pytest.raises(Refused, match="version 99"):
            open_database(tmp_path / DATABASE)
