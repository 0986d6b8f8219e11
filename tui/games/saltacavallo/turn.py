"""My turn: my own card, still face down, and a large button that turns it."""

from functools import lru_cache

from engine.games.saltacavallo import TURN
from engine.presentation.words.language import Language
from tui.art import cards
from tui.art.palette import Colour, Look
from tui.felt.buttons import button
from tui.felt.lettering import GILT, QUIET
from tui.felt.middle import Middle
from tui.felt.panel import PanelRow, panel
from tui.felt.plaques import name_of
from tui.felt.scene import Box, Piece, Stage, Target

_WIDEST = 20
_button = lru_cache(maxsize=64)(button)


def my_turn(
    stage: Stage, middle: Middle, seat: int, last_card: str
) -> tuple[tuple[Piece, ...], tuple[Target, ...]]:
    """The button is beside the card or, in a list, across it."""
    box, look, lang = middle.caption, stage.look, stage.lang
    name = name_of(stage.sitters[seat], box.width, look) if box and not stage.you else None
    return _turn(middle, name, last_card, look, lang)


@lru_cache(maxsize=1024)
def _turn(
    middle: Middle, name: str | None, last_card: str, look: Look, lang: Language
) -> tuple[tuple[Piece, ...], tuple[Target, ...]]:
    card, box, tr = middle.card, middle.caption, lang.tr
    back = Piece(card.x, card.y, cards.back(middle.size, look, Colour.FELT))
    words = tr("Turn card"), f"[{tr('space')}]"
    if box is None:
        face = button(words, card.width + 2, look, tall=False)
        across = card.centred(face.width, face.height)
        targets = Target(card, TURN), Target(across, TURN)
        return (back, Piece(across.x, across.y, face)), targets
    whose = tr("Your turn!") if name is None else name
    rows = [
        PanelRow(0, whose, GILT),
        PanelRow(0, _button(words, min(box.width, _WIDEST), look)),
        PanelRow(1, last_card, QUIET),
    ]
    pieces = panel(box, rows)
    x, y, face, _ = pieces[1]
    return (back, *pieces), (Target(card, TURN), Target(Box(x, y, face.width, face.height), TURN))
