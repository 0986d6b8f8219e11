"""What covers everything while the window is too small to play in."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from engine.presentation.session.session import Session
from tui.art.text import wrap
from tui.felt.window import SMALLEST
from tui.screens.page import Page
from tui.widgets.note import Note


class TooSmall(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,Q", "app.quit")]

    def __init__(self, session: Session, invitation: str) -> None:
        """`invitation` is the code or the secret that has not been followed yet."""
        super().__init__(session)
        self._invitation, self._note = invitation, Note()

    @property
    def plain_line(self) -> str:
        venue, now = self.session.venue, self.session.visitor.current
        user = now.place.secret or (now.table.code if now.table else self._invitation)
        return venue.line(user, "plain") if venue else ""

    def compose(self) -> ComposeResult:
        yield self._note
        yield self.notice

    def fit(self) -> None:
        """Where there is no room for both, the words give way to the line."""
        tr, (width, height), line = self.lang.tr, SMALLEST, self.plain_line
        text = tr("Make this window at least {width}×{height}.", width=width, height=height)
        choices = [[text]]
        if line:
            brief = tr("Enlarge, or q and:")
            whole = tr("Or press q and use plain mode: {line}", line=line)
            choices = [[text, whole], [text, line], [brief, line], [line]]
        columns, rows = self.app.size
        wrapped = [
            [row for part in each for row in wrap(part, max(2, columns))] for each in choices
        ]
        self._note.show(
            "\n".join(next((each for each in wrapped if len(each) <= rows), wrapped[-1]))
        )
