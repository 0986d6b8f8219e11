import re
import shutil
import subprocess
from pathlib import Path

import pytest

from server.cli import main

DEPLOY = Path(__file__).parents[2] / "deploy"
UNITS = ["tavolata.service", "tavolata-backup.service"]


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
@pytest.mark.parametrize("unit", UNITS)
def test_a_unit_is_hardened(unit):
    rate = ["systemd-analyze", "security", "--offline=true", DEPLOY / unit]
    report = subprocess.check_output(rate, text=True)
    assert float(re.search(r"exposure level for \S+ ([\d.]+)", report)[1]) <= 2.0


@pytest.mark.parametrize("unit", UNITS)
def test_a_unit_uses_a_command_and_flags_that_exist(unit, capsys):
    command, rest = re.search(r"bin/tavolata (\w+)(.*)", (DEPLOY / unit).read_text()).groups()
    assert main([command, "--help"]) == 0
    flags = set(re.findall(r"--[\w-]+", capsys.readouterr().out))
    assert set() < set(re.findall(r"--[\w-]+", rest)) <= flags
