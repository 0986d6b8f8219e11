"""The box that every dialog is drawn in."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical, VerticalGroup
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from engine.hub import due_prompt
from engine.presentation.session.dialog_kinds import Dialog, Item
from engine.presentation.session.session import Session
from engine.presentation.words.language import Language
from engine.presentation.words.lines import KeyHint
from tui.screens.base import LOW, NARROW, SHORT, SessionApp, key_of
from tui.widgets.banner import Banner
from tui.widgets.item_list import ItemList
from tui.widgets.keybar import KeyBar
from tui.widgets.note import Note


class DialogScreen(Screen[None]):
    """Over the lobby or the table, which goes on beneath it."""

    app: SessionApp
    AUTO_FOCUS = "*"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def __init__(self, session: Session, dialog: Dialog) -> None:
        super().__init__()
        self.session = session
        self.notice, self.keys = Note(classes="notice"), KeyBar()
        self._heading, self._edges = dialog.heading, ("", "")
        self._seconds = ""
        self._box = Vertical(classes="box")

    @property
    def lang(self) -> Language:
        return self.session.lang

    def body(self) -> Iterable[Widget]:
        return ()

    def foot(self) -> Iterable[Widget]:
        """What stays in sight while the body scrolls."""
        return ()

    def compose(self) -> ComposeResult:
        in_lobby = self.session.visitor.current.table is None
        if in_lobby:  # Nothing goes on beneath, so the box takes the place of the lobby's menu.
            self.add_class("in-lobby")
            yield Banner()
        with Container(classes="middle") if in_lobby else nullcontext(), self._box:
            yield from self.body()
            yield VerticalGroup(*self.foot(), self.notice, classes="foot")
        yield self.keys

    def hints(self) -> Sequence[KeyHint]:
        return [KeyHint("esc", self.lang.tr("Close"), "escape")]

    def items(self) -> Iterable[Item]:
        """All that can be chosen by a key of its own."""
        return (item for each in self.query(ItemList) for item in each.items)

    def restyle(self) -> None:
        """Say everything afresh: the table, my name, my language or my look has changed."""
        self._label()
        self.keys.offer(self.hints())

    def tell(self, text: str) -> None:
        self.notice.show(text)

    def count(self, seconds: str) -> None:
        """Keep the table's timer in sight."""
        if seconds != self._seconds:
            self._seconds = seconds
            self.call_later(self._label)

    def _label(self) -> None:
        heading, is_due = self.lang.say(self._heading), due_prompt(self.session.shown.place.prompts)
        call = self.lang.tr("Your turn: click, or Esc") if is_due else ""
        if self._seconds:  # First, since it is the end that a narrow box cuts.
            call = f"{self._seconds} · {call}" if call else self._seconds
        if (heading, call) != self._edges:
            self._edges = heading, call
            self._box.border_title = Content(heading)
            self._box.border_subtitle = Content(call)

    async def choose(self, item: Item) -> None:
        if not item.stays:
            self.action_close()
        if item.act:
            self.tell("")
            await self.app.attempt(item.act)

    def action_close(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def on_click(self, event: events.Click) -> None:
        on_the_call = self._edges[1] and event.screen_y == self._box.region.bottom - 1
        if event.widget is self or on_the_call:
            self.action_close()

    def on_compose(self) -> None:
        self._fit()
        self.restyle()

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        """Suit the size of the window."""
        self.set_class(self.app.size.width < NARROW, "narrow")
        self.set_class(self.app.size.height < SHORT, "short")
        self.set_class(self.app.size.height < LOW, "low")
        self.keys.may_wrap = self.app.size.height >= SHORT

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
