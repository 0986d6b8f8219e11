"""How much animation the process can afford. It thins out before any move is late."""

from enum import IntEnum


class Animation(IntEnum):
    NONE = 0
    """One frame a beat, at most."""
    FEWER = 1
    FULL = 2


_STRAINED, _SWAMPED, _CALM = 0.015, 0.05, 0.005
"""Seconds of lag."""
_LEAST_PATIENCE, _MOST_PATIENCE = 30, 600
"""Calm reports that earn a step back up."""


class Gauge:
    """Quick to thin and slow to restore; slower each time that restoring proves too much."""

    def __init__(self) -> None:
        self.animation = Animation.FULL
        self._lag = 0.0
        self._calm = 0
        self._patience = _LEAST_PATIENCE
        self._on_trial = 0

    def report(self, lag: float) -> None:
        # Smoothed and capped, so that one hiccup does not count as load.
        self._lag += (min(lag, 4 * _STRAINED) - self._lag) / 5
        self._on_trial = max(0, self._on_trial - 1)
        if self._lag > _STRAINED:
            self._thin(Animation.NONE if lag > _SWAMPED else Animation(max(0, self.animation - 1)))
        elif self._lag < _CALM:
            self._calm += 1
            if self._calm >= self._patience:
                self._restore()

    def _thin(self, animation: Animation) -> None:
        if self._on_trial:
            self._patience = min(2 * self._patience, _MOST_PATIENCE)
        self.animation, self._lag, self._calm, self._on_trial = animation, _CALM, 0, 0

    def _restore(self) -> None:
        self._calm = 0
        if self.animation is Animation.FULL:
            self._patience = _LEAST_PATIENCE
        else:
            self.animation, self._on_trial = Animation(self.animation + 1), _MOST_PATIENCE


gauge = Gauge()


def report(lag_seconds: float) -> None:
    """Call about ten times a second, with how late the event loop ran a timer."""
    gauge.report(lag_seconds)
