"""Everyone's card side by side in the middle, with the lowest marked."""

from functools import lru_cache

from engine.cards import NeapolitanCard, value_of
from tui.art import cards
from tui.art.cards import CardSize
from tui.art.palette import Colour, Look
from tui.art.text import centre
from tui.felt.lettering import LIT, PLAIN, line
from tui.felt.plaques import name_of
from tui.felt.scene import Box, Piece, Sitter
from tui.games.cucu.seats import card_sprite

_WIDEST_NAME = 14
_WIDE_SMALL = 9
"""Room for "cavallo"."""


@lru_cache(maxsize=256)
def spread_out(clear: Box, count: int) -> tuple[CardSize, tuple[Box, ...]] | None:
    """A box for each card with a name under it: the largest cards that fit, if any do."""
    for size in (CardSize.LARGE, CardSize.MEDIUM, CardSize.SMALL):
        high = size.height + 1
        most_rows, in_row = clear.height // high, (clear.width + 1) // (size.width + 1)
        if most_rows * in_row < count:
            continue
        # As few rows as leave room for names.
        rows = min(most_rows, -(-count // max(1, min(in_row, clear.width // 10))))
        in_row = -(-count // rows)
        rows = -(-count // in_row)
        wide = min(max(size.width + 2, _WIDEST_NAME), (clear.width + 1) // in_row - 1)
        step = high + (rows * (high + 1) - 1 <= clear.height)
        top, boxes = clear.centred(1, step * (rows - 1) + high).y, []
        for row in range(rows):
            here = min(in_row, count - row * in_row)
            left = clear.centred(here * (wide + 1) - 1, 1).x
            boxes += [Box(left + n * (wide + 1), top + row * step, wide, high) for n in range(here)]
        return size, tuple(boxes)
    return None


@lru_cache(maxsize=512)
def showdown(
    clear: Box,
    shown: tuple[NeapolitanCard | None, ...],
    turned: float,
    lowest: tuple[int, ...],
    sitters: tuple[Sitter, ...],
    look: Look,
) -> tuple[Piece, ...]:
    """The cards, `turned` from 0 to 1 of the way. Nothing if there is no room for them all."""
    hands = [(seat, card) for seat, card in enumerate(shown) if card]
    if not (laid := spread_out(clear, len(hands))):
        return ()
    size, boxes = laid
    pieces, down = [], card_sprite(True, size, look)
    wide = _WIDE_SMALL if boxes[0].width >= _WIDE_SMALL else size.width
    for (seat, card), box in zip(hands, boxes, strict=True):
        up = card_sprite(card, size, look)
        if size is CardSize.SMALL:
            up = cards.by_value(value_of(card), size, wide, look, Colour.FELT)
        sprite = cards.turning(down, up, turned, Colour.FELT)
        sign, pen = ("▼", LIT) if seat in lowest else ("", PLAIN)
        name = centre(sign + name_of(sitters[seat], box.width - len(sign), look), box.width)
        pieces.append(Piece(box.centred(sprite.width, 1).x, box.y, sprite))
        pieces.append(Piece(box.x, box.bottom - 1, line((name, pen))))
    return tuple(pieces)
