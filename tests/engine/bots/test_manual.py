"""The program in docs/bots.md, run by the command that is given with it."""

import json
import re
import shlex
import sys
from pathlib import Path

from server.cli import main

PAGE = (Path(__file__).parents[3] / "docs/bots.md").read_text(encoding="utf-8")


def test_the_manuals_bot_plays_whole_games(tmp_path, monkeypatch, capsys):
    (program,) = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    (command,) = re.findall(r"^tavolata (simulate .*)", PAGE, re.M)
    (tmp_path / "mine.py").write_text(program)
    monkeypatch.chdir(tmp_path)
    words = [word.replace("python3", shlex.quote(sys.executable)) for word in shlex.split(command)]
    assert main([*words, "--seed", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["games"] == 10
