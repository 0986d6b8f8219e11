"""The pages on rules and records say what the engine does."""

import doctest
import importlib
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from engine.games import GAMES
from engine.games.protocol import Aside, TableTalk

DOCS = Path(__file__).parents[2] / "docs"
RECORDS = (DOCS / "records.md").read_text(encoding="utf-8")
RULES = (DOCS / "rules.md").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="needs sha256sum")
def test_the_shell_commands_print_what_the_page_shows():
    script, shown = re.search(r"```sh\n(seed=.*?)```\s+```text\n(.*?)```", RECORDS, re.S).groups()
    run = subprocess.run(["sh", "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout == shown


def test_the_python_example_runs():
    results = doctest.testfile(str(DOCS / "records.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize("module", ["games", "record", "verify", "simulate"])
def test_every_public_name_is_listed(module):
    row = next(line for line in RECORDS.splitlines() if line.startswith(f"- `engine.{module}`"))
    assert set(importlib.import_module(f"engine.{module}").__all__) <= set(
        re.findall(r"`(\w+)`", row)
    )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_recorded_event_and_every_setting_is_listed(game):
    for kind in game.events:
        fields = ", ".join(kind.__struct_encode_fields__)
        entry = f"`{kind.__struct_config__.tag}({fields})`" + "†" * issubclass(kind, Aside)
        assert (entry in RECORDS) != issubclass(kind, TableTalk)
    assert [each.name for each in game.settings if not re.search(f"`{each.name}[`=]", RULES)] == []
