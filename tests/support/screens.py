"""The whole app on a terminal emulator, for one visitor to a real hub."""

from engine.presentation.links.venue import Venue
from engine.presentation.session.session import Session
from tests.support.terminal import Terminal
from tui.app import TavolataApp
from tui.art.palette import Look

VENUE = Venue("play.example.org", 2222, "SHA256:" + "f" * 43)


def window(visitor, size=(80, 24), *, venue=VENUE, lang="en", look=None, game=None, typed=""):
    """`async with window(anna) as terminal`. What is `typed` comes before the first frame."""
    terminal = Terminal(*size)
    terminal.feed(typed)
    return terminal.running(TavolataApp(Session(visitor, venue, lang), look or Look(), game))


async def newcomer(evening, user="", key="SHA256:new"):
    """Somebody who has not given a name yet."""
    return await evening.hub.connect(key=key, address="192.0.2.200", user=user)


def prose(terminal):
    """The screen's words, without the borders and line breaks between them."""
    return " ".join(terminal.text.replace("│", " ").split())
