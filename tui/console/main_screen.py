"""The console's main screen: the figures, the lists, and a line to type on."""

from functools import partial
from typing import Any, ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Input

from engine.hub import PlayerRow, Report
from engine.presentation.session.dialog_kinds import Item
from engine.presentation.words.lines import KeyHint
from engine.text.cleaning import clean_line
from tui.console import listings, row_actions
from tui.console.commands import is_quit, parse_line
from tui.console.controller import Controller
from tui.console.gauges import Gauges
from tui.console.list_panel import ListPanel
from tui.console.list_state import ListState
from tui.console.listings import Listing
from tui.console.parsing import CommandCall
from tui.console.sheets import details
from tui.console.vitals import Vitals
from tui.widgets.keybar import KeyBar
from tui.widgets.note import Note

LISTS: dict[str, Listing[Any]] = {
    "tables": listings.TABLES,
    "players": listings.PLAYERS,
    "reports": listings.REPORTS,
    "bans": listings.BANS,
    "mutes": listings.MUTES,
    "audit": listings.AUDIT,
}
"""By the command that lists the same."""

_SIDEWAYS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
_LONGEST_LINE = 1000


class MainScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "stop_typing")]

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        context = self.context = controller.context
        self._gauges = Gauges(context.session.visitor.name, context.lang, Vitals.of(context))
        self._panel = ListPanel(context, {name: ListState(each) for name, each in LISTS.items()})
        self._notice, self._keys = Note(classes="notice"), KeyBar()
        self._line = Input(max_length=_LONGEST_LINE, select_on_focus=False)
        self._line.display = self._filtering = False
        self._last_read: Report | None = None

    def compose(self) -> ComposeResult:
        yield from (self._gauges, self._panel, self._notice, self._line, self._keys)

    def tell(self, text: str, *, good: bool = False) -> None:
        self._notice.set_class(good, "good")
        self._notice.show(text)

    async def catch_up(self) -> None:
        """Fetch the figures, and the one list that is in sight."""
        state, reports = self._panel.current, self.context.moderator.reports()[::-1]
        if state.listing is listings.REPORTS and reports:
            self._last_read = reports[0]
        read = (n for n, report in enumerate(reports) if report is self._last_read)
        self._panel.lists["reports"].unread = next(read, len(reports))
        self._gauges.vitals = Vitals.of(self.context)
        self._gauges.redraw()
        try:
            rows = await state.listing.fetch(self.context.moderator, CommandCall(""))
            # What has happened is shown newest first.
            state.fill(rows if state.listing in (listings.TABLES, listings.PLAYERS) else rows[::-1])
        finally:
            self._redraw()

    async def show_list(self, name: str, wanted: str = "") -> None:
        self._panel.current_name = name
        self._panel.current.narrow(wanted)
        await self.catch_up()

    @on(events.ScreenSuspend)
    @on(events.ScreenResume)
    def _redraw(self) -> None:
        self._panel.redraw()
        self._keys.offer(self._hints() if self.app.screen is self else ())

    # Keys and clicks

    async def press(self, event: events.Key) -> bool:
        panel, state, key = self._panel, self._panel.current, event.key
        everything = len(state.rows)
        steps = {"up": -1, "down": 1, "pageup": -panel.page_size, "pagedown": panel.page_size}
        steps |= {"home": -everything, "end": everything}
        names = list(LISTS)
        numbered = {str(number): name for number, name in enumerate(names, 1)}
        self.tell("")
        if key in steps:
            state.go_to(state.at + steps[key])
            self._redraw()
        elif key in _SIDEWAYS or key in numbered:
            beside = (names.index(panel.current_name) + _SIDEWAYS.get(key, 0)) % len(names)
            panel.current_name = numbered.get(key, names[beside])
            await self._controller.attempt(self.catch_up)
        elif key in ("enter", "space"):
            self._open_row()
        elif key == "escape":
            await self._filter("")
        else:
            typed = (event.character or key).lower().replace(":", "/")
            if act := next((item.act for item in self._offers() if item.key == typed), None):
                await self._controller.attempt(act)
        return True

    async def on_list_panel_moved(self) -> None:
        await self.action_stop_typing()
        await self._controller.attempt(self.catch_up)

    def on_paste(self, event: events.Paste) -> None:
        """A paste is a command to look over, and never keys."""
        if not self._line.display:
            self._type(event.text, filtering=False)

    def _offers(self) -> list[Item]:
        controller, tr, state = self._controller, self.context.lang.tr, self._panel.current
        return [
            *row_actions.for_row(controller, state.selected, state.listing),
            Item(tr("Filter"), partial(self._type, state.wanted, filtering=True), key="f"),
            *row_actions.for_server(controller, self._gauges.vitals.overview),
            Item(tr("Command"), partial(self._type, "", filtering=False), key="/"),
            Item(tr("Help"), partial(controller.propose, CommandCall("help")), key="?"),
            Item(tr("Quit"), self.app.exit, key="q"),
        ]

    def _hints(self) -> list[KeyHint]:
        tr, state = self.context.lang.tr, self._panel.current
        if self._line.display:
            return [KeyHint("enter", tr("Confirm"), "enter"), KeyHint("esc", tr("Close"), "escape")]
        hints = [KeyHint("←→", tr("Lists"), "right")]
        if state.rows:
            hints.append(KeyHint("enter", tr("Details"), "enter"))
        if state.wanted:
            hints.append(KeyHint("esc", tr("Show all"), "escape"))
        return hints + [KeyHint(item.key, item.label, item.key) for item in self._offers()]

    @on(ListPanel.Opened)
    def _open_row(self) -> None:
        """All of the row, with whatever the panel had no room for, and what can be done to it."""
        state, lang = self._panel.current, self.context.lang
        listing, row = state.listing, state.selected
        if row is None:
            return
        cells = zip(listing.columns, listing.cells(row, self.context), strict=True)
        facts = [(lang.say(column.heading), cell) for column, cell in cells if cell != "-"]
        if isinstance(row, PlayerRow) and row.key:
            facts.append((lang.tr("Key"), row.key))
        items = list(row_actions.for_row(self._controller, row, listing))
        self._controller.open(details(listing.title, facts, items))

    # The line

    def _type(self, text: str, *, filtering: bool) -> None:
        tr, line = self.context.lang.tr, self._line
        self._filtering, line.display, line.value = filtering, True, text
        line.placeholder = (
            tr("A name, an id, a code or an address")
            if filtering
            else tr("A command, such as: ban Anna 2h")
        )
        self.set_focus(line, scroll_visible=False)
        line.cursor_position = len(text)
        self._redraw()

    async def action_stop_typing(self) -> None:
        if self._line.display:
            self._line.display = self._filtering = False
            self.set_focus(None)
            self._redraw()

    async def on_input_changed(self, event: Input.Changed) -> None:
        if self._filtering:
            await self._filter(event.value)

    async def on_input_submitted(self, event: Input.Submitted) -> None:
        """While a command is refused, the line stays open and nothing typed is lost."""
        self.tell("")
        if self._filtering or not event.value.strip(" /"):
            await self.action_stop_typing()
        elif is_quit(event.value):
            self.app.exit()
        elif await self._controller.attempt(
            lambda: self._controller.propose(parse_line(self.context, event.value))
        ):
            await self.action_stop_typing()

    async def _filter(self, words: str) -> None:
        self._panel.current.narrow(clean_line(words))
        await self._controller.attempt(self.catch_up)
