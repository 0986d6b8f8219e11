"""What is said of each thing that a person can do."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple, TypeAlias, TypeVar

from engine.phrases import Phrase, phrase
from engine.presentation.commands.call import Handler
from engine.presentation.session.dialog_kinds import Item
from engine.presentation.session.session import Session
from engine.presentation.session.situation import Situation
from engine.presentation.words.language import Language
from engine.presentation.words.verbs import Label, OutOfTurn, Verb

_T = TypeVar("_T")
When = Callable[[Situation], bool]
Depends: TypeAlias = _T | Callable[[Situation], _T]


class Topic(Enum):
    """The headings of the help."""

    MOVES = phrase("Playing")
    ASKING = phrase("Finding out")
    PLACES = phrase("Coming and going")
    COMPANY = phrase("Company")
    HOSTING = phrase("For the host")
    MYSELF = phrase("About you")


class Group(Enum):
    """The lobby's menu, and the headings of a table's."""

    LOBBY = None
    NOW = phrase("Just now")
    TABLE = phrase("At the table")
    HOST = phrase("For the host")
    MYSELF = phrase("About you")


class InMenu(NamedTuple):
    group: Group
    order: int
    key: str = ""
    """Its short cut, while that menu is open."""
    items: Callable[[Session], list[Item]] | None = None
    """For an action that takes several lines, or none."""


class Action(NamedTuple):
    name: str
    """Also the English command."""
    alias: str
    """The Italian command. Empty for what cannot be typed."""
    topic: Topic
    when: When
    """Whether it is worth offering now. The hub has the last word on a request."""
    label: Depends[Phrase | Label]
    """For the footer, the menu and a button."""
    help: Phrase
    run: Handler | None = None
    """What typing it does. A menu or a button types it alone, unless it `opens` something."""
    takes: Phrase | None = None
    opens: Callable[[Session], object] | None = None
    confirms: bool = False
    """A menu or a button asks first, with the help for a warning."""
    urgent: bool = False
    """The table is waiting for it, so a page gives it a button."""
    menus: tuple[InMenu, ...] = ()
    detail: Depends[Phrase | None] = None
    """Beside its label in a menu."""
    online: bool = False
    """Of no use in a local game."""
    verb: Verb | None = None
    """For a game's own move."""

    @property
    def answers_turn(self) -> bool:
        return self.name == "go" or not (self.verb is None or isinstance(self.verb, OutOfTurn))

    @property
    def words(self) -> tuple[str, ...]:
        """All that type it."""
        return self.name, self.alias, *(self.verb.also if self.verb else ())

    def command(self, lang: Language) -> str:
        return self.alias if lang.code == "it" else self.name

    def usage(self, lang: Language) -> str:
        return f"{self.command(lang)} {lang.say(self.takes)}" if self.takes else self.command(lang)

    def is_offered(self, now: Situation) -> bool:
        return (now.online or not self.online) and self.when(now)

    def label_in(self, now: Situation) -> Label:
        label = self.label(now) if callable(self.label) else self.label
        return label if isinstance(label, Label) else Label(label)


def settled(value: Depends[_T], now: Situation) -> _T:
    return value(now) if callable(value) else value
