"""The number just called, on its wooden counter; and the shout that takes its place for a prize."""

from functools import lru_cache
from math import hypot

from engine.presentation.games.tombola.smorfia import meaning, smorfia_name
from engine.presentation.words.language import Language
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.capitals import capitals
from tui.art.drawing import (
    Drawing,
    centred,
    compose,
    enlarged,
    half_blocks,
    line_art,
    sheet,
    side_by_side,
)
from tui.art.palette import Colour, Look, Pen
from tui.art.text import centre, fit, width_of, wrap
from tui.felt.lettering import GILT, LIT, PLAIN, QUIET, Run, line
from tui.felt.stage import Box, Piece
from tui.games.tombola.grid import LATEST

_COUNTERS = {2: (22, 20), 1: (13, 11)}
"""In pixels, by the scale of their digits."""
_EARLIER = 4
_SHOUT = Pen(Colour.CREAM, Colour.RED, bold=True, standout=True)


@lru_cache(maxsize=256)
def call(called: tuple[int, ...], box: Box, look: Look, lang: Language) -> Piece:
    """The last of these numbers with its meaning, and the few before it."""
    canvas = Canvas(blank(box.width, box.height, PLAIN))
    number, earlier = called[-1] if called else None, called[-2 : -2 - _EARLIER : -1]
    disc = counter(number, box.height, look)
    canvas.place(1, 0, disc)
    x = disc.width + 2 + (disc.height > 1)
    room = box.width - x
    words: list[Run] = [(lang.tr("Eyes down!"), GILT)]
    if number:
        words = [(smorfia_name(number), GILT), (meaning(number, lang), PLAIN)]
    if box.height == 1:
        for text, pen in words:
            x = canvas.write(x, 0, fit(text, box.width - x, look), pen) + 1
        return Piece(box.x, box.y, canvas.sprite())
    rows = [(row, pen) for text, pen in words if text for row in wrap(text, room)]
    if earlier and len(rows) + 2 <= box.height:
        rows += [("", PLAIN), (" ".join(f"‹{each:>2}" for each in earlier), QUIET)]
    for y, (text, pen) in enumerate(rows, max(0, (disc.height - len(rows)) // 2)):
        canvas.write(x, y, text, pen)
    return Piece(box.x, box.y, canvas.sprite())


@lru_cache(maxsize=512)
def counter(number: int | None, rows: int, look: Look) -> Sprite:
    """The largest that has at most so many rows. With no number, it is face down."""
    text = str(number or "")
    scale = next((scale for scale, size in _COUNTERS.items() if size[1] <= 2 * rows), 0)
    if not scale:
        return line((text.center(4), LATEST.pen))
    if look.ascii:
        middle = f"|{text.center(6)}|"
        return line_art(("  ____  ", " /    \\ ", middle, " \\____/ "), GILT)
    width, height = _COUNTERS[scale]
    digits = centred(enlarged(_narrow(text, "R"), scale), width, height + height % 2)
    parts = (_disc(width, height, look), digits)
    pixels = compose(width, height + height % 2, [(0, 0, part) for part in parts])
    return half_blocks(pixels, look, Colour.FELT)


@lru_cache(maxsize=128)
def shout(prize: str, who: str, box: Box, look: Look) -> Piece:
    if box.height <= 2:
        text = fit(f"{prize.upper()}! {who}", box.width, look)
        return Piece(box.x, box.y, line((centre(text, box.width), LIT)))
    canvas = Canvas(blank(box.width, box.height, _SHOUT))
    word = _largest(prize.upper(), box.width, box.height - 2, look)
    rows = wrap(who, box.width - 2)[: box.height - word.height]
    y = (box.height - word.height - len(rows) + 1) // 2
    canvas.place((box.width - word.width) // 2, y, word)
    for row, text in enumerate(rows, y + word.height):
        canvas.write((box.width - width_of(text)) // 2, row, text, _SHOUT)
    return Piece(box.x, box.y, canvas.sprite())


def _largest(word: str, width: int, rows: int, look: Look) -> Sprite:
    if look.paints:
        if gilded := capitals(word, width - 2, rows, look, Colour.RED):
            return gilded
        pixels = _narrow(word, "G")
        if len(pixels[0]) <= width and len(pixels) <= 2 * rows:
            return half_blocks(enlarged(pixels, 1), look, Colour.RED)
    return line((" ".join(word), _SHOUT))


def _narrow(text: str, ink: str) -> Drawing:
    return side_by_side((sheet("narrow")[letter] for letter in text), ink) or ("",)


def _disc(width: int, height: int, look: Look) -> Drawing:
    def pixel(x: int, y: int) -> str:
        reach = hypot((2 * x + 1) / width - 1, (2 * y + 1) / height - 1)
        return " " if reach > 1.02 else "A" if reach > 0.86 else "w" if look.paints else " "

    return tuple("".join(pixel(x, y) for x in range(width)) for y in range(height))
