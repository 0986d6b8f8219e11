"""The sale of the cards: one button for each number of them."""

from functools import lru_cache

from engine.games.protocol import Move
from engine.games.tombola import BUY, SERIES, View
from engine.presentation.games.tombola.prizes import money
from engine.presentation.tableau.spotlight import Snapshot
from tui.art.canvas import Sprite
from tui.art.palette import Colour, Look, Pen
from tui.art.text import centre, fit
from tui.felt.lettering import GILT, LIT, PLAIN, STRONG, line, stacked
from tui.felt.stage import Box, ClickTarget, Piece, Stage
from tui.games.tombola.call import shout

_WIDEST, _TALLEST = 110, 30
_BANNER_FROM = 17
_UNLIT = Pen(Colour.BLACK, Colour.STOCK)


def sale(stage: Stage, now: Snapshot[View]) -> tuple[list[Piece], list[ClickTarget], Box]:
    """What to draw, what to click, and the room that is left for the people."""
    view, lang, look = now.view, stage.lang, stage.look
    whole = Box(0, 0, stage.width, stage.height)
    box = whole.centred(min(whole.width - 2, _WIDEST), min(whole.height, _TALLEST))
    pieces, targets, y = [], [], box.y

    def write(text: str, pen: Pen) -> None:
        nonlocal y
        pieces.append(Piece(box.x, y, line((centre(fit(text, box.width, look), box.width), pen))))
        y += 1

    pot = lang.tr("The pot holds {money}.", money=money(view.pot, view))
    if box.height >= _BANNER_FROM:
        banner = box.centred(min(box.width, 66), 0)._replace(
            y=y, height=6 if box.height < _TALLEST else 10
        )
        pieces.append(shout("Tombola", pot, banner, look))
        y = banner.bottom + 1
    else:
        write(pot, GILT)
        y += 1
    if now.prompt and now.choice and now.choice.target:
        name, count = stage.sitters[now.prompt.seat].name, now.choice.target
        write(lang.tr("{name}, how many cards?", name=name), STRONG)
        across = min(box.width // SERIES, 9)
        for each in range(1, SERIES + 1):
            at = Box(box.centred(SERIES * across - 1, 0).x + (each - 1) * across, y, across - 1, 3)
            pieces.append(Piece(at.x, at.y, _button(each, each == count, at.width, look)))
            targets.append(ClickTarget(at, Move(BUY, each)))
        y += 3
        cost = money(count * view.rules.price, view)
        write(
            lang.trn(
                "Space buys {n} card: {money}", "Space buys {n} cards: {money}", count, money=cost
            ),
            PLAIN,
        )
        y += 1
    return pieces, targets, Box(box.x, y, box.width, box.bottom - y)


@lru_cache(maxsize=256)
def _button(count: int, is_lit: bool, width: int, look: Look) -> Sprite:
    pen = LIT if is_lit else _UNLIT
    edge = Pen(pen.paper, Colour.FELT)
    above, below = ("_", " ") if look.ascii else ("▄", "▀")
    face = line(
        (centre(f"▶{count}◀" if is_lit else str(count), width), pen._replace(standout=True))
    )
    return stacked((line((above * width, edge)), face, line((below * width, edge))))
