"""A player's card: as it is printed or, where room is short, with its blanks left out."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.games.tombola import COLUMNS, IN_A_ROW, ROWS, Card
from tui.art.canvas import Canvas, Sprite
from tui.art.palette import Colour, Look, Pen
from tui.art.text import fit, width_of
from tui.felt.stage import Box
from tui.games.tombola.grid import COVERED, LATEST, Ink, Style, grid

FRAMES = (Colour.BLUE, Colour.PLUM, Colour.BROWN, Colour.WINE, Colour.PANEL, Colour.WOOD)
_OPEN = Ink(Pen(Colour.BLACK, Colour.STOCK))
_BLANK = Ink(Pen(Colour.BLACK, Colour.MUTED))
_WANTED = Ink(Pen(Colour.BLACK, Colour.SKY), "? ")


class Format(NamedTuple):
    style: Style
    columns: int = COLUMNS

    @property
    def size(self) -> tuple[int, int]:
        return self.style.width(self.columns), self.style.height(ROWS)


PRINTED = (
    Format(Style(6, tall=True)),
    Format(Style(4, tall=True)),
    Format(Style(4, tall=True, sides=False)),
    Format(Style(4)),
    Format(Style(3)),
)
"""The best first."""
SQUEEZED = (
    Format(Style(4), IN_A_ROW),
    Format(Style(3), IN_A_ROW),
    Format(Style(3, sides=False), IN_A_ROW),
)


class Face(NamedTuple):
    """All that is drawn of one card."""

    card: Card
    label: str
    frame: Colour
    lit: frozenset[int]
    """The number just called, or those that wait for their owner to cover them."""
    wanted: tuple[int, ...]
    prize: str
    """The best that it has won."""


@lru_cache(maxsize=2048)
def card_sprite(face: Face, form: Format, look: Look) -> Sprite:
    inks: dict[int | None, Ink] = {None: _BLANK}
    for numbers, ink in ((face.wanted, _WANTED), (face.card.covered, COVERED), (face.lit, LATEST)):
        inks.update(dict.fromkeys(numbers, ink))
    rows = [tuple((n, inks.get(n, _OPEN)) for n in row) for row in _rows(face.card, form)]
    canvas = Canvas(grid(rows, form.style, face.frame, look))
    label = f" {fit(face.label, canvas.width - 2, look)} "
    end = canvas.write(0, 0, label, Pen(Colour.CREAM, face.frame, bold=True))
    prize = f" ★ {face.prize} "
    if face.prize and (x := canvas.width - width_of(prize)) >= end - 1:
        canvas.write(x, 0, prize, Pen(Colour.GOLD, face.frame, bold=True))
    return canvas.sprite()


def cells(card: Card, form: Format, box: Box) -> Iterator[tuple[int, Box]]:
    """Where each number is, on a card that lies in this box."""
    pitch, tall, sides = form.style
    for y, row in enumerate(_rows(card, form)):
        for x, number in enumerate(row):
            if number:
                top = box.y + 1 + y * (1 + tall)
                yield number, Box(box.x + sides + x * pitch, top, pitch, 1 + tall)


def _rows(card: Card, form: Format) -> tuple[tuple[int | None, ...], ...]:
    return card.grid if form.columns == COLUMNS else card.rows
