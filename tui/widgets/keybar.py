"""The footer as a widget. A click on a hint presses the key that its `action` names."""

from collections.abc import Iterable

from textual import events

from engine.presentation.words.lines import KeyHint
from tui.art.canvas import Sprite
from tui.art.footer import Footer, page_footer
from tui.widgets.painted import Painted


class KeyBar(Painted):
    """One widget, where Textual's Footer has one for each key."""

    _hints: tuple[KeyHint, ...] = ()
    may_wrap = True

    @property
    def _footer(self) -> Footer:
        return page_footer(self.size.width, self._hints, may_wrap=self.may_wrap)

    def offer(self, hints: Iterable[KeyHint]) -> None:
        before, self._hints = self._hints, tuple(hints)
        if self._hints != before:
            self.on_resize()
            self.refresh()

    def on_resize(self) -> None:
        # Not `height: auto`, which misses a change made while the screen is being mounted.
        if self.size and (rows := self._footer.sprite.height) != self.size.height:
            self.styles.height = rows

    def picture(self, width: int, height: int) -> Sprite:
        return self._footer.sprite

    def on_click(self, event: events.Click) -> None:
        if key := self._footer.action_at(event.x, event.y):
            self.app.simulate_key(key)
