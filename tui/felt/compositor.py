"""Turns an arrangement into layers: a ground that viewers share, and each one's own tiles on it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import itemgetter, or_
from typing import NamedTuple

from tui.art.canvas import WIDE_TAIL, Canvas, Sprite
from tui.art.palette import Colour, code_of, pen_of
from tui.art.text import width_of
from tui.felt.stage import Arrangement, Box, Piece

_BITS_A_ROW = 256
"""In a wider window, rows run into each other: that can only make a picture flat needlessly."""


class Layers(NamedTuple):
    ground: Sprite
    boxes: tuple[Box, ...] = ()
    tiles: Sequence[Sprite] = ()


class Compositor:
    __slots__ = ("_boxes", "_flat", "_laid", "_still", "_taken")

    def __init__(self) -> None:
        self._boxes: tuple[Box, ...] = ()
        self._taken = 0

    def lay(self, laid: Arrangement) -> None:
        if laid.boxes != self._boxes:
            self._boxes = tuple(laid.boxes)
            self._taken = _cells_of_tiles(self._boxes)
        self._laid = laid
        self._flat: Sprite | None = None
        self._still: Sprite | None = None
        pieces = tuple(laid.pieces)
        if not _touched(laid.cloth, pieces) & self._taken:
            self._still = _ground(laid.cloth, pieces)

    def layers(self, moving: tuple[Piece, ...] = ()) -> Layers:
        """With a piece on top of a tile, there is nothing for it but one flat picture."""
        ground = self._still
        if ground is None or (moving and _touched(self._laid.cloth, moving) & self._taken):
            return Layers(self.flat(moving))
        return Layers(_ground(ground, moving) if moving else ground, self._boxes, self._laid.tiles)

    def flat(self, moving: tuple[Piece, ...] = ()) -> Sprite:
        laid = self._laid
        if self._flat is None:
            placed = zip(laid.boxes, laid.tiles, strict=True)
            tiles = (Piece(box.x, box.y, tile) for box, tile in placed)
            self._flat = _covered(laid.cloth, (*tiles, *laid.pieces))
        return _covered(self._flat, moving) if moving else self._flat


@lru_cache(maxsize=256)
def _ground(cloth: Sprite, pieces: tuple[Piece, ...]) -> Sprite:
    return _covered(cloth, pieces)


@lru_cache(maxsize=1024)
def _touched(cloth: Sprite, pieces: tuple[Piece, ...]) -> int:
    """The cells that these pieces cover, and those beside a sheer one."""
    touched = 0
    for piece in pieces:
        x, y, sprite, sheer = piece.x, piece.y, piece.sprite, piece.sheer
        if sheer:
            x, y = _kept_within(cloth.width, cloth.height, x, y, sprite)
        touched |= _cells(x - sheer, y, sprite.width + 2 * sheer, sprite.height)
    return touched


@lru_cache(maxsize=1024)
def _cells_of_tiles(boxes: tuple[Box, ...]) -> int:
    return reduce(or_, (_cells(*box) for box in boxes), 0)


@lru_cache(maxsize=1024)
def _cells(x: int, y: int, width: int, height: int) -> int:
    """A rectangle as the bits of one number, so that two are tested for overlap at a stroke."""
    row = (1 << max(0, x + width)) - (1 << max(0, x))
    return reduce(or_, (row << _BITS_A_ROW * each for each in range(max(0, y), y + height)), 0)


def _covered(sprite: Sprite, pieces: Iterable[Piece]) -> Sprite:
    canvas = Canvas(sprite)
    for piece in pieces:
        if not piece.sheer:
            canvas.place(piece.x, piece.y, piece.sprite)
        elif piece.sprite.width > 1 or _is_clear(canvas, piece.x, piece.y):
            _lay_sheer(canvas, piece.x, piece.y, piece.sprite)
    return canvas.sprite()


def _is_clear(canvas: Canvas, x: int, y: int) -> bool:
    if not (0 < x < canvas.width and 0 <= y < canvas.height):
        return False
    is_felt = pen_of(canvas.pens[y][x]).paper is Colour.FELT
    return is_felt and canvas.glyphs[y][x - 1 : x + 2] == "   "


def _kept_within(width: int, height: int, x: int, y: int, sprite: Sprite) -> tuple[int, int]:
    """What flies is never cut off by the edge."""
    return max(0, min(x, width - sprite.width)), max(0, min(y, height - sprite.height))


def _lay_sheer(canvas: Canvas, x: int, y: int, sprite: Sprite) -> None:
    x, y = _kept_within(canvas.width, canvas.height, x, y, sprite)
    cells, rows = itemgetter(slice(x, x + sprite.width)), slice(y, y + sprite.height)
    beneath = Sprite(tuple(map(cells, canvas.glyphs[rows])), tuple(map(cells, canvas.pens[rows])))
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
