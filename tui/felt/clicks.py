"""What a click on the felt or on the status line stands for."""

from engine.games.protocol import Move
from engine.hub import SeatView, Update
from engine.presentation.words.lines import KeyHint
from tui.felt.stage import Arrangement

Clicked = Move | SeatView | str | None
"""A string is the name of an action."""

_AWAITED = ("ready", "go", "resume", "start", "again")
"""The actions that a status line can be asking for."""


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


def on_the_status_line(shown: Update, hints: tuple[KeyHint, ...]) -> str | None:
    offered = {hint.action for hint in hints}
    if "approve" in offered:
        return "request"
    is_over = shown.table and shown.table.outcome
    return next((each for each in _AWAITED if each in offered), "ledger" if is_over else None)
