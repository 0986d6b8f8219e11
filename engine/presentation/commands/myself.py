"""Commands about the person: their name, their language, and what is kept of them."""

from engine.games.settings import fold
from engine.phrases import Refused, phrase
from engine.presentation.commands import reading
from engine.presentation.commands.call import Call
from engine.presentation.narration import levels, results, ways_in
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.words.language import language_for
from engine.text.matching import look_alike

_CONFIRMING = ("everything", "tutto")
_LANGUAGE_NAMES = {"english": "en", "inglese": "en", "italian": "it", "italiano": "it"}


async def name(call: Call) -> Reply | None:
    before = call.update.place.name
    if call.text:
        wanted, table = reading.unquoted(call.text), call.update.table
        for empty in (*table.claimable, *table.absent) if table else ():
            if look_alike(empty, wanted):
                return Reply([ways_in.coming_back(empty, call.lang)])
        was_in_doubt = call.update.place.namesake
        await call.visitor.rename(wanted)
        if was_in_doubt:
            await call.visitor.sit()
    if call.update.table and call.update.place.name != before:
        return None
    name = call.update.place.name or call.visitor.name
    return Reply([call.lang.tr("Your name is {name}.", name=name)])


def language_named(typed: str) -> str | None:
    return _LANGUAGE_NAMES.get(fold(typed)) or language_for({"LANG": fold(typed)})


async def lang(call: Call) -> Reply:
    code = language_named(call.needed)
    if code is None:
        raise Refused(phrase("Type lang en for English, or lang it for Italian."))
    await call.visitor.prefer(lang=code)
    return Reply([call.lang.tr("From now on we speak English.")])


async def ascii_only(call: Call) -> Reply:
    on = reading.switch(call)
    await call.visitor.prefer(ascii=on)
    if on:
        return Reply([call.lang.tr("No more accents or signs. Type ascii off to have them back.")])
    return Reply([call.lang.tr("Accents and signs are back.")])


async def games(call: Call) -> Reply:
    lang, venue = call.lang, call.session.venue
    if venue and not call.visitor.is_remembered:
        return Reply([lang.tr("Past games are kept for those who connect with an SSH key.")])
    games = await call.visitor.past_games()
    if not games:
        return Reply([lang.tr("You have no past games here.")])
    lines = [results.past_game(game, lang) for game in games]
    lines += levels.record(await call.visitor.scores(), lang)
    if venue:
        line = venue.record(games[0].id)
        lines.append(lang.tr("To see one again, type replay and its id."))
        lines.append(
            lang.tr("To fetch a record, give its id, as for the latest: {line}", line=line)
        )
    return Reply(lines)


async def forget(call: Call) -> Reply:
    if fold(call.text) not in _CONFIRMING:
        raise Refused(
            phrase(
                "This erases your name, also from past games, and your preferences, for good. "
                "To go ahead, type: forget everything"
            )
        )
    # In the language that is about to be forgotten.
    done = call.lang.tr("Erased. In past games you are now Anon.")
    await call.visitor.forget_me()
    return Reply([done])
