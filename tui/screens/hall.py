"""What the lobby looks like: the title, a notice, and a box with the menu and the tables."""

from engine.presentation.session.session import Session
from engine.presentation.words.lines import KeyHint
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.drawing import frame
from tui.art.footer import Footer, page_footer
from tui.art.palette import Colour, Pen
from tui.art.text import fit
from tui.art.title import title
from tui.felt.lettering import centred_text
from tui.felt.stage import Box
from tui.screens.base import LOW, NARROW, SHORT
from tui.widgets.item_rows import ItemRows
from tui.widgets.painted import Painted

_WIDTH, _LOCAL_WIDTH = 78, 44
_TABLES_BESIDE, _TABLES_BELOW = 7, 4
"""The most rows that the tables take."""
_GAP = 2
_NOTICE = Pen(Colour.GOLD, Colour.NIGHT, bold=True)
_SMALL_PRINT = Pen(Colour.MUTED, Colour.NIGHT)
_RIM = Pen(Colour.GOLD, Colour.PANEL)
_GREETING = Pen(Colour.CREAM, Colour.PANEL, bold=True)


class Hall(Painted):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.menu, self.tables = ItemRows(), ItemRows()
        self.lit = self.menu
        """The list that has the highlight."""
        self.notice = ""
        self.boxes: dict[ItemRows, Box] = {}
        """Where each list was last drawn."""
        self._session = session

    @property
    def footer(self) -> Footer:
        (width, height), tr = self.size, self._session.lang.tr
        keys = KeyHint(tr("enter"), tr("Choose"), "enter"), KeyHint("↑/↓", tr("Move"), "down")
        return page_footer(width, (*keys, KeyHint("q", tr("Quit"), "q")), may_wrap=height >= SHORT)

    def picture(self, width: int, height: int) -> Sprite:
        look, keys, notice = self.app.look, self.footer.sprite, self._notice(width, height)
        canvas = Canvas(blank(width, height, _SMALL_PRINT))
        across = min(_WIDTH if self._session.venue else _LOCAL_WIDTH, width)
        is_stacked = width < NARROW or not self._session.venue
        room = height - keys.height - notice.height
        menu = len(self.menu.items)
        tables = min(len(self.tables.items), _TABLES_BELOW if is_stacked else _TABLES_BESIDE)
        if height >= SHORT:
            rows = menu + tables if is_stacked else max(menu, tables)
            above = max(1, room - rows - 2)
            canvas.place(0, 0, title(width, above, look))
        else:
            above, rows = 0, max(0, room - 2)
            if width < NARROW:
                tables = min(len(self.tables.items), rows * 2 // 5)
            elif tables:
                tables = min(_TABLES_BELOW, rows // 2) if is_stacked else min(_TABLES_BESIDE, rows)
        canvas.place(0, above, notice)
        inside = Box((width - across) // 2 + 1, above + notice.height + 1, across - 2, rows)
        canvas.place(inside.x - 1, inside.y - 1, self._rim(inside))
        self.boxes = self._share_out(inside, tables, is_stacked)
        for each, box in self.boxes.items():
            sprite = each.sprite(box.width, box.height, look, has_focus=each is self.lit)
            canvas.place(box.x, box.y, sprite)
        canvas.place(0, height - keys.height, keys)
        return canvas.sprite()

    def _share_out(self, inside: Box, tables: int, is_stacked: bool) -> dict[ItemRows, Box]:
        x, y, width, height = inside
        if is_stacked:
            left = height - tables
            return {self.menu: Box(x, y, width, left), self.tables: Box(x, y + left, width, tables)}
        half = (width - _GAP) // 2
        beside = Box(x + half + _GAP, y, width - half - _GAP, tables)
        return {self.menu: Box(x, y, half, height), self.tables: beside}

    def _notice(self, width: int, height: int) -> Sprite:
        """While there is none, its place holds the small print."""
        text, pen = self.notice, _NOTICE
        if not text and self._session.venue and height >= LOW:
            text, pen = self._session.lang.tr("Moderators can read the chat."), _SMALL_PRINT
        return centred_text(text, pen, width)

    def _rim(self, inside: Box) -> Sprite:
        session, width = self._session, inside.width
        greeting = session.lang.tr("Ciao, {name}!", name=session.visitor.name)
        canvas = Canvas(frame(width + 2, inside.height + 2, _RIM))
        canvas.write(2, 0, f" {fit(greeting, width - 4, self.app.look)} ", _GREETING)
        return canvas.sprite()
