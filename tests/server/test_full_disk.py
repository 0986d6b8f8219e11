"""A database that really has no room, and what outlasts a restart."""

import asyncio
import subprocess
import sys
from contextlib import closing

import pytest

from engine.hub import Hold, JournalError, Moderator, SaveProfile, What
from engine.hub.state import Profile
from engine.phrases import Refused
from store.folder import DATABASE
from store.schema import open_database
from tests.support.hub import Evening, notices
from tests.support.ssh import ROOT, until
from tests.support.store import sql, sqlite_journal


def fill(db):
    """Leave no free page, and allow no new one."""
    db.execute("PRAGMA max_page_count = 1")
    assert db.execute("PRAGMA freelist_count").fetchone() == (0,)


async def test_the_all_clear_waits_until_there_is_room(tmp_path):
    db = open_database(tmp_path / DATABASE)
    async with sqlite_journal(tmp_path, db) as journal:
        evening = Evening(journal=journal)
        people = await evening.table(
            "Anna", "Bruno", game="kiloro", start=True, target=1000, timer="off"
        )
        anna = people[0]
        fill(db)
        with pytest.raises(Refused, match="disk"):
            await evening.finish(*people)
        await evening.wait(10)
        await journal.write([SaveProfile("small", Profile())])
        assert (anna.current.table.hold, journal.failing) == (Hold.STORAGE, True)
        assert (What.STORAGE_BACK, "") not in notices(anna)

        db.execute("PRAGMA max_page_count = 100000")
        await evening.wait(2)
        assert (anna.current.table.hold, journal.failing) == (None, False)
        await evening.step(*people)


async def test_health_comes_back_with_no_table_to_try_again(tmp_path):
    db = open_database(tmp_path / DATABASE)
    async with sqlite_journal(tmp_path, db, flush_seconds=0.01) as journal:
        fill(db)
        with pytest.raises(JournalError):
            await journal.write([SaveProfile("large", Profile("x" * 10_000))])
        assert journal.failing
        db.execute("PRAGMA max_page_count = 100000")
        await until(lambda: not journal.failing)


def test_a_full_disk_is_not_blamed_on_the_files_owner(tmp_path):
    path = tmp_path / DATABASE
    open_database(path).close()
    (tmp_path / f"{DATABASE}-wal").touch()
    script = (
        "import pathlib, resource, sys; from store import schema;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0));"
        "schema.read_version(pathlib.Path(sys.argv[1]))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, path], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert "the disk is full or failing" in done.stderr.splitlines()[-1]


def test_a_flush_reaches_the_drive_on_macos(tmp_path):
    with closing(open_database(tmp_path / DATABASE)) as db:
        for pragma in ("fullfsync", "checkpoint_fullfsync"):
            assert db.execute(f"PRAGMA {pragma}").fetchone() == (1,)


async def test_a_report_lasts_as_long_as_the_audit_log_but_does_not_keep_the_chat_so_long(tmp_path):
    async with sqlite_journal(tmp_path) as journal:
        evening = Evening(journal=journal)
        anna, troll = await evening.table("Anna", "Troll")
        troll.say("an insult")
        anna.report("Troll", "rude")
        await asyncio.sleep(0)
        now = evening.clock.now()
        await journal.expire(now, games=0, profiles=0, audit=1)
        (report,) = Moderator((await evening.restarted()).hub, "key", lambda _: "Zia").reports()
        assert (report.about, report.reason, report.chat) == ("Troll", "rude", ())
        assert b"an insult" not in sql(tmp_path, "SELECT report FROM reports")[0][0]
        await journal.expire(now + 2, games=0, profiles=0, audit=1)
    assert sql(tmp_path, "SELECT * FROM reports") == []
