"""A game with no server: the same app on a private hub, for one keyboard and bots."""

import asyncio
import getpass
import os
from contextlib import suppress

from engine.games import find_game
from engine.hub.clock import SystemClock
from engine.hub.hub import Hub
from engine.hub.memory import MemoryJournal
from tui.app import STYLESHEET, TavolataApp
from tui.language import language, language_for
from tui.session import Session
from tui.terminals import look_for


class _LocalApp(TavolataApp):
    """Reads the stylesheet from its file, so that Textual's developer tools follow each edit."""

    CSS = ""
    CSS_PATH = STYLESHEET


def app(game: str | None = None) -> TavolataApp:
    """What `textual run --dev tui.local` runs."""
    chosen = find_game(game).name if game else None
    return _LocalApp(asyncio.run(_session()), chosen)


def play(game: str | None) -> int:
    """Play until the players leave, and return an exit status. An unknown game is `Refused`."""
    local = app(game)
    local.run()
    for line in local.last_words:
        print(line)
    return local.return_code or 0


async def _session() -> Session:
    lang, user = language_for(os.environ) or "en", ""
    with suppress(OSError, KeyError):  # In a container, the user may have no name.
        user = getpass.getuser()
    hub = Hub(SystemClock(), MemoryJournal())
    nameless = language(lang).tr("Guest")
    visitor = await hub.connect(key="local", address="local", user=user, nameless=nameless)
    return Session(visitor, None, lang, look_for(os.environ.get("TERM", ""), os.environ))
