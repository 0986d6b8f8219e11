"""Words as sprites, made once for everyone who reads them."""

from collections.abc import Iterable
from functools import lru_cache

from tui.art.canvas import Canvas, Sprite, blank, cells_of
from tui.art.palette import Colour, Look, Pen, code_of
from tui.art.text import centre, fit, width_of, wrap
from tui.felt.stage import Box, Piece

PLAIN = Pen(Colour.CREAM, Colour.FELT)
STRONG = Pen(Colour.CREAM, Colour.FELT, bold=True)
QUIET = Pen(Colour.MUTED, Colour.FELT)
GILT = Pen(Colour.GOLD, Colour.FELT, bold=True)
LIT = Pen(Colour.BLACK, Colour.GOLD)
_EDGE = Pen(Colour.GOLD, Colour.FELT)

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
    """A shout in gold, at most `most` wide: its rows, and half a row of margin above and below."""
    rows = wrap(text, most)
    width = min(most, max(map(width_of, rows)) + 6)
    above, below = (" ", " ") if look.ascii else ("▄", "▀")
    body = (line((centre(row, width), LIT)) for row in rows)
    return stacked((line((above * width, _EDGE)), *body, line((below * width, _EDGE))))


@lru_cache(maxsize=1024)
def plate(text: str, box: Box, look: Look) -> Piece:
    """Whose cards these are, in the middle of the box's first row."""
    label = line((f" {fit(text, box.width - 2, look)} ", STRONG))
    return Piece(box.centred(label.width, 1).x, box.y, label)


def _centred(text: str, width: int, pen: Pen) -> Sprite:
    if pen.paper is Colour.FELT:
        return line((centre(text, width), pen))
    text = centre(text, min(width, width_of(text) + 2))
    spare = width - width_of(text)
    return line((" " * (spare // 2), PLAIN), (text, pen), (" " * (spare - spare // 2), PLAIN))
