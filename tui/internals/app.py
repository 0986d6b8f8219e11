"""A Textual app that can share a process with a thousand others, and be handed to a stranger."""

import asyncio
import logging
import sys
import time
import traceback
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Protocol, cast

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._context import prevent_message_types_stack
from textual.app import App
from textual.css.query import NoMatches
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message import Message
from textual.screen import Screen
from textual.theme import Theme
from textual.widget import MountError, Widget
from textual.widgets import Button, Input
from textual.worker import WorkerFailed

from tui.art.palette import Look
from tui.internals import gc_patches, speed_patches, width_patch
from tui.internals.framebuffer import Framebuffer
from tui.internals.gate import Gate, Received
from tui.internals.keyboard import CutPaste, Packet
from tui.internals.meter import Meter, Unmetered
from tui.internals.sequences import is_text
from tui.internals.strips import pieces_of
from tui.internals.styling import THEME, VARIABLES, SharedStylesheet

if sys.platform == "win32":
    LocalDriver = None
else:
    from tui.internals.local_driver import LocalDriver

gc_patches.install()
speed_patches.install()
width_patch.install()

_log = logging.getLogger(__name__)

_GRACE = 0.5
"""Seconds that leaving waits for the keys that came before it."""


class Wire(Protocol):
    """The way to a remote terminal."""

    @property
    def congested(self) -> bool:
        """Whether so much output is waiting that frames should be dropped."""

    def write(self, data: bytes) -> None: ...


class PasteCut(Message):
    """A paste was too long and lost its end. Sent to the top screen; it bubbles to the app."""


