"""The sale of the cards: one button for each number of them."""

from engine.games import AnyGame
from engine.games.tombola import View
from engine.presentation.games.tombola.prizes import money
from engine.presentation.tableau.spotlight import Snapshot
from tui.felt.answers import buttons_of
from tui.felt.buttons import button_row
from tui.felt.lettering import GILT, STRONG
from tui.felt.panel import Panel, PanelRow, panel
from tui.felt.stage import Box, Stage
from tui.games.tombola.call import shout

_WIDEST, _TALLEST = 110, 30
_BANNER_FROM, _BANNER_WIDTH = 17, 66
_FOR_BUTTONS = 6


def sale(game: AnyGame, stage: Stage, now: Snapshot[View]) -> tuple[Panel, Box]:
    """And the room that is left for the people."""
    view, lang, look = now.view, stage.lang, stage.look
    box = Box(0, 0, stage.width, stage.height).within(min(stage.width - 2, _WIDEST), _TALLEST)
    pot = lang.tr("The pot holds {money}.", money=money(view.pot, view))
    top, height = PanelRow(0, pot, GILT), 2
    if box.height >= _BANNER_FROM:
        banner = Box(0, 0, min(box.width, _BANNER_WIDTH), 6 if box.height < _TALLEST else 10)
        top, height = PanelRow(0, shout("Tombola", pot, banner, look).sprite), banner.height + 1
    rows = [top, PanelRow(0)]
    if now.prompt and now.choice and (count := now.choice.target):
        name, cost = stage.sitters[now.prompt.seat].name, money(count * view.rules.price, view)
        buttons = buttons_of(game, now.prompt, now.choice, box.width, lang)
        buys = lang.trn(
            "Space buys {n} card: {money}", "Space buys {n} cards: {money}", count, money=cost
        )
        rows += [
            PanelRow(0, lang.tr("{name}, how many cards?", name=name), STRONG),
            PanelRow(0, button_row(buttons, box.width, look, tall=True)),
            PanelRow(0, buys),
            PanelRow(0),
        ]
        height += _FOR_BUTTONS
    above, below = box.split(box.height - height)
    return panel(above, rows), below
