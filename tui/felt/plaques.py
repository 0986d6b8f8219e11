"""A seat's plaque: framed where there is room, and one line where there is not."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.presentation.words.language import Language
from engine.text.cleaning import BOT_MARK
from tui.art.canvas import Canvas, Sprite
from tui.art.drawing import frame
from tui.art.palette import Colour, Depth, Look, Pen
from tui.art.text import centre, fit, width_of
from tui.felt.lettering import LIT, line, stacked
from tui.felt.stage import Sitter, Tag

_SHORT_BOT_MARK = "(b)"
_LEAST_NAME, _CARD, _NOTE, _VALUE = 5, 4, 7, 6
_ROOM_FOR_CARD, _ROOM_FOR_NOTE = 19, 32
"""Of a one-line plaque."""
_ROOM_FOR_EARLIER = 24


class Glow(IntEnum):
    PLAIN = 0
    OUT = 1
    DUE = 2
    """Whose turn it is, or whose card is on the table."""
    GAINS = 3
    LOSES = 4
    WINS = 5


class Plaque(Struct, frozen=True, cache_hash=True, gc=False):
    """What a game has to say of a seat."""

    value: str = ""
    """Its money, its score, or that it is out."""
    coins: int = 0
    glow: Glow = Glow.PLAIN
    dealer: bool = False
    card: Sprite | None = None
    """A tiny card, beside the value."""
    note: str = ""
    """A word or two."""
    ink: Colour = Colour.CREAM
    """Of the note."""
    brief: str = ""
    """On a short line, in place of the value, the coins and the note."""
    unsigned: str = ""
    """In place of `brief`, where there is no room to explain its sign."""
    earlier: tuple[str, ...] = ()
    """Cards that no longer count. Only a wide frame has room for them."""
    has_cards: bool = False
    """The value then keeps its place, whether or not a card is beside it."""

    def without_card(self) -> "Plaque":
        return replace(self, card=None, has_cards=False)


_INKS = {
    Glow.PLAIN: Colour.AMBER,
    Glow.OUT: Colour.WOOD,
    Glow.DUE: Colour.GOLD,
    Glow.GAINS: Colour.SKY,
    Glow.LOSES: Colour.ROSE,
    Glow.WINS: Colour.GOLD,
}
_LEADS = {Glow.DUE: "▶", Glow.WINS: "★"}
_COLOURLESS_LEADS = _LEADS | {Glow.GAINS: "+", Glow.LOSES: "-"}


def name_of(sitter: Sitter, width: int, look: Look) -> str:
    return shortened(sitter.name + BOT_MARK * sitter.bot, width, look)


def shortened(name: str, width: int, look: Look) -> str:
    """The name in at most `width` cells. A bot keeps its mark."""
    if width_of(name) <= width or not name.endswith(BOT_MARK):
        return fit(name, width, look)
    return fit(name.removesuffix(BOT_MARK), width - len(_SHORT_BOT_MARK), look) + _SHORT_BOT_MARK


def is_brief(size: tuple[int, int]) -> bool:
    return size[1] == 1 and size[0] < _ROOM_FOR_NOTE


def tags_of(
    sitter: Sitter, dealer: bool, mine: bool, look: Look, lang: Language
) -> tuple[Tag, ...]:
    """All that is to be said of a seat, what matters most last."""
    colourless = look.depth is Depth.NONE
    tags = (
        sitter.role,
        Tag(lang.tr("you")) if mine and not colourless else None,
        Tag(lang.tr("dealer"), lang.tr("dealer")[0].upper()) if dealer else None,
        Tag(lang.tr("you"), vital=True) if mine and colourless else None,
        sitter.absence,
    )
    return tuple(filter(None, tags))


@lru_cache(maxsize=4096)
def plaque_sprite(
    sitter: Sitter,
    plaque: Plaque,
    mine: bool,
    size: tuple[int, int],
    look: Look,
    lang: Language,
    legend: bool = False,
) -> Sprite:
    """One, three or four rows high. Only with a `legend` in sight may a word shrink to a sign."""
    width, height = size
    if height == 1:
        return _one_line(sitter, plaque, mine, width, look, lang, legend)
    # Each part is kept by itself: a card or a coin that changes leaves the others as they were.
    said = Plaque(glow=plaque.glow, dealer=plaque.dealer, note=plaque.note, ink=plaque.ink)
    above, below = _border(sitter, said, mine, size, look, lang)
    held = Plaque(plaque.value, plaque.coins, plaque.glow, card=plaque.card, earlier=plaque.earlier)
    return stacked((above, _holdings(held, width, look), below))


@lru_cache(maxsize=4096)
def _border(
    sitter: Sitter, plaque: Plaque, mine: bool, size: tuple[int, int], look: Look, lang: Language
) -> tuple[Sprite, Sprite]:
    """The rows over the holdings, with the name, and the row under them, with the note."""
    (width, height), tags = size, tags_of(sitter, plaque.dealer, mine, look, lang)
    glow, note, ink = plaque.glow, plaque.note, plaque.ink
    whole, end = _frame(glow, width, height, look), width - 1
    above, below = Canvas(whole.rows(0, -2)), Canvas(whole.rows(-1, height))
    name = f" {name_of(sitter, width - 4, look)} "
    if not sitter.bot and width - 4 < width_of(sitter.name) <= width - 2:
        name = centre(sitter.name, width - 2)  # The margins go before any letter does.
    name += " " * (width - 2 - width_of(name)) * (height > 3)
    used = above.write(1, height - 3, name, _name_pen(sitter, glow, mine)) * (height == 3)
    if mine and used < (x := width - 3 - width_of(you := lang.tr("you"))):
        above.write(x, 0, f" {you} ", _pen(Colour.SKY))
        tags = tuple(tag for tag in tags if tag.word != you)
    # Being absent matters more than the note, and being the dealer less.
    if note and width_of(" · ".join((*(tag.word for tag in tags if tag.vital), note))) <= width - 4:
        end -= width_of(note) + 2
        below.write(end, 0, f" {note} ", _pen(ink, bold=ink in (Colour.GOLD, Colour.SKY)))
    if words := _spelled(tags, end - 3):
        words = f" {words} {'·' * (end < width - 1)}"
        below.write(end - width_of(words), 0, words, _tag_pen(sitter, Colour.MUTED))
    return above.sprite(), below.sprite()


def _pen(ink: Colour, bold: bool = False) -> Pen:
    return Pen(ink, Colour.PANEL, bold)


def _tag_pen(sitter: Sitter, usual: Colour) -> Pen:
    return _pen(Colour.ROSE if sitter.absence else usual)


def _name_pen(sitter: Sitter, glow: Glow, mine: bool) -> Pen:
    if glow in (Glow.DUE, Glow.WINS):
        return LIT
    if mine:
        return _pen(Colour.SKY, bold=True)
    faded = glow is Glow.OUT or sitter.absence
    return _pen(Colour.MUTED) if faded else _pen(Colour.CREAM, bold=True)


def _value_pen(plaque: Plaque) -> Pen:
    if plaque.glow in (Glow.GAINS, Glow.LOSES):
        return _pen(_INKS[plaque.glow], bold=True)
    return _pen(Colour.MUTED if plaque.glow is Glow.OUT else Colour.GOLD)


def _one_line(
    sitter: Sitter, plaque: Plaque, mine: bool, width: int, look: Look, lang: Language, legend: bool
) -> Sprite:
    tags = tags_of(sitter, plaque.dealer, mine, look, lang)
    pen = _name_pen(sitter, plaque.glow, mine)
    signs = " ".join(tag.sign for tag in tags if tag.sign and legend)
    note, value = "", plaque.brief or plaque.value
    if not is_brief((width, 1)):
        note = plaque.note and f"{plaque.note:>{_NOTE}} "
        value = (plaque.value or plaque.brief).rjust(_VALUE if note else 0)
    value, least = value and f"{value} ", _LEAST_NAME + 2
    card = plaque.card.width if plaque.card and width >= _ROOM_FOR_CARD else 0
    if width_of(value) + least + card > width:
        value, card = fit(value.strip(), width - least + 2, look), 0
    note *= width_of(note + value) + least + card <= width
    if plaque.has_cards and not plaque.card and width >= _ROOM_FOR_CARD:
        is_spare = width_of(name_of(sitter, width, look) + note + value) + _CARD + 2 <= width
        value += " " * _CARD * is_spare
    room = width - 2 - width_of(note + value) - card
    needed = signs or _spelled([tag for tag in tags if tag.vital], room - _LEAST_NAME - 1)
    name = name_of(sitter, room - width_of(needed) - bool(needed), look)
    spare = room - width_of(name)
    told = _spelled(tags, spare - 1)
    if any(tag.word not in told for tag in tags if tag.sign and legend):
        told = signs
    gap = " " * (spare - width_of(told))
    lit, leads = pen == LIT, _COLOURLESS_LEADS if look.depth is Depth.NONE else _LEADS
    canvas = Canvas(
        line(
            (leads.get(plaque.glow, " "), pen),
            (name + gap, pen),
            (told + " ", pen if lit else _tag_pen(sitter, Colour.SKY)),
            (note, pen if lit else _pen(plaque.ink)),
            (value + " " * card, pen if lit else _value_pen(plaque)),
        )
    )
    if plaque.card and card:
        canvas.place(width - card, 0, plaque.card)
    return canvas.sprite()


@lru_cache(maxsize=256)
def _frame(glow: Glow, width: int, height: int, look: Look) -> Sprite:
    # Sixteen colours have no quiet brown.
    quiet = look.depth is Depth.ANSI and glow in (Glow.PLAIN, Glow.OUT)
    pen = _pen(Colour.MUTED if quiet else _INKS[glow])
    if glow not in (Glow.DUE, Glow.WINS):
        return frame(width, height, pen)
    return frame(width, height, pen, ("#=#", "# #", "#=#") if look.ascii else ("┏━┓", "┃ ┃", "┗━┛"))


@lru_cache(maxsize=4096)
def _holdings(plaque: Plaque, width: int, look: Look) -> Sprite:
    canvas, end = Canvas(_frame(plaque.glow, width, 3, look).rows(1, 2)), width - 2
    if plaque.card:
        canvas.place(end - plaque.card.width, 0, plaque.card)
        end -= plaque.card.width + 1
    sign = _LEADS[plaque.glow] if plaque.glow is Glow.WINS else ""
    value = fit(f"{sign} {plaque.value}".strip(), end - 2, look)
    canvas.write(end - width_of(value) if plaque.coins else 2, 0, value, _value_pen(plaque))
    room = end - width_of(value) - 3
    coins = "●" * plaque.coins if plaque.coins <= room else f"●×{plaque.coins}"
    if len(coins) <= room:
        canvas.write(2, 0, coins, _pen(Colour.GOLD))
    x = width - 2 - _CARD * (1 + len(plaque.earlier))
    for card in plaque.earlier if width >= _ROOM_FOR_EARLIER else ():
        x = canvas.write(x, 0, card, _pen(Colour.ROSE if card[-2] in "♥♦" else Colour.MUTED))
    return canvas.sprite()


def _spelled(tags: Sequence[Tag], width: int) -> str:
    """The words that fit. The last have first claim."""
    text = ""
    for tag in reversed(tags):
        longer = f"{tag.word} · {text}" if text else tag.word
        text = longer if width_of(longer) <= width else text
    return text
