"""A move that a page is playing out, and what surrounds the felt meanwhile."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.hub import Clock, Update, due_prompt
from engine.presentation.page.steps import beats_in
from engine.presentation.session.bidding import bids_among
from engine.presentation.session.playback import FRAMES_A_SECOND, Animation, Playback
from engine.presentation.sharing import once_for_all


class Playing:
    """The page keeps its own time, so where it has got to is worked out only when asked."""

    def __init__(self, clock: Clock) -> None:
        self.latest = Update()
        self.ends = 0.0
        """When the page will have shown every step."""
        self._clock, self._began = clock, 0.0
        self._before = self._moved = self.latest

    def add(self, updates: Iterable[Update], now: float) -> Update | None:
        """Gives the move that the page is to play out. It cuts short the one before."""
        moved = None
        for update in updates:
            if (beats := beats_in(update.events)) or update.game_id != self.latest.game_id:
                seconds = sum([beat.seconds for beat in beats])
                self._before, self._moved = self.latest, update
                self._began, self.ends = now, now + seconds
                moved = update if seconds else None
            self.latest = update
        return moved

    @property
    def shown(self) -> Update:
        now = self._clock.now()
        if now >= self.ends:
            return self.latest
        return _playback(self._before, self._moved, self.latest, now - self._began).shown

    def opening(self) -> "Opening":
        before, moved, latest = self._before, self._moved, self.latest
        return _opening(before.public or before, moved.public or moved, latest.public or latest)


class Opening:
    """A move at its first beat, as a spectator sees it. A table's pages share one."""

    def __init__(self, before: Update, moved: Update, latest: Update) -> None:
        self.playback = _playback(before, moved, latest, 0)
        self._shown = self.playback.shown
        self._is_brief = len(beats_in(moved.events)) == 1

    def meanwhile(self, before: Update, latest: Update) -> Update:
        """Questions that stood before the move still stand while it is shown."""
        table, place = self._shown.table, latest.place
        if place.prompts:
            standing = tuple(p for p in place.prompts if p in before.place.prompts)
            if self._is_brief:
                # The one event shows the new price at once, and a bid cannot wait for it to end.
                standing = tuple(dict.fromkeys((*standing, *bids_among(place.prompts))))
            place = replace(place, prompts=standing)
            if table and latest.table and due_prompt(standing):
                table = replace(table, due=latest.table.due, deadline=latest.table.deadline)
        if before.view is None or before.game_id != latest.game_id:
            before = self._shown
        return Update((), table, place, before.view, before.public)


_opening = once_for_all(Opening)


def _playback(before: Update, moved: Update, latest: Update, seconds: float) -> Playback:
    playback = Playback()
    playback.latest = before
    playback.add(moved, 0, Animation.FULL)
    playback.latest = latest
    playback.advance(int(seconds * FRAMES_A_SECOND), Animation.FULL)
    return playback
