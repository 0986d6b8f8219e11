"""The shapes that words come in, and what each game must put into words."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import ClassVar, Generic, NamedTuple, TypeVar

from engine.games.common import DealerDraw, DealerTie
from engine.games.protocol import Event, Prompt
from engine.hub.views import Place, TableView
from engine.money import Money
from engine.phrases import Phrase, phrase
from tui.language import Language

_RulesT = TypeVar("_RulesT")
_ViewT = TypeVar("_ViewT")

Names = tuple[str, ...]
"""By seat."""


class Kind(IntEnum):
    GAME = auto()
    MOMENT = auto()
    """A comeback, a special card, the win."""
    TABLE = auto()
    CHAT = auto()
    REACTION = auto()
    ALERT = auto()
    DETAIL = auto()
    """For plain mode alone: a full screen shows it in some other way."""


class Line(NamedTuple):
    text: str
    kind: Kind = Kind.GAME
    speaker: str = ""
    """For chat and reactions, whose `text` is what was said and nothing else."""

    def spelled_out(self) -> str:
        """For where there is no colour to set talk apart from narration."""
        return f"[chat] {self.speaker}: {self.text}" if self.speaker else self.text


class Section(NamedTuple):
    """One paragraph of the rules, and the cards that illustrate it."""

    title: str
    text: str
    cards: tuple[str, ...] = ()
    french: bool = False


class GameWords(ABC, Generic[_RulesT, _ViewT]):
    """Sentences name players in the third person, so that one serves everybody at the table."""

    tagline: ClassVar[Phrase]
    """What the game is, for someone choosing one."""
    usual_move: ClassVar[Phrase] = phrase("Turn card")
    """What Space does on most turns, for the footer to show dimmed between them."""

    @abstractmethod
    def narrate(self, event: Event, view: _ViewT, names: Names, lang: Language) -> Sequence[Line]:
        """An event, given the view just after it."""

    @abstractmethod
    def ask(self, view: _ViewT, prompt: Prompt, names: Names, lang: Language, typed: bool) -> str:
        """What to type, or else what to press, to answer a prompt that is due."""

    def waiting(self, view: _ViewT, due: Names, lang: Language) -> str:
        """What the others read meanwhile."""
        return lang.tr("{name}'s turn.", name=due)

    def meanwhile(self, event: Event, names: Names, lang: Language) -> str:
        """The status while an event is shown that is not the mover's doing. Otherwise empty."""
        return ""

    def hint(self, view: _ViewT, seat: int, names: Names, lang: Language) -> str:
        """What a player who is out can hope for. Empty for one who is in."""
        return ""

    def unsettled(
        self, view: _ViewT, table: TableView, place: Place, lang: Language
    ) -> Line | None:
        """A question that stands open while play goes on. An alert, if this viewer can answer."""
        return None

    def secrets(self, view: _ViewT, names: Names, lang: Language) -> list[str]:
        """What this seat alone knows, in a game with private hands."""
        return []

    @abstractmethod
    def look(self, view: _ViewT, names: Names, lang: Language) -> list[str]:
        """All that a full screen shows of the game, in sentences."""

    @abstractmethod
    def terms(self, rules: _RulesT, lang: Language) -> str:
        """What is played for, in a few words, for a heading."""

    @abstractmethod
    def rules(self, rules: _RulesT, lang: Language) -> list[Section]:
        """The rules as a table with these settings plays them."""


def dealer_draw(event: DealerDraw, card: str, names: Names, lang: Language) -> Line:
    return Line(lang.tr("For the deal, {name} draws {card}.", name=names[event.seat], card=card))


def dealer_tie(event: DealerTie, names: Names, lang: Language) -> Line:
    return Line(lang.tr("{names} tie, and draw again.", names=named(event.seats, names)))


def dealing(lang: Language) -> str:
    return lang.tr("The cards are being dealt.")


def the_win(name: str, prize: Money, lang: Language) -> Line:
    text = lang.tr("{name} wins the game and takes {prize}!", name=name, prize=prize)
    return Line(text, Kind.MOMENT)


def named(seats: Sequence[int], names: Names) -> Names:
    return tuple(names[seat] for seat in seats)
