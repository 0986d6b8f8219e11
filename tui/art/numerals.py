"""Figures large enough to read from across a room."""

from functools import lru_cache

from tui.art.canvas import Sprite
from tui.art.drawing import Drawing, enlarged, line_art, pixel_map, sheet, silhouette
from tui.art.palette import Look, Pen

_SIGNS = "0123456789?+"
_NAMES = {"?": "query", "+": "plus"}
_SEGMENTS = (
    " _       _   _       _   _   _   _   _   _     ",
    "| |  /|  _|  _| |_| |_  |_    | |_| |_|  _| _|_",
    "|_|   | |_   _|   |  _| |_|   | |_|  _|  .   | ",
)


@lru_cache(maxsize=512)
def numerals(text: str, pen: Pen, look: Look, scale: int = 1) -> Sprite:
    """Digits, `?`, `+` and `½`: three rows high, or five at a scale of two. ASCII has one size."""
    signs = [_sign(sign, pen, look, scale) for sign in text]
    return line_art(tuple(" ".join(row) for row in zip(*signs, strict=True)), pen)


def _sign(sign: str, pen: Pen, look: Look, scale: int) -> Drawing:
    if sign == "½":
        margin = () if look.ascii or scale == 1 else ("   ",)
        return (*margin, " 1 ", "---" if look.ascii else "━━━", " 2 ", *margin)
    if look.ascii:
        at = 4 * _SIGNS.index(sign)
        return tuple(row[at : at + 3] for row in _SEGMENTS)
    pixels = pixel_map(sheet("narrow")[_NAMES.get(sign, sign)])
    return silhouette(enlarged(pixels, scale), look, pen).glyphs
