"""A grid of cells that is cheap to paint on and cheap to compare.

A row is two strings of equal length, one character a cell: its glyphs, and its pens' codes.
Painting is slicing, and an unchanged row is found by one comparison.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from unicodedata import category

from msgspec import Struct

from engine.text.sequences import taken_apart
from engine.text.widths import MARKS_ON_A_LETTER, columns_of
from tui.art.clusters import spelled, stand_in, without_stand_ins
from tui.art.palette import Pen, code_of

WIDE_TAIL = "\0"
"""Fills the second cell of a double-width glyph."""
_MARKS = ("Mn", "Lo", "Cn")
"""What has no width and yet is drawn: accents, parts of Hangul, and marks newer than Python."""


class Sprite(Struct, frozen=True, cache_hash=True, gc=False):
    """A finished rectangle of cells. Make it once, cache it, and place it many times."""

    glyphs: tuple[str, ...]
    pens: tuple[str, ...]

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return iter((self.glyphs, self.pens))

    @property
    def width(self) -> int:
        return len(self.glyphs[0]) if self.glyphs else 0

    @property
    def height(self) -> int:
        return len(self.glyphs)

    def rows(self, start: int, stop: int) -> "Sprite":
        return Sprite(self.glyphs[start:stop], self.pens[start:stop])

    def recoded(self, recode: Callable[[str], str]) -> "Sprite":
        """With the code of each pen exchanged for another."""
        table = {ord(code): recode(code) for code in set("".join(self.pens))}
        return Sprite(self.glyphs, tuple(row.translate(table) for row in self.pens))


class Canvas:
    """Whatever falls outside is clipped."""

    __slots__ = ("glyphs", "height", "pens", "width")

    def __init__(self, backdrop: Sprite) -> None:
        self.glyphs = list(backdrop.glyphs)
        self.pens = list(backdrop.pens)
        self.width, self.height = backdrop.width, backdrop.height

    def place(self, x: int, y: int, sprite: Sprite) -> None:
        rows, pen_rows, end = self.glyphs, self.pens, x + sprite.width
        inside = 0 <= x < end <= self.width and 0 <= y <= self.height - len(sprite.glyphs)
        for glyphs, pens in zip(sprite.glyphs, sprite.pens, strict=True):
            if inside and WIDE_TAIL not in (row := rows[y]):
                # Nearly every row, and a third of the cost of the careful way.
                rows[y] = f"{row[:x]}{glyphs}{row[end:]}"
                pen_rows[y] = f"{pen_rows[y][:x]}{pens}{pen_rows[y][end:]}"
            else:
                self._put(x, y, glyphs, pens)
            y += 1

    def write(self, x: int, y: int, text: str, pen: Pen) -> int:
        """Write one line of text, and return the column after it."""
        glyphs = cells_of(text)
        self._put(x, y, glyphs, code_of(pen) * len(glyphs))
        return x + len(glyphs)

    def sprite(self) -> Sprite:
        return Sprite(tuple(self.glyphs), tuple(self.pens))

    def _put(self, x: int, y: int, glyphs: str, pens: str) -> None:
        if not 0 <= y < self.height:
            return
        if x < 0 or x + len(glyphs) > self.width:
            glyphs, pens = _clip(glyphs, pens, max(0, -x), max(0, self.width - x))
            x = max(0, x)
        if not glyphs:
            return
        end = x + len(glyphs)
        row = self.glyphs[y]
        before, after = row[:x], row[end:]
        # Half of a wide glyph cannot be shown.
        if row[x] == WIDE_TAIL:
            before = before[:-1] + " "
        if after[:1] == WIDE_TAIL:
            after = " " + after[1:]
        self.glyphs[y] = before + glyphs + after
        row = self.pens[y]
        self.pens[y] = row[:x] + pens + row[end:]


def blank(width: int, height: int, pen: Pen) -> Sprite:
    return Sprite((" " * width,) * height, (code_of(pen) * width,) * height)


@lru_cache(maxsize=8192)
def cells_of(text: str) -> str:
    """The text with exactly one character for each cell it covers."""
    if text.isascii():
        return text
    glyphs: list[str] = []
    for char in taken_apart(without_stand_ins(text)):
        if columns_of(char):
            glyphs.append(char)
        elif glyphs and len(glyphs[-1]) <= MARKS_ON_A_LETTER and category(char) in _MARKS:
            # A variation selector would change the width of what it follows.
            glyphs[-1] += "" if "\ufe00" <= char <= "\ufe0f" else char
    return "".join(
        (stand_in(glyph) if glyph[1:] else glyph) + WIDE_TAIL * (columns_of(glyph[0]) - 1)
        for glyph in glyphs
    )


def text_of(cells: str) -> str:
    """What to write for a terminal to show these cells."""
    return spelled(cells).replace(WIDE_TAIL, "")


def _clip(glyphs: str, pens: str, start: int, stop: int) -> tuple[str, str]:
    kept = glyphs[start:stop]
    if kept[:1] == WIDE_TAIL:
        kept = " " + kept[1:]
    if kept and glyphs[stop : stop + 1] == WIDE_TAIL:
        kept = kept[:-1] + " "
    return kept, pens[start:stop]
