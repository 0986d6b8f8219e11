"""How many players this process can carry, by what it is measured to get done.

How busy it is would not tell: a crowd in its waiting rooms costs nothing until the games begin.
"""

import asyncio
import json
import math
import statistics
import time
from collections import deque

_A_FAMILY = 100
"""In pages. So many are never turned away, and never wait for a measurement."""
_SAMPLES_A_PAGE = 10
"""What a page costs in a second, with room left for every table to start at once."""
_MEASURING = 0.4
"""Seconds. A container's quota is felt only over several tenths of one."""
_MEASURES, _SOON, _LATER = 3, 3, 60
"""It goes by the middle one of so many. Seconds between the first of them, and between the rest."""
_AT_A_STRETCH = 10
"""One by itself would be timed with the caches cold from whatever ran before it."""
_STRAINED, _LAGS_KEPT = 0.05, 50


class Capacity:
    def __init__(self) -> None:
        self._measures: deque[float] = deque(maxlen=_MEASURES)
        self._measured_at = -math.inf
        self._lags: deque[float] = deque([0], maxlen=_LAGS_KEPT)

    async def after(self, lag: float, load: int, now: float) -> float:
        """Call ten times a second, with how late a timer ran. It is counted in pages."""
        self._lags.append(lag)
        pause = _SOON if len(self._measures) < _MEASURES else _LATER
        if load >= _A_FAMILY and now - self._measured_at >= pause:
            self._measured_at = now
            self._measures.append(await samples_a_second() / _SAMPLES_A_PAGE)
        if statistics.median(self._lags) > _STRAINED:
            return _A_FAMILY
        return max(_A_FAMILY, statistics.median(self._measures or [math.inf]))


async def samples_a_second() -> float:
    """The core's speed, times the share of it that we get when we want it all. Play goes on."""
    began, used, samples, sampling = time.monotonic(), time.process_time(), 0, 0.0
    while (took := time.monotonic() - began) < _MEASURING:
        before = time.thread_time()
        for _ in range(_AT_A_STRETCH):
            _sample_of_work()
        samples, sampling = samples + _AT_A_STRETCH, sampling + time.thread_time() - before
        await asyncio.sleep(0)
    return samples / sampling * min(1, (time.process_time() - used) / took)


def _sample_of_work() -> None:
    """Calls, small objects and strings, as serving is."""
    seats = [{"name": f"Player {n}", "cards": [n % 10, n % 7]} for n in range(100)]
    json.dumps(sorted(seats, key=lambda seat: seat["cards"]))
