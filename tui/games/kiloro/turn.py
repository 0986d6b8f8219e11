"""The viewer's turn: their cards in the middle, and a button for the one that is selected."""

from functools import lru_cache

from engine.games.kiloro import View
from engine.games.protocol import Move
from engine.presentation.words.language import Language
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.cards import CardSize
from tui.art.palette import Colour, Look, Pen
from tui.art.text import fit, width_of
from tui.felt.lettering import GILT, LIT, PLAIN, QUIET, line, ribbon
from tui.felt.panel import PanelRow, panel
from tui.felt.scene import Box, Piece, Target
from tui.games.kiloro.hands import Hand, face, hand_sprite, shaded
from tui.games.kiloro.layout import Size, card_size
from tui.games.kiloro.spotlight import cut, goal

_KEY = Pen(Colour.BLACK, Colour.STOCK, bold=True)
_ROOM_FOR_TALL_BUTTON = 10


@lru_cache(maxsize=512)
def asking(
    box: Box,
    view: View,
    heading: tuple[str, str],
    hand: Hand,
    moves: tuple[Move, ...],
    choice: Move,
    look: Look,
    lang: Language,
) -> tuple[tuple[Piece, ...], tuple[Target, ...]]:
    cramped, tall = box.height < CardSize.SMALL.height + 2, box.height >= _ROOM_FOR_TALL_BUTTON
    size = card_size((box.width - 4) // 3, box.height - (6 if tall else 3))
    size = CardSize.SMALL.value if cramped else size
    cards = _numbered(hand, size, moves, choice, look, lang)
    words = box._replace(x=box.x + cards.width, width=box.width - cards.width) if cramped else box
    button = _button(choice, words.width - 2 * cramped, tall, look, lang)
    passing = choice.verb == "pass"
    rows = [
        PanelRow(2, _title(heading, view, words.width, look, lang), GILT),
        *([] if passing else cut(view, words.width, 1, look, lang)),
        *([] if cramped else [PanelRow(0, cards)]),
        PanelRow(0, button),
        PanelRow(3, lang.tr("or tap a card, or press its number"), PLAIN),
        PanelRow(4, goal(view, lang), QUIET),
    ]
    pieces = panel(words, rows)
    if cramped:
        pieces += (Piece(box.x, box.centred(1, cards.height).y, cards),)
    at = {sprite: Box(x, y, sprite.width, sprite.height) for x, y, sprite, _ in pieces}
    first = at[cards]._replace(width=size[0] + 1)
    targets = [
        Target(first._replace(x=first.x + 1 + (move.target or 0) * first.width), move)
        for move in moves
    ]
    return pieces, (*targets, Target(at[button], choice))


def _title(heading: tuple[str, str], view: View, width: int, look: Look, lang: Language) -> str:
    """Whose turn it is; and, as far as there is room, what brought it about and the pot."""
    pot = f" · {lang.tr('Pot {money}', money=view.pot)}" if view.pot else ""
    both = " ".join(heading).strip()
    fitting = (text for text in (both + pot, both) if width_of(text) <= width)
    return next(fitting, fit(heading[1], width, look))


@lru_cache(maxsize=512)
def _numbered(
    hand: Hand, size: Size, moves: tuple[Move, ...], choice: Move, look: Look, lang: Language
) -> Sprite:
    """Each card that may be chosen bears its key, and the selected one has a bar at each side."""
    (width, height), cards = size, hand_sprite(hand, size, look, lang)
    canvas = Canvas(blank(cards.width + 2, height, PLAIN))
    canvas.place(1, 0, cards)
    for slot, (card, _) in enumerate(hand):
        if card:
            canvas.place(1 + slot * (width + 1), 0, shaded(face(card, size, look)))
    for move in moves:
        slot = move.target or 0
        x = 1 + slot * (width + 1)
        key = line((f"▲ {slot + 1} ▲", LIT) if move == choice else (f" {slot + 1} ", _KEY))
        canvas.place(x + (width - key.width) // 2, height - 1, key)
        # In ASCII the bars would be lost among the cards' own edges.
        for y in range(height if move == choice and not look.ascii else 0):
            canvas.write(x - 1, y, "┃", GILT)
            canvas.write(x + width, y, "┃", GILT)
    return canvas.sprite()


@lru_cache(maxsize=256)
def _button(choice: Move, width: int, tall: bool, look: Look, lang: Language) -> Sprite:
    number = (choice.target or 0) + 1
    if choice.verb == "pass":
        text = lang.tr("Space: pass card {number} to the right", number=number)
    else:
        text = lang.tr("Space: turn card {number}", number=number)
    button = ribbon(text, width, look)
    return button if tall else Sprite(button.glyphs[1:-1], button.pens[1:-1])
