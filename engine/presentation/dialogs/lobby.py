"""The tables that the lobby offers, and the ways to join one."""

from functools import partial

from engine.hub import Phase, PublicTable
from engine.phrases import phrase
from engine.presentation.session.dialog_kinds import Item, Menu, Question
from engine.presentation.session.session import Session


def tables(session: Session) -> list[Item]:
    """Mine, then the public ones."""
    visitor, tr = session.visitor, session.lang.tr
    mine = visitor.my_tables()
    items = [Item(tr("My tables"))] if mine else []
    items += [Item(code, partial(visitor.join, code), tr("go back")) for code in mine]
    if session.venue:
        public = [_listed(session, t) for t in visitor.public_tables() if t.code not in mine]
        items += [Item(tr("Public tables") if public else tr("No public tables just now."))]
        items += public
    return items


def ask_code(session: Session) -> Question:
    intro = session.lang.tr("Type the table's code, or paste the invitation line.")
    return Question(phrase("Join by code"), intro, session.visitor.join)


def _listed(session: Session, table: PublicTable) -> Item:
    visitor, tr = session.visitor, session.lang.tr
    title, is_playing = f"{table.game.title} · {table.host}", table.phase is Phase.PLAYING

    def ways_in() -> list[Item]:
        when = tr("for the next game") if is_playing else ""
        return [
            Item(tr("Take a seat"), partial(visitor.join, table.code), when, "s"),
            Item(tr("Just watch"), partial(visitor.watch, table.code), key="w"),
        ]

    seats = f"{table.players}/{table.game.max_players}"
    if is_playing:
        seats = tr("{seats} playing", seats=table.players)
    return Item(title, partial(Menu, title, ways_in), seats)
