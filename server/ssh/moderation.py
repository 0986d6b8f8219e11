"""A moderator's channel: the console, one command, or one command a line."""

import asyncio
import logging

from engine.hub import Moderator
from engine.phrases import phrase
from engine.presentation.session.session import Session
from server.ssh.channel import Channel
from server.ssh.context import SshContext
from server.ssh.lines import Conversation
from tui.console.app import ConsoleApp
from tui.console.commands import DONE, REFUSED, is_quit, run_moderator_command
from tui.console.context import ConsoleContext

_log = logging.getLogger("tavolata.ssh")

_REMOVED = phrase("Your key is no longer a moderator's.")


async def moderate(channel: Channel, context: SshContext) -> None:
    """The hub is told of no visitor, so neither a full server nor a ban keeps a moderator out."""
    key = channel.identity.key
    moderator = Moderator(context.gateway.hub, key, context.moderators.name_of)
    assert key is not None
    _log.info("moderating conn=%d by=%r", channel.identity.number, moderator.check())
    session = Session(moderator.bystander(), context.gateway.venue, channel.lang)
    console = ConsoleContext(moderator, session, context.health)
    # The players' farewell speaks of their game.
    channel.parting = lambda _: [console.lang.tr("The server is stopping.")]

    async def end_on_removal() -> None:
        await context.moderators.removal_of(key)
        channel.end(REFUSED, console.lang.say(_REMOVED))

    guard = asyncio.create_task(end_on_removal())
    try:
        if channel.command.lower() not in ("", "plain"):
            channel.end(await _answer(channel, console, channel.command))
        elif channel.command or not channel.has_screen:
            channel.end(await _converse(channel, console))
        else:
            await _full_screen(channel, console, context)
    finally:
        guard.cancel()


async def _full_screen(channel: Channel, console: ConsoleContext, context: SshContext) -> None:
    app = ConsoleApp(console, channel.look)
    await channel.show(app)
    if app.crashed:
        context.gateway.events["errors"] += 1
        channel.end(REFUSED, console.lang.tr("The console has failed. The server's log says why."))
    elif context.moderators.name_of(channel.identity.key or "") is None:
        channel.end(REFUSED, console.lang.say(_REMOVED))


async def _converse(channel: Channel, console: ConsoleContext) -> int:
    """Every line runs, whatever became of those before it. Returns the worst status."""
    tr, worst = console.lang.tr, DONE
    talk = Conversation(channel, lambda: tr("That line was too long, and only its start was read."))
    if channel.term is not None:
        await channel.print(tr("Type one command a line: help lists them, and quit leaves."))
    async for line in talk.lines():
        if is_quit(line):
            break
        if line.strip()[:1] not in ("", "#"):
            worst = max(worst, await _answer(channel, console, line))
    return worst


async def _answer(channel: Channel, console: ConsoleContext, line: str) -> int:
    text, status = await run_moderator_command(console, line)
    await channel.print(text, error=status != DONE)
    return status
