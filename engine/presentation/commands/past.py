"""Commands about what has been played at the table."""

import asyncio
from functools import partial

from engine.games import find_game
from engine.hub import ALL_GAMES
from engine.presentation.commands import reading
from engine.presentation.commands.call import Call
from engine.presentation.dialogs import history, records
from engine.presentation.narration import results, standings, summary
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.words.lines import Controls

_MOVES_A_SLICE = 50


async def ledger(call: Call) -> Reply:
    lines = results.ledger(call.table.ledger, call.table.debts, call.lang)
    return Reply(lines, on_screen=partial(history.evening_sheet, call.session))


async def evening(call: Call) -> Reply:
    """One that is asked for by its number also gives each game's id, for `replay`."""
    number = reading.number(call) if call.text else None
    found = await history.evening_at(call.session, number)
    told = found.summary()
    if number is not None:
        story = (
            line if each.stopped_seed else f"{line} {call.lang.tr('Its id is {id}.', id=each.id)}"
            for line, each in zip(told.story, found.chapters(), strict=True)
        )
        told = told._replace(story=tuple(story))
    return Reply(told.as_text(), on_screen=partial(history.evening_sheet, call.session, number))


async def evenings(call: Call) -> Reply:
    lines = [summary.in_history(each, call.lang) for each in await call.visitor.evenings()]
    more = call.lang.tr("For one evening and its games, type summary and its number.")
    return Reply([*lines, more], on_screen=partial(history.evenings, call.session))


async def all_time(call: Call) -> Reply:
    game = find_game(call.text).name if call.text else ALL_GAMES
    lines = standings.in_sentences(await call.visitor.all_time(), game, call.lang)
    return Reply(lines, on_screen=partial(history.standings_sheet, call.session, game))


async def replay(call: Call) -> Reply:
    found, lang = await history.replay(call.session, call.text), call.lang
    if call.session.controls is not Controls.TYPED:
        return Reply(on_screen=lambda: found)
    record = found.record
    game, names = results.title_of(record.game), record.players
    lines = [lang.tr("{game} again, with every card face up: {names}.", game=game, names=names)]
    for move in range(found.moves + 1):
        lines += (line.text for line in found.told(move, lang))
        if move % _MOVES_A_SLICE == 0:
            await asyncio.sleep(0)
    checking = records.checking(call.session, record).blocks()
    return Reply([*lines, *(line for line in checking if line and isinstance(line, str))])
