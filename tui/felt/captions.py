"""A spotlight's captions as the rows of a panel."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from msgspec.structs import replace

from engine.presentation.tableau.spotlight import Caption, Style
from tui.art import coins
from tui.art.cards import CardSize
from tui.art.palette import Colour, Pen
from tui.art.text import width_of
from tui.felt.hands import CardStyle, fan, with_halves
from tui.felt.lettering import GILT, LIT, PLAIN, QUIET, STRONG, labelled, ribbon
from tui.felt.panel import Panel, PanelRow, panel
from tui.felt.plaques import shortened
from tui.felt.stage import Box

SHOUTS = (Style.SHOUT, Style.ALARM)
_PENS = {
    Style.NAME: STRONG,
    Style.STRONG: STRONG,
    Style.GOLD: GILT,
    Style.PLAIN: PLAIN,
    Style.QUIET: QUIET,
    Style.LABEL: QUIET,
    Style.CHEER: LIT,
    Style.SHOUT: LIT,
    Style.ALARM: Pen(Colour.CREAM, Colour.RED, bold=True, standout=True),
}
_AIR = 100
"""The rank of a blank row."""


def in_words(
    captions: Sequence[Caption], rank: int, width: int, style: CardStyle, *, is_airy: bool = False
) -> list[PanelRow]:
    """Ranked `rank` and on by twos, except that a shout always stays. Any cards are tiny."""
    look, rows = style.look, list[PanelRow]()
    for number, caption in zip(count(rank, 2), captions):
        text, kind, pen = with_halves(caption.text, look), caption.style, _PENS[caption.style]
        if not text or kind is Style.LABEL:
            continue
        if is_airy and kind is Style.PLAIN and rows and rows[-1].pen is GILT:
            rows.append(PanelRow(_AIR))
        if kind in SHOUTS:
            rows.append(PanelRow(0, ribbon(text, width, look) if is_airy else text, pen))
        elif caption.cards and caption.cards[0].identity:
            tiny, _ = fan(caption.cards, CardSize.TINY, style)
            if width_of(text) + tiny.width < width:
                rows.append(PanelRow(number, labelled(text, pen, tiny)))
            else:
                rows += PanelRow(number, text, pen), PanelRow(number, tiny)
        else:
            text = shortened(text, width, look) if kind is Style.NAME else text
            rows.append(PanelRow(number, text, pen, spot=caption.spot))
    return rows


@lru_cache(maxsize=1024)
def in_pictures(captions: tuple[Caption, ...], box: Box, style: CardStyle) -> Panel:
    """With their heaps and small cards, in a column of their own."""
    rows = []
    for rank, caption in enumerate(captions):
        if caption.coins is not None:
            heap = coins.pile(caption.coins, style.look, Colour.FELT)
            rows.append(PanelRow(rank, heap, spot=caption.spot))
        elif caption.cards:
            small, _ = fan(caption.cards, CardSize.SMALL, style)
            rows.append(PanelRow(rank, small, spot=caption.spot))
        rows += PanelRow(rank, caption.text, _PENS[caption.style]), PanelRow(_AIR + rank)
    return panel(box, rows[:-1])


def joined(captions: Sequence[Caption]) -> list[Caption]:
    """Each name on one line with what is told of it."""
    lines: list[Caption] = []
    for caption in captions:
        if lines and lines[-1].style is Style.NAME and caption.style is not Style.QUIET:
            caption = replace(caption, text=f"{lines.pop().text}: {caption.text}")
        lines.append(caption)
    return lines
