import pytest
from rich.cells import cell_len

import tui.internals.app  # noqa: F401
from engine.text.widths import columns
from tui.art.canvas import Canvas, blank, cells_of
from tui.art.palette import Look
from tui.internals.framebuffer import BARE, Framebuffer
from tui.internals.strips import sprite_strips


def written(text, look):
    canvas, screen = Canvas(blank(12, 1, BARE)), Framebuffer()
    canvas.write(canvas.write(0, 0, text, BARE), 0, "|", BARE)
    screen.resize(12, 1)
    screen.place(0, 0, canvas.sprite())
    return screen.update(look), sprite_strips(canvas.sprite())[0].text


@pytest.mark.parametrize(
    ("text", "width"),
    [("किरण", 4), ("नमस्ते", 4), ("น้ำผึ้ง", 4), ("مُحَمَّد", 4), ("Ẹ́mí", 3), ("🩷", 2), ("日\u0301", 2)],
)
def test_every_mark_reaches_the_terminal_and_the_row_keeps_its_width(text, width):
    row = f"{text}|{' ' * (11 - width)}"
    output, strip = written(text, Look())
    assert output.endswith(row)
    assert strip == row
    assert columns(text) == len(cells_of(text)) == cell_len(text) == width


def test_ascii_mode_draws_the_letter_under_the_marks():
    assert written("Ẹ́mí", Look(ascii=True))[0].endswith("Emi|" + " " * 8)


def test_a_typed_stand_in_shows_nobody_else_s_letter():
    assert cells_of(cells_of("q\u0301")) == "\ufffd"
