"""Watching the process: how late the event loop runs, and how much memory it holds."""

import asyncio
import resource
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


class Monitor:
    def __init__(self, hub: Hub, journal: SqliteJournal) -> None:
        self.journal = journal
        self.sweeper = Sweeper()
        self._hub = hub
        self._lags: deque[float] = deque([0], maxlen=_SAMPLES_KEPT)
        self._began = time.monotonic()

    async def watch(self) -> None:
        """Runs until cancelled."""
        hub, capacity = self._hub, Capacity()
        while True:
            for _ in range(_SAMPLES_A_SWEEP):
                began, used = time.monotonic(), time.process_time()
                tidy()
                await asyncio.sleep(_SAMPLE_SECONDS)
                took = time.monotonic() - began
                self._lags.append(max(0, took - _SAMPLE_SECONDS))
                load.gauge.report(self._lags[-1], (time.process_time() - used) / took)
                if hub.limits.capacity is None:
                    hub.capacity = await capacity.after(self._lags[-1], hub.load, began)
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
