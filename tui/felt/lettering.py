"""Words as sprites, made once for everyone who reads them."""

from collections.abc import Iterable
from functools import lru_cache

from tui.art.canvas import Sprite, cells_of
from tui.art.palette import Colour, Look, Pen, code_of
from tui.art.text import centre, fit, width_of, wrap
from tui.felt.scene import Box, Piece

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


@lru_cache(maxsize=2048)
def paragraphs(width: int, *runs: Run) -> Sprite:
    """Each run wrapped and centred on the felt. An empty one leaves a blank row."""
    return stacked(_centred(row, width, pen) for text, pen in runs for row in wrap(text, width))


def ribbon(text: str, box: Box, y: int, look: Look) -> Piece:
    """A shout in gold, across the middle of a box."""
    text = f" {fit(text, box.width - 2, look)} "
    return Piece(box.x + (box.width - width_of(text)) // 2, y, line((text, LIT)))


def _centred(text: str, width: int, pen: Pen) -> Sprite:
    if pen.paper is Colour.FELT:
        return line((centre(text, width), pen))
    text = centre(text, min(width, width_of(text) + 2))
    spare = width - width_of(text)
    return line((" " * (spare // 2), PLAIN), (text, pen), (" " * (spare - spare // 2), PLAIN))
