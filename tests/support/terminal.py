"""A terminal emulator in the test's own process, with an app running on it.

async with Terminal().running(app) as terminal:
    await terminal.type("Anna\\r")
    await terminal.wait_for("Anna")
"""

import asyncio
from contextlib import asynccontextmanager

import pyte

from tui.internals.driver import RemoteTerminal

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
TAB = "\t"
ESCAPE, ENTER, BACKSPACE, CTRL_C = "\x1b", "\r", "\x7f", "\x03"


class Terminal:
    def __init__(self, width=80, height=24, **options):
        self.screen = pyte.Screen(width, height)
        self.writes = []
        self.congested = False
        self.remote = RemoteTerminal(self, width, height, **options)
        self.app = self.task = None
        self._stream = pyte.ByteStream(self.screen)

    def write(self, data):
        self.writes.append(data)
        self._stream.feed(data)

    @property
    def output(self):
        return b"".join(self.writes)

    @property
    def lines(self):
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        return ["".join(self.screen.buffer[y][x].data for x in columns) for y in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    def find(self, text):
        """The column and row where some text starts."""
        for y, line in enumerate(self.lines):
            if text in line:
                return line.index(text), y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def cell(self, text):
        """The first cell of some text, with its colours."""
        x, y = self.find(text)
        return self.screen.buffer[y][x]

    def feed(self, data):
        self.remote.feed(data.encode() if isinstance(data, str) else data)

    async def type(self, data):
        """Send one packet, skip the silence that would end it, and wait for all its effect."""
        self.feed(data)
        if (silence := self.remote._keyboard.patience) and not self.task.done():
            self.remote._heard_at -= silence
            self.remote._time_out()
        await self.settled()

    async def click(self, text):
        x, y = self.find(text)
        await self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def resize(self, width, height):
        self.screen.resize(height, width)
        self.remote.resize(width, height)
        await self.until(lambda: self.app.screen.outer_size == (width, height))
        await self.until(lambda: not self.remote._resized)
        await self.settled()

    async def settled(self):
        if self.remote._app is not None:
            await self.app.settled()

    async def wait_for(self, text, seconds=20):
        await self.until(lambda: text in self.text, seconds, f"{text!r} never appeared")

    async def until(self, condition, seconds=20, complaint="Waited in vain"):
        deadline = asyncio.get_running_loop().time() + seconds
        while not condition():
            assert asyncio.get_running_loop().time() < deadline, f"{complaint}:\n{self.text}"
            await asyncio.sleep(0.005)

    @asynccontextmanager
    async def running(self, app):
        """Run an app from its first frame to the end of the block. It must not crash."""
        self.app = app
        self.task = asyncio.create_task(self.remote.run(app))
        try:
            await self.until(lambda: self.writes or self.task.done())
            await self.settled()
            yield self
        finally:
            self.remote.close()
            await self.task
            self.app = None
        assert not app.crashed, "The app crashed: see the captured log"


def seen(terminal):
    """Each cell as the eye sees it: a space has no ink."""
    screen = terminal.screen
    cells = [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]
    return [
        [
            (cell.bg,) if cell.data == " " and not cell.reverse else cell if cell.data else ()
            for cell in row
        ]
        for row in cells
    ]


def repainted(app):
    """A new terminal, after Textual has painted the whole screen on a new framebuffer."""
    fresh = Terminal(*app.size)
    kept = app._framebuffer, app._driver.write
    app._framebuffer, app._driver.write = (
        type(app._framebuffer)(),
        lambda text: fresh.write(text.encode()),
    )
    with app._context():
        update = app.screen._compositor.render_update(True, app._background_screens)
        app._display(app.screen, update)
    app._framebuffer, app._driver.write = kept
    return fresh
