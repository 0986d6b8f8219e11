"""A screen for each kind of dialog."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.widget import Widget
from textual.widgets import Input

from engine.presentation.dialogs.history import SummarySheet
from engine.presentation.dialogs.setup import SetUp
from engine.presentation.session.dialog_kinds import Dialog, Menu, Question, Sheet
from engine.presentation.session.session import Session
from engine.presentation.words.lines import KeyHint
from tui.screens.box import DialogScreen
from tui.screens.setup import SetUpScreen
from tui.screens.sheets import CopyScreen, SheetScreen, SummaryScreen
from tui.widgets.item_list import ItemList
from tui.widgets.note import Note


def screen_for(dialog: Dialog, session: Session) -> DialogScreen:
    match dialog:
        case Menu():
            return MenuScreen(session, dialog)
        case Question():
            return QuestionScreen(session, dialog)
        case SummarySheet():
            return SummaryScreen(session, dialog)
        case Sheet():
            return (CopyScreen if dialog.to_copy else SheetScreen)(session, dialog)
    assert isinstance(dialog, SetUp)
    return SetUpScreen(session, dialog)


class MenuScreen(DialogScreen):
    def __init__(self, session: Session, menu: Menu) -> None:
        super().__init__(session, menu)
        self._menu, self._list = menu, ItemList(menu.items())
        self.set_class(menu.slim, "slim")

    def body(self) -> Iterable[Widget]:
        if self._menu.intro:
            yield Note(self._menu.intro, classes="intro")
        yield self._list

    def hints(self) -> Sequence[KeyHint]:
        return [KeyHint(self.lang.tr("enter"), self.lang.tr("Choose"), "enter"), *super().hints()]

    def restyle(self) -> None:
        super().restyle()
        self._list.offer(self._menu.items())


class QuestionScreen(DialogScreen):
    def __init__(self, session: Session, question: Question) -> None:
        super().__init__(session, question)
        self._question = question

    def body(self) -> Iterable[Widget]:
        yield Note(self._question.intro, classes="intro")
        yield Input(self._question.value, max_length=self.session.visitor.limits.line_characters)

    def hints(self) -> Sequence[KeyHint]:
        return [KeyHint(self.lang.tr("enter"), self.lang.tr("Confirm"), "enter"), *super().hints()]

    async def on_input_submitted(self, event: Input.Submitted) -> None:
        await self.app.attempt(partial(self._question.answer, event.value), self.action_close)
