"""A link for a phone's camera."""

from functools import lru_cache

from engine.presentation.links.qr import qr_code
from tui.art.canvas import Sprite
from tui.art.drawing import line_art
from tui.art.palette import Colour, Pen

_PRINT = Pen(Colour.BLACK, Colour.WHITE, standout=True)


@lru_cache(maxsize=64)
def qr_sprite(link: str) -> Sprite:
    return line_art(tuple(qr_code(link).half_blocks()), _PRINT)
