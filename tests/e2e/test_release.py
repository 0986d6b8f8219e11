"""What a newcomer gets: the README's commands, run as they are written, and the wheel."""

import os
import re
import signal
import socket
import sys
import tomllib
import zipfile
from contextlib import suppress

import pytest
from packaging.utils import canonicalize_name

from engine.record import read_records
from engine.verify import verify
from scripts.picture import jump_of_the_cavallo
from server.web.assets import Assets
from tests.support import ssh
from tests.support.release import Machine, needed_by
from tests.support.ssh import CODE, FIRST_QUESTION, ROOT, until
from tests.support.web import fetch, open_tab

README = (ROOT / "README.md").read_text(encoding="utf-8")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
HOST_KEY = re.compile(r"Host key: (\S+)\s")

pytestmark = pytest.mark.timeout(600)


@pytest.fixture
async def machine(tmp_path, monkeypatch):
    monkeypatch.setattr(ssh, "PATIENCE", 180)  # Installing is slow on a busy machine.
    machine = Machine(tmp_path, PROJECT)
    async with machine.exits:
        yield machine


def commands(heading):
    """The shell lines under one of the README's headings, without their comments."""
    (section,) = [
        part for part in re.split(r"^#+ ", README, flags=re.M) if part.startswith(heading)
    ]
    blocks = re.findall(r"```sh\n(.*?)```", section, re.S)
    return [line.split(" #")[0].strip() for block in blocks for line in block.splitlines()]


def typed(machine, line, folder=None):
    return machine.shell(line.replace("-p 2222", f"-p {machine.port}"), folder)


async def run(machine, line, folder=None):
    done = await machine.run_program(typed(machine, line, folder))
    assert done.status == 0, f"{line}\n{done.out}{done.err}"
    return done.out


def start(machine, line, folder=None):
    """A command left running. What it starts ends with the test."""
    client = machine.on_pipes(typed(machine, line, folder))

    def end():
        print(client.text)  # Shown if the test fails.
        with suppress(ProcessLookupError):
            os.killpg(client.process.pid, signal.SIGKILL)

    machine.exits.callback(end)
    return client


async def assert_serves_the_page(machine):
    assets = Assets()
    assert (await fetch(machine)).status == 200
    for name, asset in assets.files.items():
        assert (await fetch(machine, assets.url(name))).body == asset.plain
    await (await open_tab(machine)).open_table()


async def assert_an_expert_plays(machine):
    line = "env/bin/tavolata simulate scopa --players 2 --games 1 --rule target=1 --records"
    (record,) = read_records((await run(machine, f"{line} --bot expert", machine.home)).encode())
    assert verify(record).winner in (0, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="the commands name Linux's data folder")
async def test_the_readme_serves_joins_moderates_backs_up_restores_and_plays(machine):
    serve, join, console, textual_run, test = commands("Tavolata")
    server = start(machine, serve)
    host_key = (await server.wait_for(HOST_KEY))[1]
    assert f"ssh -p {machine.port} 127.0.0.1" in server.text
    await server.wait_for(f"{machine.url}/")
    await assert_serves_the_page(machine)

    anna = machine.on_terminal(typed(machine, join))
    await anna.wait_for(FIRST_QUESTION)
    anna.type("Anna\r")
    await anna.wait_for("New table")
    anna.type("n\r")
    code = (await anna.wait_for(CODE))[1]

    players, announce = commands("Moderate")
    await machine.on_terminal(typed(machine, console)).wait_for(code)
    assert "Anna" in await run(machine, players)
    await run(machine, announce)
    await anna.wait_for("Dinner is ready")

    backup, set_aside, restore, serve_restored = commands("Back up and restore")
    await run(machine, backup)
    os.killpg(server.process.pid, signal.SIGINT)  # As Ctrl+C does.
    await server.exited()
    await anna.wait_for("The server is stopping")
    await run(machine, set_aside)
    await run(machine, restore)
    restored = start(machine, serve_restored)
    assert (await restored.wait_for(HOST_KEY))[1] == host_key
    assert code in await run(machine, players.replace("players", "tables"))
    restored.process.terminate()  # To make alone, which must pass it on.
    await restored.exited()
    for each in (server, restored):
        assert "stopped" in each.text
        assert not re.search("warning|traceback", each.text, re.I), each.text

    # Textual looks for a developer's console: give it a port of ours, where there is none.
    deaf = machine.exits.enter_context(socket.socket())
    deaf.bind((ssh.HOST, 0))
    console_port = str(deaf.getsockname()[1])
    for line in ("make play", f"sh -c '{textual_run}'", f"sh -c '{textual_run} --dev'"):
        local = machine.on_terminal(typed(machine, line), TEXTUAL_DEVTOOLS_PORT=console_port)
        await local.wait_for(FIRST_QUESTION)
        local.type("\x03")
        assert await local.exited() == 0
        assert b"Warning" not in local.output

    assert not (machine.clone / ".venv/bin/pytest").exists()
    assert "pytest" in await run(machine, f"{test} --dry-run")


