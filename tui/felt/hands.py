"""A tableau's cards as sprites: one alone, or several side by side."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.cards import FANTE, FIGURES, FrenchCard, NeapolitanCard, value_of
from engine.games.protocol import Move
from engine.presentation.tableau.model import BACK, MERCHANTS_BACK, PICTURE, Card, Tone
from tui.art import cards
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.cards import AnySize, CardSize
from tui.art.palette import Colour, Depth, Look, Pen
from tui.art.pictures import picture
from tui.art.text import centre
from tui.felt.buttons import ButtonRow
from tui.felt.lettering import GILT, LIT, PLAIN, line
from tui.felt.stage import Box, ClickTarget

_INDEX = Pen(Colour.BLACK, Colour.STOCK, standout=True)
_HIDDEN = Pen(Colour.STOCK, Colour.WINE)
_ON_A_BACK = Pen(Colour.STOCK, Colour.BLUE, bold=True, standout=True)
_EDGE = Pen(Colour.BROWN, Colour.STOCK)


class CardStyle(NamedTuple):
    """How one terminal draws one game's cards."""

    look: Look
    is_french: bool
    suits_count: bool


def with_halves(text: str, look: Look) -> str:
    """In ASCII, 3½ would come out as 31."""
    return re.sub(r"(\d?)½", lambda half: f"{half[1] or 0}.5", text) if look.ascii else text


@lru_cache(maxsize=1024)
def chip(worth: str, look: Look, width: int = CardSize.TINY.width) -> Sprite:
    """What a card or a hand counts. It looks like a back if it begins with a question mark."""
    return line((f"{with_halves(worth, look):^{width}}", _HIDDEN if worth[0] == "?" else _INDEX))


@lru_cache(maxsize=4096)
def card_sprite(
    card: Card | None, size: AnySize, style: CardStyle, paper: Colour = Colour.FELT
) -> Sprite:
    """With no card, the place where one would lie."""
    look = style.look
    if card is None:
        return cards.empty_slot(size, look, paper)
    if card.worth and size is CardSize.TINY:
        return chip(card.worth, look, 3)
    if card.label and size is CardSize.TINY:
        return line((f"{card.label:^{size.width}}", LIT))
    if not card.identity:
        is_blue = card.face == MERCHANTS_BACK or (style.is_french and card.face == BACK)
        canvas = Canvas(cards.back(size, look, paper, is_blue))
        word = card.label and centre(card.label, min(size.width, len(card.label) + 2))
        band = line((word, LIT))
        canvas.place((size.width - band.width) // 2, (size.height - 1) // 2, band)
        return canvas.sprite()
    if card.face.startswith(PICTURE):
        return picture(card.identity, card.name, size, look, paper)
    if style.is_french:
        return cards.french(FrenchCard(card.identity), size, look, paper)
    value = value_of(face := NeapolitanCard(card.identity))
    if not isinstance(size, CardSize) or not (style.suits_count or size in cards.PAINTED):
        return cards.by_value(value, size, look, paper)
    canvas = Canvas(cards.neapolitan(face, size, look, paper))
    if card.worth and value >= FANTE:
        worth = with_halves(card.worth, look)
        pen = LIT if card.tone is Tone.GOLD else _INDEX._replace(standout=False)
        if size is CardSize.SMALL:
            canvas.write(1, 0, f"{worth:<3}", pen)
        else:
            canvas.write(2, 0, f"{worth} {card.label or FIGURES[value]}", pen)
    return canvas.sprite()


@lru_cache(maxsize=2048)
def fan(
    hand: tuple[Card, ...], size: AnySize, style: CardStyle, width: int = 999, height: int = 0
) -> tuple[Sprite, tuple[Box, ...]]:
    """The cards, and where each lies. To keep to a width they take more rows, and then overlap."""
    sprites = [card_sprite(card, size, style) for card in hand or (None,)]
    across, down = max(sprite.width for sprite in sprites), size.height
    rows = max(1, min(height // down, -(-len(sprites) // max(1, (width + 1) // (across + 1)))))
    in_row = -(-len(sprites) // rows)
    step = max(1, min(across + 1, (width - across) // max(1, in_row - 1)))
    boxes = [Box(n % in_row * step, n // in_row * down, across, down) for n in range(len(sprites))]
    canvas = Canvas(blank(across + step * (in_row - 1), boxes[-1].bottom, PLAIN))
    for box, sprite in zip(boxes, sprites, strict=True):
        canvas.place(box.x, box.y, sprite)
        if box.x and step <= across and down > 1 and style.look.depth is not Depth.NONE:
            for y in range(box.y, box.bottom):
                canvas.write(box.x, y, "▏", _EDGE)
    return canvas.sprite(), tuple(boxes)


def numbered(
    hand: Sequence[Card],
    moves: Sequence[Move | None],
    choice: Move | None,
    size: AnySize,
    style: CardStyle,
) -> ButtonRow:
    """A hand to choose from, with a move or None for each card. Bars mark the selected one."""
    width, height = size.width, size.height
    canvas, targets = Canvas(blank(len(hand) * (width + 1) + 1, height, PLAIN)), []
    for index, (card, move) in enumerate(zip(hand, moves, strict=True)):
        x, sprite = 1 + index * (width + 1), card_sprite(card, size, style)
        canvas.place(x, 0, sprite if move else cards.shaded(sprite))
        if move is None:
            continue
        targets.append(ClickTarget(Box(x, 0, width + 1, height), move))
        pen = _ON_A_BACK if size is CardSize.SMALL else _INDEX
        number = line((f"▲ {index + 1} ▲", LIT) if move == choice else (f" {index + 1} ", pen))
        if height > 1:
            canvas.place(x + (width - number.width) // 2, height - 1, number)
        # In ASCII the bars would be lost among the cards' own edges.
        for y in range(height if move == choice and not style.look.ascii else 0):
            canvas.write(x - 1, y, "┃", GILT)
            canvas.write(x + width, y, "┃", GILT)
    return ButtonRow(canvas.sprite(), tuple(targets))
