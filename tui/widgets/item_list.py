"""A list of things to do, chosen by arrows and Enter, by a click, or by an item's own key."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip

from engine.presentation.session.dialog_kinds import Item
from tui.internals.canvas_widget import CanvasWidget
from tui.widgets.item_rows import LEAPS, WHEEL, ItemRows


class ItemList(CanvasWidget, can_focus=True):
    """Drawn by hand: an OptionList takes five times as long to mount, and four times the memory."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "choose"),
        Binding("up", "step(-1)"),
        Binding("down", "step(1)"),
        *(Binding(key, f"leap({rows})") for key, rows in LEAPS.items()),
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
    ]

    class Chosen(Message):
        def __init__(self, item: Item) -> None:
            super().__init__()
            self.item = item

    def __init__(self, items: Sequence[Item] = (), classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._rows = ItemRows()
        self.offer(items)

    @property
    def items(self) -> Sequence[Item]:
        return self._rows.items

    def offer(self, items: Sequence[Item]) -> None:
        count = len(self.items)
        if self._rows.offer(items):
            self.refresh(layout=count != len(items))

    def allow_focus(self) -> bool:
        return self._rows.lit is not None

    def action_choose(self) -> None:
        if item := self._rows.lit:
            self.post_message(self.Chosen(item))

    def action_step(self, step: int) -> None:
        """Past either end lies the next menu, or else this one's other end."""
        target = self
        if self._rows.lit and not self._rows.step(step):
            neighbour = self.screen.focus_next() if step > 0 else self.screen.focus_previous()
            target = neighbour if isinstance(neighbour, ItemList) else self
            target._rows.enter(step)
        target.refresh()

    def action_leap(self, rows: int) -> None:
        self._rows.leap(rows)
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self.action_leap(WHEEL)

    def on_mouse_scroll_up(self) -> None:
        self.action_leap(-WHEEL)

    def on_click(self, event: events.Click) -> None:
        if self._rows.point_at(event.y):
            self.refresh()
            self.action_choose()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.items)

    def render_lines(self, crop: Region) -> list[Strip]:
        has_focus = self.has_focus and self.screen.is_active
        self.frame = self._rows.sprite(*self.size, self.app.look, has_focus=has_focus)
        return super().render_lines(crop)
