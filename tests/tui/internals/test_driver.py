import asyncio
import gc
import random
import re
import sys
import weakref

import pytest
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Label, OptionList

from tests.support.terminal import CTRL_C, ESCAPE, Terminal
from tui.art.palette import Look
from tui.internals.app import SafeApp


class Form(ModalScreen):
    BINDINGS = (("escape", "dismiss"),)

    def compose(self):
        yield Input(placeholder="A form")
        yield OptionList(*"abcdefgh" * 5)
        yield Button("Done")


class Desk(SafeApp):
    AUTO_FOCUS = "Form Input"

    def compose(self):
        yield Label("Welcome")

    def on_mount(self):
        self.run_worker(self.key_w())

    def key_f(self):
        self.push_screen(Form())

    def key_x(self):
        deck = "".join(["secret ", "deck"])
        raise ValueError(len(deck))

    async def key_w(self):
        await asyncio.Event().wait()


def modes(terminal):
    """The private modes that the terminal is left with, where they differ from its usual ones."""
    last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", terminal.output))
    return {int(mode) for mode, state in last.items() if (state == b"h") != (int(mode) in (7, 25))}


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


async def test_only_the_modes_we_need_are_set_and_closing_restores_them_at_once():
    async with Terminal().running(app := Desk(Look())) as terminal:
        assert modes(terminal) == {7, 25, 1000, 1006, 1049, 2004}
        app.capture_mouse_reports(False)
        assert modes(terminal) == {7, 25, 1049, 2004}
        app.capture_mouse_reports(True)
        assert modes(terminal) >= {1000, 1006}
        terminal.congested = True
        terminal.remote.close()
        assert modes(terminal) == set()
        written = terminal.output
    terminal.feed("f")
    terminal.remote.resize(50, 20)
    terminal.remote.drained()
    assert terminal.output == written


async def test_a_crash_is_logged_without_locals_and_touches_nobody_else(caplog, capsys):
    async with Terminal().running(Desk(Look())) as neighbour:
        terminal, app = Terminal(), Desk(Look())
        terminal.feed("x")
        await terminal.remote.run(app)
        await neighbour.type("f")
        assert "A form" in neighbour.text
    assert app.crashed
    assert modes(terminal) == set()
    assert "ValueError" in caplog.text
    assert "secret deck" not in caplog.text
    assert b"ValueError" not in terminal.output
    assert capsys.readouterr() == ("", "")


class Suite(Desk):
    """Its first screen has widgets of its own, and it mounts more as it starts."""

    def get_default_screen(self):
        return Form()

    async def on_mount(self):
        await self.mount(Label(id="late"))
        self.screen.query_one("#late")


@pytest.mark.parametrize(("kind", "cancel"), [(Desk, False), (Desk, True), (Suite, False)])
async def test_it_can_end_at_any_moment_and_leaves_nothing_behind(kind, cancel, caplog):
    tasks = asyncio.all_tasks()
    for rounds in [*range(30), *range(30, 90, 4)]:
        terminal, app = Terminal(30, 10), kind(Look())
        terminal.feed("fab\x1b[27uf" if kind is Desk else "ab")
        task = asyncio.create_task(terminal.remote.run(app))
        for _ in range(rounds):
            await asyncio.sleep(0)
        task.cancel() if cancel else terminal.remote.close()
        await asyncio.wait([task])
        assert task.cancelled() or task.result() is None
        assert modes(terminal) == set()
        await terminal.until(lambda: asyncio.all_tasks() == tasks, 5, f"Left at round {rounds}")
    assert caplog.text == ""


async def test_a_handler_that_never_returns_does_not_keep_the_app(monkeypatch):
    monkeypatch.setattr("tui.internals.driver._TIME_TO_FINISH", 0.01)
    tasks = asyncio.all_tasks()
    async with Terminal().running(Desk(Look())) as terminal:
        terminal.feed("w" + CTRL_C)
        await terminal.until(terminal.task.done)
        assert modes(terminal) == set()
    await terminal.until(lambda: asyncio.all_tasks() == tasks)


