"""The title, and the one question that a new player is asked."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center
from textual.widgets import Input

from tui.language import LANGUAGES
from tui.screens.page import Page
from tui.session import Session
from tui.widgets.banner import Banner
from tui.widgets.keybar import Hint
from tui.widgets.note import Note

_LONGEST_TYPED = 80


class NameScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab,f2,up,down", "switch_language")]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tagline, self._question = Note(classes="tagline"), Note(classes="question")
        self._small_print = Note(classes="small-print")

    @property
    def _next_language(self) -> str:
        codes = list(LANGUAGES)
        return codes[(codes.index(self.lang.code) + 1) % len(codes)]

    def compose(self) -> ComposeResult:
        yield Banner()
        yield self._tagline
        yield self._question
        yield Center(Input(self.session.visitor.name, max_length=_LONGEST_TYPED))
        yield self.notice
        yield self._small_print
        yield self.keys

    def hints(self) -> Sequence[Hint]:
        return [
            Hint("enter", self.lang.tr("Come in"), "enter"),
            Hint("tab", LANGUAGES[self._next_language], "tab"),
            Hint("ctrl+c", self.lang.tr("Quit"), "ctrl+c"),
        ]

    def restyle(self) -> None:
        super().restyle()
        self._tagline.show(self.lang.tr("The Italian family card table"))
        self._question.show(self.lang.tr("What is your name?"))
        if self.session.venue:
            self._small_print.show(self.lang.tr("Moderators can read the chat."))

    async def action_switch_language(self) -> None:
        self.tell("")
        await self.session.visitor.prefer(lang=self._next_language)

    async def on_input_submitted(self, event: Input.Submitted) -> None:
        if await self.app.attempt(partial(self.session.visitor.rename, event.value)):
            await self.app.arrive()
