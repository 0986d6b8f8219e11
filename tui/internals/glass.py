"""What a terminal shows, what it should show, and the fewest bytes from one to the other."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tui.art.canvas import WIDE_TAIL, Canvas, Sprite, blank
from tui.art.palette import Colour, Look, Pen
from tui.art.text import to_ascii
from tui.internals.tones import Sgr, sgr_of, switch

BARE = Pen(Colour.CREAM, Colour.NIGHT)

_SAME_PEN = re.compile(r"(.)\1*", re.DOTALL)
_BLOCKS_OR_TEXT = re.compile("([▀-▟]+)|[^▀-▟]+")
_CHANGES = re.compile(rb"\x01+(?:\x00{1,3}\x01+)*")
"""Stretches of changed cells. Writing over a gap of three is shorter than jumping it."""
_CONTROL = re.compile("[\x01-\x1f\x7f-\x9f\ud800-\udfff]")


class Glass:
    """Everything that is painted goes through here, from Textual or by the short cut."""

    __slots__ = ("_glyphs", "_pens", "_sgr", "picture")

    def __init__(self) -> None:
        self.resize(0, 0)

    def resize(self, width: int, height: int) -> None:
        self.picture = Canvas(blank(width, height, BARE))
        self.forget()

    def forget(self) -> None:
        """Assume nothing about the terminal, so that the next update writes every cell."""
        self._glyphs = [""] * self.picture.height
        self._pens = [""] * self.picture.height
        self._sgr: Sgr | None = None

    def place(self, x: int, y: int, sprite: Sprite) -> None:
        picture, end = self.picture, y + sprite.height
        if x == 0 and sprite.width == picture.width and 0 <= y <= end <= picture.height:
            picture.glyphs[y:end], picture.pens[y:end] = sprite
        else:
            picture.place(x, y, sprite)

    def update(self, look: Look) -> str:
        """What to write for the terminal to show the picture. It is then taken as shown."""
        glyphs, pens = self.picture.glyphs, self.picture.pens
        shown_glyphs, shown_pens = self._glyphs, self._pens
        output, sgr, next_row = [], self._sgr, -1
        for y, row in enumerate(glyphs):
            if row == shown_glyphs[y] and pens[y] == shown_pens[y]:
                continue
            x, first, text, last = _mend(shown_glyphs[y], shown_pens[y], row, pens[y], look)
            # Each row is entered from a known column, so a glyph that a terminal draws wider
            # than we think can bend only its own row.
            if y == next_row:
                move = f"\r\n\x1b[{x}C" if x else "\r\n"
            else:
                move = f"\x1b[{y + 1};{x + 1}H"
            output.append(move + switch(sgr, first) + text)
            sgr, next_row = last, y + 1
        self._glyphs, self._pens, self._sgr = glyphs.copy(), pens.copy(), sgr
        return "".join(output)


class _Patch(NamedTuple):
    x: int
    first: Sgr
    text: str
    last: Sgr


@lru_cache(maxsize=8192)
def _mend(old_glyphs: str, old_pens: str, glyphs: str, pens: str, look: Look) -> _Patch:
    """What turns one row into a different one. Viewers of the same change share the answer."""
    spans = _changed(old_glyphs, old_pens, glyphs, pens) if old_glyphs else [(0, len(glyphs))]
    x, cursor = spans[0]
    first, text, sgr = _spell(glyphs[x:cursor], pens[x:cursor], look)
    for start, end in spans[1:]:
        wanted, more, last = _spell(glyphs[start:end], pens[start:end], look)
        jump = f"\x1b[{start - cursor}C" if start > cursor else ""
        text, sgr, cursor = f"{text}{jump}{switch(sgr, wanted)}{more}", last, end
    return _Patch(x, first, text, sgr)


@lru_cache(maxsize=8192)
def _spell(glyphs: str, pens: str, look: Look) -> tuple[Sgr, str, Sgr]:
    """A stretch of cells as output. Rows that differ from viewer to viewer still share these."""
    (text, first), *runs = _runs(to_ascii(glyphs) if look.ascii else glyphs, pens, look)
    output, sgr = [text], first
    for text, wanted in runs:
        if wanted is not sgr and (text.strip(" ") or not _same_paper(sgr, wanted)):
            output.append(switch(sgr, wanted))
            sgr = wanted
        output.append(text)
    return first, "".join(output).replace(WIDE_TAIL, ""), sgr


def _changed(old_glyphs: str, old_pens: str, glyphs: str, pens: str) -> list[tuple[int, int]]:
    """The stretches of cells that differ, widened to whole glyphs."""
    # As big numbers, two rows are compared several times faster than cell by cell.
    cells = (_number(old_glyphs) ^ _number(glyphs)) | (_number(old_pens) ^ _number(pens))
    cells |= cells >> 8 | cells >> 16
    differs = cells.to_bytes(4 * len(glyphs), "little")[::4].translate(b"\0" + b"\1" * 255)
    spans = [change.span() for change in _CHANGES.finditer(differs)]
    if WIDE_TAIL not in glyphs:
        return spans
    return [
        (start - (glyphs[start] == WIDE_TAIL), end + (glyphs[end : end + 1] == WIDE_TAIL))
        for start, end in spans
    ]


def _number(row: str) -> int:
    return int.from_bytes(row.encode("utf-32-le", "surrogatepass"), "little")


def _runs(glyphs: str, pens: str, look: Look) -> Iterator[tuple[str, Sgr]]:
    # The last defence: whatever reached a cell, it gives the terminal no orders.
    glyphs = _CONTROL.sub("?", glyphs)
    for run in _SAME_PEN.finditer(pens):
        text = glyphs[run.start() : run.end()]
        for_text, for_blocks = sgr_of(run[1], look.depth)
        if for_text == for_blocks:
            yield text, for_text
        else:
            for part in _BLOCKS_OR_TEXT.finditer(text):
                yield part[0], for_blocks if part[1] else for_text


def _same_paper(one: Sgr, other: Sgr) -> bool:
    """Whether a space looks the same in both."""
    return one.paper == other.paper and one.effects.lstrip("1") == other.effects.lstrip("1") == ""
