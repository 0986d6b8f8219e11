"""Under the spotlight: my own hand, or a list of the hands that it is up against."""

from functools import lru_cache

from engine.presentation.tableau.model import Pile
from engine.presentation.tableau.spotlight import Spotlight
from engine.presentation.words.language import Language
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.cards import CardSize
from tui.art.text import width_of
from tui.felt.answers import UNASKED, rows_for_buttons
from tui.felt.hands import CardStyle, fan, with_halves
from tui.felt.lettering import GILT, PLAIN, QUIET, STRONG, labelled, line
from tui.felt.middle import middle
from tui.felt.plaques import shortened
from tui.felt.stage import Box, Piece, Stage

_WIDEST_ROW, _LEAST_ROW, _BETWEEN = 52, 30, 3
_DETAIL = 8


def rows_for(stage: Stage, height: int, is_secret: bool) -> int:
    """What the spotlight can spare. A hand that only I can see gets pictures if there is room."""
    if is_secret and stage.is_cramped and stage.mine:
        return rows_for_buttons(stage, height)
    large, medium = CardSize.LARGE.height + 1, CardSize.MEDIUM.height + 1
    if is_secret and height >= 2 * medium:
        return height - large - 1 if height >= large + medium else height // 2
    spare = height - (large if height > large and not is_secret else medium)
    return (
        min(spare, CardSize.SMALL.height + 2) if spare >= CardSize.SMALL.height else int(height > 4)
    )


@lru_cache(maxsize=2048)
def own_hand(hand: Spotlight, box: Box, style: CardStyle, lang: Language) -> tuple[Box, Sprite]:
    """A tile, since each viewer has their own and the rest of the felt is shared."""
    if box.height > CardSize.MEDIUM.height:
        canvas = Canvas(blank(box.width, box.height, PLAIN))
        for piece in middle(box, hand, UNASKED, style, lang).pieces:
            canvas.place(piece.x - box.x, piece.y - box.y, piece.sprite)
        return box, canvas.sprite()
    size = CardSize.SMALL if box.height >= CardSize.SMALL.height else CardSize.TINY
    label = shortened(hand.title, box.width // 2 - 2, style.look) + ":"
    is_a_chip = size is CardSize.TINY and len(hand.cards) == 1
    total = with_halves(f" = {hand.total}", style.look) if hand.total and not is_a_chip else ""
    cards, _ = fan(hand.cards, size, style, box.width - width_of(label + total) - 1)
    sprite = labelled(label, STRONG if hand.total else QUIET, cards, total)
    return box.centred(sprite.width, sprite.height), sprite


@lru_cache(maxsize=512)
def rivals(hands: tuple[Pile, ...], box: Box, style: CardStyle) -> tuple[Piece, ...]:
    """In one column or two. Nothing if they do not all fit."""
    # The first row is left clear, as cards lie just above it.
    box = box._replace(y=box.y + 1, height=box.height - 1)
    columns = 1 if len(hands) <= box.height else 2
    rows, across = -(-len(hands) // columns), (box.width + _BETWEEN) // columns
    width = min(_WIDEST_ROW, across - _BETWEEN)
    if rows > box.height or width < _LEAST_ROW:
        return ()
    step = 2 if 2 * rows <= box.height else 1
    x, y, _, _ = box.centred(columns * (width + _BETWEEN) - _BETWEEN, step * (rows - 1) + 1)
    return tuple(
        Piece(x + n // rows * (width + _BETWEEN), y + n % rows * step, _row(hand, width, style))
        for n, hand in enumerate(hands)
    )


@lru_cache(maxsize=1024)
def _row(hand: Pile, width: int, style: CardStyle) -> Sprite:
    """A name, its cards, their total and the bet."""
    named, canvas = width // 4 + 1, Canvas(blank(width, 1, PLAIN))
    total, detail = with_halves(hand.total, style.look), f" {hand.detail:>{_DETAIL - 1}}"
    figures = line((total, STRONG), (detail, GILT))
    cards, _ = fan(hand.hand, CardSize.TINY, style, width - named - 2 - figures.width)
    canvas.write(0, 0, shortened(hand.caption, named, style.look), PLAIN)
    canvas.place(named + 1, 0, cards)
    canvas.place(width - figures.width, 0, figures)
    return canvas.sprite()
