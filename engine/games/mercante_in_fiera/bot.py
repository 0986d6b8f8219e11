"""How a bot decides, from the view alone."""

from typing import NamedTuple

from engine.games.mercante_in_fiera.events import BID, KEEP
from engine.games.mercante_in_fiera.view import View
from engine.games.protocol import Amounts, Move, Prompt


class _Temper(NamedTuple):
    keenness: float
    """The most that it pays, as a share of a card's worth."""
    leap: float
    """How much of the way to its limit one bid goes."""
    waits_for: int
    """It says nothing until the merchant has counted so far."""


_TEMPERS = (
    _Temper(0.9, 0.25, 0),
    _Temper(1.0, 0.4, 1),
    _Temper(0.75, 0.15, 0),
    _Temper(0.95, 0.0, 2),
    _Temper(0.85, 0.5, 0),
    _Temper(1.0, 0.3, 0),
    _Temper(0.8, 0.2, 1),
)
"""By seat, round and round."""


def choose(view: View, prompt: Prompt) -> Move | None:
    temper = _TEMPERS[prompt.seat % len(_TEMPERS)]
    if view.sale and prompt.amounts:
        # Its fancy varies from lot to lot, or the keenest bot would buy them all.
        fancy = 1 - 0.08 * ((prompt.seat + view.sales) % 4)
        limit = fancy * temper.keenness * worth(view) * view.sale.size
        return None if view.sale.count < temper.waits_for else _bid(prompt.amounts, limit, temper)
    # It sells to keener bidders, if two of them can afford to push the price up.
    others = sorted(purse for seat, purse in enumerate(view.purses) if seat != prompt.seat)
    return prompt.moves[-1] if temper.keenness < 0.95 and others[-2] >= worth(view) else KEEP


def worth(view: View) -> float:
    """Of one card. All have the same chance, and a lot sold at its worth leaves this the same."""
    return view.pot / sum(map(len, view.hands))


def _bid(amounts: Amounts, limit: float, temper: _Temper) -> Move | None:
    room = min(limit, amounts.most) - amounts.least
    if room < 0:
        return None
    return Move(BID, amounts.least + int(room * temper.leap / amounts.step) * amounts.step)
