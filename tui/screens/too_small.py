"""What covers everything while the window is too small to play in."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from engine.presentation.session.session import Session
from tui.art.text import wrap
from tui.felt.window import SMALLEST
from tui.widgets.note import Note


class TooSmall(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,Q", "app.quit")]

    def __init__(self, session: Session, invitation: str) -> None:
        """`invitation` is the code or the secret that has not been followed yet."""
        super().__init__()
        self._session, self._invitation = session, invitation
        self._note, self._notice = Note(), Note(classes="notice")

    @property
    def plain_line(self) -> str:
        venue, now = self._session.venue, self._session.visitor.current
        user = now.place.secret or (now.table.code if now.table else self._invitation)
        return venue.line(user, "plain") if venue else ""

    def compose(self) -> ComposeResult:
        self.on_resize()
        yield from (self._note, self._notice)

    def tell(self, text: str) -> None:
        self._notice.show(text)

    def on_resize(self) -> None:
        """Where there is no room for both, the words give way to the line."""
        tr, (width, height), line = self._session.lang.tr, SMALLEST, self.plain_line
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
