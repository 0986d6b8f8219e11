"""For a game whose cards all lie face up and go by name: its buttons, and my own cards."""

from functools import lru_cache
from typing import Any

from engine.games import AnyGame
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.spotlight import Caption, Snapshot, Spotlight, Style
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.cards import CardSize
from tui.art.palette import Look
from tui.art.text import fit, width_of
from tui.felt.answers import UNASKED, Answers
from tui.felt.buttons import FeltButton, button_row
from tui.felt.captions import SHOUTS
from tui.felt.hands import CardStyle, card_sprite, fan
from tui.felt.lettering import GILT, LIT, PLAIN, QUIET, STRONG, line
from tui.felt.middle import Middle, middle
from tui.felt.panel import PanelRow, panel
from tui.felt.plaques import shortened
from tui.felt.stage import Box, Stage

BID = "bid-"
"""Begins what a click on a bid stands for. Its place among the bids follows."""
_TALL_FROM = 22
_LEAST_NAME = 5
_LEAST_ROWS = 3
"""For the cards by name, and what is said of them."""


def answers(game: AnyGame, stage: Stage, now: Snapshot[Any], room: Box) -> Answers:
    """Bids or, of a choice among cards, the one that is selected: names take too much room."""
    lang, rows = stage.lang, 3 if room.height >= _TALL_FROM else 1
    space = lang.tr("space")
    if now.bids:
        bids = (
            FeltButton(label, f"{BID}{n}", space * is_lit, is_lit)
            for n, (label, is_lit) in enumerate(now.bids)
            if label
        )
        return Answers(tuple(bids), rows)
    if not now.prompt:
        return UNASKED
    default, *others = now.prompt.moves
    choice = now.choice or default
    card = others[0] if choice == default else choice
    verb = next(verb for verb in words_of(game).verbs if verb.name == default.verb)
    label = tableau_of(game).label(now.view, card, stage.names, lang)
    buttons = (
        FeltButton(lang.say(verb.label.short or verb.label.full), default, lit=choice == default),
        FeltButton(label, card, lit=choice == card),
        *[FeltButton("→", "more")] * (len(others) > 1),
    )
    return Answers(buttons, rows, choice)


@lru_cache(maxsize=2048)
def lay(
    room: Box,
    spotlight: Spotlight,
    offered: Answers,
    mine: Spotlight | None,
    style: CardStyle,
    lang: Language,
) -> tuple[Middle, tuple[Box, Sprite] | None, str]:
    """The middle, and my cards: a tile under it or, where that does not fit, a line for the log."""
    tile, hint, buttons = None, "", max(1, offered.rows)
    is_low = room.height < CardSize.MEDIUM.height + offered.rows
    if mine:
        spare = room.height - buttons - (_LEAST_ROWS if is_low else CardSize.MEDIUM.height)
        if sprite := _own_cards(mine, room.width, spare, style):
            room, under = room.split(sprite.height)
            tile = under, sprite
        else:
            hint = f"{mine.title}: {', '.join(card.name for card in mine.cards)}"
    if is_low or (len(spotlight.cards) > 1 and spotlight.cards[0].identity):
        return _across_the_room(room, spotlight, offered, style), tile, hint
    return middle(room, spotlight, offered, style, lang), tile, hint


@lru_cache(maxsize=512)
def _across_the_room(room: Box, spotlight: Spotlight, offered: Answers, style: CardStyle) -> Middle:
    """The cards have the whole width, and the words are a line or two under them."""
    cards, look = spotlight.cards, style.look
    if room.height > CardSize.MEDIUM.height + offered.rows:
        sprite, _ = fan(cards, CardSize.MEDIUM, style, room.width, room.height - 1 - offered.rows)
    else:
        sprite = _in_rows([card_sprite(card, CardSize.TINY, style) for card in cards], room.width)
    told = [each for each in spotlight.captions if each.text]
    said = _in_a_line([each for each in told if each.style is not Style.PLAIN], room.width, look)
    pen = LIT if any(each.style in SHOUTS for each in told) else STRONG
    rows = [PanelRow(2, sprite), PanelRow(1, said, pen)]
    rows += [PanelRow(3, each.text) for each in told if each.style is Style.PLAIN]
    if offered.buttons:
        rows.append(PanelRow(0, button_row(offered.buttons, room.width, look, tall=False)))
    rows += [PanelRow(4, each.text, GILT) for each in spotlight.aside[:1]]
    return Middle(*panel(room, rows), [room], CardSize.MEDIUM)


def _in_a_line(captions: list[Caption], width: int, look: Look) -> str:
    """A name gives way before a price does."""
    spare = width - sum(
        width_of(each.text) + 2 for each in captions if each.style is not Style.NAME
    )
    texts = (
        shortened(each.text, max(_LEAST_NAME, spare), look) + " "
        if each.style is Style.NAME
        else each.text + "  "
        for each in captions
    )
    return fit("".join(texts).rstrip(), width, look)


@lru_cache(maxsize=1024)
def _own_cards(mine: Spotlight, width: int, rows: int, style: CardStyle) -> Sprite | None:
    """As pictures if they all fit, and otherwise by name. None if not even those do."""
    pictures = [card_sprite(card, CardSize.MEDIUM, style) for card in mine.cards]
    names = [card_sprite(card, CardSize.TINY, style) for card in mine.cards]
    ways = _in_rows(pictures, width), _in_rows([line((f"{mine.title}:", QUIET)), *names], width)
    return next((sprite for sprite in ways if sprite.height <= rows), None)


def _in_rows(sprites: list[Sprite], width: int) -> Sprite:
    """Wrapped and centred, as words are."""
    lines: list[list[Sprite]] = []
    for sprite in sprites:
        if lines and _across([*lines[-1], sprite]) <= width:
            lines[-1].append(sprite)
        else:
            lines.append([sprite])
    canvas = Canvas(blank(width, len(lines) * sprites[0].height, PLAIN))
    for y, row in enumerate(lines):
        x = (width - _across(row)) // 2
        for sprite in row:
            canvas.place(x, y * sprite.height, sprite)
            x += sprite.width + 1
    return canvas.sprite()


def _across(sprites: list[Sprite]) -> int:
    return sum(sprite.width + 1 for sprite in sprites) - 1
