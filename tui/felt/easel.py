"""Turns spreads into cells, painting again only the tiles that changed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from tui.art.canvas import WIDE_TAIL, Canvas, Sprite
from tui.art.palette import Colour, code_of, pen_of
from tui.art.text import width_of
from tui.felt.scene import Box, Piece, Spread


class Easel:
    __slots__ = ("_boxes", "_canvas", "_cloth", "_tiles")

    def __init__(self) -> None:
        self._cloth = Sprite((), ())
        self._canvas = Canvas(self._cloth)
        self._boxes: Sequence[Box] = ()
        self._tiles: Sequence[Sprite | None] = ()

    def lay(self, spread: Spread) -> Sprite:
        """The cloth with its tiles, and none of the loose pieces."""
        boxes = spread.boxes
        if spread.cloth is not self._cloth or (boxes is not self._boxes and boxes != self._boxes):
            self._cloth, self._boxes = spread.cloth, boxes
            self._canvas, self._tiles = Canvas(spread.cloth), (None,) * len(boxes)
        for box, tile, laid in zip(boxes, spread.tiles, self._tiles, strict=True):
            if tile is not laid:
                self._canvas.place(box.x, box.y, tile)
        self._tiles = spread.tiles
        return self._canvas.sprite()


def covered(sprite: Sprite, pieces: Iterable[Piece]) -> Sprite:
    canvas = Canvas(sprite)
    for x, y, piece, sheer in pieces:
        if not sheer:
            canvas.place(x, y, piece)
        elif piece.width > 1 or _is_clear(canvas, x, y):
            _lay_sheer(canvas, x, y, piece)
    return canvas.sprite()


def _is_clear(canvas: Canvas, x: int, y: int) -> bool:
    return (
        0 < x < canvas.width and 0 <= y < canvas.height and canvas.glyphs[y][x - 1 : x + 2] == "   "
    )


def _lay_sheer(canvas: Canvas, x: int, y: int, sprite: Sprite) -> None:
    """What flies is kept whole within the canvas."""
    x = max(0, min(x, canvas.width - sprite.width))
    y = max(0, min(y, canvas.height - sprite.height))
    end, rows = x + sprite.width, slice(y, y + sprite.height)
    beneath = Sprite(
        tuple(row[x:end] for row in canvas.glyphs[rows]),
        tuple(row[x:end] for row in canvas.pens[rows]),
    )
    canvas.place(x, y, _seen_through(sprite, beneath))


@lru_cache(maxsize=2048)
def _seen_through(sprite: Sprite, beneath: Sprite) -> Sprite:
    rows = [
        [_cell(*cell) for cell in zip(*row, strict=False)]
        for row in zip(*sprite, *beneath, strict=False)
    ]
    return Sprite(
        tuple("".join(glyph for glyph, _ in row) for row in rows),
        tuple("".join(code for _, code in row) for row in rows),
    )


@lru_cache(maxsize=4096)
def _cell(glyph: str, code: str, under: str, under_code: str) -> tuple[str, str]:
    pen, paper = pen_of(code), pen_of(under_code).paper
    if glyph == " " and pen.paper is Colour.FELT:
        # Half of a wide glyph cannot be kept.
        return (under if under != WIDE_TAIL and width_of(under) == 1 else " "), under_code
    ink = paper if pen.ink is Colour.FELT else pen.ink
    return glyph, code_of(
        pen._replace(ink=ink, paper=paper if pen.paper is Colour.FELT else pen.paper)
    )
