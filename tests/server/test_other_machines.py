"""Machines with a narrower locale, an older OpenSSL, or no Unix at all."""

import os
import subprocess
import sys

import pytest
from asyncssh import kex

from store.folder import DATABASE
from tests.support.ssh import ROOT, ServerProcess, loopback_server, until

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
RECORD = ROOT / "tests" / "fixtures" / "records" / "kiloro.json"
AS_ON_WINDOWS = (
    "import asyncio, sys; sys.modules.update("
    "dict.fromkeys(['fcntl', 'resource', 'termios', 'tty', 'pty', 'pwd', 'grp']));"
)


def tavolata(*words, first="", cwd=None, **environment):
    code = f"{first}import sys; from server.cli import main; sys.exit(main())"
    return subprocess.run(
        [sys.executable, "-c", code, *map(str, words)],
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": str(ROOT)} | environment,
    )


async def test_an_ascii_locale_finds_the_same_folders_as_any_other(tmp_path):
    config, server = tmp_path / "però.toml", ServerProcess(tmp_path / "città")
    config.write_text('data_dir = "Zoë"', "utf-8")
    argv = [sys.executable, "-m", "server", "serve", "--host", "127.0.0.1", "--port", "0"]
    async with server.exits:
        serving = server.on_pipes([*argv, "--config", config], PYTHONPATH=str(ROOT), **ASCII)
        await serving.wait_for("serving port=")
        await until(lambda: str(tmp_path / "Zoë") in serving.text, lambda: serving.text)
        assert "Traceback" not in serving.text
    saved = tavolata("backup", "sì.zip", "--config", config, cwd=tmp_path, **ASCII)
    assert (saved.stderr, "Zoë to sì.zip" in saved.stdout) == ("", True)
    restored = tavolata("restore", "sì.zip", "--data-dir", "Noël", cwd=tmp_path, **ASCII)
    assert (restored.stderr, (tmp_path / "Noël" / DATABASE).exists()) == ("", True)


def test_an_ascii_locale_is_told_things_in_ascii():
    assert 'no game called "poker"' in tavolata("play", "poker", **ASCII).stderr
    assert "Sound: Kil?ro" in tavolata("verify", RECORD, **ASCII).stdout


def test_an_accent_typed_in_an_ascii_locale_is_understood():
    assert tavolata("simulate", "cucù", "--games", "1", **ASCII).returncode == 0


@pytest.mark.parametrize("call", ["serve", "backup b.zip", "restore b.zip"])
def test_on_windows_the_server_commands_say_what_they_need(call, tmp_path):
    done = tavolata(*call.split(), "--data-dir", "data", first=AS_ON_WINDOWS, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert "needs Linux or macOS" in done.stderr


@pytest.mark.parametrize(
    "words",
    [["--help"], ["serve", "--help"], ["verify", RECORD], ["simulate", "cucu", "--games=1"]],
)
def test_on_windows_the_rest_import_nothing_that_it_lacks(words):
    # Ours asks which system this is. The standard library must not be told the same.
    screens = (
        "import asyncio, textual.app; real, sys.platform = sys.platform, 'win32';"
        "import tui.internals.app; sys.platform = real; import tui.local, tui.replay;"
    ) * ("verify" in words)
    done = tavolata(*words, first=AS_ON_WINDOWS + screens)
    assert (done.returncode, done.stderr) == (0, "")


async def test_with_no_ml_kem_the_older_exchange_serves(tmp_path, monkeypatch):
    monkeypatch.setattr(kex, "_kex_algs", [alg for alg in kex._kex_algs if b"mlkem" not in alg])
    async with loopback_server(tmp_path) as server:
        assert (await server.run()).status == 0
