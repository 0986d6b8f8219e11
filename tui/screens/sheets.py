"""Screens for what there is to read, to copy or to scan."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget

from engine.hub import Alarm
from engine.presentation.dialogs.history import SummarySheet
from engine.presentation.session.dialog_kinds import Item, Sheet
from engine.presentation.session.session import Session
from engine.presentation.words.lines import CopyLine, KeyHint
from tui.art.canvas import Sprite
from tui.art.podium import podium
from tui.art.qr import qr_sprite
from tui.art.text import width_of
from tui.screens.base import NARROW, SHORT
from tui.screens.box import DialogScreen
from tui.widgets.paragraphs import paragraphs_of
from tui.widgets.prose import Paragraph, Prose, height_of

_FRAME = (6, 5)
"""The most columns and rows that a sheet's box and keys take."""
_LEAST_PODIUM = 33
_SELECTING = 20
"""Seconds."""


class SheetScreen(DialogScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space,q,Q", "close")]

    def __init__(self, session: Session, sheet: Sheet) -> None:
        super().__init__(session, sheet)
        self._sheet, self._prose = sheet, Prose()
        self._scroller = VerticalScroll(self._prose)
        self.set_class(sheet.slim, "slim")

    def body(self) -> Iterable[Widget]:
        yield self._scroller

    def items(self) -> Iterable[Item]:
        return self._sheet.items()

    def paragraphs(self) -> Sequence[Paragraph]:
        wide = self.app.size.width >= NARROW
        return list(paragraphs_of(self._sheet.blocks(), self.app.look, wide=wide))

    def hints(self) -> Sequence[KeyHint]:
        hints = [KeyHint(item.key, item.label, item.key) for item in self.items()]
        if self._sheet.to_copy:
            hints.append(KeyHint(self.lang.tr("mouse"), self.lang.tr("Select to copy"), "mouse"))
        if self._scroller.show_vertical_scrollbar:
            hints.append(KeyHint("↑", self.lang.tr("Up"), "pageup"))
            hints.append(KeyHint("↓", self.lang.tr("Down"), "pagedown"))
        return [*hints, *super().hints()]

    def on_mount(self) -> None:
        self.watch(self._scroller, "show_vertical_scrollbar", self.restyle, init=False)
        if self._sheet.from_the_end:
            self._scroller.anchor()

    def on_resize(self) -> None:
        self.restyle()

    def restyle(self) -> None:
        super().restyle()
        self._prose.write(tuple(self.paragraphs()))

    async def choose(self, item: Item) -> None:
        await super().choose(item)
        if item.stays:
            self.restyle()


class SummaryScreen(SheetScreen):
    def __init__(self, session: Session, sheet: SummarySheet) -> None:
        super().__init__(session, sheet)
        self._podium = sheet.podium

    def paragraphs(self) -> Sequence[Paragraph]:
        (width, height), words = self.app.size, super().paragraphs()
        room, ranks = min(width, NARROW) - _FRAME[0], self._podium()
        if not ranks or room < _LEAST_PODIUM or height < SHORT:
            return words
        if any(width_of(rank.balance) >= room // len(ranks) for rank in ranks):
            return words
        steps = Paragraph(pictures=(podium(ranks, room, self.app.look),))
        return [steps, *words[len(ranks) :]]


class CopyScreen(SheetScreen):
    """The mouse selects text, and no border or felt stands beside it to be copied too.

    Someone who came by a click must be able to leave by one, so their mouse selects only for a
    while after they ask. A link has its QR code under the text or, failing room, in its place.
    """

    def __init__(self, session: Session, sheet: Sheet) -> None:
        super().__init__(session, sheet)
        self._shows_code = False
        self._alarm: Alarm | None = None

    def items(self) -> Iterable[Item]:
        yield from super().items()
        if (code := self._code()) and not self._fits_under_the_text(code):
            label = self.lang.tr("Text") if self._shows_code else self.lang.tr("QR code")
            yield Item(label, self._turn_over, key="r", stays=True)

    def paragraphs(self) -> Sequence[Paragraph]:
        words, code = super().paragraphs(), self._code()
        if code and self._fits_under_the_text(code):
            return [*words, Paragraph(), Paragraph(pictures=(code,))]
        return [Paragraph(pictures=(code,))] if code and self._shows_code else words

    def on_mount(self) -> None:
        self.app.capture_mouse_reports(self.app.is_clicking)

    def on_unmount(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if self.app.is_running:  # Otherwise the terminal has been given back already.
            self.app.capture_mouse_reports(True)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._prose:
            self.key_mouse()

    def key_mouse(self) -> None:
        if self._alarm is None:
            clock = self.session.visitor.clock
            self._alarm = clock.call_at(clock.now() + _SELECTING, self._take_the_mouse_back)
            self.app.capture_mouse_reports(False)
            self.tell(self.lang.tr("For {n} seconds the mouse selects text.", n=_SELECTING))

    def _take_the_mouse_back(self) -> None:
        self._alarm = None
        self.app.capture_mouse_reports(True)
        self.call_later(self.tell, "")

    def _turn_over(self) -> None:
        self._shows_code = not self._shows_code
        self.set_class(self._shows_code, "code")

    def _code(self) -> Sprite | None:
        """None unless there is a link, and this terminal can show all of its code."""
        venue, (width, height) = self.session.venue, self.app.size
        if venue is None or not venue.web or self.app.look.ascii:
            return None
        lines = (block for block in self._sheet.blocks() if isinstance(block, CopyLine))
        link = next((line for line in lines if line.startswith(venue.web)), None)
        code = qr_sprite(link) if link else None
        return code if code and code.width <= width and code.height + _FRAME[1] <= height else None

    def _fits_under_the_text(self, code: Sprite) -> bool:
        width, height = self.app.size
        words = height_of(tuple(super().paragraphs()), width)
        return words + code.height + _FRAME[1] + 2 <= height
