"""One of a few choices, on one line."""

from collections.abc import Mapping
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget


class Picker(Widget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right,space", "step(1)"),
    ]

    class Changed(Message):
        def __init__(self, name: str | None, value: str) -> None:
            super().__init__()
            self.name, self.value = name, value

    def __init__(self, labels: Mapping[str, str], value: str, name: str) -> None:
        super().__init__(name=name)
        self._labels, self.value = labels, value

    def render(self) -> Content:
        return Content(f"‹ {self._labels[self.value]} ›")

    def action_step(self, step: int) -> None:
        values = list(self._labels)
        self.value = values[(values.index(self.value) + step) % len(values)]
        self.refresh()
        self.post_message(self.Changed(self.name, self.value))

    def on_click(self, event: events.Click) -> None:
        self.action_step(-1 if event.x <= self.gutter.left else 1)
