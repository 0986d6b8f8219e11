"""Cards of both decks as sprites. `paper` is always the colour that the card lies on."""

from enum import Enum
from functools import lru_cache, partial
from typing import NamedTuple

from engine.cards import (
    FIGURES,
    JOKER,
    SUIT_NAMES,
    FrenchCard,
    NeapolitanCard,
    rank_of,
    suit_of,
    value_of,
)
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.drawing import (
    ROUNDED,
    Drawing,
    centred,
    frame,
    half_blocks,
    hollowed,
    line_art,
    pixel_map,
    sheet,
)
from tui.art.faces import Panel, french_face, french_pips, held_face, neapolitan_face
from tui.art.palette import Colour, Depth, Look, Pen, code_of, pen_of
from tui.art.text import to_ascii


class CardSize(Enum):
    TINY = (4, 1)
    SMALL = (5, 3)
    MEDIUM = (13, 9)
    LARGE = (21, 16)

    __hash__ = object.__hash__  # Enum's own is slow, and these are in every cache's key.

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height


class FreeSize(NamedTuple):
    """A size between those that have drawings. A face of this size has an index and no picture."""

    width: int
    height: int


AnySize = CardSize | FreeSize
PAINTED = (CardSize.LARGE, CardSize.MEDIUM)
HELD = FreeSize(7, 5)
"""Ten of these fit in 80 columns. `in_hand` gives it a picture."""

_SUIT_SIGNS = {"h": "♥", "d": "♦", "c": "♣", "s": "♠", "": "*"}
_NEAPOLITAN_INKS = {"d": Colour.BROWN, "c": Colour.RED, "s": Colour.BLUE, "b": Colour.BLACK}
_FRENCH_INKS = {"h": Colour.RED, "d": Colour.RED, "": Colour.BLUE}
_TURN = (1.0, 0.7, 0.35, 0.0, 0.0, 0.35, 0.7, 1.0)
"""How much of its width a turning card shows in each frame."""


@lru_cache(maxsize=1024)
def neapolitan(card: NeapolitanCard, size: CardSize, look: Look, paper: Colour) -> Sprite:
    value, suit = str(value_of(card)), suit_of(card)
    pen = _pen(_NEAPOLITAN_INKS[suit], look)
    if size is CardSize.TINY:
        return _tiny(value + suit.upper(), pen)
    canvas = stock(size, look, paper)
    if size is CardSize.SMALL:
        if look.paints:
            emblem = centred(pixel_map(sheet("small")[suit]), 3, 4)
            canvas.place(1, 1, half_blocks(emblem, look, Colour.STOCK))
        else:
            canvas.place(1, 1, line_art(sheet("small")[f"line-{suit}"], pen))
        canvas.write(1, 0, value + suit.upper(), pen)
    else:
        canvas.place(1, 1, _picture(neapolitan_face(card, _panel(size, look.ascii)), look, pen))
        if figure := FIGURES.get(value_of(card)):
            # The number stays, below: it says which card is higher.
            _index(canvas, figure, f"{SUIT_NAMES[suit]} {value}", pen)
        else:
            _index(canvas, f"{value} {SUIT_NAMES[suit]}", value, pen)
    return canvas.sprite()


@lru_cache(maxsize=1024)
def in_hand(card: NeapolitanCard, size: AnySize, look: Look, *, numbered: bool) -> Sprite:
    """It is named down its left side, so that it can be read from under the next card.

    A figure has its number too if it is `numbered`.
    """
    value, suit = value_of(card), suit_of(card)
    pen, figure = _pen(_NEAPOLITAN_INKS[suit], look), FIGURES.get(value, "")
    if size is CardSize.TINY:
        # With no colour, only the one that is lit stands out.
        return line_art((f"{card.upper():>3} ",), pen)
    if size is CardSize.SMALL:
        return neapolitan(card, size, look, Colour.FELT)
    canvas, name = stock(size, look, Colour.FELT), f"{value} {figure}".strip()
    name = name if numbered else figure or name
    if isinstance(size, CardSize):
        canvas.place(1, 1, _picture(neapolitan_face(card, _panel(size, look.ascii)), look, pen))
    elif look.paints:
        face = held_face(card, size.width, 2 * (size.height - 2))
        canvas.place(0, 1, half_blocks(face, look, Colour.STOCK))
    else:
        canvas.place(2, 2, line_art(sheet("small")[f"line-{suit}"], pen))
    for y, text in ((0, name), (size.height - 1, SUIT_NAMES[suit])):
        canvas.write(
            int(len(text) < size.width - 1 or size is not HELD), y, text[: size.width], pen
        )
    return canvas.sprite()


