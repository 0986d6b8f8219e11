"""The bets, or the choice between a card and standing, as a row of buttons."""

from functools import lru_cache

from engine.games.protocol import Move, Prompt
from engine.games.sette_e_mezzo import BET, HIT, STAND
from engine.money import Currency, Money
from engine.presentation.games.sette_e_mezzo.words import WORDS
from engine.presentation.words.language import Language
from tui.art.canvas import Sprite
from tui.art.palette import Colour, Look, Pen
from tui.art.text import centre, width_of
from tui.felt.lettering import LIT, QUIET, line, stacked
from tui.felt.scene import Box, Piece, Target

_UNLIT = Pen(Colour.CREAM, Colour.BLUE, bold=True, standout=True)
_AROUND, _ARROWS = 3, 4
"""Columns: round each label, and for the arrows of a row that has pages."""
_MOST_BETS = 10


@lru_cache(maxsize=512)
def buttons(
    prompt: Prompt, selected: Move | None, box: Box, look: Look, lang: Language
) -> tuple[tuple[Piece, ...], tuple[Target, ...]]:
    """One row high, or three. Bets that do not fit are a page away."""
    more = (False, False)
    if amounts := prompt.amounts:
        bets = [Move(BET, n) for n in range(amounts.least, amounts.most + 1, amounts.step)]
        sums = {bet: _sum(bet.target or 0, amounts.currency, lang) for bet in bets}
        wide = max(map(width_of, sums.values()))
        in_row = (box.width + 1) // (wide + _AROUND)
        if in_row < len(bets):
            in_row = (box.width + 1 - _ARROWS) // (wide + _AROUND)
        in_row = min(_MOST_BETS, in_row)
        first = bets.index(selected or bets[0]) // in_row * in_row
        labels = {bet: centre(sums[bet], wide) for bet in bets[first : first + in_row]}
        more = (first > 0, first + in_row < len(bets))
    else:
        words = {HIT: lang.tr("Take a card"), STAND: lang.tr("Stand")}
        keys = {move: WORDS.key_of(move.verb) for move in words}
        if selected == STAND:
            keys[STAND] = lang.tr("space")  # As the status line and the footer call it.
        labels = {move: f"[{keys[move]}] {word}" for move, word in words.items()}
    row = box.centred(sum(width_of(label) + _AROUND for label in labels.values()) - 1, box.height)
    pieces, targets, x = [], [], row.x
    for move, label in labels.items():
        lead, pen = ("▶", LIT) if move == selected else (" ", _UNLIT)
        button = _button(f"{lead}{label} ", box.height > 1, pen, look)
        pieces.append(Piece(x, row.y, button))
        targets.append(Target(Box(x, row.y, button.width, button.height), move))
        x += button.width + 1
    arrows = (row.x - 2, "←", "less"), (row.right + 1, "→", "more")
    for is_more, (x, sign, does) in zip(more, arrows, strict=True):
        if is_more:
            pieces.append(Piece(x, row.middle[1], line((sign, QUIET))))
            targets.append(Target(Box(x - 1, row.y, 3, row.height), does))
    return tuple(pieces), tuple(targets)


def _sum(amount: int, currency: Currency | None, lang: Language) -> str:
    """Tokens go by their number alone."""
    if currency is None or currency is Currency.TOKENS:
        return f"{amount:^3}"
    return lang.money(Money(amount, currency))


def _button(text: str, tall: bool, pen: Pen, look: Look) -> Sprite:
    face = line((text, pen))
    if not tall:
        return face
    edge = Pen(pen.paper, Colour.FELT)
    above, below = (" ", " ") if look.ascii else ("▄", "▀")
    return stacked((line((above * face.width, edge)), face, line((below * face.width, edge))))
