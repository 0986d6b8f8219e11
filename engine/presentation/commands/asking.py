"""Commands that change nothing, and describe something."""

from functools import partial

from engine.games import GAMES, counts, find_game
from engine.presentation.commands.call import Call
from engine.presentation.dialogs import sheets
from engine.presentation.narration import choice, game_terms, overview, shuffles
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.session.reminders import what_now


async def look(call: Call) -> Reply:
    return Reply(overview.look(call.update, call.lang) + what_now(call.session, call.update))


async def who(call: Call) -> Reply:
    return Reply(overview.who(call.table, call.lang))


async def fair(call: Call) -> Reply:
    return Reply(
        shuffles.fairness(call.table, call.session.venue, call.lang),
        on_screen=partial(sheets.fairness, call.session),
    )


async def rules(call: Call) -> Reply:
    table, lang = call.update.table, call.lang
    if call.text:
        game = find_game(call.text)
    elif table:
        game = table.game
    else:
        lines = list(choice.in_sentences(0, lang))
        more = lang.tr("For a game's whole rules, type rules {games}.", games=lang.one_of(GAMES))
        return Reply([*lines, more])
    in_force = table.rules if table and table.game is game else None
    lines = [f"{part.title}: {part.text}" for part in game_terms.rules(game, in_force, lang)]
    players = counts.in_words(game)
    heading = lang.tr("The rules of {game}, for {players}.", game=game.title, players=players)
    return Reply(
        [heading, *lines], on_screen=None if call.text else partial(sheets.rules, call.session)
    )
