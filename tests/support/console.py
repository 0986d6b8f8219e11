"""A moderator at a hub, and the console on a terminal emulator."""

from engine.hub import Moderator
from engine.presentation.session.session import Session
from tests.support.screens import VENUE
from tests.support.terminal import Terminal
from tui.art.palette import Look
from tui.console.app import ConsoleApp
from tui.console.context import ConsoleContext
from tui.health import Health

HEALTH = Health(0.002, 0.031, 91 * 2**20, 93_000, storage_failing=False)


def context_at(evening, listed=None, *, lang="en", health=lambda: HEALTH):
    """`listed` stands for the keys file: names by key."""
    listed = {"key": "Marta"} if listed is None else listed
    moderator = Moderator(evening.hub, "key", listed.get)
    return ConsoleContext(moderator, Session(moderator.bystander(), VENUE, lang), health)


def console(evening, size=(80, 24), look=None, **how):
    """`async with console(evening) as terminal`."""
    return Terminal(*size).running(ConsoleApp(context_at(evening, **how), look or Look()))


async def audited(evening):
    return [
        (entry.action, entry.target)
        for entry in await evening.journal.read(lambda past: past.audit(100))
    ]
