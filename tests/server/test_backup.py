import asyncio
import os
import random
import stat
from zipfile import ZipFile

import pytest

from engine.hub import SaveTable
from engine.phrases import Refused
from server.cli import main
from server.ssh.keys import ensure_operator_key, load_host_key
from store.backup import make_backup, restore_backup
from store.folder import DATABASE, HOST_KEY, MODERATOR_KEYS, OPERATOR_KEY
from store.locks import claim
from tests.support.store import a_move, a_table, contents, sql, sqlite_journal


@pytest.fixture
async def data(tmp_path):
    folder = tmp_path / "data ?#%"
    load_host_key(folder)
    ensure_operator_key(folder)
    async with sqlite_journal(folder) as journal:
        await journal.write([SaveTable(a_table("t1")), a_move("t1", 1)])
    return folder


@pytest.fixture
def backup(data, tmp_path):
    make_backup(data, None, tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def held_by(folder):
    """The keys, tables and links, but for the next deal, which a restore draws afresh."""
    tables = sql(folder, "SELECT json_remove(CAST(state AS TEXT), '$.deal') FROM tables")
    return contents(folder) | {DATABASE: (tables, sql(folder, "SELECT * FROM words"))}


def rewritten(backup, **changes):
    with ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    with ZipFile(backup, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


async def test_restore_gives_back_the_games_and_every_key_privately(data, backup, tmp_path):
    new = tmp_path / "new"
    restore_backup(backup, new)
    assert set(contents(new)) == {DATABASE, HOST_KEY, MODERATOR_KEYS, OPERATOR_KEY}
    assert all(contents(new)[key] == contents(data)[key] for key in {*contents(new)} - {DATABASE})
    assert {stat.S_IMODE(path.stat().st_mode) for path in (backup, *new.iterdir())} == {0o600}
    assert held_by(new) == held_by(data)


def test_both_commands_find_their_files_as_serve_does(data, tmp_path, monkeypatch):
    (tmp_path / "mods").write_text("# kept elsewhere")
    (tmp_path / "c.toml").write_text(f"data_dir = '{data.name}'\nmoderator_keys = 'mods'")
    assert main(["backup", str(tmp_path / "b"), "--config", str(tmp_path / "c.toml")]) == 0
    monkeypatch.setenv("TAVOLATA_DATA_DIR", str(tmp_path / "new"))
    assert main(["restore", str(tmp_path / "b")]) == 0
    assert contents(tmp_path / "new")[MODERATOR_KEYS] == b"# kept elsewhere"


async def test_a_backup_taken_during_writes_is_one_instant(data, tmp_path):
    async with sqlite_journal(data, flush_seconds=0.01) as journal:
        for copy in range(3):
            file, before = tmp_path / f"{copy}.zip", journal.writes
            copying = asyncio.create_task(asyncio.to_thread(make_backup, data, None, file))
            while not copying.done():
                name = f"more{journal.writes}"
                await journal.write([SaveTable(a_table(name)), a_move(name, 1)])
            await copying
            restore_backup(file, new := tmp_path / f"new{copy}")
            tables = sql(new, "SELECT id FROM tables ORDER BY 1")
            assert tables == sql(new, "SELECT table_id FROM moves ORDER BY 1")
            assert len(tables) > before


def test_backup_replaces_an_earlier_backup_and_nothing_else(data, backup, tmp_path):
    sql(data, "DELETE FROM moves")
    make_backup(data, None, backup)
    restore_backup(backup, tmp_path / "new")
    assert sql(tmp_path / "new", "SELECT * FROM moves") == []
    key = (data / HOST_KEY).read_bytes()
    for target in (data / HOST_KEY, data / DATABASE, data, data / f"{DATABASE}-wal"):
        with pytest.raises(Refused, match="name a new file"):
            make_backup(data, None, target)
    assert (data / HOST_KEY).read_bytes() == key


def test_a_backup_that_fails_leaves_the_last_good_one(data, backup, tmp_path):
    good = backup.read_bytes()
    with (data / DATABASE).open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 8192)
    with pytest.raises(Refused, match="damaged"):
        make_backup(data, None, backup)
    assert backup.read_bytes() == good
    assert sorted(tmp_path.iterdir()) == [backup, data]


def test_a_backup_into_no_folder_is_refused(data, tmp_path):
    with pytest.raises(Refused, match="folder exists"):
        make_backup(data, None, tmp_path / "missing" / "b.zip")


def test_restore_leaves_a_folder_in_use_alone(data, backup):
    before = contents(data)
    with pytest.raises(Refused, match="not empty"):
        restore_backup(backup, data)
    with claim(data), pytest.raises(Refused, match="already using"):
        restore_backup(backup, data)
    assert contents(data) == before


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda file: file.write_bytes(b""), "not a Tavolata backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:-200]), "cut off"),
        (lambda file: rewritten(file, FORMAT="recipes"), "not a Tavolata backup"),
        (lambda file: rewritten(file, **{DATABASE: "x" * 5000}), "damaged"),
        (lambda file: rewritten(file, **{DATABASE: ""}), "damaged"),
        (lambda file: rewritten(file, **{"../stray": "x"}), "damaged"),
        (lambda file: rewritten(file, FORMAT="tavolata backup 2\n"), "newer Tavolata"),
    ],
)
def test_a_bad_backup_restores_nothing(backup, tmp_path, spoil, told):
    spoil(backup)
    with pytest.raises(Refused, match=told):
        restore_backup(backup, tmp_path / "new")
    assert not list(tmp_path.glob("new/*"))


def test_a_backup_of_a_newer_schema_restores_nothing(data, backup, tmp_path):
    sql(data, "PRAGMA user_version = 99")
    rewritten(backup, **{DATABASE: (data / DATABASE).read_bytes()})
    with pytest.raises(Refused, match="newer Tavolata"):
        restore_backup(backup, tmp_path / "new")
    assert not list(tmp_path.glob("new/*"))


def test_no_changed_byte_gives_a_wrong_restore(backup, tmp_path):
    good, chance = backup.read_bytes(), random.Random(5)
    restore_backup(backup, tmp_path / "good")
    for trial, place in enumerate(chance.sample(range(len(good)), 150)):
        backup.write_bytes(good[:place] + bytes([good[place] ^ 0xFF]) + good[place + 1 :])
        try:
            restore_backup(backup, tmp_path / f"{trial}")
        except Refused:
            assert not list(tmp_path.glob(f"{trial}/*"))
        else:
            assert held_by(tmp_path / f"{trial}") == held_by(tmp_path / "good")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_root_restores_files_that_the_folders_owner_can_read(backup, tmp_path):
    (new := tmp_path / "new").mkdir()
    os.chown(new, 12345, 12345)
    restore_backup(backup, new)
    assert {path.stat().st_uid for path in new.iterdir()} == {12345}
