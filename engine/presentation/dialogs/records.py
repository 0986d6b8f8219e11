"""My past games, and getting hold of their records."""

from functools import partial

from engine.phrases import phrase
from engine.presentation.dialogs import history
from engine.presentation.narration import results
from engine.presentation.session.dialog_kinds import Item, Menu, Reply, Sheet
from engine.presentation.session.session import Session
from engine.presentation.words.lines import Controls, CopyLine
from engine.record import Record, dump_record, read_records


async def past_games(session: Session) -> Menu:
    lang = session.lang
    items = [
        Item(
            f"{lang.day(past.ended, brief=True)}  {results.title_of(past.game)}",
            partial(history.replay, session, past.id),
            results.who_won(past.winners, lang).rstrip("."),
        )
        for past in await session.visitor.past_games()
    ]
    if items:
        intro = lang.tr("Choose a game to see it again.")
    elif not session.visitor.is_remembered:
        intro = lang.tr("Games are listed for those who come with an SSH key.")
    else:
        intro = lang.tr("You have not finished a game yet.")
    return Menu(phrase("My past games"), lambda: items, intro)


async def save_last(session: Session) -> Reply:
    (record,) = read_records(await session.visitor.last_record())
    return await _saved(session, record)


def checking(session: Session, record: Record) -> Sheet:
    """For a replay, which has been checked already: how to check it oneself."""
    venue, lang, fairness = session.venue, session.lang, record.fairness
    lines = [
        lang.tr("Every card of this game follows from its seed and its cuts."),
        lang.tr("The shuffle's commitment: {commitment}", commitment=fairness.commitment),
        lang.tr("The shuffle's seed: {seed}", seed=fairness.seed),
    ]
    if venue is None or record.id is None:
        # It stays open, since the replay beneath has nowhere to say how that went.
        save = Item(
            lang.tr("Save its record"), partial(_saved, session, record), key="s", stays=True
        )
        return Sheet(phrase("Check the shuffle"), lambda: lines, lambda: [save])
    link = venue.record_link(record.id) if session.controls is Controls.TOUCH else None
    lines += [
        "",
        lang.tr("To fetch the record and check it:"),
        CopyLine(link) if link else f"{venue.record(record.id)} > game.json",
        "tavolata verify game.json",
    ]
    return Sheet(phrase("Check the shuffle"), lambda: lines, to_copy=True)


async def _saved(session: Session, record: Record) -> Reply:
    file = await session.device.save_record(record.game, dump_record(record))
    return Reply([session.lang.tr("Saved. To watch it again: tavolata replay {file}", file=file)])
