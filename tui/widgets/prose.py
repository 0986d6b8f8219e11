"""Paragraphs, some with pictures, laid out to whatever width there is."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from tui.art.canvas import Canvas, Sprite, blank
from tui.art.palette import Colour, Pen
from tui.art.text import wrap
from tui.felt.lettering import stacked
from tui.widgets.painted import Painted

_PLAIN = Pen(Colour.CREAM, Colour.PANEL)
_GILT = Pen(Colour.GOLD, Colour.PANEL, bold=True)
_LEAST_TEXT = 18
"""Columns that text needs beside its pictures. With fewer, it goes beneath them."""


class Paragraph(NamedTuple):
    text: str = ""
    ink: Colour = Colour.CREAM
    lead: str = ""
    """Set in gold before the text, whose later lines are indented so none can pass for a lead."""
    title: str = ""
    pictures: tuple[Sprite, ...] = ()


class Prose(Painted):
    _paragraphs: tuple[Paragraph, ...] = ()

    def write(self, paragraphs: tuple[Paragraph, ...]) -> None:
        if paragraphs != self._paragraphs:
            self._paragraphs = paragraphs
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return height_of(self._paragraphs, width)

    def picture(self, width: int, height: int) -> Sprite:
        return stacked(_blocks(self._paragraphs, width))


def height_of(paragraphs: tuple[Paragraph, ...], width: int) -> int:
    return sum(block.height for block in _blocks(paragraphs, width))


def _blocks(paragraphs: tuple[Paragraph, ...], width: int) -> list[Sprite]:
    """Two short paragraphs with pictures share a row, if there is room."""
    half, rest = width // 2, list(reversed(paragraphs))
    blocks: list[Sprite] = []

    def is_compact(paragraph: Paragraph) -> bool:
        pictures = paragraph.pictures
        return (
            bool(pictures and paragraph.text)
            and _set(paragraph, half - 1).height == pictures[0].height
        )

    while rest:
        paragraph = rest.pop()
        if paragraph.title and blocks:
            blocks.append(blank(width, 1, _PLAIN))
        if rest and is_compact(paragraph) and is_compact(rest[-1]):
            left, right = _set(paragraph, half - 1), _set(rest.pop(), half - 1)
            row = Canvas(blank(width, max(left.height, right.height), _PLAIN))
            row.place(0, 0, left)
            row.place(half + 1, 0, right)
            blocks.append(row.sprite())
        else:
            blocks.append(_set(paragraph, width))
    return blocks


@lru_cache(maxsize=1024)
def _set(paragraph: Paragraph, width: int) -> Sprite:
    text, ink, lead, title, pictures = paragraph
    if len(pictures) == 1 and not (text or title):
        canvas = Canvas(blank(width, pictures[0].height, _PLAIN))
        canvas.place((width - pictures[0].width) // 2, 0, pictures[0])
        return canvas.sprite()
    left = sum(picture.width + 1 for picture in pictures) + bool(pictures)
    tall = max((picture.height for picture in pictures), default=0)
    beside = width - left >= _LEAST_TEXT
    left = left if beside else 0
    titles = wrap(title, width - left) if title else []
    lines = [(line, _GILT) for line in titles]
    lines += [
        (line, Pen(ink, Colour.PANEL)) for line in wrap(lead + text, width - left, 2 * bool(lead))
    ]
    top = max(0, (tall - len(lines)) // 2) if beside else tall
    canvas = Canvas(blank(width, max(tall, top + len(lines)), _PLAIN))
    x = 0
    for picture in pictures:
        canvas.place(x, 0, picture)
        x += picture.width + 1
    for y, (line, pen) in enumerate(lines, top):
        canvas.write(left, y, line, pen)
    canvas.write(left, top + len(titles), lead.rstrip(), _GILT)
    return canvas.sprite()
