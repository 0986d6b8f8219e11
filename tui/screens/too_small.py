"""What covers everything while the window is too small to play in."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui.felt.window import SMALLEST
from tui.screens.page import Page
from tui.widgets.note import Note


class TooSmall(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit")]

    def compose(self) -> ComposeResult:
        lang, visitor, venue = self.lang, self.session.visitor, self.session.venue
        width, height = SMALLEST
        lines = [lang.tr("Make this window at least {width}×{height}.", width=width, height=height)]
        if venue:
            table, place = visitor.current.table, visitor.current.place
            line = venue.line(place.secret or (table.code if table else ""), "plain")
            lines.append(lang.tr("Or press q and use plain mode: {line}", line=line))
        yield Note("\n".join(lines))
        yield self.notice
