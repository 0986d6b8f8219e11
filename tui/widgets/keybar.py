"""The footer: the keys that work now, each of which can also be clicked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.widget import Widget

from tui.art.text import width_of

_GAP = 2


class Hint(NamedTuple):
    cap: str
    """What is printed on the key."""
    label: str
    key: str
    """What a click presses, by Textual's name for it."""

    @property
    def width(self) -> int:
        return width_of(f"{self.cap} {self.label}")


class KeyBar(Widget):
    """One widget, where Textual's Footer has one for each key. It wraps on a narrow screen."""

    def __init__(self, hints: Sequence[Hint] = ()) -> None:
        super().__init__()
        self._hints = hints

    def show(self, hints: Sequence[Hint]) -> None:
        if hints != self._hints:
            self._hints = hints
            self.on_resize()
            self.refresh()

    def on_resize(self) -> None:
        # Not `height: auto`, which misses a change made while the screen is being mounted.
        rows = 1 + max((y for _, y, _ in self._places(self.size.width)), default=0)
        if self.size and rows != self.size.height:
            self.styles.height = rows

    def render(self) -> Content:
        parts: list[str | tuple[str, str]] = []
        for x, y, hint in self._places(self.size.width):
            parts += [
                " " * _GAP if x else "\n" * bool(y),
                (hint.cap, "bold $gold"),
                " ",
                hint.label,
            ]
        return Content.assemble(*parts)

    def on_click(self, event: events.Click) -> None:
        if spot := event.get_content_offset(self):
            for x, y, hint in self._places(self.size.width):
                if y == spot.y and x <= spot.x < x + hint.width:
                    self.app.simulate_key(hint.key)

    def _places(self, width: int) -> Iterator[tuple[int, int, Hint]]:
        x = y = 0
        for hint in self._hints:
            if x and x + hint.width > width:
                x, y = 0, y + 1
            yield x, y, hint
            x += hint.width + _GAP
