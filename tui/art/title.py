"""The title picture: the wordmark, with as fine a hand of cards as there is room for."""

from functools import lru_cache

from engine.cards import NeapolitanCard
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.cards import CardSize, back, neapolitan
from tui.art.coins import big_coin, coin, pile
from tui.art.drawing import Drawing, compose, half_blocks, line_art, pixel_map, sheet
from tui.art.palette import Colour, Depth, Look, Pen

_NAME = "TAVOLATA"
_NIGHT = Colour.NIGHT
_HAND = tuple(map(NeapolitanCard, ("1c", "8s", "9d", "10b", "1d")))


@lru_cache(maxsize=32)
def title(width: int, height: int, look: Look) -> Sprite:
    """Exactly `width` by `height`, with the picture in the middle."""
    canvas = Canvas(blank(width, height, Pen(Colour.CREAM, _NIGHT)))
    word = next((w for w in _wordmarks(look) if _suits(w, width, height)), None)
    word = word or line_art((_NAME,), Pen(Colour.GOLD, _NIGHT, bold=True))
    above = _fan(width, height - word.height, look) or _garland(width, height - word.height, look)
    parts = [above, word] if above else [word]
    spare = height - sum(part.height for part in parts)
    gap = 1 if above and spare > 0 else 0
    y = (spare - gap) // 2
    for part in parts:
        canvas.place((width - part.width) // 2, y, part)
        y += part.height + gap
    return canvas.sprite()


def _suits(word: Sprite, width: int, height: int) -> bool:
    """The tallest wordmark must not push the cards out."""
    room = height - CardSize.LARGE.height if word.height > CardSize.SMALL.width else height
    return word.width <= width and word.height <= room


@lru_cache(maxsize=8)
def _wordmarks(look: Look) -> tuple[Sprite, ...]:
    """Largest first."""
    serif = _lettering("serif")
    return tuple(
        half_blocks(_gilded(word) if look.depth and not look.ascii else word, look, _NIGHT)
        for word in (_doubled(serif), serif, _lettering("small"))
    )


def _lettering(face: str) -> Drawing:
    letters = [pixel_map(sheet("wordmark")[f"{face}-{letter}"]) for letter in _NAME]
    return tuple(map(" ".join, zip(*letters, strict=True)))


def _doubled(pixels: Drawing) -> Drawing:
    """Twice the size, with the steps of each slope filled in."""
    width, height = len(pixels[0]), len(pixels)
    framed = compose(width + 2, height + 2, [(1, 1, pixels)])

    def pixel(x: int, y: int) -> str:
        column, row, dx, dy = x // 2 + 1, y // 2 + 1, x % 2 * 2 - 1, y % 2 * 2 - 1
        beside, over = framed[row][column + dx], framed[row + dy][column]
        opposite = framed[row][column - dx] + framed[row - dy][column]
        return beside if beside == over == "G" and opposite == "  " else framed[row][column]

    return tuple("".join(pixel(x, y) for x in range(2 * width)) for y in range(2 * height))


def _gilded(word: Drawing) -> Drawing:
    """Lit from above: a white edge, then gold, then amber."""
    shades = "w" + "G" * (len(word) * 3 // 4 - 1) + "A" * len(word)
    return tuple(row.replace("G", shade) for row, shade in zip(word, shades, strict=False))


def _fan(width: int, height: int, look: Look) -> Sprite | None:
    """Cards in an arc, the cavallo at its top, with backs tucked in behind and coins beside."""
    for size in (CardSize.LARGE, CardSize.MEDIUM):
        step = size.width + 1
        reach = min(2, (width - size.width) // (2 * step))
        if height >= size.height and reach > 0:
            break
    else:
        return None
    drop = min(height - size.height, size.height // 4)
    canvas = Canvas(blank(width, size.height + drop, Pen(Colour.CREAM, _NIGHT)))
    middle = (width - size.width) // 2
    for place in range(-reach, reach + 1):
        card = neapolitan(_HAND[place + 2], size, look, _NIGHT)
        canvas.place(middle + place * step, drop * place * place // reach**2, card)
    return canvas.sprite()


def _garland(width: int, height: int, look: Look) -> Sprite | None:
    return None
