"""My past games, and getting hold of their records."""

from functools import partial

from engine.hub import PastGame
from engine.phrases import phrase
from engine.presentation.narration import results
from engine.presentation.session.dialog_kinds import Item, Menu, Reply, Sheet
from engine.presentation.session.session import Session
from engine.presentation.words.lines import Controls, CopyLine


async def past_games(session: Session) -> Menu:
    lang = session.lang
    items = [
        Item(
            f"{lang.day(past.ended, brief=True)}  {results.title_of(past)}",
            partial(_how_to_fetch if session.venue else _save, session, past),
            lang.tr("{name} won", name=past.winner),
            stays=True,
        )
        for past in await session.visitor.past_games()
    ]
    if items and session.venue:
        intro = lang.tr("Choose a game to see how to fetch its record.")
    elif items:
        intro = lang.tr("Choose a game to save its record in this folder.")
    elif not session.visitor.is_remembered:
        intro = lang.tr("Games are listed for those who come with an SSH key.")
    else:
        intro = lang.tr("You have not finished a game yet.")
    return Menu(phrase("My past games"), lambda: items, intro)


async def save_last(session: Session) -> Reply | None:
    table = session.visitor.current.table
    if table is None:
        return None
    return await _saved(session, table.game.name, await session.visitor.last_record())


def _how_to_fetch(session: Session, past: PastGame) -> Sheet:
    assert session.venue
    link = session.venue.record_link(past.id) if session.controls is Controls.TOUCH else None
    lines = [
        results.past_game(past, session.lang),
        session.lang.tr("To fetch the record and check it:"),
        "",
        CopyLine(link) if link else f"{session.venue.record(past.id)} > game.json",
        "tavolata verify game.json",
    ]
    return Sheet(results.title_of(past), lambda: lines, to_copy=True)


async def _save(session: Session, past: PastGame) -> Reply:
    return await _saved(session, past.game, await session.visitor.record(past.id))


async def _saved(session: Session, game: str, record: bytes) -> Reply:
    file = await session.device.save_record(game, record)
    return Reply([session.lang.tr("Saved. To watch it again: tavolata replay {file}", file=file)])
