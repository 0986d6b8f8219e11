"""What each game must put into words, and the way to find a game's."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, TypeVar, cast

from engine.games import AnyGame
from engine.games.protocol import Event, Prompt
from engine.hub import Place, TableView
from engine.phrases import Phrase
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Controls, Line, Names, Section
from engine.presentation.words.verbs import OutOfTurn, Verb

_RulesT = TypeVar("_RulesT")
_ViewT = TypeVar("_ViewT")


class GameWords(ABC, Generic[_RulesT, _ViewT]):
    """Sentences name players in the third person, so that one serves everybody at the table."""

    tagline: ClassVar[Phrase]
    """What the game is, for someone choosing one. It holds under any house rules."""
    verbs: ClassVar[tuple[Verb, ...]]
    """One for each kind of move. The first is what Space does on most turns."""
    secrets_label: ClassVar[Phrase | None] = None
    """For the key and the button that ask for `secrets`, if they say more than the table shows."""
    last_label: ClassVar[Phrase | None] = None
    """For the button that asks for `last`, in a game that has anything to look back at."""

    @property
    def out_of_turn(self) -> list[OutOfTurn]:
        return [verb for verb in self.verbs if isinstance(verb, OutOfTurn)]

    @abstractmethod
    def primer(self, rules: _RulesT, lang: Language) -> list[str]:
        """Three short sentences, at the deal, for someone who has never played the game."""

    def is_past_the_primer(self, view: _ViewT) -> bool:
        """It stays until a newcomer's first move, or until this, where one need never move."""
        return False

    @abstractmethod
    def narrate(self, event: Event, view: _ViewT, names: Names, lang: Language) -> Sequence[Line]:
        """An event, given the view just after it."""

    def narrate_mine(self, event: Event, view: _ViewT, seat: int, lang: Language) -> list[str]:
        """What an event did for one seat, in the second person, where all share one view."""
        return []

    @abstractmethod
    def ask(
        self, view: _ViewT, prompt: Prompt, names: Names, lang: Language, controls: Controls
    ) -> str:
        """How to answer a prompt that is due."""

    def waiting(self, view: _ViewT, due: Names, lang: Language) -> str:
        """What the others read meanwhile. Nobody is due before a move of the table's own."""
        return lang.tr("{name}'s turn.", name=due) if due else ""

    def has_turns(self, rules: _RulesT, *, is_host: bool) -> bool:
        """Whether a player is asked again and again, so that Space keeps its place meanwhile."""
        return True

    def meanwhile(self, event: Event, names: Names, lang: Language) -> str:
        """The status while an event is shown that is not the mover's doing. Otherwise empty."""
        return ""

    def hint(self, view: _ViewT, seat: int, names: Names, lang: Language) -> str:
        """What a player who is out can hope for. Empty for one who is in."""
        return ""

    def unsettled(
        self,
        view: _ViewT,
        table: TableView,
        place: Place,
        lang: Language,
        controls: Controls = Controls.KEYS,
    ) -> Line | None:
        """A question that stands open while play goes on. An alert, if this viewer can answer."""
        return None

    def secrets(self, view: _ViewT, names: Names, lang: Language) -> list[str]:
        """What this seat alone knows, in a game with private hands."""
        return []

    def last(self, view: _ViewT, names: Names, lang: Language) -> list[Section | str]:
        """What was last taken from the table, and the last count."""
        return []

    @abstractmethod
    def look(self, view: _ViewT, names: Names, lang: Language) -> list[str]:
        """All that a full screen shows of the game, in sentences."""

    def points(self, count: int, lang: Language) -> str:
        """What some cards are worth, from the number that a bot reckons with."""
        return lang.trn("{n} point", "{n} points", count)

    def look_at_mine(self, view: _ViewT, seat: int, lang: Language) -> list[str]:
        """What a full screen shows to one seat alone, where all share one view."""
        return []

    @abstractmethod
    def terms(self, rules: _RulesT, lang: Language) -> str:
        """What is played for, in a few words, for a heading."""

    @abstractmethod
    def rules(self, rules: _RulesT, lang: Language) -> list[Section]:
        """The rules as a table with these settings plays them."""


@cache
def words_of(game: AnyGame) -> GameWords[Any, Any]:
    module = import_module(f"engine.presentation.games.{game.package}.words")
    return cast(GameWords[Any, Any], module.WORDS)
