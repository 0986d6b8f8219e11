"""Commands for talking, and for not listening."""

from functools import partial

from engine.games.settings import fold
from engine.hub import Reaction
from engine.phrases import Refused, phrase
from engine.presentation.commands import reading
from engine.presentation.commands.call import Call
from engine.presentation.dialogs import sheets, table
from engine.presentation.narration.events import REACTIONS
from engine.presentation.narration.overview import names_at
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.words.language import LANGUAGES, language
from engine.presentation.words.lines import Kind, Line


async def say(call: Call) -> None:
    call.visitor.say(call.needed)


async def react(call: Call) -> Reply | None:
    lang = call.lang
    for position, reaction in enumerate(Reaction, 1):
        spoken = (language(code).say(REACTIONS[reaction]) for code in LANGUAGES)
        if _bare(call.text) in (str(position), reaction.value, *map(_bare, spoken)):
            call.visitor.react(reaction)
            return None
    words = lang.one_of(lang.say(said).rstrip("!").lower() for said in REACTIONS.values())
    reason = phrase("Type react and one of these: {words}.", words=words)
    if call.text:
        raise Refused(reason)
    return Reply(
        [lang.say(reason)],
        on_screen=partial(table.react, call.session) if call.update.table else None,
    )


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


async def chat(call: Call) -> Reply:
    history = call.visitor.chat_history()
    lines = [Line(said.text, Kind.CHAT, said.name).spelled_out() for said in history]
    lines = lines or [call.lang.tr("Nobody has said anything yet.")]
    return Reply(lines, on_screen=partial(sheets.chat, call.session) if call.update.table else None)


async def ignore(call: Call) -> Reply:
    name = call.visitor.ignore(call.needed)
    return Reply([call.lang.tr("You no longer hear {name}. To undo it, type unignore.", name=name)])


async def unignore(call: Call) -> Reply:
    ignored = list(call.visitor.ignored.values())
    name = call.visitor.ignore(call.text or (ignored[-1] if ignored else call.needed), on=False)
    return Reply([call.lang.tr("You hear {name} again.", name=name)])


async def report(call: Call) -> Reply:
    everyone = (*names_at(call.table), *call.table.queue, *call.table.watchers)
    name, reason = reading.leading_name(call.needed, everyone)
    call.visitor.report(name, reason)
    return Reply([call.lang.tr("Your report about {name} has gone to the moderators.", name=name)])
