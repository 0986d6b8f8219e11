"""The forty pictures of the fair. Each card bears its name, which is all that a small one has."""

from functools import lru_cache

from tui.art.canvas import Sprite
from tui.art.cards import PAINTED, AnySize, CardSize, stock
from tui.art.drawing import half_blocks, line_art, pixel_map, sheet
from tui.art.palette import Colour, Look, Pen
from tui.art.text import width_of, wrap

_NAME = Pen(Colour.BLACK, Colour.STOCK)


@lru_cache(maxsize=1024)
def picture(number: str, name: str, size: AnySize, look: Look, paper: Colour) -> Sprite:
    """Below the sizes that have drawings, it is as wide as its name."""
    if size not in PAINTED:
        return line_art((f" {name} ",), _NAME._replace(standout=True))
    assert isinstance(size, CardSize)
    canvas = stock(size, look, paper)
    if look.paints:
        ground = sheet("mercante-grounds")[number][0]
        pixels = pixel_map(sheet(f"mercante-{size.name.lower()}")[number], **{".": ground})
        canvas.place(1, 1, half_blocks(pixels, look, Colour.STOCK))
        canvas.write(min(2, size.width - width_of(name)), 0, name, _NAME)
    else:
        rows = wrap(name, size.width - 1)
        for y, row in enumerate(rows, (size.height - len(rows)) // 2):
            canvas.write((size.width - width_of(row) + 1) // 2, y, row, _NAME)
    return canvas.sprite()
