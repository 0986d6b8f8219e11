"""What a channel is given: the full screen, plain mode, its JSON lines, or a record."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from engine.hub import opens_a_table, tidy_code
from engine.json_lines import text_line
from engine.phrases import Phrase, Refused, excerpt, phrase
from engine.presentation.narration.ways_in import rejoin
from engine.presentation.session.session import Session
from engine.presentation.words.language import language, language_for
from server.ssh.channel import Channel
from server.ssh.context import MODERATOR, SshContext
from server.ssh.lines import Conversation
from server.ssh.moderation import moderate
from tui.app import TavolataApp
from tui.plain import run_plain
from tui.plain_json import JsonVoice

_log = logging.getLogger("tavolata.ssh")

_FAILED, _WRONG_CALL = 1, 2
_CUT = phrase("That line was too long, and only its start was read.")
_CRASH = phrase("Something went wrong on our side. Your seat is kept: connect again.")


async def serve(channel: Channel, context: SshContext) -> None:
    """Whatever goes wrong here ends this channel and no other."""
    try:
        await channel.share.turn()
        await channel.share.run(_route(channel, context))
    except Refused as refusal:
        context.gateway.events["requests_refused"] += 1
        _log.info("refused conn=%d reason=%r", channel.identity.number, refusal.reason.template)
        _fail(channel, refusal.reason)
    except Exception:
        context.gateway.events["errors"] += 1
        _log.exception("channel failed conn=%d", channel.identity.number)
        _fail(channel, _CRASH)
    finally:
        channel.end(0)


async def _route(channel: Channel, context: SshContext) -> None:
    match channel.command.lower().split():
        case _ if channel.identity.user == MODERATOR:
            await moderate(channel, context)
        case [] if channel.has_screen:
            async with context.openings.turn() as opened:
                if not channel.ended.is_set():
                    await _full_screen(channel, context, opened)
        case [] | ["plain"]:
            await _plain(channel, context)
        case ["json"]:
            await _json(channel, context)
        case ["record", code]:
            await _record(channel, context, code)
        case ["record", *words] if opens_a_table(code := tidy_code(" ".join(words))):
            await _record(channel, context, code)
        case ["record", *_]:
            wanted = phrase("Say which game: put one table code or game id after “record”.")
            _fail(channel, wanted, _WRONG_CALL)
        case _:
            unknown = phrase(
                "This is a card table, and “{command}” is not one of its commands."
                " Connect with no command to play, or use “plain”, “json” or “record CODE”.",
                command=excerpt(channel.command),
            )
            _fail(channel, unknown, _WRONG_CALL)


async def _full_screen(channel: Channel, context: SshContext, opened: Callable[[], None]) -> None:
    async with _visit(channel, context, "screen") as session:
        code = tidy_code(channel.identity.user)
        invitation = code if opens_a_table(code) else ""
        app = TavolataApp(session, channel.look, invitation=invitation, opened=opened)
        last_words = app.last_words
        await channel.show(app)
        if app.crashed:
            context.gateway.events["errors"] += 1
            channel.end(_FAILED, session.lang.say(_CRASH))
        else:
            channel.end(0, *last_words)


async def _plain(channel: Channel, context: SshContext) -> None:
    async with _visit(channel, context, "plain") as session:
        conversation = Conversation(channel, lambda: session.lang.say(_CUT))
        await run_plain(session, conversation.lines(), conversation.write)


async def _json(channel: Channel, context: SshContext) -> None:
    async with _visit(channel, context, "json") as session:
        channel.parting = lambda farewell: list(map(text_line, _parting(session, farewell)))
        conversation = Conversation(channel, lambda: text_line(session.lang.say(_CUT)))
        await run_plain(session, conversation.lines(), conversation.write, JsonVoice)


async def _record(channel: Channel, context: SshContext, code: str) -> None:
    async with context.gateway.record(channel.identity, code) as record:
        await channel.send(record)


@asynccontextmanager
async def _visit(channel: Channel, context: SshContext, mode: str) -> AsyncIterator[Session]:
    async with context.gateway.visit(channel.identity, language_for(channel.env), mode) as session:
        channel.parting = partial(_parting, session)
        try:
            yield session
        finally:
            channel.parting = None


def _parting(session: Session, farewell: Phrase) -> list[str]:
    lang = session.lang
    return [lang.say(farewell), *rejoin(session.visitor.current, session.venue, lang)]


def _fail(channel: Channel, reason: Phrase, status: int = _FAILED) -> None:
    channel.end(status, language(channel.lang).say(reason))
