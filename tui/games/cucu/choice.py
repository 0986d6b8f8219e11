"""Keep or swap, as two buttons."""

from functools import lru_cache

from engine.games.cucu import KEEP, SWAP
from engine.games.protocol import Move
from engine.presentation.words.language import Language
from tui.art.cards import CardSize
from tui.art.palette import Look
from tui.felt.buttons import button
from tui.felt.lettering import PLAIN, paragraphs
from tui.felt.middle import Middle
from tui.felt.plaques import name_of
from tui.felt.scene import Box, Piece, Sitter, Target

_WIDEST = 16


@lru_cache(maxsize=1024)
def choices(
    middle: Middle, asks: Sitter | None, selected: Move | None, look: Look, lang: Language
) -> tuple[tuple[Piece, ...], tuple[Target, ...]]:
    """Beside the card or, in a list, under it. With nobody to ask, the swap is with the deck."""
    box = middle.caption or middle.pot
    width = min(_WIDEST, box.width)
    tall = box.height >= CardSize.MEDIUM.height
    step = 3 if tall else 2 if box.height > 2 else 1
    at = box.centred(width, min(box.height, 2 * step + 1))
    pieces, targets = [], []
    labels = ((KEEP, "k", lang.tr("Keep")), (SWAP, "s", lang.tr("Swap")))
    for index, (move, key, word) in enumerate(labels):
        lead = "▶" if move == selected else " "
        if move == selected == KEEP and len(f"{lead}[{lang.tr('space')}] {word}") <= width:
            key = lang.tr("space")  # As the status line and the footer call it.
        face = button(
            (f"{lead}[{key}] {word} "[:width],), width, look, lit=move == selected, tall=tall
        )
        pieces.append(Piece(at.x, at.y + index * step, face))
        targets.append(Target(Box(at.x, at.y + index * step, width, face.height), move))
    if middle.caption:
        whom = lang.tr("with the deck")
        if asks:
            whom = lang.tr("with {name}", name=name_of(asks, box.width, look))
        words = paragraphs(box.width, (whom, PLAIN))
        pieces.append(Piece(box.x, targets[-1].box.bottom, words))
    return tuple(pieces), tuple(targets)
