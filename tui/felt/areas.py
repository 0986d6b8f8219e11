"""How the clear felt is shared out between a spotlight's cards and the words round them."""

from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from tui.art.cards import PAINTED, AnySize, CardSize, FreeSize
from tui.felt.stage import Box

_LEAST_COLUMN, _COLUMN, _WIDEST_COLUMN, _LOW_COLUMN = 12, 15, 22, 28
_CARDS_NAME = 18
_BESIDE_TOTAL = {CardSize.LARGE: 28, CardSize.MEDIUM: 17}
_LOW, _TOTAL_ROWS = 7, 8
_LEAST_SHOWING = 5
"""Columns of a card that lies under another."""
_LARGEST_PLAIN = FreeSize(11, 7)
_THREE_SMALL = 19
"""Columns for a small hand to choose from."""
_UNDER_A_STRIP = 7


class Form(IntEnum):
    ROOMY = auto()
    LOW = auto()
    """So few rows that the title and the total are a line of text."""
    STRIP = auto()
    """So few columns that the words are under the card."""


class Areas(NamedTuple):
    form: Form
    size: AnySize
    cards: Box
    title: Box | None
    words: Box
    aside: Box | None = None
    """Without a column of its own, what lies aside is named under the captions."""


@lru_cache(maxsize=1024)
def areas_of(
    box: Box, count: int, is_french: bool, *, title: bool, total: bool, aside: bool
) -> Areas:
    """For so many cards, with or without a title, a total and something aside."""
    if box.width < CardSize.MEDIUM.width + 1 + _COLUMN:
        top = max(box.y, box.centred(1, CardSize.MEDIUM.height + _UNDER_A_STRIP).y)
        cards = box._replace(y=top + title, height=CardSize.MEDIUM.height)
        words = box.split(box.bottom - cards.bottom)[1]
        return Areas(Form.STRIP, CardSize.MEDIUM, cards, cards.moved(0, -1), words)
    is_low = box.height < _LOW
    under = box.split(box.height - (title and not is_low))[1]
    # One card of a hand leaves room for the next, so that the hand keeps still as it grows.
    count = max(count, 2 if total and not is_low else 1)
    size, beside = _largest(count, under, is_french, total, aside)
    wide = max(
        count * (size.width + 1) + 2 * (size not in PAINTED),
        CardSize.MEDIUM.width * (under != box) + 1,
    )
    wide = min(wide - 1, box.width - beside - 1)
    column = min((box.width - wide) // 2 - 1, _WIDEST_COLUMN)
    has_three = aside and size in PAINTED and column >= _LEAST_COLUMN
    if not has_three:
        column = min(box.width - wide - 1, _LOW_COLUMN if is_low else max(beside, _WIDEST_COLUMN))
    gap = 1 + (box.width > wide + 2 * column + 4)
    left = box.centred(wide if has_three else wide + gap + column, 1).x
    # Beside a large card, the pot gives up what it can so that a card's name has one row.
    pot = column
    if has_three and size is CardSize.LARGE and column < _CARDS_NAME:
        lent = min(column - _LEAST_COLUMN, _CARDS_NAME - column)
        left, pot, column = left - lent, pot - lent, column + lent + (box.width - wide) % 2
    cards = under._replace(x=left, width=wide)
    words = under._replace(x=left + wide + gap, width=column)
    # Over a total, the title spans both it and the cards.
    over = (
        under.within(box.width, max(size.height, _TOTAL_ROWS))
        if total
        else cards.centred(wide + 2, size.height)
    )
    return Areas(
        Form.LOW if is_low else Form.ROOMY,
        size,
        cards,
        None if is_low else over.moved(over.x < 0, -1),
        words,
        under._replace(x=left - gap - pot, width=pot) if has_three else None,
    )


def card_size(width: int, height: int, is_french: bool) -> AnySize:
    """The largest that fits. Only a French card can be read at a size that has no drawing."""
    for size in PAINTED:
        if size.width <= width and size.height <= height:
            return size
    height = min(height, _LARGEST_PLAIN.height)
    width = min(width - 1 + width % 2, 2 * height + 1, _LARGEST_PLAIN.width)
    if is_french and width > CardSize.SMALL.width and height > CardSize.SMALL.height:
        return FreeSize(width, height)
    return CardSize.SMALL if height >= CardSize.SMALL.height else CardSize.TINY


def _largest(
    count: int, box: Box, is_french: bool, has_total: bool, has_aside: bool
) -> tuple[AnySize, int]:
    """The size of the cards, and the columns to keep for the words."""
    for size in PAINTED:
        # The large card is not worth the column of the pot and the deck.
        columns = 2 * (_LEAST_COLUMN + 1) if has_aside and size is CardSize.LARGE else _COLUMN
        beside = _BESIDE_TOTAL[size] if has_total else columns
        if (
            size.height <= box.height
            and size.width + _LEAST_SHOWING * (count - 1) + beside < box.width
        ):
            return size, beside
    beside = (
        beside
        if has_total and box.height >= _LOW - 2
        else min(_COLUMN, box.width - _THREE_SMALL - 1)
    )
    return card_size((box.width - beside - 2) // count - 1, box.height, is_french), beside
