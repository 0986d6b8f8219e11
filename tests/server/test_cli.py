import inspect
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from server.cli import main
from server.commands.serve import serve
from server.config import SETTINGS

COMMANDS = ["serve", "play", "simulate", "verify", "replay", "backup", "restore"]


def test_help_lists_every_command_and_each_has_its_own(capsys):
    assert main(["--help"]) == 0
    assert re.findall(r"(?m)^│ (\w+) ", capsys.readouterr().out) == COMMANDS
    for command in COMMANDS:
        assert main([command, "--help"]) == 0
        assert f"Usage: tavolata {command}" in capsys.readouterr().out


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"tavolata {version('tavolata')}\n"


def test_every_serve_flag_is_a_setting():
    flags = set(inspect.signature(serve).parameters)
    assert flags == {"config"} | {key for key in SETTINGS if "." not in key}


@pytest.mark.parametrize(
    ("call", "told"),
    [
        ("srve", 'Did you mean "serve"?'),
        ("--nothing", "--nothing"),
        ("serve --prot 1", "Did you mean --port?"),
        ("serve --port", "--port"),
        ("serve --port -1", "--port cannot be “-1”"),
        ("serve --port 1 --port 2", "--port"),
        ("serve --lang \x1b[2J", "en or it"),
        ("serve --config missing.toml", "Cannot read the config file"),
        ("serve --data-dir data --moderator-keys missing", "moderator keys file"),
        ("serve --data-dir game.json", "it is a file"),
        ("serve --data-dir game.json/data", "choose another folder"),
        ("play poker", "no game called “poker”"),
        ("play KILÒRO", "needs a terminal"),
        ("simulate", "GAME"),
        ("simulate cucu --players many", "--players"),
        ("verify missing.json", "Cannot read"),
        ("replay missing.json", "Cannot read"),
        ("replay game.json", "needs a terminal"),
        ("replay game.json --number 2", "from 1 to 1"),
        ("backup copy.zip --data-dir data", "no Tavolata database"),
        ("backup ~nobody-at-all/copy.zip --data-dir data", "no Tavolata database"),
        ("restore missing.zip --data-dir data", "Cannot read"),
    ],
)
def test_a_wrong_call_gets_one_line_and_leaves_nothing(tmp_path, monkeypatch, capsys, call, told):
    monkeypatch.chdir(tmp_path)
    main(["simulate", "cucu", "--games", "1", "--seed", "1", "--records"])
    (tmp_path / "game.json").write_text(capsys.readouterr().out)
    assert main(call.split()) == 2
    out, err = capsys.readouterr()
    assert (out, told in err, err[:-1].isprintable()) == ("", True, True), err
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]


def test_help_loads_neither_the_screens_nor_ssh():
    code = "import sys, server.cli; server.cli.main(['--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "cyclopts" in loaded
    assert not {"textual", "asyncssh", "sqlite3"} & set(loaded)
