"""Drawings: read from the sheets in `drawings/`, put together, and turned into sprites.

A sheet holds drawings side by side. Each stands under a heading such as `@2d 3d`, which gives its
names. A drawing is either ASCII art or a pixel map, in which each letter is a colour of `_INKS`,
a dot is nothing, and two rows make one row of cells. X and Y take the colours of the suit.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from importlib.resources import files
from itertools import takewhile

from tui.art.canvas import Sprite
from tui.art.palette import Colour, Look, Pen, code_of

Drawing = tuple[str, ...]
"""Rows of equal length. A space lets what is beneath show through."""

_INKS = {
    "A": Colour.AMBER,
    "B": Colour.BLUE,
    "C": Colour.SKY,
    "G": Colour.GOLD,
    "K": Colour.BLACK,
    "N": Colour.BROWN,
    "P": Colour.PLUM,
    "R": Colour.RED,
    "S": Colour.SKIN,
    "T": Colour.STEEL,
    "V": Colour.GREEN,
    "W": Colour.WINE,
    "w": Colour.STOCK,
}

_HEADING = re.compile(r"@[\w-]+(?: [\w-]+)*")
_BRIGHT = 8
ROUNDED = ("╭─╮", "│ │", "╰─╯")


@lru_cache(maxsize=16)
def sheet(name: str) -> Mapping[str, Drawing]:
    """The drawings of one sheet, by name."""
    text = (files("tui.art") / "drawings" / f"{name}.txt").read_text(encoding="ascii")
    drawings: dict[str, Drawing] = {}
    for shelf in text.split("\n\n")[1:]:
        headings, *lines = shelf.splitlines()
        found = list(_HEADING.finditer(headings))
        for heading, stop in zip(found, [*(h.start() for h in found[1:]), None], strict=True):
            rows = list(takewhile(bool, (line[heading.start() : stop].rstrip() for line in lines)))
            width = max(map(len, rows))
            drawing = tuple(row.ljust(width) for row in rows)
            drawings.update(dict.fromkeys(heading[0][1:].split(), drawing))
    return drawings


def pixel_map(drawing: Drawing, **letters: str) -> Drawing:
    """A sheet's pixel map with its dots made clear, and any letters exchanged for others."""
    table = str.maketrans({".": " ", **letters})
    return tuple(row.translate(table) for row in drawing)


def compose(width: int, height: int, parts: Iterable[tuple[int, int, Drawing]]) -> Drawing:
    """Lay drawings over each other, each with its top left corner at the given x and y."""
    grid = [[" "] * width for _ in range(height)]
    for left, top, drawing in parts:
        for y, row in enumerate(drawing, top):
            for x, mark in enumerate(row, left):
                if mark != " " and 0 <= x < width and 0 <= y < height:
                    grid[y][x] = mark
    return tuple(map("".join, grid))


def centred(drawing: Drawing, width: int, height: int) -> Drawing:
    left, top = (width - len(drawing[0])) // 2, (height - len(drawing)) // 2
    return compose(width, height, [(left, top, drawing)])


def side_by_side(letters: Iterable[Drawing], ink: str = "G") -> Drawing:
    """A sheet's letters as a word, in pixels."""
    return pixel_map(tuple(map(" ".join, zip(*letters, strict=True))), X=ink)


def enlarged(pixels: Drawing, scale: int) -> Drawing:
    """With a clear row below if half blocks need one."""
    rows = ["".join(pixel * scale for pixel in row) for row in pixels for _ in range(scale)]
    return (*rows, " " * len(rows[0])) if len(rows) % 2 else tuple(rows)


def frame(width: int, height: int, pen: Pen, rows: Drawing = ROUNDED) -> Sprite:
    top, side, bottom = (row[0] + row[1] * (width - 2) + row[2] for row in rows)
    return line_art((top, *[side] * (height - 2), bottom), pen)


def line_art(drawing: Drawing, pen: Pen) -> Sprite:
    return Sprite(drawing, (code_of(pen) * len(drawing[0]),) * len(drawing))


def half_blocks(pixels: Drawing, look: Look, paper: Colour) -> Sprite:
    """A pixel map of even height as cells: a silhouette if there is no colour or no block glyph."""
    if not look.paints:
        return silhouette(pixels, look, Pen(Colour.GOLD, paper))
    rows = [
        [_cell(upper, lower, paper) for upper, lower in zip(above, below, strict=True)]
        for above, below in zip(pixels[::2], pixels[1::2], strict=True)
    ]
    return Sprite(
        tuple("".join(glyph for glyph, _ in row) for row in rows),
        tuple("".join(code_of(pen) for _, pen in row) for row in rows),
    )


def hollowed(pixels: Drawing) -> Drawing:
    """For one ink only: pale colours drop out, though gold stays where it makes the outline."""
    framed = compose(len(pixels[0]) + 2, len(pixels) + 2, [(1, 1, pixels)])

    def mark(x: int, y: int) -> str:
        here = framed[y][x]
        around = framed[y - 1][x] + framed[y + 1][x] + framed[y][x - 1] + framed[y][x + 1]
        return " " if here in "wSC" or (here == "G" and " " not in around) else here

    return tuple(
        "".join(mark(x, y) for x in range(1, len(row) + 1)) for y, row in enumerate(pixels, 1)
    )


def silhouette(pixels: Drawing, look: Look, pen: Pen) -> Sprite:
    glyphs = ' o"8' if look.ascii else " ▄▀█"
    rows = tuple(
        "".join(glyphs[2 * (a != " ") + (b != " ")] for a, b in zip(above, below, strict=True))
        for above, below in zip(pixels[::2], pixels[1::2], strict=True)
    )
    return line_art(rows, pen)


def _cell(upper: str, lower: str, paper: Colour) -> tuple[str, Pen]:
    top, bottom = _INKS.get(upper, paper), _INKS.get(lower, paper)
    # The Linux console has no bright papers, so a bright colour is always the ink.
    if top == bottom:
        return ("█" if top.ansi >= _BRIGHT else " "), Pen(top, top)
    if bottom.ansi >= _BRIGHT or top == paper:
        return "▄", Pen(bottom, top)
    return "▀", Pen(top, bottom)
