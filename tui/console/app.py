"""The moderator console."""

from functools import partial
from pathlib import Path

from textual.screen import Screen

from engine.hub import Alarm, NotAModerator, Visitor
from engine.phrases import Refused, phrase
from engine.presentation.dialogs.sheets import transcript
from engine.presentation.session.dialog_kinds import Act, Dialog, confirmation
from tui.app import STYLESHEET
from tui.art.palette import Look
from tui.console.commands import execute
from tui.console.context import ConsoleContext
from tui.console.listings import CHAT
from tui.console.main_screen import LISTS, MainScreen
from tui.console.parsing import CommandCall
from tui.console.row_actions import question_for
from tui.console.sheets import details, help_sheet
from tui.console.vitals import Vitals
from tui.console.watch_screen import WatchScreen
from tui.screens.base import SessionApp
from tui.screens.dialogs import screen_for

_STYLESHEETS = STYLESHEET, Path(__file__).with_name("console.tcss")
_TICK_SECONDS = 1


class ConsoleApp(SessionApp):
    CSS = "".join(path.read_text(encoding="utf-8") for path in _STYLESHEETS)

    def __init__(self, context: ConsoleContext, look: Look) -> None:
        super().__init__(context.session, look)
        self.context = context
        self._main = MainScreen(self)
        self._alarm: Alarm | None = None
        self._watcher: Visitor | None = None

    def get_default_screen(self) -> Screen[None]:
        return self._main

    # What screens ask for, as a `Controller`

    def open(self, dialog: Dialog) -> None:
        self.push_screen(screen_for(dialog, self.session))

    def refuse(self, refusal: Refused) -> None:
        """Whoever is no longer a moderator is shown out."""
        if isinstance(refusal, NotAModerator):
            self.exit()
        else:
            super().refuse(refusal)

    def attempt_later(self, act: Act) -> None:
        self.call_later(self.attempt, act)

    def tell(self, text: str, *, good: bool = False) -> None:
        if isinstance(self.screen, MainScreen | WatchScreen):
            self.screen.tell(text, good=good)
        else:
            super().tell(text)

    async def propose(self, call: CommandCall) -> None:
        context, lang = self.context, self.context.lang
        if call.name in LISTS:
            await self._main.show_list(call.name)
        elif call.name == "watch":
            await self._watch(call.target)
        elif call.name == "chat":
            history = await CHAT.fetch(context.moderator, call)
            self.open(transcript(lambda: history, lang))
        elif call.name == "health":
            figures = [(each.label, each.value) for each in Vitals.of(context).figures(lang)]
            self.open(details(phrase("Health"), figures))
        elif call.name == "help":
            self.open(help_sheet(lang))
        elif question := question_for(context, call):
            call, heading, warning = question
            self.open(confirmation(heading, warning, partial(self.perform, call), lang))
        else:
            await self.perform(call)

    async def perform(self, call: CommandCall) -> None:
        self.tell(await execute(self.context, call), good=True)
        await self._main.catch_up()

    async def show_players_at(self, code: str) -> None:
        self.back_to_main()
        await self._main.show_list("players", code)

    def back_to_main(self) -> None:
        while self.screen is not self._main:
            self.pop_screen()

    async def _watch(self, code: str) -> None:
        watcher = self._watcher = await self.context.moderator.watch(code)
        if self.is_running:
            self.push_screen(WatchScreen(self, watcher))
        else:
            watcher.close()

    # Life and death

    async def on_mount(self) -> None:
        await self._tick()

    def on_unmount(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if self._watcher:
            self._watcher.close()  # Its screen may never have been mounted.

    async def _tick(self) -> None:
        is_hidden = any(isinstance(screen, WatchScreen) for screen in self.screen_stack)
        await self.attempt(self.context.moderator.check if is_hidden else self._main.catch_up)
        self._alarm = self.after(_TICK_SECONDS, self, self._tick)
