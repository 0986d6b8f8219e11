"""`backup` and `restore`, stopped at each step by a signal or by the disk."""

import itertools
import os
import signal
import subprocess
import sys

import pytest

from engine.phrases import Refused
from server.ssh.keys import ensure_operator_key, load_host_key
from store.backup import make_backup, restore_backup
from store.folder import DATABASE, HOST_KEY
from store.locks import claim
from store.schema import open_database
from tests.support.ssh import ROOT
from tests.support.store import contents

# One process tries every step in turn, since starting Python costs more than all the rest.
AT_EACH_STEP = """
import itertools, os, sys
import server.commands.backup, store.backup
from server.cli import main

number, words = int(sys.argv[1]), sys.argv[2:]
for step in itertools.count():
    if not os.fork():
        steps = itertools.count()
        def hook(event, _):
            if event in ("os.rename", "os.rmdir", "sqlite3.connect") and next(steps) == step:
                os.kill(os.getpid(), number)
        os.mkdir(str(step))
        sys.addaudithook(hook)
        os._exit(main([word.replace("STEP", str(step)) for word in words]))
    status = os.waitstatus_to_exitcode(os.wait()[1])
    if not status:
        break
    print("stopped", step, status, flush=True)
"""
SIGNALS = [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGKILL]


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "data"
    load_host_key(folder)
    ensure_operator_key(folder)
    open_database(folder / DATABASE).close()
    return folder


@pytest.fixture
def backup(data, tmp_path):
    make_backup(data, None, tmp_path / "good.zip")
    return tmp_path / "good.zip"


def interrupted(tmp_path, number, *words):
    """The folder of each run that the signal stopped."""
    done = subprocess.run(
        [sys.executable, "-c", AT_EACH_STEP, str(int(number)), *map(str, words)],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        preexec_fn=lambda: [signal.signal(each, signal.SIG_DFL) for each in SIGNALS[:3]],
    )
    assert (done.returncode, done.stderr) == (0, "")
    runs = [line.split()[1:] for line in done.stdout.splitlines() if line.startswith("stopped")]
    assert len(runs) > 3
    assert {int(status) for _, status in runs} <= {-number, 128 + number}
    return [tmp_path / step for step, _ in runs]


def names(folder):
    return {path.name for path in folder.iterdir()}


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
def test_a_restore_is_whole_or_can_be_run_again(backup, tmp_path, number):
    restore_backup(backup, whole := tmp_path / "whole")
    for folder in interrupted(tmp_path, number, "restore", backup, "--data-dir", "STEP"):
        if number != signal.SIGKILL:
            assert names(folder) in (set(), names(whole))
        if DATABASE in names(folder):
            with claim(folder):
                pass
        else:
            if names(folder):
                with pytest.raises(Refused, match="restore again"), claim(folder):
                    pass
            restore_backup(backup, folder)
        assert (names(folder), contents(folder)) == (names(whole), contents(whole))


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
def test_a_backup_leaves_no_hidden_copy(data, tmp_path, number):
    for folder in interrupted(tmp_path, number, "backup", "STEP/b.zip", "--data-dir", data):
        if number == signal.SIGKILL:
            make_backup(data, None, folder / "b.zip")
        assert names(folder) <= {"b.zip"}


def test_what_the_first_release_left_behind_is_recognised(backup, tmp_path):
    (left := tmp_path / "new" / ".tavolata-k3_x9a0q").mkdir(parents=True)
    (left / HOST_KEY).touch()
    with pytest.raises(Refused, match="restore again"), claim(left.parent):
        pass
    restore_backup(backup, left.parent)
    assert not left.exists()


def test_a_key_that_no_restore_put_there_is_never_cleared(backup, tmp_path):
    folder = interrupted(tmp_path, signal.SIGKILL, "restore", backup, "--data-dir", "STEP")[0]
    (folder / HOST_KEY).write_text("mine")
    with pytest.raises(Refused, match="not empty"):
        restore_backup(backup, folder)
    assert (folder / HOST_KEY).read_text() == "mine"


def test_a_backup_clears_neither_a_running_one_nor_a_namesake(data, tmp_path, monkeypatch):
    (notes := tmp_path / ".tavolata-my_notes").mkdir()
    (notes / "recipes").touch()
    calls = itertools.count()

    def back_up_meanwhile(_):
        if not next(calls):
            make_backup(data, None, tmp_path / "second.zip")

    monkeypatch.setattr("store.backup.sync", back_up_meanwhile)
    make_backup(data, None, tmp_path / "first.zip")
    assert names(tmp_path) == {"data", notes.name, "first.zip", "second.zip"}


@pytest.mark.parametrize("room", [0, 40_000])
def test_a_full_disk_is_named_and_the_last_backup_stays(data, backup, tmp_path, room):
    good = backup.read_bytes()
    limited = (
        "import resource, sys; from server.cli import main;"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room})); sys.exit(main())"
    )
    for _ in range(2):  # The first try leaves SQLite's side files, which the second meets.
        argv = [sys.executable, "-B", "-c", limited, "backup", backup, "--data-dir", data]
        done = subprocess.run(argv, capture_output=True, text=True)
        assert (done.returncode, "is full" in done.stderr) == (2, True), done.stderr
    assert (backup.read_bytes(), names(tmp_path)) == (good, {"data", backup.name})
