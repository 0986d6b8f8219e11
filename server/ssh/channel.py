"""One window of a connection: bytes in and out, both bounded, and perhaps a terminal."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Mapping
from functools import cached_property

import asyncssh

from engine.phrases import Phrase
from engine.presentation.words.language import language, language_for
from server.gateway.identity import Identity
from server.ssh.context import SshContext
from server.ssh.link import Link
from tui.art.palette import Look
from tui.charsets import Charset
from tui.internals.app import SafeApp
from tui.internals.driver import RemoteTerminal
from tui.terminals import look_for

_log = logging.getLogger("tavolata.ssh")

_MOST_PACKETS = 64
_PIECE = 32 * 1024


class Channel(asyncssh.SSHServerSession[bytes]):
    """Any method may be called after the client has gone, and then does nothing."""

    _chan: asyncssh.SSHServerChannel[bytes]

    def __init__(
        self,
        identity: Identity,
        link: Link,
        context: SshContext,
        started: Callable[["Channel"], None],
        gone: Callable[["Channel"], None],
        stalled: Callable[[], None],
    ) -> None:
        self.identity, self.limits = identity, context.gateway.limits
        self.share = context.gateway.shares.of(identity)
        self.command = ""
        self.term: str | None = None
        """None without a pseudo-terminal."""
        self.ended = asyncio.Event()
        self.parting: Callable[[Phrase], list[str]] | None = None
        """Turns a farewell into this client's last lines, if there is more to say than that."""
        self._link, self._context = link, context
        self._started, self._gone, self._stalled = started, gone, stalled
        self._size = context.limits.clamp(0, 0)
        self._terminal: RemoteTerminal | None = None
        self._inbox: deque[bytes] = deque()
        self._at_eof = self._window_shut = self._is_open = False
        self._senders = 0
        self._readable, self._writable = asyncio.Event(), asyncio.Event()
        self._stall: asyncio.TimerHandle | None = None

    @cached_property
    def env(self) -> Mapping[str, str]:
        sent = self._chan.get_environment_bytes() if self._is_open else {}
        return {name.decode(): value.decode(errors="replace") for name, value in sent.items()}

    @cached_property
    def charset(self) -> Charset:
        return Charset(self.env)

    @property
    def lang(self) -> str:
        return language_for(self.env) or self._context.gateway.lang

    @property
    def look(self) -> Look:
        return look_for(self.term or "", self.env)

    @property
    def has_screen(self) -> bool:
        return self.term is not None and self.term.strip().lower() != "dumb"

    async def show(self, app: SafeApp) -> None:
        """Run a full-screen app until it exits or the channel ends, and restore the terminal."""
        terminal = self._terminal = RemoteTerminal(
            self, *self._size, self.limits.input_bytes, self.charset, self.share
        )
        if self.ended.is_set():
            terminal.close()
        while self._inbox:
            terminal.feed(self._inbox.popleft())
        self._chan.resume_reading()
        try:
            await terminal.run(app)
        finally:
            self._terminal = None

    async def read(self) -> bytes:
        """The next packet, or nothing at the end of input."""
        while not (self._inbox or self._at_eof):
            self._readable.clear()
            await self._readable.wait()
        if not self._inbox:
            return b""
        data = self._inbox.popleft()
        if not self._inbox:
            self._chan.resume_reading()
        return data

    @property
    def congested(self) -> bool:
        return self._window_shut or self._link.choked

    @property
    def is_sending(self) -> bool:
        """Whether some output has yet to go. A sender is woken a turn after the way is clear."""
        return self.congested or self._senders > 0

    def write(self, data: bytes) -> None:
        """Whoever calls this stops while `congested`."""
        if self._can_write:
            self._chan.write(data)

    async def send(self, data: bytes, *, error: bool = False) -> None:
        """Write bytes as they are, as fast as the client takes them."""
        self._senders += 1
        try:
            for start in range(0, len(data), _PIECE):
                while self.congested and self._can_write:
                    self._writable.clear()
                    await self._writable.wait()
                if self._can_write:
                    piece = data[start : start + _PIECE]
                    (self._chan.write_stderr if error else self._chan.write)(piece)
        finally:
            self._senders -= 1

    async def print(self, text: str, *, error: bool = False) -> None:
        await self.send(self._as_lines(text), error=error)

    def end(self, status: int, *last_words: str) -> None:
        """Restore the terminal and close. With a failing status, the words go to stderr."""
        if self._terminal is not None:
            self._terminal.close()
        if self._can_write:
            write = self._chan.write_stderr if status else self._chan.write
            write(b"".join(map(self._as_lines, last_words)))
            self._chan.exit(status)
        self._stop()

    def dismiss(self, farewell: Phrase) -> None:
        lines = self.parting(farewell) if self.parting else [language(self.lang).say(farewell)]
        self.end(0, *lines)

    def flow_changed(self) -> None:
        if self.congested:
            if self._stall is None and not self.ended.is_set():
                loop = asyncio.get_running_loop()
                self._stall = loop.call_later(self.limits.stalled_seconds, self._give_up)
            return
        self._forget_stall()
        self._writable.set()
        if self._terminal is not None:
            # Not from inside asyncssh's own writing.
            asyncio.get_running_loop().call_soon(self._terminal.drained)

    @property
    def _can_write(self) -> bool:
        return self._is_open and not self._chan.is_closing()

    def _as_lines(self, text: str) -> bytes:
        ending = "\n" if self.term is None else "\r\n"
        return self.charset.encode((text + "\n").replace("\n", ending))

    def _give_up(self) -> None:
        _log.info("stopped reading conn=%d", self.identity.number)
        if self._link.choked:
            self._stalled()
        else:
            self._chan.abort()  # The connection's other windows are not to blame.
        self._stop()

    def _forget_stall(self) -> None:
        if self._stall is not None:
            self._stall.cancel()
            self._stall = None

    def _stop(self) -> None:
        self._at_eof, self.parting = True, None
        self._inbox.clear()
        self._forget_stall()
        for event in (self.ended, self._readable, self._writable):
            event.set()
        if self._is_open:
            self._chan.close()
        if self._terminal is not None:
            self._terminal.close()

    # What asyncssh calls

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._chan, self._is_open = chan, True
        chan.set_write_buffer_limits(self.limits.output_bytes)

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_open = False
        self._gone(self)
        try:
            self._stop()
        except Exception:  # asyncssh would swallow it.
            _log.exception("channel failed to close conn=%d", self.identity.number)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self.term, self._size = term_type[:64], self._context.limits.clamp(*term_size[:2])
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._size = self._context.limits.clamp(width, height)
        if self._terminal is not None:
            self._terminal.resize(*self._size)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self.command = command.strip()
        return len(command) <= self.limits.input_bytes

    def session_started(self) -> None:
        self._started(self)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._terminal is not None:
            self._terminal.feed(data)
        elif not self._at_eof:
            self._inbox.append(data)
            self._readable.set()
            if len(self._inbox) >= _MOST_PACKETS or len(data) > self.limits.input_bytes:
                self._chan.pause_reading()

    def eof_received(self) -> bool:
        """True keeps our side open, for the answers to what was piped in."""
        self._at_eof = True
        self._readable.set()
        return True

    def pause_writing(self) -> None:
        self._window_shut = True
        self.flow_changed()

    def resume_writing(self) -> None:
        self._window_shut = False
        self.flow_changed()
