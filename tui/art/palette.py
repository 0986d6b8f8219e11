"""Every colour we use, chosen by hand for each kind of terminal."""

from enum import Enum, IntEnum
from functools import cache
from typing import NamedTuple


class Depth(IntEnum):
    NONE = 0
    ANSI = 16
    XTERM = 256
    TRUE = 1 << 24


class Look(NamedTuple):
    """What one terminal can show."""

    depth: Depth = Depth.XTERM
    ascii: bool = False


class Colour(Enum):
    """True colour, the xterm-256 index, and the ANSI index (0 to 15)."""

    NIGHT = ("#16120f", 233, 0)
    PANEL = ("#2a221c", 235, 0)
    FELT = ("#14532d", 22, 2)
    FELT_DARK = ("#0d3a1f", 234, 0)
    WOOD = ("#6b4423", 94, 3)
    CREAM = ("#f6ecd2", 230, 15)
    MUTED = ("#b0a48c", 144, 7)
    GOLD = ("#f2c14e", 221, 11)
    RED = ("#c8352b", 160, 1)
    ROSE = ("#ff9c8a", 216, 9)
    SKY = ("#8fcbf0", 117, 14)
    BLUE = ("#2b5ca8", 25, 4)
    BLACK = ("#1b1b1b", 16, 0)

    def __init__(self, rgb: str, xterm: int, ansi: int) -> None:
        self.rgb, self.xterm, self.ansi = rgb, xterm, ansi


class Pen(NamedTuple):
    ink: Colour
    paper: Colour
    bold: bool = False
    standout: bool = False
    """Drawn in reverse on a terminal with no colour."""


_PENS: list[Pen] = []


@cache
def code_of(pen: Pen) -> str:
    """One character that stands for the pen on a canvas. The palette bounds their number."""
    _PENS.append(pen)
    return chr(len(_PENS) - 1)


def pen_of(code: str) -> Pen:
    return _PENS[ord(code)]
