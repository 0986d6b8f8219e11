"""The table itself: green felt inside a wooden rail, in a dark room."""

from functools import lru_cache
from itertools import groupby
from math import hypot

from tui.art.canvas import Canvas, Sprite, blank
from tui.art.palette import Colour, Depth, Look, Pen
from tui.felt.scene import Box

_ROOM = Pen(Colour.CREAM, Colour.NIGHT)
_FELT = Pen(Colour.CREAM, Colour.FELT)


@lru_cache(maxsize=32)
def bare_cloth(width: int, height: int) -> Sprite:
    """Felt from edge to edge, where there is no room for a rail."""
    return blank(width, height, _FELT)


@lru_cache(maxsize=64)
def railed_cloth(width: int, height: int, table: Box, corner: int, look: Look) -> Sprite:
    """A table whose corners are rounded over `corner` columns.

    The rail takes the box's first and last row, and two columns at each side.
    """
    canvas = Canvas(blank(width, height, _ROOM))
    if look.ascii or look.depth <= Depth.ANSI:
        _outline(canvas, table, look)
    else:
        _inlay(canvas, table, corner, shaded=look.depth is Depth.TRUE)
    return canvas.sprite()


def _inlay(canvas: Canvas, table: Box, corner: int, shaded: bool) -> None:
    """Half blocks make square pixels, two to a cell."""
    across, down = table.width / 2, table.height
    radius = min(corner, across, down)

    def pixel(x: int, y: int) -> Colour:
        dx, dy = abs(x + 0.5 - across) - across + radius, abs(y + 0.5 - down) - down + radius
        depth = radius - hypot(max(dx, 0), max(dy, 0))
        if depth < 2:
            return Colour.NIGHT if depth < 0 else Colour.WOOD
        return Colour.FELT_DARK if shaded and depth < 3 else Colour.FELT

    for row in range(table.height):
        x = table.x
        cells = ((pixel(x, 2 * row), pixel(x, 2 * row + 1)) for x in range(table.width))
        for (upper, lower), run in groupby(cells):
            # The rail is always the ink, so that the paper is what a coin would fly over.
            if upper is lower:
                glyph, pen = " ", Pen(Colour.CREAM, upper)
            elif upper is Colour.WOOD or lower is Colour.FELT:
                glyph, pen = "▀", Pen(upper, lower)
            else:
                glyph, pen = "▄", Pen(lower, upper)
            x = canvas.write(x, table.y + row, glyph * len(list(run)), pen)


def _outline(canvas: Canvas, table: Box, look: Look) -> None:
    rail = Pen(Colour.GREEN if look.depth <= Depth.ANSI else Colour.AMBER, Colour.FELT)
    top, side, bottom = (".=.", "| |", "'='") if look.ascii else ("╔═╗", "║ ║", "╚═╝")
    for row, edge in enumerate((top, *[side] * (table.height - 2), bottom)):
        canvas.write(table.x, table.y + row, edge[0] + edge[1] * (table.width - 2) + edge[2], rail)
