"""Somebody in plain mode, on a real hub."""

import asyncio

from engine.presentation.links.venue import Venue
from engine.presentation.session.session import Session
from tui.plain import run_plain

VENUE = Venue("play.example.org", 2222, "SHA256:fingerprint")


class Listener:
    """Types lines, and keeps all that is said."""

    def __init__(self, visitor, venue=VENUE, lang="en", kind=None):
        self.visitor, self.lines = visitor, []
        self._typed, self._asked, self._read = asyncio.Queue(), asyncio.Event(), 0
        self.task = asyncio.ensure_future(
            run_plain(Session(visitor, venue, lang), self._input(), self._write, kind)
        )
        self.task.add_done_callback(lambda _: self._asked.set())

    @property
    def code(self):
        return self.visitor.current.table.code

    async def type(self, *lines):
        """What is said in answer to these lines, as one text. None is the end of the input."""
        await self.news()
        for line in lines:
            self._asked.clear()
            self._typed.put_nowait(line)
            await self._asked.wait()
        return await self.news()

    async def news(self):
        """What has been said since the last look."""
        await self._asked.wait()
        # The listening task needs a few turns of the loop to wake and to speak.
        for _ in range(5):
            await asyncio.sleep(0)
        if self.task.done():
            self.task.result()
        start, self._read = self._read, len(self.lines)
        return "\n".join(self.lines[start:])

    async def _input(self):
        while True:
            self._asked.set()
            if (line := await self._typed.get()) is None:
                return
            yield line

    async def _write(self, line):
        self.lines.append(line)


class Room:
    """Lets people into an evening in plain mode, and sees them out at the end."""

    def __init__(self, evening):
        self.evening, self._listeners = evening, []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        for listener in self._listeners:
            listener.task.cancel()
        await asyncio.gather(*(each.task for each in self._listeners), return_exceptions=True)

    async def enter(self, name, *, venue=VENUE, lang="en", kind=None, **how):
        listener = Listener(await self.evening.connect(name, **how), venue, lang, kind)
        self._listeners.append(listener)
        await listener._asked.wait()
        return listener

    async def table(self, new, *names, **how):
        """The first opens a table with `new`, and the others come by its invitation."""
        host = await self.enter(names[0], **how)
        await host.type(f"new {new}")
        return [host, *[await self.enter(name, user=host.code, **how) for name in names[1:]]]
