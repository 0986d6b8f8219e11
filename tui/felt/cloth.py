"""The table itself: green felt inside a wooden rail, in a dark room."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import hypot

from tui.art.canvas import Sprite, blank
from tui.art.palette import Colour, Depth, Look, Pen
from tui.felt.lettering import PLAIN, Run, line, stacked
from tui.felt.stage import Box

_ROOM = Pen(Colour.CREAM, Colour.NIGHT)


@lru_cache(maxsize=32)
def bare_cloth(width: int, height: int) -> Sprite:
    """Felt from edge to edge, where there is no room for a rail."""
    return blank(width, height, PLAIN)


@lru_cache(maxsize=256)
def railed_cloth(width: int, height: int, table: Box, corner: int, look: Look) -> Sprite:
    """A table whose corners are rounded over `corner` columns.

    The rail takes the box's first and last row, and two columns a side. It may run off the foot.
    """
    if look.ascii or look.depth <= Depth.ANSI:
        rows = _outline(table, look)
    else:
        rows = _inlay(table, corner, shaded=look.depth is Depth.TRUE)
    # Rows that are alike stay one string, which keeps a cloth small.
    left, right = (" " * table.x, _ROOM), (" " * (width - table.right), _ROOM)
    above, below = blank(width, table.y, _ROOM), blank(width, height - table.bottom, _ROOM)
    return stacked((above, *(line(left, *row, right) for row in rows), below)).rows(0, height)


def _inlay(table: Box, corner: int, shaded: bool) -> Iterator[Sequence[Run]]:
    """Half blocks make square pixels, two to a cell."""
    radius = min(max(corner, 4), table.width // 2 - 1, table.height)

    def pixel(x: int, y: int) -> Colour:
        y = min(y, 2 * table.height - 1 - y)
        depth = radius - hypot(max(radius - x - 0.5, 0), max(radius - y - 0.5, 0))
        if depth < 2:
            return Colour.NIGHT if depth < 0 else Colour.WOOD
        return Colour.FELT_DARK if shaded and depth < 3 else Colour.FELT

    for y in range(0, 2 * table.height, 2):
        *end, (glyph, pen) = (_cell(pixel(x, y), pixel(x, y + 1)) for x in range(radius + 1))
        yield *end, (glyph * (table.width - 2 * radius), pen), *reversed(end)


def _cell(upper: Colour, lower: Colour) -> Run:
    """The rail is always the ink, so that the paper is what a coin would fly over."""
    if upper is lower:
        return " ", Pen(Colour.CREAM, upper)
    if upper is Colour.WOOD or lower is Colour.FELT:
        return "▀", Pen(upper, lower)
    return "▄", Pen(lower, upper)


def _outline(table: Box, look: Look) -> Iterator[Sequence[Run]]:
    rail = Pen(Colour.GREEN if look.depth <= Depth.ANSI else Colour.AMBER, Colour.FELT)
    top, side, bottom = (".=.", "| |", "'='") if look.ascii else ("╔═╗", "║ ║", "╚═╝")
    for edge in (top, *[side] * (table.height - 2), bottom):
        yield [(edge[0] + edge[1] * (table.width - 2) + edge[2], rail)]
