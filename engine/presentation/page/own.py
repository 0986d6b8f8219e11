"""What one page alone is sent, apart from the table: its hand, its grids, and the pinned line."""

from engine.hub import Update
from engine.presentation.page.hand import hand_of
from engine.presentation.session.session import Session
from engine.presentation.session.welcome import pinned
from engine.presentation.tableau.game_tableau import tableau_of


def own_parts(session: Session, update: Update, *, shows_talk: bool) -> dict[str, object]:
    parts: dict[str, object] = {}
    if shows_talk and update.table and update.table.pin and (pin := _pin(session)):
        parts["pin"] = pin
    if update.place.prompts and (hand := hand_of(session, update)):
        parts["hand"] = hand
    return parts


def grid_parts(session: Session, update: Update, view: object) -> dict[str, object]:
    table, seats = update.table, update.place.seats
    assert table
    tableau, visitor = tableau_of(table.game), session.visitor
    if not tableau.has_grids:
        return {}
    names = {seat: table.seats[seat].name if len(seats) > 1 else "" for seat in seats}
    grids = (
        grid
        for seat, whose in names.items()
        for grid in tableau.grids(view, seat, whose, session.lang, visitor.preferences)
    )
    return {f"grid-{number}": grid for number, grid in enumerate(grids)}


def _pin(session: Session) -> dict[str, str] | None:
    pin = pinned(session)
    if pin and pin.text == pin.link:
        pin = pin._replace(before=session.lang.tr("From {name}, open:", name=pin.name) + " ")
    return pin._asdict() if pin else None
