import re
import shutil
import subprocess
from pathlib import Path

import pytest

from server.cli import main
from server.config import load_config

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


def test_the_nightly_backup_has_the_name_in_the_manual_in_any_locale(tmp_path):
    (date := tmp_path / "date").write_text('#!/bin/sh\n[ "$LC_ALL" = C ] && echo Fri || echo ven')
    date.chmod(0o700)
    name = re.search(r"backups/(\$.*\.zip)", (DEPLOY / UNITS[1]).read_text())[1]
    as_run = name.replace("$$", "$").replace("%%", "%")
    italian = {"PATH": str(tmp_path), "LC_ALL": "it_IT.UTF-8"}
    assert subprocess.check_output(["/bin/sh", "-c", f"echo {as_run}"], env=italian) == b"Fri.zip\n"


@pytest.mark.parametrize("earlier", [False, True])
def test_the_docker_backup_line_writes_a_private_file(tmp_path, earlier):
    manual = (DEPLOY.parent / "docs" / "running-a-server.md").read_text("utf-8")
    line = re.search(r"(?m)^(.*\\\n)*.*docker compose exec.*tavolata backup(.*\\\n)*.*", manual)[0]
    file = tmp_path / "tavolata.zip"
    if earlier:
        file.touch(0o644)
    script = f"umask 022; docker() {{ echo keys; }}; {line}"
    subprocess.run(["sh", "-c", script], cwd=tmp_path, check=True)
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("keys\n", 0o600)


@pytest.mark.parametrize("address", ["example.org", "192.0.2.1", "2001:db8::1", "[2001:db8::1]"])
@pytest.mark.parametrize("port", [22, 2222])
def test_compose_invites_to_the_address_and_port_that_it_was_given(address, port):
    given = {"ADDRESS": address, "PORT": str(port)}
    compose = (DEPLOY / "compose.yaml").read_text()
    compose = re.sub(r"\$\{(\w+):-(.*?)}", lambda found: given.get(found[1], found[2]), compose)
    config = load_config({}, dict(re.findall(r'(TAVOLATA_\w+): "(.*)"', compose)))
    host, shown_port = config.public_address
    assert (host, shown_port or config.port) == (address.strip("[]"), port)
    assert f'"{port}:{config.port}"' in compose


def test_compose_believes_only_caddys_network_and_links_to_its_domain():
    compose = (DEPLOY / "compose.yaml").read_text().replace("${DOMAIN:-}", "play.example.org")
    compose = re.sub(r"\$\{\w+:-(.*?)}", r"\1", compose)
    config = load_config({}, dict(re.findall(r'(TAVOLATA_\w+): "(.*)"', compose)))
    assert config.web_url == "https://play.example.org"
    assert list(map(str, config.trusted_proxy)) == re.findall(r"subnet: (\S+)", compose)
    assert f'PAGE: "page:{config.web_port}"' in compose


def test_compose_publishes_the_page_on_ipv6_too_and_sees_who_comes_by_it():
    compose = (DEPLOY / "compose.yaml").read_text()
    assert '"${WEB_HOST:+${WEB_HOST}:}${WEB_PORT:-8222}:${WEB_PORT:-8222}"' in compose
    assert "enable_ipv6: ${IPV6:-true}" in compose


def test_each_tunnel_recipe_keeps_the_page_behind_its_tunnel(monkeypatch):
    manual = (DEPLOY.parent / "docs" / "running-a-server.md").read_text("utf-8")
    recipes = re.findall(r'(\d+) +#.*\nmake serve ARGS="(.*)"', manual)
    started = []
    monkeypatch.setattr("server.serve.run", started.append)
    for port, flags in recipes:
        assert main(["serve", *flags.split()]) == 0
        config = started[-1]
        assert (config.web_port, config.web_host) == (int(port), "127.0.0.1")
        assert list(map(str, config.trusted_proxy)) == ["127.0.0.1/32"]
    assert len(started) == 2
