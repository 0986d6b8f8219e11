"""A player's three cards, and one card at any size."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from engine.cards import JOKER, FrenchCard
from engine.games.kiloro import Slot, View
from engine.presentation.words.language import Language
from tui.art import cards
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.cards import CardSize
from tui.art.palette import Colour, Look, code_of, pen_of
from tui.art.text import width_of
from tui.felt.lettering import LIT, PLAIN, line
from tui.games.kiloro.layout import Size

TINY: Size = CardSize.TINY.value
_DRAWN = {size.value: size for size in CardSize}


class Mark(Enum):
    NEW = auto()
    CHOSEN = auto()
    """To be passed."""


class Held(NamedTuple):
    card: FrenchCard | None = None
    """Nothing while it is face down."""
    mark: Mark | None = None


Hand = tuple[Held, ...]


def hand_of(view: View, seat: int) -> Hand:
    fresh = view.fresh_slot if view.last and view.last.seat == seat else None
    return _hand(view.slots[seat], fresh, view.chosen[seat])


@lru_cache(maxsize=2048)
def _hand(slots: tuple[Slot, ...], fresh: int | None, chosen: int | None) -> Hand:
    hand = [Held(slot.card) for slot in slots]
    if fresh is not None:
        hand[fresh] = Held(mark=Mark.NEW)
    if chosen is not None:
        hand[chosen] = Held(mark=Mark.CHOSEN)
    return tuple(hand)


@lru_cache(maxsize=256)
def back(size: Size, look: Look, prize: bool = False) -> Sprite:
    """The kilòri deck has the other back, so that its cards are not taken for the game's."""
    sprite = cards.back(_DRAWN.get(size, CardSize.SMALL), look, Colour.FELT, french=not prize)
    return sprite if size in _DRAWN else _stretched(sprite, size)


@lru_cache(maxsize=1024)
def face(card: FrenchCard, size: Size, look: Look) -> Sprite:
    if size in _DRAWN:
        return cards.french(card, _DRAWN[size], look, Colour.FELT)
    canvas = Canvas(_stretched(face(FrenchCard("2c"), CardSize.SMALL.value, look), size))
    (index,), (pens,) = face(card, TINY, look)
    text, pen = index.strip(), pen_of(pens[1])
    canvas.write(1, 0, text, pen)
    canvas.write(size[0] // 2, size[1] // 2, "" if card == JOKER else text[-1], pen)
    canvas.write(size[0] - 1 - len(text), size[1] - 1, text, pen)
    return canvas.sprite()


@lru_cache(maxsize=1024)
def hand_sprite(hand: Hand, size: Size, look: Look, lang: Language) -> Sprite:
    """Side by side, a column apart."""
    width, height = size
    canvas = Canvas(blank(len(hand) * (width + 1) - 1, height, PLAIN))
    for slot, (card, mark) in enumerate(hand):
        x = slot * (width + 1)
        canvas.place(x, 0, face(card, size, look) if card else back(size, look))
        if mark:
            word, sign = (lang.tr("new"), "+") if mark is Mark.NEW else (lang.tr("to pass"), "→")
            band = line((word if width_of(word) <= width else sign * (width - 2), LIT))
            canvas.place(x + (width - band.width) // 2, (height - 1) // 2, band)
    return canvas.sprite()


def labelled(label: Sprite, sprite: Sprite) -> Sprite:
    """One row of words, and cards after them."""
    canvas = Canvas(blank(label.width + 1 + sprite.width, sprite.height, PLAIN))
    canvas.place(0, sprite.height // 2, label)
    canvas.place(label.width + 1, 0, sprite)
    return canvas.sprite()


@lru_cache(maxsize=256)
def shaded(card: Sprite) -> Sprite:
    """It can still be read, for a kolòro's sake, but the eye goes to the cards beside it."""
    codes = {ord(code): _shade(code) for code in set("".join(card.pens))}
    return Sprite(card.glyphs, tuple(row.translate(codes) for row in card.pens))


def _shade(code: str) -> str:
    pen = pen_of(code)
    ink, paper = (Colour.MUTED if each is Colour.STOCK else each for each in (pen.ink, pen.paper))
    return code_of(pen._replace(ink=ink, paper=paper))


def _stretched(small: Sprite, size: Size) -> Sprite:
    """It keeps the edges, and repeats the one column inside them that never bears an index."""
    width, height = size

    def stretch(rows: tuple[str, ...]) -> tuple[str, ...]:
        top, side, bottom = (row[0] + row[3] * (width - 2) + row[4] for row in rows)
        return top, *[side] * (height - 2), bottom

    return Sprite(stretch(small.glyphs), stretch(small.pens))
