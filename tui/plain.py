"""Plain mode: whole sentences out, one command a line in, no cursor movement and no colour."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from functools import partial

from engine.hub import Advice, Alarm, Update
from engine.phrases import Refused, phrase, plural
from engine.presentation.actions.typed import run_command
from engine.presentation.dialogs.lobby import follow_link
from engine.presentation.narration import ways_in
from engine.presentation.narration.events import narrate
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.session.reminders import reminders
from engine.presentation.session.session import Session
from engine.presentation.words.lines import Controls, Kind, Line
from tui.art.text import to_ascii
from tui.plain_input import Lines

Write = Callable[[str], Awaitable[None]]

_SPELLED_OUT = str.maketrans({"€": "EUR", "…": "..."})
_WARNING_SECONDS = 10
_BETWEEN_PASSING = 3.0
"""Seconds between two bids that are told: about what a screen reader takes over one."""
_FELL_BEHIND = phrase("Your connection fell behind, and some lines were skipped. Type look.")


async def run_plain(
    session: Session, lines: AsyncIterator[str], write: Write, kind: "type[Voice] | None" = None
) -> None:
    """Until `quit`, the end of the input, or the hub's farewell. The caller closes the visitor."""
    session.controls = Controls.TYPED
    typed = Lines(lines, session.visitor.clock)
    voice = (kind or Voice)(session, typed, write)
    await voice.greet()
    listening = asyncio.ensure_future(voice.listen())
    reading: asyncio.Future[str | None] | None = None
    try:
        while not session.visitor.mailbox.closed:
            reading = asyncio.ensure_future(typed.next())
            await asyncio.wait((reading, listening), return_when=asyncio.FIRST_COMPLETED)
            if listening.done():
                listening.result()
                break
            line = reading.result()
            if line is None or not await voice.obey(line):
                break
        await voice.say_goodbye()
    finally:
        voice.warn_before(None)
        tasks = [task for task in (listening, reading) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await typed.close()


class Voice:
    """Everything that is said to one person, in order, and once."""

    def __init__(self, session: Session, typed: Lines, write: Write) -> None:
        self._typed = typed
        self._session, self._visitor, self._write = session, session.visitor, write
        self._speaking = asyncio.Lock()
        self._obeying = False
        self._written = self._lost = 0
        self._reminded: dict[object, str] = {}
        self._secret: str | None = None
        self._deadline: float | None = None
        self._warning: Alarm | None = None
        self._held: Line | None = None
        """The latest passing line, if it came too soon after another."""
        self._quiet_until = 0.0

    async def greet(self) -> None:
        lang, visitor = self._session.lang, self._visitor
        lines = [lang.tr("Welcome to Tavolata! Type help for the commands. In italiano: lang it")]
        if visitor.needs_name:
            lines.append(lang.tr("To choose your name, type name and then your name."))
        await self._say(lines)
        try:
            if question := await follow_link(self._session):
                await self._say(question.lines)
        except Refused as refusal:
            await self._say([lang.say(refusal.reason)])
        await self._catch_up()

    async def listen(self) -> None:
        while await self._visitor.mailbox.wait():
            await self._catch_up()

    async def obey(self, line: str) -> bool:
        """Run a command, and say all that comes of it at once. False if it was the last."""
        self._visitor.touch()
        await self._catch_up()
        written, self._obeying = self._written, True
        reply = await self._run(line)
        await self._catch_up(reply.lines)
        await self._let_the_game_run()
        await self._catch_up()
        self._obeying = False
        await self._catch_up(
            [self._session.lang.tr("Done.")] if written == self._written and not reply.quit else ()
        )
        return not reply.quit

    async def say_goodbye(self) -> None:
        session, lang = self._session, self._session.lang
        update, farewell = self._visitor.current, self._visitor.farewell
        way_back = ways_in.rejoin(update, session.venue, lang)
        if farewell:
            await self._catch_up([lang.say(farewell), *(way_back if update.place.secret else ())])
        else:
            await self._catch_up([*way_back, lang.tr("Goodbye!")])

    def warn_before(self, deadline: float | None) -> None:
        """There is no timer to look at, so say when it is about to run out."""
        if deadline == self._deadline:
            return
        if self._warning:
            self._warning.cancel()
        self._deadline, clock = deadline, self._visitor.clock
        if deadline and (seconds := min(_WARNING_SECONDS, round(deadline - clock.now()) // 2)) > 0:
            warning = plural(
                "{n} second left. For more time, type wait.",
                "{n} seconds left. For more time, type wait.",
                seconds,
            )

            def warn() -> None:
                if self._visitor.current.place.deadline == deadline:
                    self._visitor.tell([Advice(warning)])

            self._warning = clock.call_at(deadline - seconds, warn)

    async def _run(self, line: str) -> Reply:
        return await run_command(self._session, line)

    async def _let_the_game_run(self) -> None:
        async def at_once(line: str) -> None:
            self._visitor.touch()
            await self._catch_up((await run_command(self._session, line)).lines)

        game = asyncio.ensure_future(self._visitor.settled())
        try:
            await self._typed.overtake(game, at_once)
        finally:
            game.cancel()

    async def _catch_up(self, then: Iterable[str] = ()) -> None:
        """Tell what has happened, then these lines, then what to do about it."""
        async with self._speaking:
            session, lang = self._session, self._session.lang
            updates, latest = self._visitor.mailbox.collect(), self._visitor.current
            self.warn_before(latest.place.deadline)
            lost, self._lost = self._lost, self._visitor.mailbox.lost
            await self._recount(updates, has_gap=lost != self._lost)
            if self._obeying or self._visitor.clock.now() >= self._quiet_until:
                await self._say_what_is_held()
            await self._say(then)
            # Half-way through a command, a reminder would be out of date before it was read.
            if self._obeying or self._visitor.mailbox.closed:
                return
            secret, self._secret = self._secret, latest.place.secret
            if self._secret not in (None, secret):
                await self._say(ways_in.rejoin(latest, session.venue, lang))
            await self._remind(latest, reminders(session, latest))
            if not self._held:
                session.prices.show(latest.place.prompts, self._visitor.clock.now())

    async def _recount(self, updates: list[Update], *, has_gap: bool) -> None:
        lang = self._session.lang
        if has_gap:
            await self._say([lang.say(_FELL_BEHIND)])
        for update in updates:
            for event in update.events:
                await self._tell(narrate(event, update, lang, self._session.venue))

    async def _remind(self, latest: Update, reminders: dict[object, str]) -> None:
        reminded, self._reminded = self._reminded, reminders
        await self._say(text for key, text in reminders.items() if key not in reminded)

    async def _tell(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if line.kind is Kind.PASSING:
                self._held = line
            else:
                await self._say([line.spelled_out()])

    async def _say_what_is_held(self) -> None:
        if held := self._held:
            clock, self._held = self._visitor.clock, None
            self._quiet_until = clock.now() + _BETWEEN_PASSING
            clock.call_at(self._quiet_until, partial(self._visitor.tell, []))
            await self._say([held.text])

    async def _say(self, lines: Iterable[str]) -> None:
        for line in lines:
            await self._say_what_is_held()
            await self._send(self._spelled(line))

    def _spelled(self, text: str) -> str:
        # Only on request: plain mode's terminal type says nothing about who is listening.
        return to_ascii(text.translate(_SPELLED_OUT)) if self._visitor.preferences.ascii else text

    async def _send(self, line: str) -> None:
        self._written += 1
        await self._write(line)
