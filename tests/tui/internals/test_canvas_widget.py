import asyncio
import random

import pytest
from textual.screen import ModalScreen, Screen
from textual.widgets import Input, Label

from tests.support.terminal import ESCAPE, Terminal, repainted, seen
from tui.art.canvas import Canvas, blank
from tui.art.palette import Colour, Depth, Look, Pen
from tui.art.text import to_ascii
from tui.internals.app import SafeApp
from tui.internals.canvas_widget import CanvasWidget

FELT = Pen(Colour.CREAM, Colour.FELT)
LOOKS = [Look(depth, plain) for depth in Depth for plain in (False, True)]
WORDS = ["Nonna", "€0,20", "▀▄█▄▀", "日本語", "a日b", "      ", " ", "╭──╮", "x" * 90]


class Dialog(ModalScreen):
    DEFAULT_CSS = "Dialog { align: center middle; Input { width: 14; } }"
    BINDINGS = (("escape", "dismiss"),)

    def compose(self):
        yield Label("A question")
        yield Input()


class Table(Screen):
    AUTO_FOCUS = ""

    def compose(self):
        yield CanvasWidget()
        yield Input()


class Game(SafeApp):
    def __init__(self, look=LOOKS[4], indent=0):
        super().__init__(look)
        self.indent = indent

    async def on_mount(self):
        await self.push_screen(Table())
        self.felt = self.screen.query_one(CanvasWidget)
        self.felt.styles.margin = (self.indent, self.indent)

    def write(self, x, y, text, pen=FELT):
        fits = self.felt.size == (self.felt.frame.width, self.felt.frame.height)
        canvas = Canvas(self.felt.frame if fits else blank(*self.felt.size, FELT))
        canvas.write(x, y, text, pen)
        with self._context():
            self.felt.show(canvas.sprite())


def scribble(app, dice):
    for _ in range(dice.randint(1, 8)):
        pen = Pen(*dice.choices(list(Colour), k=2), dice.random() < 0.3, dice.random() < 0.3)
        x, y = dice.randint(-3, app.size.width), dice.randrange(app.felt.size.height)
        app.write(x, y, dice.choice(WORDS), dice.choice([pen, FELT]))


async def disturb(terminal, dice):
    app = terminal.app
    match dice.randrange(7):
        case 0:
            await terminal.resize(dice.randint(20, 50), dice.randint(10, 16))
        case 1 if isinstance(app.screen, Dialog):
            await terminal.type(ESCAPE)
        case 1:
            app.call_later(app.push_screen, Dialog())
        case 2:
            app.look = dice.choice(LOOKS)
        case 3:
            terminal.congested = True
        case 4 | 5:
            await terminal.type("\tciao")


@pytest.mark.parametrize("seed", range(6))
async def test_the_terminal_ends_up_as_after_a_full_repaint(seed):
    dice = random.Random(seed)
    async with Terminal(40, 12).running(app := Game(LOOKS[seed], indent=seed % 2)) as terminal:
        for _ in range(25):
            scribble(app, dice)
            await disturb(terminal, dice)
            for _ in range(dice.randrange(6)):
                await asyncio.sleep(0)
                scribble(app, dice)
            terminal.congested = False
            terminal.remote.drained()
            await terminal.settled()
            await terminal.until(lambda: seen(terminal) == seen(repainted(app)), seconds=5)


@pytest.mark.parametrize("look", LOOKS[4:6])
async def test_each_frame_is_on_the_terminal_as_soon_as_it_is_shown(look):
    dice = random.Random(7)
    async with Terminal(40, 12).running(app := Game(look)) as terminal:
        for _ in range(100):
            scribble(app, dice)
            rows = [to_ascii(row) if look.ascii else row for row in app.felt.frame.glyphs]
            assert terminal.lines[: len(rows)] == [row.replace("\0", "") for row in rows]


async def test_a_small_change_is_one_small_write_even_while_chatting():
    async with Terminal().running(app := Game()) as terminal:
        app.write(10, 5, "Pot 0,20")
        await terminal.type("\tciao")
        app.write(10, 5, "Pot 0,40")
        terminal.writes.clear()
        app.write(10, 5, "Pot 0,60")
        app.write(10, 5, "Pot 0,60")
        assert terminal.writes == [b"\x1b[6;17H6"]
        assert app.felt.message_queue_size == 0
        await terminal.type("!")
        assert "ciao!" in terminal.text
        assert "Pot 0,60" in terminal.text


async def test_a_congested_link_gets_nothing_and_then_the_latest_frame():
    async with Terminal().running(app := Game()) as terminal:
        terminal.congested = True
        terminal.writes.clear()
        app.write(0, 0, "first")
        app.write(0, 0, "final")
        app.bell()
        assert app.congested
        assert terminal.writes == []
        terminal.congested = False
        terminal.remote.drained()
        assert len(terminal.writes) == 1
        assert "final" in terminal.text


async def test_a_frame_does_not_paint_over_a_dialog():
    async with Terminal().running(app := Game()) as terminal:
        app.screen.query_one(Input).display = False
        app.call_later(app.push_screen, Dialog())
        await terminal.wait_for("A question")
        app.write(0, terminal.find("A question")[1], "y" * 80)
        assert "yA questiony" in terminal.text


async def test_a_cell_cannot_give_the_terminal_orders():
    async with Terminal().running(app := Game()) as terminal:
        app.write(0, 0, "a\x1b[2Jb\x07")
        assert terminal.lines[0].startswith("a?[2Jb?")
