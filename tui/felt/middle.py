"""The middle of a ring: one large card, the pot on its left and a few words on its right."""

from functools import lru_cache
from typing import NamedTuple

from engine.money import Money
from engine.presentation.words.language import Language
from tui.art import cards, coins
from tui.art.cards import CardSize
from tui.art.palette import Colour, Look
from tui.felt.lettering import GILT, QUIET, paragraphs
from tui.felt.scene import Box, Piece

_PILE_WIDTH = 11
_WIDEST_COLUMN = 22


class Middle(NamedTuple):
    """How the clear felt is shared out."""

    size: CardSize
    card: Box
    pot: Box
    """Nine rows for the pot and the deck, or two for their figures alone."""
    caption: Box | None


@lru_cache(maxsize=256)
def middle_of(clear: Box) -> Middle:
    large = clear.height >= CardSize.LARGE.height + 2 and clear.width >= 57
    size = CardSize.LARGE if large else CardSize.MEDIUM
    card = clear.centred(size.width, size.height)
    column = min((clear.width - size.width - 2) // 2, _WIDEST_COLUMN)
    if column > _PILE_WIDTH:
        gap = min(3, (clear.width - size.width) // 2 - column)
        pot = Box(card.x - gap - column, card.middle[1] - 4, column, 9)
        return Middle(size, card, pot, Box(card.right + gap, card.y, column, card.height))
    if clear.width >= size.width + 16:
        both = clear.centred(min(clear.width, size.width + 1 + _WIDEST_COLUMN), size.height)
        beside = Box(both.x + size.width + 1, both.y, both.width - size.width - 1, 6)
        pot = beside._replace(y=both.bottom - 2, height=2)
        return Middle(size, card._replace(x=both.x), pot, beside)
    card = card._replace(y=clear.centred(1, size.height + 2).y)
    return Middle(size, card, Box(clear.x, card.bottom, clear.width, 2), None)


def pot_and_deck(
    box: Box, money: Money, stakes: int, deck: str, look: Look, lang: Language
) -> list[Piece]:
    pot = lang.tr("Pot {money}", money=money)
    if box.height == 2:
        return [Piece(box.x, box.y, paragraphs(box.width, (pot, GILT), (deck, QUIET)))]
    things = (
        (0, coins.pile(stakes, look, Colour.FELT)),
        (3, paragraphs(box.width, (pot, GILT))),
        (5, cards.back(CardSize.SMALL, look, Colour.FELT)),
        (8, paragraphs(box.width, (deck, QUIET))),
    )
    return [Piece(box.centred(thing.width, 1).x, box.y + row, thing) for row, thing in things]
