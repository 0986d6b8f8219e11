"""What every moderator's command and screen works from."""

from collections.abc import Callable
from typing import NamedTuple

from engine.hub import Moderator
from engine.presentation.session.session import Session
from engine.presentation.words.language import Language
from tui.health import Health


class ConsoleContext(NamedTuple):
    moderator: Moderator
    session: Session
    """Of `moderator.bystander()`, so that the players' own dialogs work here too."""
    health: Callable[[], Health] | None = None

    @property
    def lang(self) -> Language:
        return self.session.lang

    @property
    def now(self) -> float:
        return self.session.visitor.clock.now()
