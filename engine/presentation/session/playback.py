"""Updates as they came, let out at the pace of their beats so that cause comes before effect.

Time is counted in frames. Everyone at a table counts the same ones, so they paint the same cells.
"""

from collections import deque
from enum import IntEnum
from typing import Any

from msgspec.structs import replace

from engine.games.match import Beat
from engine.games.protocol import Event, Outcome
from engine.hub import News, Notice, Phase, Update, What
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.spotlight import Timing


class Animation(IntEnum):
    BARE = 0
    """One frame a move, and one more for each of its great moments."""
    NONE = 1
    """One frame a beat."""
    FEWER = 2
    FULL = 3


FRAMES_A_SECOND = 12
_STRIDES = {Animation.FULL: 1, Animation.FEWER: 3}
_GREAT_MOMENT = 1.4
"""Seconds. A beat this long keeps a frame of its own, however busy the server is."""
_CELEBRATION = Timing(0.0, 0.8)

Heard = list[tuple[News | Beat, Update]]
"""What may now be put into words, each with the update it came in."""


class Playback:
    def __init__(self, *, animates: bool = False) -> None:
        """Unless the screen `animates` by these frames, each event lands as its beat begins."""
        self.latest = Update()
        self.updates = 0
        """How many have come."""
        self.view: Any = None
        self.told: tuple[Event, ...] = ()
        self.beat: Beat | None = None
        """The one being played."""
        self.landed = True
        self._animates = animates
        self._waiting: deque[News | Beat] = deque()
        self._source = self._before = self.latest
        self._beats_left = 0
        self._start = self._lands = self._rests = 0
        self._end = 0.0

    @property
    def shown(self) -> Update:
        """The latest update, without what the beats have yet to tell."""
        latest, table = self.latest, self.latest.table
        if self.beat is None or table is None:
            return latest
        earlier = self._before.table or table
        held = replace(
            table,
            phase=Phase.PLAYING,
            due=(),
            deadline=None,
            outcome=None,
            seed=None,
            ledger=earlier.ledger,
            debts=earlier.debts,
        )
        return Update((), held, replace(latest.place, prompts=()), self.view)

    @property
    def has_told_all(self) -> bool:
        """Whether the last beat has been put into words, though it may still be playing."""
        return self.beat is None or (self.landed and not self._beats_left)

    @property
    def movers(self) -> tuple[int, ...]:
        """Who was due when the move being told was made."""
        return self._before.table.due if self._before.table else ()

    @property
    def is_opening(self) -> bool:
        """Whether what is being told came before any move."""
        return self._before.view is None or self._before.game_id != self._source.game_id

    @property
    def outcome(self) -> Outcome | None:
        """The result, from the beat that tells of it onwards."""
        table = self.latest.table
        return table.outcome if table and not self._beats_left else None

    def add(self, update: Update, frame: int, animation: Animation) -> Heard:
        """A new move cuts short what is left of the one before, so no screen falls behind."""
        beats = list(map(type, update.events)).count(Beat)
        other_game = update.game_id != self.latest.game_id
        heard = self.skip() if self.beat and (beats or other_game) else []
        if other_game:
            self.view, self.told = None, ()
        previous, self.latest = self.latest, update
        self.updates += 1
        if beats:
            self._source, self._before, self._beats_left = update, previous, beats
            self._waiting.extend(update.events)
            self.told, self._end = (), frame
        else:
            for event in update.events:
                if self.beat and isinstance(event, Notice) and event.what is What.ENDED:
                    self._waiting.append(event)
                else:
                    heard.append((event, update))
        return heard + self.advance(frame, animation)

    def advance(self, frame: int, animation: Animation) -> Heard:
        heard: Heard = []
        while True:
            if self.beat:
                if animation <= Animation.NONE or frame >= self._lands:
                    self._land(heard)
                if frame < round(self._end) and not self._is_brisk(self.beat, animation):
                    return heard
                self._land(heard)
                self.beat = None
            if not self._waiting:
                self.view = self.latest.view
                return heard
            event = self._waiting.popleft()
            if isinstance(event, Beat):
                self._begin(event, animation)
            else:
                heard.append((event, self._source))

    def skip(self) -> Heard:
        """Tell at once all that is left."""
        return self.advance(1 << 62, Animation.NONE)

    def progress(self, frame: int, animation: Animation) -> float | None:
        """How far the beat's motion has come, or None if nothing is moving."""
        frame = max(frame, self._start)  # A beat can begin ahead of its time, under load.
        if self.beat is None or animation <= Animation.NONE or frame >= self._rests:
            return None
        return (frame - self._start + 0.5) / (self._rests - self._start)

    def next_frame(self, frame: int, animation: Animation) -> int | None:
        """The next one that will look different."""
        if self.beat is None:
            return None
        if animation <= Animation.NONE or frame >= self._rests:
            return round(self._end)
        stride = _STRIDES[animation]
        step = frame + stride - (frame - self._start) % stride
        return min(step, self._rests if self.landed else self._lands)

    def _begin(self, beat: Beat, animation: Animation) -> None:
        self._beats_left -= 1
        self._start = round(self._end)
        self._end += beat.seconds * FRAMES_A_SECOND
        self.beat, self.landed = beat, False
        if self._is_brisk(beat, animation):
            return
        table, timing = self._source.table, Timing()
        if self.outcome:
            timing = _CELEBRATION
        elif self._animates and table and self.view is not None:
            timing = tableau_of(table.game).timing(beat.event)
        length = round(self._end) - self._start
        self._lands = self._start + round(length * timing.lands)
        self._rests = self._start + round(length * max(timing))

    def _is_brisk(self, beat: Beat, animation: Animation) -> bool:
        """Whether it is passed over. Without animation the last is: the next prompt shows it."""
        if animation is Animation.BARE and beat.seconds < _GREAT_MOMENT:
            return True
        return animation <= Animation.NONE and not self._beats_left

    def _land(self, heard: Heard) -> None:
        if self.beat and not self.landed:
            self.view, self.landed = self.beat.view, True
            self.told += (self.beat.event,)
            heard.append((self.beat, self._source))
