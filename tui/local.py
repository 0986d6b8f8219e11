"""A game with no server: the same app on a private hub, for one keyboard and bots."""

import asyncio
import getpass
import os
from contextlib import suppress

from engine.games import find_game
from engine.hub import Hub, MemoryJournal, SystemClock
from engine.presentation.session.session import Session
from engine.presentation.words.language import language, language_for
from tui.app import STYLESHEET, TavolataApp
from tui.terminals import look_for


class _LocalApp(TavolataApp):
    """Reads the stylesheet from its file, so that Textual's developer tools follow each edit."""

    CSS = ""
    CSS_PATH = STYLESHEET


def app(game: str | None = None) -> TavolataApp:
    """What `textual run --dev tui.local` runs."""
    chosen = find_game(game).name if game else None
    look = look_for(os.environ.get("TERM", ""), os.environ)
    return _LocalApp(asyncio.run(_session()), look, chosen)


def play(game: str | None) -> int:
    """Play until the players leave, and return an exit status. An unknown game is `Refused`."""
    local = app(game)
    local.run()
    for line in local.last_words:
        print(line)
    return local.return_code or 0


async def _session() -> Session:
    lang, user = language_for(os.environ), ""
    with suppress(OSError, KeyError):  # In a container, the user may have no name.
        user = getpass.getuser()
    hub = Hub(SystemClock(), MemoryJournal())
    nameless = language(lang or "en").tr("Guest")
    visitor = await hub.connect(
        key="local", address="local", user=user, nameless=lambda _: nameless
    )
    return Session(visitor, None, client_lang=lang)
