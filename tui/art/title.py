"""The title picture: a fan of cards and some coins behind a ribbon that bears the wordmark."""

from functools import lru_cache

from engine.cards import FrenchCard, NeapolitanCard
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.cards import CardSize, back, french, neapolitan
from tui.art.coins import big_coin, coin, pile
from tui.art.drawing import Drawing, compose, half_blocks, line_art, sheet, side_by_side
from tui.art.palette import Colour, Depth, Look, Pen

_NAME = "TAVOLATA"
_NIGHT = Colour.NIGHT
_FAN = tuple(map(NeapolitanCard, ("1c", "8s", "9d", "10b", "1d")))
_ROW = tuple(map(FrenchCard, ("10d", "Jc", "Qh", "As", "Kd", "Qc", "Jh")))
_TAIL = 10
"""The least that the ribbon would like to stick out past each end of the word."""


@lru_cache(maxsize=32)
def title(width: int, height: int, look: Look) -> Sprite:
    """Exactly `width` by `height`, with the finest picture that fits in the middle."""
    canvas = Canvas(blank(width, height, Pen(Colour.CREAM, _NIGHT)))
    picture = _picture(width, height, look)
    canvas.place((width - picture.width) // 2, (height - picture.height) // 2, picture)
    return canvas.sprite()


def _picture(width: int, height: int, look: Look) -> Sprite:
    serif = side_by_side(sheet("wordmark")[f"serif-{letter}"] for letter in _NAME)
    small = side_by_side(sheet("wordmark")[f"small-{letter}"] for letter in _NAME)
    for word, size in (
        (_doubled(serif), CardSize.LARGE),
        (serif, CardSize.LARGE),
        (serif, CardSize.MEDIUM),
        (small, CardSize.MEDIUM),
        (serif, CardSize.SMALL),
        (small, CardSize.SMALL),
    ):
        # The ribbon may hide the foot of the cards.
        needs = len(word) // 2 + size.height
        if height >= needs and width >= max(len(word[0]) + 2, _span(size)):
            width = min(width, max(len(word[0]) + 2 * _TAIL, 8 * size.width))
            ribbon = _ribbon(word, width, height > needs + 2, look)
            above = min(height - ribbon.height, size.height)
            canvas = Canvas(blank(width, above + ribbon.height, Pen(Colour.CREAM, _NIGHT)))
            lay = _lay_row if size is CardSize.SMALL else _lay_fan
            lay(canvas, size, above, look)
            canvas.place(0, above, ribbon)
            return canvas.sprite()
    return line_art((_NAME,), Pen(Colour.GOLD, _NIGHT, bold=True))


def _span(size: CardSize) -> int:
    """The least width worth laying these cards in."""
    return (5 if size is CardSize.LARGE else 3) * size.width


def _lay_fan(canvas: Canvas, size: CardSize, floor: int, look: Look) -> None:
    """An arc with the cavallo at its top, a back tucked behind each end, and coins beyond."""
    step = size.width + (look.depth != Depth.NONE)  # With no colour, outlines part the cards.
    reach = max(1, min(2, (canvas.width - size.width) // (2 * step)))
    middle, drop = (canvas.width - size.width) // 2, size.height // 8
    tuck = size.width // 3
    margin = middle - reach * step - tuck
    if margin >= 0:
        hidden = back(size, look, _NIGHT)
        for x in (margin, canvas.width - margin - size.width):
            canvas.place(x, (reach + 2) * drop, hidden)
    for place in range(-reach, reach + 1):
        card = neapolitan(_FAN[place + 2], size, look, _NIGHT)
        canvas.place(middle + place * step, abs(place) * drop, card)
    heap, tossed = pile(13, look, _NIGHT), big_coin(look, _NIGHT)
    scatter = [(margin + 1, 0, tossed)] if margin >= 0 else []
    if margin > heap.width + 2:
        scatter = [
            (margin - heap.width - 1, floor - heap.height, heap),
            (margin - 9, floor // 2, tossed),
            (margin - 5, floor // 4, big_coin(look, _NIGHT, 1)),
            *scatter,
        ]
    for x, y, sprite in scatter:
        canvas.place(x, y, sprite)
        canvas.place(canvas.width - x - sprite.width, y, sprite)


def _lay_row(canvas: Canvas, size: CardSize, floor: int, look: Look) -> None:
    """Small cards that peep over the ribbon, with a coin between each two."""
    step = size.width + 3
    reach = min(len(_ROW) // 2, (canvas.width - size.width) // (2 * step))
    for place in range(-reach, reach + 1):
        x = (canvas.width - size.width) // 2 + place * step
        canvas.place(x, 0, french(_ROW[place + len(_ROW) // 2], size, look, _NIGHT))
        if place < reach:
            canvas.place(x + size.width + 1, floor - 1, coin(look, _NIGHT))


def _ribbon(word: Drawing, width: int, roomy: bool, look: Look) -> Sprite:
    """The wordmark on a swallow-tailed band, or under a rule where there is no colour for one."""
    left = (width - len(word[0])) // 2
    if not look.paints:
        letters = half_blocks(compose(width, len(word), [(left, 0, word)]), look, _NIGHT)
        rule = line_art((("=" if look.ascii else "═") * width,), Pen(Colour.RED, _NIGHT))
        return Sprite(rule.glyphs + letters.glyphs, rule.pens + letters.pens)
    border = 3 if roomy else 1
    height = len(word) + 2 * border
    band = []
    for y in range(height):
        notch = max(0, min(y, height - 1 - y, left - 3))
        colour = "A" if roomy and y in (0, height - 1) else "W"
        band.append(" " * notch + colour * (width - 2 * notch))
    letters_on_band = [(0, 0, tuple(band)), (left, border, _gilded(word, look))]
    return half_blocks(compose(width, height, letters_on_band), look, _NIGHT)


@lru_cache(maxsize=1)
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


def _gilded(word: Drawing, look: Look) -> Drawing:
    """Lit from above, if there are shades for it: a white edge, then gold, then amber."""
    if look.depth == Depth.ANSI:
        return word
    shades = "w" + "G" * (len(word) * 7 // 8 - 1) + "A" * len(word)
    return tuple(row.replace("G", shade) for row, shade in zip(word, shades, strict=False))
