"""A table on its real felt, as a spectator has it, with nobody there any the wiser."""

from functools import partial

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from engine.hub import Update, Visitor, Welcome
from engine.presentation.dialogs.sheets import transcript
from engine.presentation.words.lines import KeyHint, Kind, Line
from tui.console.controller import Controller
from tui.console.parsing import CommandCall
from tui.felt.felt import Felt
from tui.felt.widget import FeltWidget
from tui.internals.app import SafeApp
from tui.screens.box import DialogScreen

_ACTIONS = {"escape": "back", "q": "back", "h": "chat", "p": "players", "c": "close"}


class WatchScreen(Screen[None]):
    """It closes the watcher when it goes."""

    app: SafeApp

    def __init__(self, controller: Controller, watcher: Visitor) -> None:
        super().__init__()
        session = self._session = controller.context.session
        self._controller, self._watcher, self._code = controller, watcher, ""
        felt, tr = Felt(self.app.look, session.lang, session.venue), session.lang.tr
        felt.status = tr("You are watching unseen. Hidden cards stay hidden from you too.")
        felt.keys = (
            KeyHint("esc", tr("Back"), "back"),
            KeyHint("h", tr("Chat history"), "chat", 1),
            KeyHint("p", tr("Who is there"), "players", 2),
            KeyHint("c", tr("Close table"), "close", 3),
        )
        felt.log.add(Line(said.text, Kind.CHAT, said.name) for said in watcher.chat_history())
        self._widget = FeltWidget(felt, watcher.clock)

    def compose(self) -> ComposeResult:
        yield self._widget

    def on_mount(self) -> None:
        self.run_worker(self._follow(), description="mailbox")

    def on_unmount(self) -> None:
        self._watcher.close()

    def tell(self, text: str, *, good: bool = False) -> None:
        self._widget.felt.tell((Line(text, Kind.TABLE if good else Kind.ALERT),))
        self._widget.redraw()

    async def press(self, event: events.Key) -> bool:
        await self._do(_ACTIONS.get(event.key.lower()))
        return True

    async def on_click(self, event: events.Click) -> None:
        await self._do(self._widget.felt.clicked(event.screen_x, event.screen_y))

    async def _do(self, action: object) -> None:
        controller = self._controller
        if action == "back":
            controller.back_to_main()
        elif action == "chat":
            controller.open(transcript(self._watcher.chat_history, self._session.lang))
        elif action == "players":
            await controller.attempt(partial(controller.show_players_at, self._code))
        elif action == "close":
            await controller.attempt(partial(controller.propose, CommandCall("close", self._code)))

    async def _follow(self) -> None:
        mailbox = self._watcher.mailbox
        while await mailbox.wait():
            for update in mailbox.collect():
                if update.table is None:
                    self._controller.back_to_main()
                    self._controller.tell(self._session.lang.tr("The table has been closed."))
                    return
                self._code = update.table.code
                self._widget.receive(_unwelcomed(update))
            if isinstance(self.app.screen, DialogScreen):
                self.app.screen.restyle()


def _unwelcomed(update: Update) -> Update:
    """The welcome is written for a player, and tells of keys that do not work here."""
    return replace(update, events=tuple(e for e in update.events if not isinstance(e, Welcome)))
