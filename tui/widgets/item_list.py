"""A list of things to do, chosen by arrows and Enter, by a click, or by an item's own key."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message

from engine.presentation.session.dialog_kinds import Item
from tui.art.canvas import Sprite
from tui.widgets.item_rows import LEAPS, WHEEL, ItemRows
from tui.widgets.painted import Painted


class ItemList(Painted, can_focus=True):
    """Drawn by hand: an OptionList takes five times as long to mount, and four times the memory."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "choose"),
        Binding("up", "step(-1)"),
        Binding("down", "step(1)"),
        *(Binding(key, f"leap({rows})") for key, rows in LEAPS.items()),
    ]

    class Chosen(Message):
        def __init__(self, item: Item) -> None:
            super().__init__()
            self.item = item

    def __init__(self, items: Sequence[Item]) -> None:
        super().__init__()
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
        """Past either end lies the other."""
        if not self._rows.step(step):
            self._rows.enter(step)
        self.refresh()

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

    def picture(self, width: int, height: int) -> Sprite:
        has_focus = self.has_focus and self.screen.is_active
        return self._rows.sprite(width, height, self.app.look, has_focus=has_focus)
