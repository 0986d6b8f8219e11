"""The box that every dialog is drawn in."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical, VerticalGroup
from textual.content import Content
from textual.widget import Widget

from engine.hub import due_prompt
from engine.presentation.session.dialog_kinds import Dialog, Item
from engine.presentation.session.session import Session
from engine.presentation.words.lines import KeyHint
from tui.screens.page import Page
from tui.widgets.banner import Banner


class DialogScreen(Page):
    """Over the lobby or the table, which goes on beneath it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def __init__(self, session: Session, dialog: Dialog) -> None:
        super().__init__(session)
        self._heading, self._edges = dialog.heading, ("", "")
        self._seconds = ""
        self._box = Vertical(classes="box")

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

    def restyle(self) -> None:
        """Also called whenever the table changes."""
        self._label()
        super().restyle()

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
        await super().choose(item)

    def action_close(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def on_click(self, event: events.Click) -> None:
        on_the_call = self._edges[1] and event.screen_y == self._box.region.bottom - 1
        if event.widget is self or on_the_call:
            self.action_close()
