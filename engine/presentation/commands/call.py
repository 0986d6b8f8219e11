"""What a command is given."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol

from engine.games.protocol import Prompt
from engine.hub import TableView, Update, Visitor
from engine.phrases import Refused, phrase
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.session.session import Session
from engine.presentation.words.language import Language

NOT_AT_A_TABLE = phrase("You are not at a table: open one or join one first.")


class Spelled(Protocol):
    """How an action is typed."""

    @property
    def name(self) -> str: ...

    def command(self, lang: Language) -> str: ...

    def usage(self, lang: Language) -> str: ...


@dataclass(frozen=True)
class Call:
    session: Session
    action: Spelled
    text: str
    """What follows the command's word."""
    prompts: tuple[Prompt, ...]

    @property
    def visitor(self) -> Visitor:
        return self.session.visitor

    @property
    def lang(self) -> Language:
        return self.session.lang

    @property
    def update(self) -> Update:
        return self.visitor.current

    @property
    def table(self) -> TableView:
        if self.update.table is None:
            raise Refused(NOT_AT_A_TABLE)
        return self.update.table

    @property
    def needed(self) -> str:
        """The text, for a command that cannot do without."""
        if not self.text:
            raise self.misused()
        return self.text

    def misused(self) -> Refused:
        return Refused(phrase("Type it like this: {usage}", usage=self.action.usage(self.lang)))


Handler = Callable[[Call], Awaitable[Reply | None]]
