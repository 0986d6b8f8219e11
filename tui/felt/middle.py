"""A spotlight on the clear felt: its cards as large as they can be, and the words round them.

Nothing here knows who is looking, so viewers with windows of one size share the result.
"""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.presentation.tableau.model import Pile, Spot, Tone, flying
from engine.presentation.tableau.spotlight import Caption, Spotlight, Style
from engine.presentation.words.language import Language
from tui.art.cards import PAINTED, AnySize, CardSize, FreeSize
from tui.art.numerals import numerals
from tui.art.palette import Colour, Pen
from tui.art.text import centre, fit, width_of
from tui.felt.answers import Answers
from tui.felt.areas import Areas, Form, areas_of, card_size
from tui.felt.buttons import FeltButton, button_column, button_row
from tui.felt.captions import SHOUTS, in_pictures, in_words, joined
from tui.felt.hands import CardStyle, card_sprite, fan, numbered, with_halves
from tui.felt.lettering import GILT, LIT, PLAIN, QUIET, STRONG, line
from tui.felt.panel import Panel, PanelRow, panel
from tui.felt.plaques import shortened
from tui.felt.stage import Box, ClickTarget, Piece

_BUST = Pen(Colour.ROSE, Colour.FELT, bold=True)
_ROOM_TO_CHOOSE = 7
_STEADY_ROWS = 5
"""Captions are placed as if they had so many, so that they keep still as more is told."""
_WIDEST_NAME, _WIDE_SMALL = 14, FreeSize(9, 3)
"""In a gallery. The small card has room for "cavallo"."""
_LATER, _LAST = 20, 40
"""Ranks, for what is worth less than any caption."""


class Middle(NamedTuple):
    pieces: tuple[Piece, ...]
    targets: list[ClickTarget]
    spots: dict[Spot, Box]
    """Where things fly to and from. A face-up card is found by what `flying` calls it."""
    cards: list[Box]
    """One for each of the spotlight's cards, or of its gallery's."""
    size: AnySize


@lru_cache(maxsize=2048)
def middle(
    room: Box, spotlight: Spotlight, answers: Answers, style: CardStyle, lang: Language
) -> Middle:
    hand, title = spotlight.cards, spotlight.title
    if spotlight.gallery and (gallery := _gallery(room, spotlight.gallery, style)):
        return gallery
    if answers.by_card and room.height >= _ROOM_TO_CHOOSE:
        return _choosing(room, spotlight, answers, style, lang)
    box, foot = room.split(answers.rows)
    has = {"title": bool(title), "total": bool(spotlight.total), "aside": bool(spotlight.aside)}
    areas = areas_of(box, len(hand), style.is_french, **has)
    sprite, cards = fan(hand, areas.size, style, areas.cards.width, areas.cards.height)
    if answers.by_card:
        sprite, _ = choice = numbered(hand, answers.by_card, answers.choice, areas.size, style)
    at = areas.cards.centred(sprite.width, sprite.height)
    if areas.form is Form.LOW:
        at = at._replace(y=box.y)  # It keeps still as the buttons come and go.
    pieces, boxes = [Piece(at.x, at.y, sprite)], [card.moved(at.x, at.y) for card in cards]
    targets = choice.targets_at(at.x, at.y) if answers.by_card else []
    targets += [ClickTarget(at, answers.on_cards)] if answers.on_cards else []
    spots = {
        flying(card.face): box for card, box in zip(hand, boxes, strict=False) if card.identity
    }
    if title and areas.title:
        over = areas.title._replace(y=min(areas.title.y, at.y - 1))
        name = shortened(title, over.width - 2, style.look)
        text = " · ".join(filter(None, (name, spotlight.subtitle)))
        label = line((f" {fit(text, over.width - 2, style.look)} ", STRONG))
        pieces.append(Piece(over.centred(label.width, 1).x, over.y, label))
    # Without what it does not show, the same words are more often asked for again.
    said = replace(
        spotlight, seat=None, tones=(), rivals=(), aside=() if areas.aside else spotlight.aside
    )
    panels = [
        _words(
            areas,
            said if areas.form is Form.LOW else replace(said, cards=(), title="", subtitle=""),
            answers,
            style,
            lang,
        )
    ]
    if areas.aside:
        panels.append(in_pictures(spotlight.aside, areas.aside, style))
    if answers.offer and areas.form is Form.STRIP:
        panels.append(panel(at, [answers.offer]))
    if answers.rows:
        row = button_row(answers.buttons, room.width, style.look, tall=answers.rows > 1)
        y = min(foot.y, max(at.bottom + 1, at.middle[1] + 6))
        panels.append(panel(foot._replace(y=y), [PanelRow(0, row)]))
    for each in panels:
        pieces += each.pieces
        targets += each.targets
        spots |= each.spots
    return Middle(tuple(pieces), targets, spots, boxes, areas.size)