async def test_an_app_is_not_emptied_under_a_widget_that_is_still_ending(monkeypatch):
    monkeypatch.setattr("tui.internals.driver._TIME_TO_FINISH", 0.01)

    class Starved(Desk):
        async def _shutdown(self):
            await asyncio.Event().wait()

    async with Terminal().running(app := Starved(Look())) as terminal:
        with app._context():
            app.screen.set_interval(60, print)  # Stopping it makes the screen the last to end.
        screen_task = app.screen._task
        terminal.remote.close()
        await terminal.task
    await asyncio.wait([screen_task])
    assert screen_task.cancelled() or screen_task.exception() is None


async def test_overlapping_apps_leave_the_process_as_it_was():
    def state():
        return sys.stdout, sys.stderr, asyncio.get_running_loop().get_task_factory()

    before = state()
    async with Terminal().running(Desk(Look())) as first, Terminal().running(Desk(Look())):
        assert state() == before
        first.remote.close()
        await first.task
    assert state() == before


async def test_a_storm_of_resizes_is_few_repaints_and_ends_at_the_last_size():
    async with Terminal().running(app := Desk(Look())) as terminal:
        terminal.writes.clear()
        for width in range(1, 500):
            terminal.remote.resize(width, 1)
        await terminal.resize(40, 20)
        assert app.size == (40, 20)
        assert "Welcome" in terminal.text
        assert len(terminal.writes) <= 3


async def test_a_window_that_shrank_and_grew_back_is_repainted():
    async with Terminal().running(Desk(Look())) as terminal:
        terminal.screen.reset()
        await terminal.resize(80, 24)
        assert "Welcome" in terminal.text


async def test_a_focused_field_keeps_no_timer_going():
    async with Terminal().running(app := Desk(Look())) as terminal:
        await terminal.type("fciao")
        assert not app.focused._blink_timer._active.is_set()


async def test_a_player_cannot_reach_the_servers_files_or_browser(tmp_path, monkeypatch):
    monkeypatch.setattr("webbrowser.open", pytest.fail)
    monkeypatch.setattr("threading.Thread.start", pytest.fail)
    async with Terminal().running(app := Desk(Look())) as terminal:
        await terminal.type("\x10")
        assert len(app.screen_stack) == 1
        with app._context():
            app.action_screenshot(path=str(tmp_path))
            app.save_screenshot(path=str(tmp_path))
            with (tmp_path / "mine").open("w+b") as file:
                app.deliver_binary(file, save_directory=tmp_path)
            app.open_url("https://example.org")
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.usefixtures("no_collector")
async def test_dismissed_screens_and_ended_apps_are_freed_without_the_collector():
    async with Terminal().running(Desk(Look())) as terminal:
        await terminal.type("fciao\t\x1b[B")
        form = [weakref.ref(node) for node in terminal.app.screen.walk_children(with_self=True)]
        # With its real wait: a scroll that has yet to end holds the screen until the next refresh.
        terminal.feed(ESCAPE)
        await terminal.until(lambda: len(terminal.app.screen_stack) == 1)
        await terminal.type("f")
        await terminal.until(lambda: not any(node() for node in form), 5)
        rest = [weakref.ref(terminal.app), *map(weakref.ref, terminal.app._registry)]
    await terminal.until(lambda: not any(node() for node in rest), 5)


@pytest.mark.parametrize("seed", range(3))
async def test_noise_does_not_crash_an_app(seed):
    dice = random.Random(seed)
    async with Terminal(40, 12).running(Desk(Look())) as terminal:
        for _ in range(30):
            click = f"\x1b[<{dice.randrange(70)};{dice.randrange(60)};{dice.randrange(20)}"
            noise = bytes(byte for byte in dice.randbytes(6) if byte not in b"xw\x03\x11")
            terminal.feed(b"f" + noise + f"{click}M{click}m".encode())
            await terminal.settled()
        assert not terminal.task.done()
