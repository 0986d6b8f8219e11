"""The footer as a widget. A click on a hint presses the key that its `action` names."""

from collections.abc import Iterable

from textual import events
from textual.geometry import Region
from textual.strip import Strip

from engine.presentation.words.lines import KeyHint
from tui.art.footer import Footer, footer, wrapped_footer
from tui.internals.canvas_widget import CanvasWidget


class KeyBar(CanvasWidget):
    """One widget, where Textual's Footer has one for each key."""

    _hints: tuple[KeyHint, ...] = ()
    may_wrap = True

    @property
    def _footer(self) -> Footer:
        if self.may_wrap or not self._hints:
            return wrapped_footer(self.size.width, self._hints)
        *others, way_out = self._hints
        return footer(self.size.width, (*others, way_out._replace(rank=-1)))

    def offer(self, hints: Iterable[KeyHint]) -> None:
        before, self._hints = self._hints, tuple(hints)
        if self._hints != before:
            self.on_resize()
            self.refresh()

    def on_resize(self) -> None:
        # Not `height: auto`, which misses a change made while the screen is being mounted.
        if self.size and (rows := self._footer.sprite.height) != self.size.height:
            self.styles.height = rows

    def render_lines(self, crop: Region) -> list[Strip]:
        self.frame = self._footer.sprite
        return super().render_lines(crop)

    def on_click(self, event: events.Click) -> None:
        if key := self._footer.action_at(event.x, event.y):
            self.app.simulate_key(key)
