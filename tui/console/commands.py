"""The one table of a moderator's commands: for scripts, for the console, and for help."""

import difflib
import json
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from engine.hub import NotAModerator
from engine.phrases import Phrase, Refused, excerpt, phrase, plural
from engine.text.durations import write_duration
from tui.console import listings
from tui.console.context import ConsoleContext
from tui.console.listings import Listing
from tui.console.parsing import CommandCall, Takes, WrongCall, first_word, parse_arguments
from tui.console.vitals import Vitals

DONE, REFUSED, WRONG_CALL = 0, 1, 2
JSON, ADDRESS = "json", "address"
_ALIASES = {"?": "help", "-h": "help", "--help": "help", "exit": "quit"}

_Run = Callable[[ConsoleContext, CommandCall], Awaitable[Phrase | str]]


class ModeratorCommand(NamedTuple):
    name: str
    takes: Takes
    summary: Phrase
    run: _Run
    flags: tuple[str, ...] = ()

    @property
    def usage(self) -> str:
        words = (self.name, self.takes.value, *(f"[--{flag}]" for flag in self.flags))
        return " ".join(filter(None, words))


class CommandResult(NamedTuple):
    text: str
    status: int = DONE


async def run_moderator_command(context: ConsoleContext, line: str) -> CommandResult:
    """A refusal is an answer like any other, unless it is that this is no moderator."""
    try:
        return CommandResult(await execute(context, parse_line(context, line)))
    except NotAModerator:
        raise
    except Refused as refusal:
        status = WRONG_CALL if isinstance(refusal, WrongCall) else REFUSED
        return CommandResult(context.lang.say(refusal.reason), status)


def parse_line(context: ConsoleContext, line: str) -> CommandCall:
    word, rest = first_word(line)
    command = _find(word)
    if rest.lower() in ("--help", "-h"):
        return CommandCall("help", command.name)
    call = parse_arguments(
        command.name, rest, command.takes, command.flags, context.moderator.knows
    )
    if call is None:
        raise WrongCall(phrase("Write it like this: {usage}", usage=command.usage))
    return call


async def execute(context: ConsoleContext, call: CommandCall) -> str:
    context.moderator.check()
    answer = await COMMANDS[call.name].run(context, call)
    return answer if isinstance(answer, str) else context.lang.say(answer)


def is_quit(line: str) -> bool:
    word, _ = first_word(line)
    return _ALIASES.get(word, word) == "quit"


def _find(word: str) -> ModeratorCommand:
    if command := COMMANDS.get(_ALIASES.get(word, word)):
        return command
    word = excerpt(word)
    if near := difflib.get_close_matches(word, COMMANDS, 1):
        raise WrongCall(
            phrase("“{word}” is not a command. Did you mean {near}?", word=word, near=near[0])
        )
    raise WrongCall(phrase("“{word}” is not a moderator's command: try help.", word=word))


def _lists(
    name: str, summary: Phrase, listing: Listing[Any], takes: Takes = Takes.NOTHING
) -> ModeratorCommand:
    async def run(context: ConsoleContext, call: CommandCall) -> str:
        rows = await listing.fetch(context.moderator, call)
        if JSON in call.flags:
            return json.dumps([listing.data(row) for row in rows], ensure_ascii=False)
        return "\n".join(listing.lines(rows, context))

    return ModeratorCommand(name, takes, summary, run, (JSON,))


async def _health(context: ConsoleContext, call: CommandCall) -> str:
    vitals = Vitals.of(context)
    if JSON in call.flags:
        return json.dumps(vitals.data())
    figures = [f"{figure.label}: {figure.value}" for figure in vitals.figures(context.lang)]
    return "\n".join([*figures, *vitals.warnings(context.lang)])


async def _watch(context: ConsoleContext, call: CommandCall) -> Phrase:
    raise WrongCall(phrase("Watching needs the console. To read a table's chat, use chat CODE."))


async def _kick(context: ConsoleContext, call: CommandCall) -> Phrase:
    return phrase("{name} has been disconnected.", name=await context.moderator.kick(call.target))


async def _mute(context: ConsoleContext, call: CommandCall) -> Phrase:
    return phrase("{name} is muted at every table.", name=await context.moderator.mute(call.target))


async def _unmute(context: ConsoleContext, call: CommandCall) -> Phrase:
    return phrase("{name} is no longer muted.", name=await context.moderator.unmute(call.target))


