"""The set-up form, a field to a row."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Input, Label

from engine.games.protocol import BadSetting
from engine.phrases import Refused
from engine.presentation.dialogs.setup import GAME, Field, SetUp
from engine.presentation.session.session import Session
from engine.presentation.words.lines import KeyHint
from tui.screens.box import DialogScreen
from tui.widgets.banner import Banner
from tui.widgets.note import Note
from tui.widgets.picker import Picker

_LONGEST_VALUE = 24
_BORDERS, _TITLE = 2, 2
"""Rows."""


class SetUpScreen(DialogScreen):
    AUTO_FOCUS = "Picker"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", priority=True),
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
    ]

    def __init__(self, session: Session, form: SetUp) -> None:
        super().__init__(session, form)
        self._form = form
        self._grid = VerticalScroll(classes="form", can_focus=False)
        self._inputs: dict[str, Input] = {}
        self._help, self._length = Note(classes="help"), Note(classes="length")

    def body(self) -> Iterable[Widget]:
        with self._grid:
            yield from self._rows(self._form.fields())

    def foot(self) -> Iterable[Widget]:
        self._estimate()
        return self._help, self._length, Button(Content(self._form.button), compact=True)

    def hints(self) -> Sequence[KeyHint]:
        hints = [
            KeyHint(self.lang.tr("enter"), self._form.button, "enter", short="OK"),
            KeyHint("↑/↓", self.lang.tr("Move"), "down"),
        ]
        if isinstance(self.focused, Picker):
            hints.append(KeyHint("←/→", self.lang.tr("Change"), "right"))
        return [*hints, *super().hints()]

    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self._clear_the_foot())

    def _clear_the_foot(self) -> None:
        """Textual's `max-height` leaves no room for what is docked, so the last rows would hide."""
        has_title = any(banner.display for banner in self.query(Banner))
        taken = _BORDERS + _TITLE * has_title + self.keys.size.height
        taken += self.query_one(".foot").size.height
        self._grid.styles.max_height = max(1, self.app.size.height - taken)

    def on_descendant_focus(self) -> None:
        name = self.focused.name if self.focused else None
        helps = (field.help for field in self._form.fields() if field.name == name)
        self._help.show(next(helps, self._form.tagline))

    def on_input_changed(self, event: Input.Changed) -> None:
        self._form.fill(event.input.name or "", event.value)
        self._estimate()

    async def on_picker_changed(self, event: Picker.Changed) -> None:
        self._form.fill(event.name or "", event.value)
        if event.name == GAME:
            async with self.batch():
                await self._grid.remove_children(self._grid.children[2:])
                await self._grid.mount_all(list(self._rows(self._form.fields()[1:])))
            self.tell("")
            self.on_descendant_focus()
        self._estimate()

    async def on_button_pressed(self) -> None:
        await self.action_submit()

    async def action_submit(self) -> None:
        try:
            await self._form.submit()
        except Refused as refusal:
            self.tell(self.lang.say(refusal.reason))
            at_fault = refusal.setting if isinstance(refusal, BadSetting) else None
            for widget in self._grid.children:
                if at_fault and widget.name == at_fault:
                    widget.focus()
        else:
            self.action_close()

    def _rows(self, fields: Iterable[Field]) -> Iterator[Widget]:
        self._inputs.clear()
        for field in fields:
            yield Label(Content(field.label))
            if field.choices:
                yield Picker(field.choices, field.value, field.name)
            else:
                typed = Input(field.value, name=field.name, max_length=_LONGEST_VALUE)
                self._inputs[field.name] = typed
                yield typed

    def _estimate(self) -> None:
        estimate = self._form.estimate()
        self._length.show(estimate.length if estimate else " ")
        for name, typed in self._inputs.items() if estimate else ():
            assert estimate
            typed.placeholder = estimate.placeholders[name]
