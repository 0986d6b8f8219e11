import asyncio
from pathlib import Path

import pytest

from engine.phrases import Refused
from engine.record import read_records
from tests.support.hub import seated
from tests.support.screens import newcomer, prose, window
from tests.support.terminal import Terminal
from tui import local
from tui.art.palette import Depth, Look


async def test_the_local_app_takes_look_and_language_from_the_environment(monkeypatch):
    for name, value in {"TERM": "linux", "LC_ALL": "it_IT.UTF-8", "NO_COLOR": ""}.items():
        monkeypatch.setenv(name, value)
    app = await asyncio.to_thread(local.app, "KILÒRO")
    session = app.session
    assert (session.lang.code, app.look, session.venue) == ("it", Look(Depth.ANSI), None)
    async with Terminal().running(app) as terminal:
        await terminal.type("Anna\r")
        assert session.visitor.current.table.game.name == "kiloro"
        assert seated(session.visitor) == ["Anna"]


def test_an_unknown_game_is_refused_before_the_screen_is_taken():
    with pytest.raises(Refused):
        local.play("poker")


async def test_nothing_offers_the_network_and_adding_people_comes_first(evening):
    anna = await newcomer(evening)
    async with window(anna, venue=None) as terminal:
        await terminal.type("Anna\r")
        assert not {"Join", "public", "moderators"} & set(terminal.text.split())
        await terminal.type("n")
        assert "Public" not in terminal.text
        await terminal.type("\r")
        assert "press Tab" in terminal.text
        await terminal.type("\t")
        assert "Invite" not in terminal.text
        await terminal.type("\rBruno\r")
    assert seated(anna) == ["Anna", "Bruno"]


@pytest.fixture
async def finished(evening, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (anna,) = await evening.table("Anna", bots=1, start=True, speed="instant")
    await evening.finish(anna)
    return anna


async def test_saving_a_record_never_overwrites_a_file(finished, tmp_path):
    (tmp_path / "saltacavallo-1.json").write_text("mine")
    async with window(finished, (80, 40), venue=None) as terminal:
        await terminal.type("\t")
        await terminal.click("Save the last game")
        await terminal.wait_for("saltacavallo-2.json")
    assert (tmp_path / "saltacavallo-1.json").read_text() == "mine"
    (record,) = read_records((tmp_path / "saltacavallo-2.json").read_bytes())
    assert record.id == finished.current.table.game_id


async def test_a_record_that_cannot_be_written_says_why_and_leaves_no_stump(
    finished, tmp_path, monkeypatch
):
    def full(path, data):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    await finished.leave()
    async with window(finished, venue=None) as terminal:
        await terminal.type("g\r")
        await terminal.wait_for("Move 0 of")
        await terminal.type("fs")
        assert "No space left on device" in prose(terminal)
    assert not list(tmp_path.glob("*"))


async def test_a_server_offers_no_way_to_its_files(finished):
    async with window(finished, (80, 40)) as terminal:
        await terminal.type("\t")
        assert "Settings" in terminal.text
        assert "Save" not in terminal.text