@lru_cache(maxsize=2048)
def _words(
    areas: Areas, said: Spotlight, answers: Answers, style: CardStyle, lang: Language
) -> Panel:
    box, captions, least = areas.words, said.captions, 0
    width, is_tall = box.width, box.height >= CardSize.MEDIUM.height and areas.form is Form.ROOMY
    question = [PanelRow(1, said.question, GILT)] if said.question else []
    offer, buttons = [answers.offer] if answers.offer else [], []
    if answers.buttons and not answers.rows:
        buttons = [PanelRow(0, button_column(answers.buttons, width, style.look, tall=is_tall))]
    if areas.form is Form.STRIP:
        told = [each for each in captions if each.style in SHOUTS] or joined(captions)
        rows, least = [*buttons, *in_words(told, _LAST, width, style)], box.height
    elif areas.form is Form.LOW:
        heading = in_words([Caption(_heading(said, width, lang), Style.STRONG)], 0, width, style)
        rows = [*heading, *question, *in_words(joined(captions), 2, width, style), *offer]
        least = box.height
    elif said.total:
        pen = _BUST if said.total_tone is Tone.BAD else GILT
        figures = numerals(said.total, pen, style.look, 2 if areas.size is CardSize.LARGE else 1)
        rows = in_words(captions, 2, width, style)
        shouts = [row for row in rows if not row.rank]
        above = PanelRow(_LATER, "" if shouts else lang.tr("Total"), QUIET)
        total = PanelRow(
            1, figures if figures.width <= width else with_halves(said.total, style.look), pen
        )
        rows = [*shouts, above, total, *question, *rows[len(shouts) :], *offer]
    else:
        rows = [*question, *buttons, *offer, *in_words(captions, 2, width, style, is_airy=is_tall)]
        least = _STEADY_ROWS
    if said.aside:
        rows += PanelRow(_LAST + _LATER), *in_words(said.aside[:1], 5, width, style)
        rows += in_words(said.aside[1:], _LATER, width, style)
    return panel(box, rows, least, flush=areas.form is Form.LOW)


def _heading(said: Spotlight, width: int, lang: Language) -> str:
    """The title, with the total or the name of the card if there is room."""
    title, name = said.title, next((card.name for card in said.cards if card.identity), "")
    if said.total:
        spelled = said.total.replace("?", lang.tr("a hidden card")).replace("+", " + ")
        ways = f"{title}: {spelled}", f"{title}: {said.total}"
    else:
        ways = f"{title}: {name}", name if said.question and title else title
    return ways[0] if title and (said.total or name) and width_of(ways[0]) <= width else ways[1]


def _choosing(
    box: Box, spotlight: Spotlight, answers: Answers, style: CardStyle, lang: Language
) -> Middle:
    """My cards across the whole width, and one button for the card that is selected."""
    hand, spare = spotlight.cards, box.height - 3 - CardSize.MEDIUM.height
    # The button gives up its margins only to pictures, or to a card that would be too small.
    tall = spare >= 3 or -2 <= spare < 0
    hint = lang.tr("or click one, or type its number and Enter")
    size = card_size((box.width - 1) // len(hand) - 1, box.height - 3 - 3 * tall, style.is_french)
    button = FeltButton(spotlight.button, answers.choice or "", lang.tr("space"), lit=True)
    rows = [
        PanelRow(2, spotlight.question, GILT),
        *in_words((*spotlight.captions, *spotlight.aside[:-1]), 1, box.width, style),
        PanelRow(0, numbered(hand, answers.by_card, answers.choice, size, style)),
        PanelRow(0, button_row((button,), box.width, style.look, tall=tall)),
        PanelRow(3, hint if len(answers.buttons) > 1 else lang.tr("or click the card")),
        *in_words(spotlight.aside[-1:], 4, box.width, style),
    ]
    return Middle(*panel(box, rows), [box], size)


@lru_cache(maxsize=256)
def _gallery(box: Box, piles: tuple[Pile, ...], style: CardStyle) -> Middle | None:
    """Each card over its owner's name, at the largest size that they all fit, if there is one."""
    count = len(piles)
    for size in (*PAINTED, CardSize.SMALL):
        most_rows, in_row = box.height // (size.height + 1), (box.width + 1) // (size.width + 1)
        if most_rows * in_row >= count:
            break
    else:
        return None
    # As few rows as leave room for the names.
    rows = min(most_rows, -(-count // max(1, min(in_row, box.width // 10))))
    in_row = -(-count // rows)
    wide = min(max(size.width + 2, _WIDEST_NAME), (box.width + 1) // in_row - 1)
    drawn = _WIDE_SMALL if size is CardSize.SMALL and wide >= _WIDE_SMALL.width else size
    step = size.height + 1 + (rows * (size.height + 2) - 1 <= box.height)
    top, pieces, cards = box.centred(1, step * ((count - 1) // in_row) + size.height + 1).y, [], []
    for number, pile in enumerate(piles):
        row, column = divmod(number, in_row)
        left = box.centred(min(in_row, count - row * in_row) * (wide + 1) - 1, 1).x
        place = Box(left + column * (wide + 1), top + row * step, wide, size.height)
        cards.append(at := place.centred(drawn.width, size.height))
        sign, pen = ("▼", LIT) if pile.card and pile.card.tone is Tone.BAD else ("", PLAIN)
        name = centre(sign + shortened(pile.caption, wide - len(sign), style.look), wide)
        pieces.append(Piece(at.x, at.y, card_sprite(pile.card, drawn, style)))
        pieces.append(Piece(place.x, place.bottom, line((name, pen))))
    return Middle(tuple(pieces), [], {}, cards, drawn)
