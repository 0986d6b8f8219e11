"""The widget that shows a `Felt`, and wakes only when its picture is due to change."""

from math import inf

from textual import events

from engine.hub import Alarm, Clock, Update
from engine.presentation.session.playback import Animation
from tui.felt import load
from tui.felt.felt import Felt
from tui.internals.canvas_widget import CanvasWidget


class FeltWidget(CanvasWidget):
    """By itself it is a table to look at: hand it each update, and it does the rest."""

    def __init__(self, felt: Felt, clock: Clock) -> None:
        super().__init__()
        self.felt = felt
        self.animated = True
        self._clock = clock
        self._has_changed = True
        self._alarm: Alarm | None = None
        self._alarm_time = self._wanted_at = inf

    def receive(self, *updates: Update) -> None:
        for update in updates:
            if _game_of(update) not in (None, _game_of(self.felt.playback.latest)):
                load.gauge.expect_viewer()
            self.felt.receive(update, self._clock.now(), self._animation())
        self.redraw()

    def redraw(self) -> None:
        """Call after changing the felt."""
        self._has_changed = True
        self._paint_frame()

    def _paint_frame(self) -> None:
        if not self.is_running:
            return
        app, felt = self.app, self.felt
        if felt.typing and app.types_on:
            return
        now, animation = self._clock.now(), self._animation()
        felt.advance(now, animation)
        if wait := app.meter.wait:  # This viewer has had their share of the core.
            self._wake_at(now + wait)
            return
        if self._has_changed or not felt.is_only_moving:
            self._has_changed = False
            self.before_painting()
        self.show_collage(felt.paint(now, animation))
        self._wake_at(felt.wakes_at(now, animation))

    def before_painting(self) -> None:
        """The felt is up to date, and about to be shown. Not for each frame of a motion."""

    def on_resize(self, event: events.Resize) -> None:
        self.felt.size = (event.size.width, event.size.height)
        self.redraw()

    def on_unmount(self) -> None:
        self._wake_at(None)

    def _animation(self) -> Animation:
        if self.app.congested:
            return Animation.BARE
        afforded = load.gauge.animation(self.felt.luck)
        return afforded if self.animated else min(afforded, Animation.NONE)

    def _wake_at(self, when: float | None) -> None:
        """An earlier alarm is left to ring: each move puts the timer's next tick off again."""
        self._wanted_at = inf if when is None else when
        if when is None or when < self._alarm_time:
            if self._alarm:
                self._alarm.cancel()
            self._alarm_time = self._wanted_at
            self._alarm = None if when is None else self._clock.call_at(when, self._wake)

    def _wake(self) -> None:
        if not self.is_running:
            return
        is_early = self._alarm_time < self._wanted_at
        self._alarm, self._alarm_time = None, inf
        if is_early:
            self._wake_at(self._wanted_at)
        else:
            self.app.meter.call(self._paint_frame)


def _game_of(update: Update) -> str | None:
    """The one that is being shown, or None in the waiting room."""
    return None if update.view is None else update.game_id
