"""One person's full screen. It reads their mailbox, and shows wherever the hub says they are."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from engine.games.match import Beat
from engine.hub import Advice, Announcement, Notice, Parted, Update, Welcome, What, due_prompt
from engine.phrases import Refused, phrase
from engine.presentation.dialogs import lobby, people, records
from engine.presentation.narration import ways_in
from engine.presentation.narration.events import narrate
from engine.presentation.session.dialog_kinds import Dialog, Reply, Sheet, result_of
from engine.presentation.session.replay import Replay
from engine.presentation.session.session import Session
from tui.art.palette import Look
from tui.device import TerminalDevice
from tui.felt.felt import Felt
from tui.felt.window import too_small
from tui.replay import ReplayScreen
from tui.screens.base import SessionApp
from tui.screens.box import DialogScreen
from tui.screens.dialogs import screen_for
from tui.screens.lobby import Lobby
from tui.screens.name import NameScreen
from tui.screens.table import TableScreen
from tui.screens.too_small import TooSmall

STYLESHEET = Path(__file__).with_name("tavolata.tcss")
_FOR_INSTANT_MOVES = 0.5
"""Seconds that a key waits for bots. A game that plays itself must not keep the next one out."""


class TavolataApp(SessionApp):
    """Each room (the title, the lobby, a table) is the bottom screen of a mode of its own. That is
    Textual's one way to replace a bottom screen, and an idle one would cost 120 KB a player.
    """

    CSS = STYLESHEET.read_text(encoding="utf-8")
    DEFAULT_MODE: ClassVar[str] = "0"

    def __init__(
        self,
        session: Session,
        look: Look,
        invitation: str = "",
        opened: Callable[[], None] | None = None,
    ) -> None:
        session.device = self._device = TerminalDevice(look, is_local=session.venue is None)
        super().__init__(session, self._device.look(session))
        self.last_words: list[str] = []
        """To print once the terminal is restored. Filled in place as the app ends."""
        self._invitation, self._opened = invitation, opened
        self._question: Dialog | Reply | None = None
        """What the link that I came by asks, until there is a room to ask it in."""
        self._way_in = ""
        """The line for plain mode, while the window is too small."""
        self._arrived = False
        self._room: NameScreen | Lobby | TableScreen
        self._code: str | None = None
        self._styled_for = self._style()
        self._may_offer_seat = False
        self._following = asyncio.Lock()

    async def _arrive(self) -> None:
        """Go where my invitation, or the seat I hold, leads."""
        try:
            self._question = await result_of(self._first_request)
        except Refused as refusal:
            self.session.visitor.tell([Advice(refusal.reason)])
        self._arrived, self._invitation = True, ""

    async def _first_request(self) -> object:
        return await lobby.follow_link(self.session)

    def open(self, dialog: Dialog) -> None:
        if isinstance(dialog, Replay):
            self._open_replay(dialog)
            return
        is_chat = isinstance(dialog, Sheet) and dialog.from_the_end
        if is_chat and isinstance(self._room, TableScreen):
            self._room.mark_talk_read()
        self.push_screen(screen_for(dialog, self.session))
        self._mind_size()

    def _open_replay(self, replay: Replay) -> None:
        def check() -> None:
            self.open(records.checking(self.session, replay.record))

        felt, clock = Felt(self.look, self.session.lang), self.session.visitor.clock
        self.push_screen(ReplayScreen(replay, felt, clock, self.pop_screen, check))

    # Life and death

    async def _connect(self) -> None:
        """For an app whose visitor cannot be made until it runs."""

    async def _disconnect(self) -> None:
        """Undo `_connect`."""

    async def on_load(self) -> None:
        await self._connect()
        visitor = self.session.visitor
        if not visitor.needs_name:
            await self._arrive()
        self._furnish(self.DEFAULT_MODE, visitor.current)

    async def on_mount(self) -> None:
        self._mind_size()
        await self._follow()
        self.run_worker(self._read_mailbox(), description="mailbox")

    def on_ready(self) -> None:
        if self._opened:
            self._opened()

    async def on_unmount(self) -> None:
        visitor, venue, lang = self.session.visitor, self.session.venue, self.session.lang
        self.last_words.append(lang.say(visitor.farewell or phrase("Thanks for playing. Ciao!")))
        if visitor.current.place.secret or not visitor.farewell:
            self.last_words += ways_in.rejoin(visitor.current, venue, lang)
        if self._way_in and not visitor.farewell:
            self.last_words.append(self._way_in)
        await self._disconnect()

    def on_resize(self) -> None:
        self.call_next(self._mind_size)  # Only then has `size` changed.

    def delay_update(self, delay: float = 0) -> None:
        """Textual would hold back the first frame of each room for a twentieth of a second."""

    @property
    def is_typing(self) -> bool:
        room = self._room
        is_talking = isinstance(room, TableScreen) and room.is_typing
        return (is_talking or isinstance(room, NameScreen)) and room.is_active

    # Following the hub

    async def settle(self) -> None:
        visitor = self.session.visitor
        visitor.touch()
        with suppress(TimeoutError):
            async with asyncio.timeout(_FOR_INSTANT_MOVES):
                await visitor.settled()
        await self._follow()

    async def _read_mailbox(self) -> None:
        mailbox = self.session.visitor.mailbox
        while await mailbox.wait() and not mailbox.closed:
            await self.meter.turn()
            if self.screen is not self._room:
                # Each update lays a dialog out again, and a stream of them would starve its keys.
                await self._gate.emptied()
            await self._follow()
        self.exit()

    async def _follow(self) -> None:
        visitor = self.session.visitor
        async with self._following:
            if visitor.mailbox.closed:
                return
            if self._styled_for != self._style():
                self._restyle()
            if self._arrived and isinstance(self._room, NameScreen) and not visitor.current.table:
                await self._move(visitor.current)
            # What has piled up for one room is painted once.
            here: list[Update] = []
            for update in visitor.mailbox.collect():
                if self._is_elsewhere(update):
                    self._route(here)
                    here = []
                    await self._move(update)
                here.append(update)
            self._route(here)
            question, self._question = self._question, None
            self.present(question)

    def _is_elsewhere(self, update: Update) -> bool:
        code = update.table.code if update.table else None
        if code == self._code:
            return False
        if code and self._code and not any(isinstance(e, Welcome) for e in update.events):
            self._code = code  # The same table, with a new code.
            return False
        return True

    def _route(self, updates: list[Update]) -> None:
        if not updates:
            return
        room, top = self._room, self.screen
        if isinstance(room, TableScreen):
            room.receive(*updates)
            if self._may_offer_seat and (offer := people.offer_seat(self.session)):
                self._may_offer_seat = False
                self.present(offer)
        if isinstance(top, ReplayScreen) and any(map(_needs_me, updates)):
            self.pop_screen()
        if top is not room and isinstance(top, DialogScreen):
            top.restyle()
        if top is room and isinstance(room, TableScreen):
            return
        lang, venue = self.session.lang, self.session.venue
        if lines := [
            line.text
            for update in updates
            for event in update.events
            if isinstance(event, Announcement | Advice | Parted)
            for line in narrate(event, update, lang, venue)
        ]:
            for screen in {top, room}:
                if isinstance(screen, DialogScreen | TooSmall | NameScreen | Lobby):
                    screen.tell("\n".join(lines))

    def _furnish(self, mode: str, update: Update) -> None:
        self._code = update.table.code if update.table else None
        self._may_offer_seat = True
        self.session.playback = None
        if update.table or self._arrived:
            self._room = (TableScreen if update.table else Lobby)(self.session)
        else:
            self._room = NameScreen(self.session, self._arrive)
        room = self._room
        self.add_mode(mode, lambda: room)

    async def _move(self, update: Update) -> None:
        """The old room goes, with any dialogs over it."""
        old = self.current_mode
        new = str(int(old) + 1)
        self._furnish(new, update)
        mounted = self.switch_mode(new)
        self.remove_mode(old)
        await mounted
        self._mind_size()

    def _style(self) -> object:
        """All that the wording and the look of a screen follow from."""
        return self.session.visitor.name, self.session.visitor.preferences, self.session.lang

    def _restyle(self) -> None:
        self._styled_for = self._style()
        self.look = self._device.look(self.session)
        for screen in self.screen_stack:
            if isinstance(screen, DialogScreen | NameScreen | Lobby | TableScreen):
                screen.restyle()
                screen.refresh()

    def _mind_size(self) -> None:
        is_small = too_small(*self.size)
        if is_small and not isinstance(self.screen, TooSmall):
            self.push_screen(TooSmall(self.session, self._invitation))
        elif not is_small and isinstance(self.screen, TooSmall):
            self.pop_screen()
        self._way_in = self.screen.plain_line if isinstance(self.screen, TooSmall) else ""


def _needs_me(update: Update) -> bool:
    """Whether the game has just begun, or come round to me."""
    is_my_turn = Beat in map(type, update.events) and due_prompt(update.place.prompts) is not None
    return is_my_turn or Notice(What.STARTED) in update.events
