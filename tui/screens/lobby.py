"""Where a player who is at no table chooses one."""

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from engine.hub import Alarm, MyTable, PublicTable
from engine.presentation.actions import menus
from engine.presentation.actions.table import ACTIONS
from engine.presentation.dialogs import lobby
from engine.presentation.session.dialog_kinds import Item, Sheet
from engine.presentation.session.session import Session
from tui.art.text import wrap
from tui.screens.base import NARROW, SessionApp, key_of
from tui.screens.hall import Hall
from tui.widgets.item_rows import LEAPS, WHEEL, ItemRows

_POLL_SECONDS = 3
_ROWS, _STACKED_ROWS = 11, 15
"""What the lobby needs with no notice: its lists side by side, and one above the other."""
_STEPS = {"up": -1, "down": 1}
_CHANGES_LIST = ("left", "right", "tab", "shift+tab")


class Lobby(Screen[None]):
    app: SessionApp

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._hall = session, Hall(session)
        self._seen: tuple[tuple[PublicTable, ...], list[MyTable]] = ((), [])
        self._alarm: Alarm | None = None

    def compose(self) -> ComposeResult:
        self.restyle()
        if self._seen[1]:
            self._hall.lit = self._hall.tables
        yield self._hall

    def restyle(self) -> None:
        self._hall.menu.offer(menus.in_lobby(self._session, ACTIONS.values()))
        self._list_tables()
        self._hall.redraw()

    def tell(self, text: str) -> None:
        """What would push the menu off the screen, a long list of debts say, gets a page."""
        (width, height), lines = self.app.size, text.splitlines()
        needed = _ROWS if self._session.venue and width >= NARROW else _STACKED_ROWS
        room = max(height - needed, height // 4)
        if sum(len(wrap(line, width - 2)) for line in lines) <= room:
            self._hall.notice = text
        elif self.is_active:
            self._hall.notice = ""
            self.app.open(Sheet("Tavolata", lambda: lines))
        self._hall.redraw()

    # Keys and clicks

    async def press(self, event: events.Key) -> bool:
        hall, key = self._hall, key_of(event)
        items = (*hall.menu.items, *hall.tables.items)
        if key in _STEPS:
            if not hall.lit.step(_STEPS[key]):  # Past either end lies the other list.
                self._change_list()
                hall.lit.enter(_STEPS[key])
        elif key in _CHANGES_LIST:
            self._change_list()
        elif key in LEAPS:
            hall.lit.leap(LEAPS[key])
        elif key in ("enter", "space"):
            await self._choose(hall.lit.lit)
        else:
            await self._choose(next((i for i in items if key in (i.key, i.other_key)), None))
        hall.redraw()
        return True

    async def on_click(self, event: events.Click) -> None:
        hall, x, y = self._hall, event.screen_x, event.screen_y
        if rows := self._list_under(event):
            hall.lit, item = rows, rows.point_at(y - hall.boxes[rows].y)
            hall.redraw()
            await self._choose(item)
        elif key := hall.footer.action_at(x, y - self.size.height + hall.footer.sprite.height):
            self.app.simulate_key(key)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._turn_wheel(event, WHEEL)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._turn_wheel(event, -WHEEL)

    def _turn_wheel(self, event: events.MouseEvent, by: int) -> None:
        if rows := self._list_under(event):
            rows.leap(by)
            self._hall.redraw()

    def _list_under(self, event: events.MouseEvent) -> ItemRows | None:
        for rows, box in self._hall.boxes.items():
            if rows.lit and box.holds(event.screen_x, event.screen_y):
                return rows
        return None

    def _change_list(self) -> None:
        hall = self._hall
        hall.lit = hall.tables if hall.lit is hall.menu and hall.tables.lit else hall.menu

    async def _choose(self, item: Item | None) -> None:
        if item and item.act:
            self.tell("")
            await self.app.attempt(item.act)

    # Following the tables

    def on_mount(self) -> None:
        if self._session.venue:
            self._alarm = self.app.after(_POLL_SECONDS, self, self._poll)

    def on_unmount(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    def _poll(self) -> None:
        visitor, (listings, mine) = self._session.visitor, self._seen
        if visitor.public_tables() is not listings or visitor.my_tables() != mine:
            self._list_tables()
            self._hall.redraw()
        self._alarm = self.app.after(_POLL_SECONDS, self, self._poll)

    def _list_tables(self) -> None:
        hall, visitor = self._hall, self._session.visitor
        self._seen = visitor.public_tables(), visitor.my_tables()
        hall.tables.offer(lobby.tables(self._session))
        if not hall.tables.lit:
            hall.lit = hall.menu