async def test_the_readme_installs_outside_the_clone(machine):
    *_, last = [await run(machine, line) for line in commands("Install outside the clone")]
    assert "serve" in last


def test_every_block_of_commands_in_the_readme_is_run_above():
    tested = ("Tavolata", "Moderate", "Back up and restore", "Install outside the clone")
    blocks = re.findall(r"```\w+\n(.*?)```", README, re.S)
    assert sum(len(commands(heading)) for heading in tested) == "".join(blocks).count("\n")


async def test_the_wheel_is_whole_and_plays_a_game_in_italian_somewhere_else(machine):
    await run(machine, "python3 -m build --no-isolation --outdir ../dist")
    (wheel,) = (machine.folder / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    source = {
        re.sub("^web/", "server/web/static/", path.relative_to(machine.clone).as_posix())
        for path in machine.clone.glob("*/**/*")
        if path.is_file()
    }
    assert packed == source
    assert {
        "tui/tavolata.tcss",
        "engine/presentation/words/locale/it/hub.po",
        "tui/art/drawings/wordmark.txt",
    } <= packed

    machine.clone.rename(machine.folder / "gone")
    await run(machine, "python3 -m venv --without-pip env", machine.home)
    await run(machine, f"python3 -m pip --python env/bin/python install {wheel}", machine.home)
    await assert_an_expert_plays(machine)
    server = start(machine, "env/bin/tavolata serve --lang it", machine.home)
    await server.wait_for(HOST_KEY)
    await assert_serves_the_page(machine)

    host = await machine.script("Bruno", key="bruno")
    code = await host.open_table()
    anna = await machine.window(code, key="anna", size=(100, 30))
    await anna.wait_for("Come ti chiami?")
    anna.type("Anna\r")
    await host.wait_for("Anna")
    host.type("auto on\nstart\n")
    while not (winner := re.search(r"Vince (\w+)!", anna.text)):
        seen = len(anna.output)
        anna.type(" ")
        await until(lambda seen=seen: len(anna.output) > seen, lambda: anna.text)
    await anna.wait_for("Premio: 0,80")

    (record,) = read_records((await machine.run(command=f"record {code}")).stdout)
    assert record.players[verify(record).winner] == winner[1]
    assert not re.search("warning|traceback", server.text, re.I), server.text


async def test_an_install_from_a_git_url_has_an_expert_and_serves_the_page(machine):
    git = "git -c user.name=Anna -c user.email=anna@example.org"
    for line in ("init -q", "add .", "commit -qm Release"):
        await run(machine, f"{git} {line}")
    await run(machine, "python3 -m venv --without-pip env", machine.home)
    install = f"python3 -m pip --python env/bin/python install git+{machine.clone.as_uri()}"
    await run(machine, install, machine.home)
    machine.clone.rename(machine.folder / "gone")
    await assert_an_expert_plays(machine)
    await start(machine, "env/bin/tavolata serve", machine.home).wait_for(HOST_KEY)
    await assert_serves_the_page(machine)


async def test_a_python_that_cannot_make_environments_is_told_what_to_install(tmp_path):
    (tmp_path / "ensurepip.py").write_text("raise ImportError")  # As Debian leaves it out.
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).touch()
    argv = ["make", "-C", tmp_path, "-f", ROOT / "Makefile", "play", f"PYTHON={sys.executable}"]
    done = await ssh.Server(tmp_path).run_program(argv)
    assert done.status != 0
    assert "apt install python3-venv" in done.err
    assert not (tmp_path / ".venv").exists()


def test_every_package_is_pinned_and_every_pin_is_needed():
    extras = [each for extra in PROJECT["optional-dependencies"].values() for each in extra]
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pinned = {canonicalize_name(line.split("==")[0]) for line in lines if "==" in line}
    assert set(needed_by([*PROJECT["dependencies"], *extras])) == pinned


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_every_link_in_the_manual_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", x).lower().replace(" ", "-") for x in headings]


async def test_the_picture_can_still_be_made_and_shows_what_the_readme_says(tmp_path):
    rows, _ = await jump_of_the_cavallo(tmp_path)
    shown = "".join(cell.data for row in rows for cell in row)
    assert "turns the Cavallo di spade" in shown


def test_the_readme_lists_every_page():
    assert [
        page for page in (ROOT / "docs").glob("*.md") if f"docs/{page.name}" not in README
    ] == []
