"""The host's commands. The hub checks the right, and tells the table what was done."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from engine.bots import Level
from engine.games.settings import fold
from engine.hub import Hosting, Phase
from engine.phrases import Refused, phrase
from engine.presentation.commands import reading
from engine.presentation.commands.call import Call, Handler
from engine.presentation.dialogs import games, hosts, lobby, setup, sheets
from engine.presentation.narration import choice, game_terms, levels, overview, ways_in
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.session.session import Session

_OFF = ("off", "no", "spento")
_STAY = ("stay", "restano", "resta")
_YES = re.compile(r"[\s,]+(?:yes|s[iì]'?)\.?$", re.IGNORECASE)


def asks(request: Callable[[Hosting], Awaitable[None]]) -> Handler:
    """For a command that only passes a request on."""
    return lambda call: request(call.visitor.as_host)


def asks_about(request: Callable[[Hosting, str], Awaitable[None]]) -> Handler:
    return lambda call: request(call.visitor.as_host, call.needed)


async def configure(call: Call) -> Reply | None:
    if not call.text:
        lines = game_terms.settings(call.table, call.lang)
        may_change = call.update.place.is_host and call.table.phase is Phase.WAITING
        return Reply(lines, on_screen=partial(setup.set_up, call.session) if may_change else None)
    game, settings = reading.game_and_settings(call, call.table.game)
    await call.visitor.as_host.configure(game.name, settings)
    return None


async def game(call: Call) -> Reply | None:
    if not call.text:
        lines = choice.in_sentences(choice.people_at(call.table), call.lang)
        how = call.lang.tr("To change it, type game and its name.")
        if call.table.phase is not Phase.WAITING:
            how = call.lang.tr("After a game, type again and the name of the next.")
        may_change = call.update.place.is_host and call.table.phase is not Phase.PLAYING
        menu = partial(games.change_game, call.session) if may_change else None
        return Reply([*lines, how], on_screen=menu)
    chosen, settings = reading.game_and_settings(call, None)
    await call.visitor.as_host.configure(chosen.name, settings)
    return None


async def again(call: Call) -> None:
    game, settings = reading.game_and_settings(call, call.table.game)
    await call.visitor.as_host.again(game.name if call.text else None, settings)


async def bot(call: Call) -> Reply:
    text, level = levels.split_level(call.text)
    if text and not text[0].isdigit():
        raise Refused(
            phrase(
                "A bot's level is {levels}. Type it like this: {usage}",
                levels=call.lang.one_of(levels.LEVELS.values()),
                usage=call.action.usage(call.lang),
            )
        )
    count = reading.number(replace(call, text=text)) if text else 1
    await call.visitor.as_host.add_bots(count, level or Level.REGULAR)
    return Reply(levels.needless(call.table.game, level, call.lang))


async def partner(call: Call) -> None:
    """With one name, that player and I."""
    names = reading.several_names(call.needed, overview.names_at(call.table))
    if len(names) > 2:
        raise call.misused()
    await call.visitor.as_host.pair(*[call.update.place.name, *names][-2:])


async def seats(call: Call) -> Reply | None:
    table = call.table
    if not call.text:
        return Reply(overview.line_up(table, call.lang))
    names = reading.several_names(call.text, (*overview.names_at(table), *table.queue))
    await call.visitor.as_host.arrange(names)
    return None


async def new_code(call: Call) -> Reply:
    word, before = fold(call.text).rstrip("."), call.table.watchers
    if word not in ("", *_STAY):
        raise call.misused()
    await call.visitor.as_host.replace_code(watchers_stay=bool(word))
    lines = ways_in.invitation(call.table, call.session.venue, call.lang)
    if gone := tuple(name for name in before if name not in call.table.watchers):
        lines.append(
            call.lang.tr("These watchers have gone, and will need it: {names}.", names=gone)
        )
    return Reply(
        lines, on_screen=partial(sheets.invitation, call.session) if call.session.venue else None
    )


async def next_game(call: Call) -> None:
    if following := call.session.situation.next_game:
        await call.visitor.as_host.again(following.name)


async def toggle_lock(session: Session) -> None:
    await session.visitor.as_host.lock(not session.situation.locked)


async def lock(call: Call) -> None:
    await call.visitor.as_host.lock(reading.switch(call))


async def stop(call: Call) -> Reply | None:
    host, lang = call.visitor.as_host, call.lang
    host.check_may_stop()
    if not call.text:
        how = lang.tr("To stop it, type: stop yes")
        question = f"{lang.say(hosts.STOP_WARNING)} {how}"
        return Reply([question], on_screen=partial(hosts.stop, call.session))
    if not reading.switch(call):
        return Reply([lang.tr("The game goes on.")])
    await host.stop()
    return None


async def title(call: Call) -> None:
    await call.visitor.as_host.set_title(reading.unquoted(call.text))


async def close(call: Call) -> Reply | None:
    lang = call.lang
    await call.visitor.check_may_close()
    if not call.text:
        question = f"{lang.say(lobby.CLOSE_WARNING)} {lang.tr('To go ahead, type: close yes')}"
        return Reply([question], on_screen=partial(lobby.close, call.session))
    if not reading.switch(call):
        return Reply([lang.tr("The table stays.")])
    await call.visitor.close_table()
    return None


async def merge(call: Call) -> Reply | None:
    text, is_sure = _YES.subn("", call.needed)
    names = [reading.unquoted(name.strip()) for name in text.split(",")]
    if len(names) == 1:
        names = reading.several_names(text, hosts.everyone_known(call.table))
    if len(names) != 2:
        raise call.misused()
    if is_sure:
        await call.visitor.as_host.merge(*names)
        return None
    first, second = names
    how = call.lang.tr("To go ahead, type: merge {first}, {second} yes", first=first, second=second)
    question = f"{hosts.merge_warning(call.session, first, second)} {how}"
    return Reply([question], on_screen=partial(hosts.confirm_merge, call.session, first, second))


async def patience(call: Call) -> None:
    name, _, last = call.needed.rpartition(" ")
    is_off = bool(name) and fold(last).rstrip(".") in _OFF
    await call.visitor.as_host.be_patient(name if is_off else call.text, on=not is_off)


async def pin(call: Call) -> None:
    await call.visitor.as_host.pin(call.text)


async def unmute(call: Call) -> None:
    await call.visitor.as_host.mute(call.needed, on=False)


async def approve(call: Call) -> None:
    await call.visitor.as_host.answer_request(True, call.text or None)


async def deny(call: Call) -> None:
    await call.visitor.as_host.answer_request(False, call.text or None)
