"""What every screen of ordinary widgets has: a notice, a footer, and menus whose keys work."""

from collections.abc import Iterable, Sequence

from textual import events, on
from textual.screen import Screen

from engine.presentation.session.dialog_kinds import Item
from engine.presentation.session.session import Session
from engine.presentation.words.language import Language
from engine.presentation.words.lines import KeyHint
from tui.screens.base import SessionApp, key_of
from tui.widgets.item_list import ItemList
from tui.widgets.keybar import KeyBar
from tui.widgets.note import Note

NARROW = 72
"""Below this many columns, nothing stands side by side."""
SHORT, LOW = 20, 12
"""Below this many rows pictures go, and then explanations."""


class Page(Screen[None]):
    app: SessionApp

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.notice = Note(classes="notice")
        self.keys = KeyBar()

    @property
    def lang(self) -> Language:
        return self.session.lang

    def hints(self) -> Sequence[KeyHint]:
        return ()

    def items(self) -> Iterable[Item]:
        """All that can be chosen by a key of its own."""
        return (item for each in self.query(ItemList) for item in each.items)

    def restyle(self) -> None:
        """Say everything afresh: my name, my language or my look has changed."""
        self.keys.offer(self.hints())

    def fit(self) -> None:
        """Suit the size of the window."""
        self.set_class(self.app.size.width < NARROW, "narrow")
        self.set_class(self.app.size.height < SHORT, "short")
        self.set_class(self.app.size.height < LOW, "low")
        self.keys.may_wrap = self.app.size.height >= SHORT

    def tell(self, text: str) -> None:
        self.notice.show(text)

    async def choose(self, item: Item) -> None:
        if item.act:
            self.tell("")
            await self.app.attempt(item.act)

    def on_compose(self) -> None:
        self.fit()
        self.restyle()

    def on_resize(self) -> None:
        self.fit()

    def on_descendant_focus(self) -> None:
        self.keys.offer(self.hints())

    @on(events.ScreenSuspend)
    @on(events.ScreenResume)
    def _relight(self) -> None:
        """Only the screen on top shows a highlight."""
        if isinstance(self.focused, ItemList):
            self.focused.refresh()

    async def on_item_list_chosen(self, event: ItemList.Chosen) -> None:
        await self.choose(event.item)

    async def on_key(self, event: events.Key) -> None:
        key = key_of(event)
        if item := next((item for item in self.items() if key in (item.key, item.other_key)), None):
            event.stop()
            event.prevent_default()
            await self.choose(item)
