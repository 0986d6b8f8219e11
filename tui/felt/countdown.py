"""The seconds in the status line: of a turn, of a wait, or until the next game."""

from math import ceil
from typing import NamedTuple

from engine.hub import Hold, Phase, Update, due_prompt

_LAST_SECONDS = 5
"""Of a turn. Only then do the others see its timer, so that a quiet table sends them nothing."""
_LONGEST = 3600


class Countdown(NamedTuple):
    deadline: float
    shows_from: int
    """For how many of its last seconds this viewer sees it."""
    is_mine: bool = False

    def text(self, now: float, *, sparing: bool) -> str:
        left = ceil(self.deadline - now)
        # Beats that were cut short leave my timer a moment to spare.
        left = min(left, self.shows_from) if self.is_mine else left
        if not 0 < left <= self.shows_from:
            return ""
        step = self._step(left, sparing)
        return f"{min(ceil(left / step) * step, self.shows_from)} s"

    def changes_at(self, now: float, *, sparing: bool) -> float | None:
        if now >= self.deadline:
            return None
        # When the clock shows from the start, it has nothing new until it has run a step.
        left = min(ceil(self.deadline - now), self.shows_from + (not self.is_mine))
        step = self._step(left, sparing)
        return self.deadline - (left - 1) // step * step + 0.001

    def _step(self, left: int, sparing: bool) -> int:
        """A busy server counts five seconds at a time, until the last few."""
        return _LAST_SECONDS if sparing and left > _LAST_SECONDS else 1


def countdown_of(update: Update) -> Countdown | None:
    table, place = update.table, update.place
    if table is None:
        return None
    if table.hold is Hold.WAIT and table.wait_until is not None:
        return Countdown(table.wait_until, _LONGEST)
    if prompt := due_prompt(place.prompts):
        if place.deadline is None:
            return None
        allowed = ceil(max(table.options.timer or 0, prompt.seconds or 0))
        return Countdown(place.deadline, _LONGEST if place.is_novice else allowed, is_mine=True)
    if table.deadline is None:
        return None
    return Countdown(table.deadline, _LONGEST if table.phase is Phase.WAITING else _LAST_SECONDS)