async def _ban(context: ConsoleContext, call: CommandCall) -> Phrase:
    ban = await context.moderator.ban(call.target, call.seconds, by_address=ADDRESS in call.flags)
    term = (
        phrase("until unbanned")
        if call.seconds is None
        else phrase("for {duration}", duration=write_duration(call.seconds))
    )
    if ban.address is None:
        return phrase("{name} is banned {term}.", name=ban.name, term=term)
    return phrase(
        "{name} is banned {term}, and so is everyone at {address}.",
        name=ban.name,
        term=term,
        address=ban.address,
    )


async def _unban(context: ConsoleContext, call: CommandCall) -> Phrase:
    return phrase("{name} is no longer banned.", name=await context.moderator.unban(call.target))


async def _close(context: ConsoleContext, call: CommandCall) -> Phrase:
    return phrase("The table {code} is closed.", code=await context.moderator.close(call.target))


async def _host(context: ConsoleContext, call: CommandCall) -> Phrase:
    code, _, who = call.target.partition(" ")
    return phrase("{name} is now the host.", name=await context.moderator.make_host(code, who))


async def _announce(context: ConsoleContext, call: CommandCall) -> Phrase:
    return phrase("Announced: {text}", text=await context.moderator.announce(call.target))


async def _drain(context: ConsoleContext, call: CommandCall) -> Phrase:
    await context.moderator.drain(call.on)
    if not call.on:
        return phrase("New games can start again.")
    return plural(
        "Draining: no new game can start. {n} is still in play.",
        "Draining: no new game can start. {n} are still in play.",
        context.moderator.overview().games,
    )


async def _lockdown(context: ConsoleContext, call: CommandCall) -> Phrase:
    await context.moderator.lockdown(call.on)
    if call.on:
        return phrase("Lockdown: guests and new keys come in by private invitation only.")
    return phrase("The lockdown is over: anyone may come in.")


async def _help(context: ConsoleContext, call: CommandCall) -> str:
    say = context.lang.say
    shown = [_find(call.target.lower())] if call.target else list(COMMANDS.values())
    width = max(len(command.usage) for command in shown)
    lines = [f"{command.usage:{width}}  {say(command.summary)}" for command in shown]
    notes = [say(note) for takes, note in NOTES.items() if any(c.takes is takes for c in shown)]
    return "\n".join([*lines, "", *notes]).rstrip()


NOTES = {
    Takes.WHO: phrase("WHO is the id that players lists, or a name that only one player has."),
    Takes.TERM: phrase("DURATION is like 90s, 30m, 1h30m or 7d. With none, a ban lasts for good."),
}
COMMANDS = {
    command.name: command
    for command in (
        _lists("tables", phrase("List the open tables"), listings.TABLES),
        _lists("players", phrase("List everyone connected, with their ids"), listings.PLAYERS),
        _lists("reports", phrase("List what players have reported"), listings.REPORTS),
        ModeratorCommand(
            "watch", Takes.CODE, phrase("Watch a table unseen, in the console"), _watch
        ),
        _lists("chat", phrase("Read a table's chat"), listings.CHAT, Takes.CODE),
        ModeratorCommand("kick", Takes.WHO, phrase("Disconnect someone, who may come back"), _kick),
        ModeratorCommand("mute", Takes.WHO, phrase("Silence someone at every table"), _mute),
        ModeratorCommand("unmute", Takes.WHO, phrase("Let them speak again"), _unmute),
        _lists("mutes", phrase("List who is muted"), listings.MUTES),
        ModeratorCommand(
            "ban", Takes.TERM, phrase("Keep out a key, or a whole address"), _ban, (ADDRESS,)
        ),
        ModeratorCommand("unban", Takes.WHO, phrase("Lift a ban"), _unban),
        _lists("bans", phrase("List the bans in force"), listings.BANS),
        ModeratorCommand("close", Takes.CODE, phrase("Close a table, and end its game"), _close),
        ModeratorCommand("host", Takes.CODE_AND_NAME, phrase("Give a table another host"), _host),
        ModeratorCommand("announce", Takes.TEXT, phrase("Tell everyone connected"), _announce),
        ModeratorCommand(
            "drain", Takes.SWITCH, phrase("Let games finish, and start no others"), _drain
        ),
        ModeratorCommand(
            "lockdown", Takes.SWITCH, phrase("Let newcomers in by invitation only"), _lockdown
        ),
        _lists("audit", phrase("List who did what to whom"), listings.AUDIT, Takes.COUNT),
        ModeratorCommand(
            "health", Takes.NOTHING, phrase("Show how the server is doing"), _health, (JSON,)
        ),
        ModeratorCommand("help", Takes.TOPIC, phrase("List these commands"), _help),
    )
}
