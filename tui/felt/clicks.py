"""What a click on the felt or on the status line stands for."""

from engine.games.protocol import Move
from engine.hub import Phase, SeatView, Update
from engine.presentation.actions.offers import next_step
from engine.presentation.actions.table import ACTIONS
from engine.presentation.session.situation import Situation
from tui.felt.stage import Arrangement

Clicked = Move | SeatView | str | None
"""A string is the name of an action."""


def on_the_felt(laid: Arrangement, x: int, y: int, shown: Update | None) -> Clicked:
    """Seats answer only with `shown`: in a replay there is nobody behind them."""
    for box, does in laid.targets:
        if box.holds(x, y):
            return does
    seats = [seat for seat, box in enumerate(laid.seats) if box.holds(x, y)]
    if not (seats and shown and (table := shown.table)):
        return None
    if len(seats) > 1:
        return "who"
    if seats[0] < len(table.seats):
        return table.seats[seats[0]]
    return "invited" if shown.place.is_host else "who"


def on_the_status_line(now: Situation) -> str | None:
    if ACTIONS["approve"].is_offered(now):
        return "request"
    return next_step(now) or ("ledger" if now.phase is Phase.FINISHED else None)
