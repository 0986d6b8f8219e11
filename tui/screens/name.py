"""The title, and the one question that a new player is asked."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from tui.language import LANGUAGES
from tui.screens.page import Porch
from tui.session import Session
from tui.widgets.banner import Banner
from tui.widgets.keybar import Hint
from tui.widgets.note import Note

_LONGEST_TYPED = 80
_FIELD_WIDTH = 28


class NameScreen(Porch):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab,f2,up,down", "switch_language")]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._question = Note(classes="question")

    @property
    def _next_language(self) -> str:
        codes = list(LANGUAGES)
        return codes[(codes.index(self.lang.code) + 1) % len(codes)]

    def compose(self) -> ComposeResult:
        yield Banner()
        yield self._question
        field = Input(self.session.visitor.name, max_length=_LONGEST_TYPED)
        self.centre(field, _FIELD_WIDTH)
        yield field
        yield self.notice
        yield self.keys

    def hints(self) -> Sequence[Hint]:
        return [
            Hint(self.lang.tr("enter"), self.lang.tr("Come in"), "enter"),
            Hint("tab", LANGUAGES[self._next_language], "tab"),
            Hint("ctrl+c", self.lang.tr("Quit"), "ctrl+c"),
        ]

    def restyle(self) -> None:
        super().restyle()
        tagline = self.lang.tr("The Italian family card table")
        self._question.show(f"{tagline}\n\n" + self.lang.tr("What is your name?"))

    def fit(self) -> None:
        super().fit()
        for field in self.query(Input):
            self.centre(field, _FIELD_WIDTH)

    async def action_switch_language(self) -> None:
        self.tell("")
        await self.session.visitor.prefer(lang=self._next_language)

    async def on_input_submitted(self, event: Input.Submitted) -> None:
        if await self.app.attempt(partial(self.session.visitor.rename, event.value)):
            await self.app.arrive()
