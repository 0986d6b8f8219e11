"""Coins, and the other tokens of the table. Each keeps one size in every look."""

from functools import lru_cache

from tui.art.canvas import Canvas, Sprite
from tui.art.drawing import compose, half_blocks, line_art, pixel_map, sheet
from tui.art.palette import Colour, Look, Pen

_SPIN = (0, 1, 2, 1)
_MIRROR = str.maketrans("/\\()", "\\/)(")
_STACKS = "101210121021020202"
"""The stack that each new coin of the pot joins: the middle one keeps ahead."""


@lru_cache(maxsize=64)
def coin(look: Look, paper: Colour) -> Sprite:
    """One cell."""
    return line_art(("o" if look.ascii else "●",), Pen(Colour.GOLD, paper, bold=True))


@lru_cache(maxsize=256)
def big_coin(look: Look, paper: Colour, frame: int = 0) -> Sprite:
    """4 by 2. It spins as `frame` counts up."""
    return _token(f"coin-{_SPIN[frame % len(_SPIN)]}", 4, 2, look, paper)


@lru_cache(maxsize=512)
def pile(stakes: int, look: Look, paper: Colour) -> Sprite:
    """11 by 3: three stacks that grow by a coin a stake, until they are full."""
    heights = [_STACKS[: max(0, stakes)].count(stack) for stack in "012"]
    if not look.paints:
        one, two = ("___", "===") if look.ascii else ("───", "═══")
        stacks = [(one,) * (height % 2) + (two,) * (height // 2) for height in heights]
        rows = compose(11, 3, [(4 * x, 3 - len(stack), stack) for x, stack in enumerate(stacks)])
        return line_art(rows, Pen(Colour.GOLD, paper))
    stacks = [(("GGG", "AAA") * 3)[:height] for height in heights]
    pixels = compose(11, 6, [(4 * x, 6 - len(stack), stack) for x, stack in enumerate(stacks)])
    return half_blocks(pixels, look, paper)


@lru_cache(maxsize=128)
def horse(look: Look, paper: Colour, leftwards: bool = False, is_laden: bool = False) -> Sprite:
    """9 by 3, in mid leap. A laden one has a coin on its back."""
    canvas = Canvas(_token("horse", 9, 3, look, paper))
    if is_laden:
        canvas.place(3, 0, coin(look, paper))
    if not leftwards:
        return canvas.sprite()
    return Sprite(
        tuple(row[::-1].translate(_MIRROR) for row in canvas.glyphs),
        tuple(row[::-1] for row in canvas.pens),
    )


@lru_cache(maxsize=64)
def crown(look: Look, paper: Colour) -> Sprite:
    """9 by 3."""
    return _token("crown", 9, 3, look, paper)


@lru_cache(maxsize=64)
def trophy(look: Look, paper: Colour) -> Sprite:
    """13 by 6."""
    return _token("trophy", 13, 6, look, paper)


def _token(name: str, width: int, height: int, look: Look, paper: Colour) -> Sprite:
    if look.ascii:
        rows = compose(width, height, [(0, 0, sheet("tokens")[f"ascii-{name}"])])
        return line_art(rows, Pen(Colour.GOLD, paper))
    return half_blocks(pixel_map(sheet("tokens")[name]), look, paper)
