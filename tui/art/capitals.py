"""A word in large gilded capitals."""

from functools import lru_cache

from tui.art.canvas import Sprite
from tui.art.drawing import enlarged, half_blocks, sheet, side_by_side
from tui.art.palette import Colour, Depth, Look

_SIGNS = {" ": "space", "'": "apostrophe", "!": "exclamation"}
_SHADES = "wGGGA"


@lru_cache(maxsize=128)
def capitals(text: str, width: int, height: int, look: Look, paper: Colour) -> Sprite | None:
    """As large as fits. None if it cannot be spelled, or has no room."""
    names, letters = [_SIGNS.get(each, each) for each in text.upper()], sheet("alphabet")
    if look.ascii or not names or not all(name in letters for name in names):
        return None
    rows = side_by_side(letters[name] for name in names)
    scale = 2 if 2 * len(rows[0]) <= width and height >= len(rows) else 1
    if len(rows[0]) > width or 2 * height < len(rows):
        return None
    if look.depth > Depth.ANSI:
        rows = tuple(row.replace("G", shade) for row, shade in zip(rows, _SHADES, strict=True))
    return half_blocks(enlarged(rows, scale), look, paper)
