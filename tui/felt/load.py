"""How much animation the process can afford. It thins out before any move is late."""

import math

from engine.presentation.session.playback import Animation

_LEVELS = tuple(Animation)
_HIGHEST = Animation.FULL + 0.999
"""The level runs past FULL, as a reserve that a short burst can use up unnoticed."""
_COMFORTABLE = 0.5
"""How busy the event loop may be, for a key to find it free, or soon free."""
_FOR_FULL = 0.2
"""So much more while every table has all its frames: they are brief, and a key waits for few."""
_MOST_VIEWERS = 570
"""So many whose games begin at once leave no animation, however fast the core."""
_STRAINED = 0.025
"""Seconds of lag. Past this, it is thinned however idle we seem."""
_THINNING, _RESTORING, _FOR_LAG = 0.6, 0.15, 0.1
_SMOOTHING = 5


class Gauge:
    """One level for the whole server, which may lie between two: some tables then get the higher.

    It moves a little at each report, so the load settles instead of swinging.
    """

    def __init__(self) -> None:
        self.level = _HIGHEST
        self.capacity = math.inf
        """In terminals, once it has been measured."""
        self._busy = self._lag = 0.0
        self._expected = 0

    def expect_viewer(self) -> None:
        """A game has begun on one more screen. A crowd of them is not left to be felt as lag."""
        self._expected += 1

    def report(self, lag: float, busy: float) -> None:
        """Call ten times a second: how late a timer ran, and how much of the time we were busy."""
        # Smoothed and capped, so that one hiccup does not count as load.
        self._busy += (busy - self._busy) / _SMOOTHING
        self._lag += (min(lag, 2 * _STRAINED) - self._lag) / _SMOOTHING
        spare = _COMFORTABLE + _FOR_FULL * self.full_share - self._busy
        step = spare * (_RESTORING if spare > 0 else _THINNING)
        if self._lag > _STRAINED:
            step = min(step, -_FOR_LAG)
        step -= _HIGHEST * self._expected / min(self.capacity, _MOST_VIEWERS)
        self.level, self._expected = max(0.0, min(self.level + step, _HIGHEST)), 0

    def animation(self, luck: float) -> Animation:
        """For a table whose `luck` is a fixed number from 0 up to 1."""
        return _LEVELS[min(int(self.level + luck), Animation.FULL)]

    @property
    def full_share(self) -> float:
        """The share of tables that get full animation."""
        return max(0.0, min(1.0, self.level - Animation.FEWER))


gauge = Gauge()
