"""A picture kept in its parts, so that viewers who see the same part can share the work on it."""

from typing import NamedTuple

from tui.art.canvas import Canvas, Sprite

Area = tuple[int, int, int, int]
"""x, y, width and height."""


class Collage(NamedTuple):
    """Sprites that cover a rectangle between them, each filling its area, later ones on top.

    From one collage to the next with the same areas, a sprite must not change where it is covered.
    """

    width: int
    height: int
    areas: tuple[Area, ...]
    sprites: tuple[Sprite, ...]

    @classmethod
    def of(cls, sprite: Sprite) -> "Collage":
        width, height = sprite.width, sprite.height
        return cls(width, height, ((0, 0, width, height),), (sprite,))

    def flat(self) -> Sprite:
        rows = (" " * self.width,) * self.height
        canvas = Canvas(Sprite(rows, rows))
        for (x, y, width, height), sprite in zip(self.areas, self.sprites, strict=True):
            if width == self.width:
                canvas.glyphs[y : y + height], canvas.pens[y : y + height] = sprite
            else:
                canvas.place(x, y, sprite)
        return canvas.sprite()
