"""One page's conversation: requests in, frames out."""

from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import partial

import msgspec

from engine.games.protocol import Move, StalePrompt
from engine.hub import Alarm, Phase, Update
from engine.phrases import Refused, phrase
from engine.presentation.actions.typed import run_command
from engine.presentation.dialogs import lobby, people
from engine.presentation.page.frames import Frames, Response
from engine.presentation.page.lobby import lobby_parts
from engine.presentation.page.menus import pressed
from engine.presentation.page.requests import Answer, Request
from engine.presentation.page.stack import DialogStack
from engine.presentation.page.steps import Parts
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.session.session import Session
from engine.presentation.words.language import LANGUAGES
from server.web.destination import Destination, Target
from server.web.messages import MALFORMED, Message
from server.web.screen.greeting import greeting

_MOST_REPLIES = 64
_SETTLING = 0.2
_TO_BE_MISSED = 120
"""Seconds within which a table finds out that a page has gone."""
_SWITCHED_OFF = phrase("This table can no longer be watched here. Ask the host for its new link.")


class Conversation:
    def __init__(self, session: Session, destination: Destination) -> None:
        self._session, self._visitor, self._destination = session, session.visitor, destination
        self._is_television = destination.target is Target.TELEVISION
        self._dialogs = DialogStack(session)
        self._replies: list[Response] = []
        self._has_come_in = False
        self._was_at_table = False
        self._may_be_namesake_until = 0.0
        self._shows_talk = not self._is_television
        self._last_line = 0

    async def start(self) -> None:
        """Once, before all else. `Refused` ends the socket with that sentence."""
        visitor, destination = self._visitor, self._destination
        if destination.target is Target.LOBBY:
            is_known = not visitor.needs_name or bool(visitor.my_tables())
        else:
            is_known = bool(destination.preview and destination.preview.is_mine)
        if is_known or destination.scripted or self._is_television:
            await visitor.arrive()
            self._has_come_in = True

    async def receive(self, message: Message) -> None:
        """One at a time, and never cut short by a socket's death."""
        try:
            request = msgspec.convert(message, Request)
        except msgspec.ValidationError:
            raise Refused(MALFORMED) from None
        visitor = self._visitor
        visitor.touch()
        reply = await self._obey(request)
        await self._keep_table_for_friends()
        if reply and (reply.lines or request.command is not None):
            draft = request.talk or "" if reply.refused else ""
            response = Response(tuple(reply.lines), reply.refused, draft)
            self._replies = [*self._replies[-_MOST_REPLIES:], response]
        # The table itself tells of a move.
        if reply or not request.move:
            visitor.tell([])
        if reply and reply.quit:
            visitor.close()

    async def frames(self) -> AsyncGenerator[object]:
        """For one socket, until the visit is over. A socket that dies cancels it."""
        visitor, clock = self._visitor, self._visitor.clock
        frames = Frames(
            self._session, self._dialogs, self._outside, is_television=self._is_television
        )
        frames.spells_out = self._destination.scripted
        alarm: Alarm | None = None
        visitor.tell([])
        try:
            while await visitor.mailbox.wait():
                updates, replies, self._replies = visitor.mailbox.collect(), self._replies, []
                self._mind_the_room(updates)
                if clock.now() < self._may_be_namesake_until:
                    await self._offer_namesakes_seat()
                frames.shows_talk, frames.last_line = self._shows_talk, self._last_line
                if frame := frames.next(self._with_replay(updates, frames), replies):
                    yield frame
                if alarm:
                    alarm.cancel()
                # An open dialog holds a result back too, and must then catch up.
                if self._dialogs and frames.playing.ends > clock.now():
                    alarm = clock.call_at(
                        frames.playing.ends + _SETTLING, partial(visitor.tell, [])
                    )
        finally:
            if alarm:
                alarm.cancel()
            self._dialogs.close_replay()

    def _with_replay(self, updates: list[Update], frames: Frames) -> list[Update]:
        replay = self._dialogs.replay
        shown = replay.in_place_of(updates) if replay else None
        if shown is None:
            self._dialogs.close_replay()
        frames.over_table = replay.parts() if replay and shown else {}
        return shown or updates

    def _outside(self) -> Parts:
        if self._has_come_in:
            return lobby_parts(self._session)
        name = "" if self._visitor.needs_name else self._visitor.name
        heading, text = greeting(self._destination, self._session.lang)
        return {"room": "welcome", "welcome": {"heading": heading, "text": text, "name": name}}

    def _mind_the_room(self, updates: list[Update]) -> None:
        """Dialogs stay behind in the room where they were opened."""
        is_at_table = updates[-1].table is not None
        if self._was_at_table and not is_at_table:
            self._dialogs.clear()
        if self._is_television and not is_at_table:
            self._visitor.dismiss(_SWITCHED_OFF)
        self._was_at_table = is_at_table
        self._has_come_in |= is_at_table

    async def _obey(self, request: Request) -> Reply | None:
        session, visitor, attempt = self._session, self._visitor, self._dialogs.attempt
        if request.command is not None:
            return await run_command(session, request.command)
        if self._is_television:
            if request.shows_talk is not None:
                self._shows_talk = request.shows_talk
            return None
        if request.move:
            return await attempt(partial(self._move, request.move))
        if request.dialog is not None:
            return await self._dialogs.handle(request)
        if request.replay:
            return await self._dialogs.control_replay(request.replay)
        if request.action:
            self._dialogs.close_replay()
            return await attempt(pressed(session, request.action, request.text))
        if request.talk is not None and not 0 < request.number <= self._last_line:
            self._last_line = max(self._last_line, request.number)
            return await attempt(partial(self._talk, request.talk, request.seen))
        if request.sit is not None and not self._has_come_in:
            return await attempt(partial(self._come_in, request.sit))
        if request.lang in LANGUAGES:
            return await attempt(partial(visitor.prefer, lang=request.lang))
        if request.sound is not None:
            return await attempt(partial(visitor.prefer, bell=request.sound))
        return None

    async def _come_in(self, name: str) -> object:
        visitor = self._visitor
        if self._destination.target is not Target.SECRET:
            await visitor.rename(name)
        if question := await lobby.follow_link(self._session):
            return question
        self._has_come_in = True
        offer = people.offer_seat(self._session)
        if not offer and visitor.current.place.name not in ("", visitor.name):
            self._may_be_namesake_until = visitor.clock.now() + _TO_BE_MISSED
        return offer

    async def _offer_namesakes_seat(self) -> None:
        """Someone who changes browser is back before their old seat is known to be empty."""
        if offer := people.offer_seat(self._session):
            self._may_be_namesake_until = 0.0
            await self._dialogs.attempt(lambda: offer)

    async def _move(self, answer: Answer) -> None:
        """A second tap, or one on a page that is out of date, is no move and no mistake."""
        move = Move(answer.verb, answer.target, answer.cards)
        for prompt in self._visitor.current.place.prompts:
            if (prompt.ticket, prompt.seat) == (answer.ticket, answer.seat) and prompt.allows(move):
                with suppress(StalePrompt):
                    await self._visitor.move(prompt, move)
                return

    async def _talk(self, text: str, seen: str) -> Reply | None:
        if not text.startswith("/"):
            self._visitor.say(text)
            return None
        prompts = self._visitor.current.place.prompts
        shown = tuple(prompt for prompt in prompts if prompt.optional or prompt.ticket == seen)
        return await run_command(self._session, text, prompts=shown)

    async def _keep_table_for_friends(self) -> None:
        """A host's waiting room shows the invitation unasked."""
        table, place = self._visitor.current.table, self._visitor.current.place
        is_inviting = table and place.is_host and table.phase is Phase.WAITING
        if table and is_inviting and not (table.practice or self._destination.scripted):
            with suppress(Refused):
                await self._visitor.invite()
