"""Watching the process: how busy and how late its event loop is, and how much memory it holds."""

import asyncio
import resource
import selectors
import statistics
import sys
import time
from collections import deque
from pathlib import Path

from engine.hub import Hub
from server.capacity import Capacity
from server.garbage import Sweeper, tidy
from store.journal import SqliteJournal
from tui.felt import load
from tui.health import Health

_SAMPLE_SECONDS = 0.1
_SAMPLES_KEPT = 600
_SAMPLES_A_SWEEP = 100


class TimedSelector(selectors.DefaultSelector):
    """CPU time would not tell how busy we are: it leaves out waiting for a core that is shared."""

    idle = 0.0
    """Seconds for which the event loop has had nothing to do."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        began, ready = time.monotonic(), super().select(timeout)
        if timeout != 0:
            self.idle += time.monotonic() - began
        return ready


class Monitor:
    def __init__(self, hub: Hub, journal: SqliteJournal, selector: TimedSelector) -> None:
        self.journal = journal
        self.sweeper = Sweeper()
        self._hub, self._selector = hub, selector
        self._lags: deque[float] = deque([0], maxlen=_SAMPLES_KEPT)
        self._began = time.monotonic()

    async def watch(self) -> None:
        """Runs until cancelled."""
        hub, capacity = self._hub, Capacity()
        while True:
            for _ in range(_SAMPLES_A_SWEEP):
                began, idle = time.monotonic(), self._selector.idle
                tidy()
                await asyncio.sleep(_SAMPLE_SECONDS)
                took = time.monotonic() - began
                self._lags.append(max(0, took - _SAMPLE_SECONDS))
                load.gauge.report(self._lags[-1], 1 - (self._selector.idle - idle) / took)
                if hub.limits.capacity is None:
                    hub.capacity = await capacity.after(self._lags[-1], hub.load, began)
                    load.gauge.capacity = hub.capacity / hub.limits.terminal_weight
            self.sweeper.consider(hub.overview().players)

    def health(self) -> Health:
        return Health(
            lag=statistics.median(self._lags),
            worst_lag=max(self._lags),
            memory=resident_bytes(),
            uptime=time.monotonic() - self._began,
            storage_failing=self.journal.failing,
        )


def resident_bytes() -> int:
    """Where there is no /proc, the most that there has been."""
    try:
        return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
    except OSError:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak if sys.platform == "darwin" else peak * 1024