class SafeApp(App[None]):
    """Runs in a local terminal, under Pilot, or on a `RemoteTerminal`.

    A screen with `async def press(self, event: events.Key) -> bool` is given keys directly while
    no widget has the focus. If it answers False, the key takes Textual's usual way.
    """

    ENABLE_COMMAND_PALETTE: ClassVar[bool] = False
    ALLOW_SELECT: ClassVar[bool] = False

    def __init__(self, look: Look) -> None:
        super().__init__(driver_class=LocalDriver, ansi_color=False)
        self.meter: Meter = Unmetered()
        self.arrived_at = 0.0
        """When the input that is being handled came in, by `now`."""
        self.crashed = False
        self.stylesheet = SharedStylesheet()
        self.animation_level = "none"
        self.no_color = False
        self._disable_tooltips = self._disable_notifications = True
        self._look = look
        self._framebuffer = Framebuffer()
        self._gate = Gate()
        self._wire: Wire | None = None
        self._frames_dropped = False
        self._forced_exit: asyncio.TimerHandle | None = None
        self._registry: gc_patches.Registry = gc_patches.Registry()
        self._workers = gc_patches.Workers(self)

    @property
    def look(self) -> Look:
        return self._look

    @look.setter
    def look(self, look: Look) -> None:
        if look != self._look:
            self._look = look
            self.repaint()

    @property
    def congested(self) -> bool:
        """Whether the link is behind. Frames are dropped meanwhile, so there is no use in many."""
        return self._wire is not None and self._wire.congested

    def now(self) -> float:
        return time.monotonic()

    def notice(self, event: events.Event) -> None:
        """Sees each input before the screen does."""

    @property
    def is_typing(self) -> bool:
        """Whether a character would go into a painted line, and do nothing else."""
        return False

    @property
    def types_on(self) -> bool:
        """Whether another key for that line follows this one at once: painting can wait for it."""
        return self._gate.has_more_of_a_line and self.is_typing

    async def settle(self) -> None:
        """Runs after each input and before the next: the place to catch up with its effects."""

    async def settled(self) -> None:
        """Wait until all input so far has had its effect. Not to be awaited in a handler."""
        await self._gate.emptied()
        with self._context():
            await self._gate.rest(self)

    def capture_mouse_reports(self, on: bool) -> None:
        """While off, the mouse selects text in the terminal as it usually does."""
        # Textual's own drivers have no public switch, and the headless one has none at all.
        name = "_enable_mouse_support" if on else "_disable_mouse_support"
        if switch := getattr(self._driver, name, None):
            switch()

    # Painting

    def repaint(self) -> None:
        """Write every cell again."""
        self._framebuffer.forget()
        self._send_changes()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Textual would write whole lines, in the colours of the server's own terminal."""
        if self._batch_count or not isinstance(renderable, LayoutUpdate | ChopsUpdate):
            return
        size = screen._compositor.size
        if size != self._framebuffer.size:
            self._framebuffer.resize(*size)
        for x, y, sprite in pieces_of(renderable):
            self._framebuffer.place(x, y, sprite)
        self._send_changes()

    def _send_changes(self) -> None:
        if self._driver is None or not self._running or self._batch_count:
            return
        if self.size != self._framebuffer.size:
            return  # A layout for the new size is on its way.
        self._frames_dropped = self.congested
        if not self._frames_dropped:
            self._write(self._framebuffer.update(self._look))

    def _write(self, changes: str) -> None:
        if changes and self._driver is not None and self._running:
            self._driver.write(changes)
            self._driver.flush()

    def _set_pointer_shape(self, shape: str) -> None:
        """Textual would send every terminal a sequence that only a few understand."""

    def get_line_filters(self) -> Sequence[LineFilter]:
        """None: Textual picks its filters by the server's NO_COLOR and TEXTUAL_FILTERS."""
        return ()

    # One theme, which Textual would otherwise work out and parse again for every app

    def get_theme(self, theme_name: str) -> Theme:
        return THEME

    def get_css_variables(self) -> dict[str, str]:
        self.theme_variables = VARIABLES
        return VARIABLES

    # Input

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Packet):
            self._admit(*event.found)
            return
        is_input = isinstance(event, events.InputEvent | events.Paste)
        if is_input and not event.is_forwarded and not isinstance(event, events.MouseMove):
            self._admit(event)
            return
        await super().on_event(event)
        if isinstance(event, events.Resize | Driver.SignalResume):
            self.repaint()

    def _admit(self, *found: events.Event) -> None:
        now = self.now()
        for event in found:
            if _is_key(event, "ctrl+c") and self._forced_exit is None:
                self._forced_exit = asyncio.get_running_loop().call_later(_GRACE, self.exit)
            self._gate.put(Received(event, now))

    async def _deliver(self, arrival: Received) -> None:
        event, self.arrived_at = arrival
        self.notice(event)
        screen = self.screen
        if _is_key(event, "ctrl+c"):
            self.exit()
        elif _is_key(event, "ctrl+l"):
            self.repaint()
        elif isinstance(event, events.Paste):
            await self._paste(event)
        else:
            press = getattr(screen, "press", None)
            if press and screen.focused is None and isinstance(event, events.Key):
                with screen._context():
                    if await press(event):
                        return
            event.set_sender(self)
            await super().on_event(event)

    async def _paste(self, event: events.Paste) -> None:
        """An Input would keep only the first line, and nothing of a paste that does not fit."""
        whole = text = " ".join("".join(filter(_is_text, event.text)).split())
        field = self.focused
        if isinstance(field, Input) and field.max_length:
            kept = len(field.value) - len(field.selected_text)
            text = whole[: max(0, field.max_length - kept)]
        await super().on_event(events.Paste(text))
        if text != whole or isinstance(event, CutPaste):
            self.screen.post_message(PasteCut().set_sender(self.screen))

    async def _press_keys(self, keys: Iterable[str]) -> None:
        """Pilot does not know that its keys wait at the gate."""
        for key in keys:
            await super()._press_keys([key])
            await self.settled()

    # Life and death

    async def _process_messages(self, *args: Any, **kwargs: Any) -> None:
        # From Python 3.12 `run` makes tasks eager, and a screen would compose before it is on the
        # stack. No other way of running an app does that.
        loop = asyncio.get_running_loop()
        if loop.get_task_factory() is getattr(asyncio, "eager_task_factory", None):
            loop.set_task_factory(None)
        # Textual pushes and pops on this list, which apps would inherit from a common task.
        prevent_message_types_stack.set([set()])
        if self._wire is not None or kwargs.get("headless"):
            # Textual redirects these, and apps that overlap would restore each other's.
            self._capture_stdout = cast(Any, sys.stdout)
            self._capture_stderr = cast(Any, sys.stderr)
        gate_task = asyncio.create_task(self._run_gate())
        try:
            await super()._process_messages(*args, **kwargs)
        finally:
            self._gate.close()
            if self._forced_exit is not None:
                self._forced_exit.cancel()
            # A request to the hub may be under way: it is left a moment to finish.
            with suppress(TimeoutError):
                await asyncio.wait_for(gate_task, _GRACE)

    async def _run_gate(self) -> None:
        try:
            with self._context():
                await self._gate.run(
                    self, self._deliver, lambda: self.types_on, self.settle, self.meter
                )
        except Exception as error:
            self._handle_exception(error)

    def exit(self, *args: Any, **kwargs: Any) -> None:
        super().exit(*args, **kwargs)
        self._stop_listening()

    def _stop_listening(self) -> None:
        self._gate.close()
        if self._wire is not None and self._driver is not None:
            self._driver.stop_application_mode()  # Now, for a handler may never return.

    def _register_child(
        self, parent: DOMNode, child: Widget, before: int | None, after: int | None
    ) -> None:
        # Both effects run on timers, and a Button is deaf to Enter while its own lasts.
        if isinstance(child, Input):
            child.set_reactive(Input.cursor_blink, False)
        elif isinstance(child, Button):
            child.active_effect_duration = 0
        super()._register_child(parent, child, before, after)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback with locals, and those may hold the deck."""
        cause = error.error if isinstance(error, WorkerFailed) else error
        # Once an app is leaving, Textual mounts nothing more, even halfway through a screen.
        cut_short = self._exit and isinstance(cause, MountError | NoMatches)
        if not self.crashed and not cut_short:
            self.crashed, self._return_code, self._exception = True, 1, error
            self._exception_event.set()
            _log.error("A screen crashed", exc_info=error)
            if self._wire is None and not self.is_headless:
                self._exit_renderables.append(Text("".join(traceback.format_exception(error))))
        self._close_messages_no_wait()
        self._stop_listening()

    # Nothing a player does may reach the server's files or browser

    async def _ready(self) -> None:
        """Textual would save a screenshot here if TEXTUAL_SCREENSHOT were set."""

    def save_screenshot(self, *args: Any, **kwargs: Any) -> str:
        return ""

    def deliver_screenshot(self, *args: Any, **kwargs: Any) -> None:
        pass

    def _deliver_binary(self, *args: Any, **kwargs: Any) -> None:
        pass

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        pass


def _is_key(event: events.Event, key: str) -> bool:
    return isinstance(event, events.Key) and event.key == key


def _is_text(character: str) -> bool:
    return is_text(character) or character.isspace()
