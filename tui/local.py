"""A game with no server: the same app on a private hub, for one keyboard and bots."""

import asyncio
import getpass
import os
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import TypeVar

from engine.games import find_game
from engine.hub import Advice, Hub, Phase, SystemClock, Visitor
from engine.phrases import Phrase, phrase
from engine.presentation.session.session import Session
from engine.presentation.words.language import language, language_for
from store.local import journal_in_memory, local_journal
from tui.app import STYLESHEET, TavolataApp
from tui.terminals import look_for

_T = TypeVar("_T")


class _OnAThread:
    """Where the expert thinks, so that the screen goes on meanwhile."""

    async def run(self, work: Callable[[], _T], address: str) -> _T:
        return await asyncio.to_thread(work)


class _LocalApp(TavolataApp):
    """Reads the stylesheet from its file, so that Textual's developer tools follow each edit."""

    CSS = ""
    CSS_PATH = STYLESHEET

    def __init__(self, game: str | None, folder: Path | None) -> None:
        # An app is made before its event loop, so it has a stand-in until `_connect`.
        session = Session(asyncio.run(_stand_in()), None, client_lang=language_for(os.environ))
        super().__init__(session, look_for(os.environ.get("TERM", ""), os.environ))
        self._game, self._folder, self._closing_down = game, folder, AsyncExitStack()
        self._trouble: Phrase | None = None

    async def _connect(self) -> None:
        opening = local_journal(self._folder)
        journal, self._trouble = await self._closing_down.enter_async_context(opening)
        hub = Hub(SystemClock(), journal, workers=_OnAThread())
        await hub.restore()
        await hub.expire()
        self._closing_down.push_async_callback(hub.shut_down, phrase("Thanks for playing. Ciao!"))
        self.session.visitor = await _come_in(hub)

    async def _disconnect(self) -> None:
        await self._closing_down.aclose()

    async def _first_request(self) -> None:
        """Back to a game that was left unfinished; or else to a new table, or the lobby."""
        visitor = self.session.visitor
        if self._trouble:
            warning = phrase("This game will not be remembered. {why}", why=self._trouble)
            visitor.tell([Advice(warning)])
        for table in visitor.my_tables():
            if table.phase is Phase.PLAYING and self._game in (None, table.game.name):
                await visitor.join(table.code)
                return
        if self._game:
            await visitor.open_table(self._game, {})


def app(game: str | None = None, folder: Path | None = None) -> TavolataApp:
    """What `textual run --dev tui.local` runs."""
    return _LocalApp(find_game(game).name if game else None, folder)


def play(game: str | None, folder: Path | None = None) -> int:
    """Play until the players leave, and return an exit status. An unknown game is `Refused`."""
    local = app(game, folder)
    local.run()
    for line in local.last_words:
        print(line)
    return local.return_code or 0


async def _stand_in() -> Visitor:
    async with journal_in_memory() as journal:
        return await _come_in(Hub(SystemClock(), journal))


async def _come_in(hub: Hub) -> Visitor:
    user = ""
    with suppress(OSError, KeyError):  # In a container, the user may have no name.
        user = getpass.getuser()
    nameless = language(language_for(os.environ) or "en").tr("Guest")
    return await hub.connect(key="local", address="local", user=user, nameless=lambda _: nameless)
