"""Words as sprites, made once for everyone who reads them."""

from collections.abc import Iterable
from functools import lru_cache

from tui.art.canvas import Canvas, Sprite, blank, cells_of
from tui.art.palette import Colour, Look, Pen, code_of
from tui.art.text import centre, width_of, wrap

PLAIN = Pen(Colour.CREAM, Colour.FELT)
STRONG = Pen(Colour.CREAM, Colour.FELT, bold=True)
QUIET = Pen(Colour.MUTED, Colour.FELT)
GILT = Pen(Colour.GOLD, Colour.FELT, bold=True)
LIT = Pen(Colour.BLACK, Colour.GOLD)

Run = tuple[str, Pen]


@lru_cache(maxsize=4096)
def line(*runs: Run) -> Sprite:
    """One row, each run in its own pen."""
    cells = [(cells_of(text), code_of(pen)) for text, pen in runs]
    glyphs = "".join(text for text, _ in cells)
    return Sprite((glyphs,), ("".join(code * len(text) for text, code in cells),))


def stacked(sprites: Iterable[Sprite]) -> Sprite:
    """Sprites of one width, one under the other."""
    glyphs: tuple[str, ...] = ()
    pens: tuple[str, ...] = ()
    for sprite in sprites:
        glyphs += sprite.glyphs
        pens += sprite.pens
    return Sprite(glyphs, pens)


def beside(left: Sprite, right: Sprite) -> Sprite:
    """Two sprites of one height."""
    glyphs, pens = (tuple(map(str.__add__, *halves)) for halves in zip(left, right, strict=True))
    return Sprite(glyphs, pens)


def labelled(text: str, pen: Pen, sprite: Sprite, after: str = "") -> Sprite:
    """A picture in one row of words."""
    canvas = Canvas(blank(width_of(text + after) + 1 + sprite.width, sprite.height, PLAIN))
    canvas.place(canvas.write(0, sprite.height // 2, text, pen) + 1, 0, sprite)
    canvas.write(canvas.width - width_of(after), sprite.height // 2, after, pen)
    return canvas.sprite()


@lru_cache(maxsize=2048)
def paragraphs(width: int, *runs: Run) -> Sprite:
    """Each run wrapped and centred on the felt. An empty one leaves a blank row."""
    return stacked(_centred(row, width, pen) for text, pen in runs for row in wrap(text, width))


def centred_text(text: str, pen: Pen, width: int) -> Sprite:
    """Wrapped and centred, on rows that are all in its pen."""
    rows = (row for part in text.splitlines() for row in wrap(part, max(2, width - 2)))
    return stacked(line((centre(row, width), pen)) for row in rows)


@lru_cache(maxsize=512)
def ribbon(text: str, most: int, look: Look) -> Sprite:
    """A shout in gold, at most `most` wide."""
    rows = wrap(text, most)
    return slab(rows, min(most, max(map(width_of, rows)) + 6), LIT, look)


def slab(rows: Iterable[str], width: int, pen: Pen, look: Look) -> Sprite:
    """The rows centred, with half a row of margin above and below."""
    edge = Pen(pen.paper, Colour.FELT)
    above, below = (line((half * width, edge)) for half in ("  " if look.ascii else "▄▀"))
    return stacked((above, *(line((centre(row, width), pen)) for row in rows), below))


def _centred(text: str, width: int, pen: Pen) -> Sprite:
    if pen.paper is Colour.FELT:
        return line((centre(text, width), pen))
    text = centre(text, min(width, width_of(text) + 2))
    spare = width - width_of(text)
    return line((" " * (spare // 2), PLAIN), (text, pen), (" " * (spare - spare // 2), PLAIN))
