"""Commands for coming and going."""

from engine.bots import Level, has_levels
from engine.games import GAMES, find_game
from engine.games.settings import fold
from engine.hub import Phase
from engine.phrases import phrase
from engine.presentation.commands import reading
from engine.presentation.commands.call import Call
from engine.presentation.dialogs.games import last_choice
from engine.presentation.dialogs.lobby import follow_link, in_a_sentence
from engine.presentation.narration import levels, ways_in
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.words.lines import Controls

_ANSWERS = {"yes": True, "si": True, "no": False}
_PHASES = {
    Phase.WAITING: phrase("It has not started."),
    Phase.PLAYING: phrase("It has begun."),
    Phase.FINISHED: phrase("It has just ended."),
}


async def play(call: Call) -> Reply:
    """Alone, it is as last time. A level alone is for the last game, if that has any."""
    (text, level), last = levels.split_level(call.text), last_choice(call.session)
    game = find_game(text or last.game)
    if level and not (text or has_levels(game)):
        game = next(filter(has_levels, GAMES.values()))
    await call.visitor.play_now(game.name, level or (Level.REGULAR if text else last.level))
    return Reply(levels.needless(game, level, call.lang))


async def new(call: Call) -> Reply | None:
    game, settings = reading.game_and_settings(call, None)
    last = call.visitor.last_settings.get(game.name)
    await call.visitor.open_table(game.name, settings)
    if settings or not last:
        return None
    typed = " ".join(f"{name}={value}" for name, value in last.items())
    return Reply([call.lang.tr("For last time's settings, type: set {settings}", settings=typed)])


async def tables(call: Call) -> Reply:
    lang = call.lang
    lines = [
        lang.trn(
            "{code}: {game}, hosted by {host}, with {n} player. {phase}",
            "{code}: {game}, hosted by {host}, with {n} players. {phase}",
            listing.players,
            code=listing.code,
            game=listing.game.title,
            host=listing.host,
            phase=_PHASES[listing.phase],
        )
        for listing in call.visitor.public_tables()
    ]
    if not lines:
        return Reply([lang.tr("No public table is open. Type new and a game to open your own.")])
    return Reply([*lines, lang.tr("Type join or watch, and the table's code.")])


async def my_tables(call: Call) -> Reply:
    if mine := call.visitor.my_tables():
        return Reply([in_a_sentence(each, call.lang) for each in mine])
    return Reply([call.lang.tr("You have no seat at any table.")])


async def join(call: Call) -> Reply | None:
    link, _, last = call.needed.rpartition(" ")
    answer = _ANSWERS.get(fold(last).rstrip(".'"))
    if answer is None:
        return await follow_link(call.session, call.text)
    if not link or await follow_link(call.session, link):
        await call.visitor.answer_link(is_mine=answer)
    return None


async def watch(call: Call) -> None:
    await call.visitor.watch(call.needed)


async def add(call: Call) -> None:
    await call.visitor.add(reading.unquoted(call.needed))


async def sit(call: Call) -> None:
    await call.visitor.sit()


async def sit_out(call: Call) -> None:
    await call.visitor.sit_out(call.text or None)


async def seat(call: Call) -> None:
    await call.visitor.ask_for_seat(call.needed)


async def rejoin(call: Call) -> Reply:
    lines = ways_in.rejoin(call.update, call.session.venue, call.lang, call.visitor.secret or "")
    return Reply(lines or [call.lang.tr("You have no seat to come back to.")])


async def lobby(call: Call) -> Reply:
    update, lang = call.update, call.lang
    lines = [lang.tr("You are in the lobby.")]
    is_placed = update.place.seats or update.place.queued
    if is_placed and call.session.controls is Controls.TOUCH:
        lines.append(lang.tr("Your seat is kept."))
    elif is_placed and update.table:
        code = update.table.code
        lines.append(lang.tr("Your seat is kept. To go back, type: join {code}", code=code))
        if update.place.secret:
            lines += ways_in.rejoin(update, call.session.venue, lang)
    call.visitor.step_away()
    return Reply(lines)


async def leave(call: Call) -> None:
    await call.visitor.leave()


async def disconnect(call: Call) -> Reply:
    return Reply(quit=True)
