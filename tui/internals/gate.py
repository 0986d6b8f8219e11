"""Input in strict order: each event reaches the screen and widget that the one before led to.

Textual routes a key the moment it arrives, while earlier ones may still be opening a dialog or
moving the focus. So input waits here, and is let in one event at a time.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

from tui.internals.keyboard import text_of
from tui.internals.meter import Meter

MOST_WAITING = 1024
"""Input beyond this is dropped."""
_BURST = 600
_EVENTS_A_SECOND = 60
"""After a burst: twice as fast as a held key repeats, and a small share of the core."""
_RUN = 40
"""The most characters that go into a line with nobody else served between."""
_PATIENCE = 5.0
"""Seconds to wait for a handler before going on without it."""
_QUICK_ROUNDS = 100
_NAP = 0.002


class Received(NamedTuple):
    event: events.Event
    at: float


class Gate:
    def __init__(self) -> None:
        self._waiting: deque[Received] = deque()
        self._stirred = asyncio.Event()
        self._empty = asyncio.Event()
        self._empty.set()
        self._closed = False
        self._may_go_on = False

    @property
    def full(self) -> bool:
        return len(self._waiting) >= MOST_WAITING

    @property
    def has_more_of_a_line(self) -> bool:
        """While a character is being delivered: whether another, or Enter, comes next."""
        if not (self._may_go_on and self._waiting):
            return False
        event = self._waiting[0].event
        return bool(text_of(event)) or (isinstance(event, events.Key) and event.key == "enter")

    def put(self, arrival: Received) -> None:
        if not self.full and not self._closed:
            self._waiting.append(arrival)
            self._empty.clear()
            self._stirred.set()

    def close(self) -> None:
        self._closed = True
        self._waiting.clear()
        self._stirred.set()
        self._empty.set()

    async def emptied(self) -> None:
        await self._empty.wait()

    async def run(
        self,
        app: App[None],
        deliver: Callable[[Received], Awaitable[None]],
        goes_on: Callable[[], bool],
        settle: Callable[[], Awaitable[None]],
        meter: Meter,
    ) -> None:
        """While `goes_on`, a key can have led nowhere, and the next follows at once."""
        clock = asyncio.get_running_loop().time
        paid_until = 0.0
        await self.rest(app)  # This hastens the first frame.
        while await self._stirred.wait():
            await meter.turn()
            await self.rest(app)
            if self._closed:
                return
            count = await self._deliver_run(deliver, goes_on)
            await self.rest(app)
            if not self._closed:
                await settle()
                await self.rest(app)
            paid_until = max(paid_until, clock() - _BURST / _EVENTS_A_SECOND)
            paid_until += count / _EVENTS_A_SECOND
            if self._waiting or paid_until > clock():
                await asyncio.sleep(paid_until - clock())
            if not self._waiting and not self._closed:
                self._stirred.clear()
                self._empty.set()

    async def _deliver_run(
        self, deliver: Callable[[Received], Awaitable[None]], goes_on: Callable[[], bool]
    ) -> int:
        """One event, or several keys for one line. Returns how many."""
        for count in range(1, _RUN + 1):
            arrival = self._waiting.popleft()
            self._may_go_on = count < _RUN and bool(text_of(arrival.event))
            await deliver(arrival)
            if not goes_on():
                break
        self._may_go_on = False
        return count

    async def rest(self, app: App[None]) -> None:
        """Wait until no handler runs, no message waits and the top screen is laid out."""
        for round_ in range(_QUICK_ROUNDS + int(_PATIENCE / _NAP)):
            if self._closed:
                return
            if _waits(app) and all(map(_idle, app._registry)) and not self._refresh(app):
                return
            await asyncio.sleep(0 if round_ < _QUICK_ROUNDS else _NAP)

    def _refresh(self, app: App[None]) -> bool:
        """Do now what Textual leaves to a timer. Mere painting can wait for the last event."""
        screen = app.screen
        due = screen._layout_required or screen._callbacks
        dirty = screen._dirty_widgets or screen._repaint_required
        if app._batch_count or not (due or (dirty and not self._waiting)):
            return False
        screen._on_timer_update()
        return True


def _waits(pump: MessagePump) -> bool:
    """Whether a pump is asleep on its empty queue, and so in no handler."""
    ready: asyncio.Event = pump._message_queue.ready_event
    return bool(ready._waiters) and not ready.is_set()


def _idle(pump: MessagePump) -> bool:
    return _waits(pump) or pump._task is None or pump._task.done()
