"""Things in the air: a coin on its way, a card sliding across, sparks round a seat."""

from functools import lru_cache
from math import cos, pi, sin
from random import Random

from tui.art.canvas import Sprite
from tui.art.coins import big_coin
from tui.art.palette import Colour, Look, Pen
from tui.felt.lettering import line
from tui.felt.stage import Box, Piece, Point

_SPINS = 8
_SPARKS = 14
_CELLS_A_SCRAP, _MOST_SCRAPS = 12, 120
_SPARK_PENS = tuple(
    Pen(ink, Colour.FELT, bold=True) for ink in (Colour.GOLD, Colour.CREAM, Colour.SKY, Colour.ROSE)
)


def along(start: Point, end: Point, progress: float, over: Point | None = None) -> Point:
    """A point on the way, easing off and on, by a curve that passes through `over`."""
    t = (progress + (1 - cos(pi * progress)) / 2) / 2
    bulge = 4 * t * (1 - t)

    def one(axis: int) -> int:
        straight = start[axis] + (end[axis] - start[axis]) * t
        detour = over[axis] - (start[axis] + end[axis]) / 2 if over else 0
        return round(straight + detour * bulge)

    return one(0), one(1)


def carried(sprite: Sprite, at: Point) -> Piece:
    """A sprite with its middle at a point, over whatever is there."""
    return Piece(at[0] - sprite.width // 2, at[1] - sprite.height // 2, sprite, sheer=True)


def coin(at: Point, progress: float, look: Look) -> Piece:
    """A coin that spins as it goes."""
    return carried(big_coin(look, Colour.FELT, int(progress * _SPINS)), at)


def confetti(over: Box, progress: float, look: Look) -> list[Piece]:
    """Scraps of paper that flutter down through a box, and come in again at its top."""
    pieces = []
    for x, y, speed, sprite in _scraps(over.width, over.height, look):
        fallen = int(y + speed * progress * over.height)
        sway = round(sin(fallen - y))
        at = over.x + (x + sway) % over.width, over.y + fallen % over.height
        pieces.append(Piece(*at, sprite, sheer=True))
    return pieces


@lru_cache(maxsize=64)
def _scraps(width: int, height: int, look: Look) -> list[tuple[int, int, float, Sprite]]:
    chance = Random(width * height)
    shapes = "*+·▀▄" if look.paints else "*+."
    return [
        (
            chance.randrange(width),
            chance.randrange(height),
            chance.uniform(0.6, 1.4),
            line((chance.choice(shapes), chance.choice(_SPARK_PENS))),
        )
        for _ in range(min(_MOST_SCRAPS, width * height // _CELLS_A_SCRAP))
    ]


@lru_cache(maxsize=512)
def sparks(around: Box, progress: float) -> list[Piece]:
    """A burst that spreads from a box, and fades."""
    x, y = around.middle
    spark = "*" if progress < 0.5 else "+" if progress < 0.8 else "·"
    pieces = []
    for ray in range(_SPARKS):
        angle, reach = 2 * pi * (ray + 0.5) / _SPARKS, progress * (2 + ray % 3)
        dx = cos(angle) * (around.width * 0.6 + 2.5 * reach)
        dy = sin(angle) * (around.height * 0.6 + 0.5 + reach)
        sprite = line((spark, _SPARK_PENS[ray % len(_SPARK_PENS)]))
        pieces.append(Piece(round(x + dx), round(y + dy), sprite, sheer=True))
    return pieces