@lru_cache(maxsize=1024)
def by_value(value: int, size: AnySize, look: Look, paper: Colour) -> Sprite:
    """A tiny or small Neapolitan card for when suits do not count: its number, and its figure."""
    pen = _pen(Colour.BLACK, look)
    if size is CardSize.TINY:
        return _tiny(str(value), pen)
    canvas, width = stock(size, look, paper), size.width
    figure, inside = FIGURES.get(value, ""), width - 2 * (look.depth == Depth.NONE)
    if figure and len(figure) <= inside:
        canvas.write(1, 0, str(value), pen)
    else:
        figure = str(value)
    canvas.write((width - len(figure)) // 2, 1, figure, pen)
    return canvas.sprite()


@lru_cache(maxsize=1024)
def french(card: FrenchCard, size: AnySize, look: Look, paper: Colour) -> Sprite:
    rank, suit = rank_of(card), suit_of(card)
    sign = to_ascii(_SUIT_SIGNS[suit]) if look.ascii else _SUIT_SIGNS[suit]
    pen = _pen(_FRENCH_INKS.get(suit, Colour.BLACK), look)
    if size is CardSize.TINY:
        return _tiny("JKR" if card == JOKER else rank + sign, pen)
    canvas = stock(size, look, paper)
    if size is CardSize.SMALL:
        canvas.write(1, 0, rank or "JKR", pen)
        canvas.write(2, 1, sign, pen)
        return canvas.sprite()
    if isinstance(size, FreeSize):
        canvas.write(size.width // 2, size.height // 2, sign, pen)
    elif size is CardSize.MEDIUM and rank.isdigit():
        canvas.place(1, 1, line_art(french_pips(rank, (sign,), _panel(size, text=True)), pen))
    else:
        canvas.place(1, 1, _picture(french_face(card, _panel(size, look.ascii)), look, pen))
    index = "JOKER" if card == JOKER else rank + sign
    _index(canvas, index, index, pen)
    return canvas.sprite()


def of_either_pack(card: str, is_french: bool, size: CardSize, look: Look, paper: Colour) -> Sprite:
    if is_french:
        return french(FrenchCard(card), size, look, paper)
    return neapolitan(NeapolitanCard(card), size, look, paper)


@lru_cache(maxsize=256)
def back(size: AnySize, look: Look, paper: Colour, french: bool = False) -> Sprite:
    pen = Pen(Colour.STOCK, Colour.BLUE if french else Colour.WINE)
    if size is CardSize.TINY:
        canvas = Canvas(line_art(("[##]",), pen))
        if not look.ascii:
            canvas.write(1, 0, "▒▒", pen._replace(ink=Colour.GOLD))
        return canvas.sprite()
    if look.paints and (size.height > HELD.height or size is HELD):
        ground, trellis = "BT" if french else "WR"
        # With 16 colours the two shades are one.
        trellis = "K" if look.depth == Depth.ANSI else trellis
        return half_blocks(_lattice(size, ground, trellis), look, paper)
    canvas = Canvas(_outline(size, look, pen))
    weave = "#" if size is CardSize.SMALL else "/\\" if look.ascii else "▒"
    if look.paints:
        weave, pen = "▒", pen._replace(ink=Colour.GOLD)
    for y in range(1, size.height - 1):
        canvas.write(1, y, (weave * size.width)[y % 2 :][: size.width - 2], pen)
    return canvas.sprite()


@lru_cache(maxsize=256)
def empty_slot(size: AnySize, look: Look, paper: Colour) -> Sprite:
    """Where a card will lie."""
    pen = Pen(Colour.GREEN, paper)
    return line_art((" .. ",), pen) if size is CardSize.TINY else _outline(size, look, pen)


@lru_cache(maxsize=256)
def shaded(card: Sprite) -> Sprite:
    """It can still be read, but the eye goes to the cards beside it."""
    return card.recoded(partial(_restocked, Colour.MUTED))


@lru_cache(maxsize=256)
def lit(card: Sprite) -> Sprite:
    """With its first and last rows in gold."""
    canvas = Canvas(card.recoded(partial(_restocked, Colour.GOLD)))
    canvas.place(0, 1, card.rows(1, -1))
    return canvas.sprite()


def _restocked(stock: Colour, code: str) -> str:
    pen = pen_of(code)
    ink, paper = (stock if each is Colour.STOCK else each for each in (pen.ink, pen.paper))
    return code_of(pen._replace(ink=ink, paper=paper))


def turning(back: Sprite, face: Sprite, progress: float, paper: Colour) -> Sprite:
    """A card part of the way (0 to 1) through being turned. The first half shows only its back."""
    step = max(0, min(len(_TURN) - 1, int(progress * len(_TURN))))
    return _narrowed(back if step < len(_TURN) // 2 else face, _TURN[step], paper)


@lru_cache(maxsize=1024)
def _narrowed(card: Sprite, share: float, paper: Colour) -> Sprite:
    margin = min(round(card.width * (1 - share) / 2), (card.width - 1) // 2)
    width = card.width - 2 * margin
    columns = [round(x * (card.width - 1) / max(1, width - 1)) for x in range(width)]

    def squeeze(rows: tuple[str, ...], beside: str) -> tuple[str, ...]:
        return tuple(
            beside * margin + "".join(row[x] for x in columns) + beside * margin for row in rows
        )

    return Sprite(squeeze(card.glyphs, " "), squeeze(card.pens, code_of(Pen(paper, paper))))


def _pen(ink: Colour, look: Look) -> Pen:
    # With 16 colours, bold makes a dark ink pale.
    return Pen(ink, Colour.STOCK, bold=look.depth > Depth.ANSI)


def _tiny(index: str, pen: Pen) -> Sprite:
    return line_art((f"{index:>3} ",), pen._replace(standout=True))


def _panel(size: CardSize, text: bool) -> Panel:
    return Panel(size.name.lower(), size.width - 2, (size.height - 2) * (1 if text else 2), text)


def _picture(drawing: Drawing, look: Look, pen: Pen) -> Sprite:
    if look.ascii:
        return line_art(drawing, pen)
    return half_blocks(drawing if look.paints else hollowed(drawing), look, Colour.STOCK)


def _index(canvas: Canvas, above: str, below: str, pen: Pen) -> None:
    canvas.write(2, 0, above, pen)
    canvas.write(canvas.width - 2 - len(below), canvas.height - 1, below, pen)


def stock(size: AnySize, look: Look, paper: Colour) -> Canvas:
    """A card with nothing printed on it."""
    pen = Pen(Colour.BLACK, Colour.STOCK)
    if look.depth == Depth.NONE:
        return Canvas(_outline(size, look, pen))
    if look.ascii or size.height <= HELD.height:
        return Canvas(blank(size.width, size.height, pen))
    plain = ("w" * (size.width - 2),) * (2 * size.height - 2)
    return Canvas(half_blocks(_bordered(plain), look, paper))


def _bordered(pixels: Drawing) -> Drawing:
    """The pixels inside a white edge with rounded corners."""
    edge = f" {'w' * len(pixels[0])} "
    return (edge, *(f"w{row}w" for row in pixels), edge)


def _outline(size: AnySize, look: Look, pen: Pen) -> Sprite:
    return frame(size.width, size.height, pen, ("+-+", "| |", "+-+") if look.ascii else ROUNDED)


def _lattice(size: AnySize, ground: str, trellis: str) -> Drawing:
    """A trellis of diamonds, with a gold lozenge at its heart."""
    width, height = size.width - 2, 2 * size.height - 2
    lozenge = width // 3

    def pixel(x: int, y: int) -> str:
        across, down = abs(x - width // 2), int(abs(y - (height - 1) / 2))
        if across + down <= lozenge:
            return "G" if (lozenge - across - down) % 3 == 0 else ground
        if x in (0, width - 1) or y in (0, height - 1) or across + down == lozenge + 1:
            return ground
        return trellis if (across + down) % 4 == 1 or (across - down) % 4 == 1 else ground

    return _bordered(tuple("".join(pixel(x, y) for x in range(width)) for y in range(height)))
