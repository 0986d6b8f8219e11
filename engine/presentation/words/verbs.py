"""How a game describes its moves. Each verb becomes a row in the table of actions."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.games.protocol import Move, Prompt
from engine.hub import Place
from engine.phrases import Phrase
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names

DIGITS = tuple("123456789")
"""The keys of a verb that takes an amount: each is so many of its steps."""


class Label(NamedTuple):
    full: Phrase | str
    short: Phrase | None = None
    """Where there is little room."""


class SeatChoice(NamedTuple):
    """For a verb that names a seat. `{name}` is the player who would make the move."""

    in_list: Phrase
    """Beside each seat that can be named."""
    in_menu: Phrase
    """Among the things to do about one person."""


@dataclass(frozen=True, kw_only=True)
class Verb:
    name: str
    """That of its `Move`, and the English command."""
    label: Label
    alias: str = ""
    """The Italian command. Empty for a move that needs none, since `go` makes it."""
    help: Phrase | None = None
    takes: Phrase | None = None
    keys: tuple[str, ...] = ()
    """With several, each picks the slot that it numbers, or so many steps of an amount."""
    rank: int = 3
    """The higher it is, the sooner its key leaves a crowded footer."""
    as_default: Label | None = None
    """What Space is called while it makes this move, if not `label`."""
    also: tuple[str, ...] = ()
    """Commands of other games that anyone would try for this move."""
    house_rule: str = ""
    """The field of the rules without which the move is never offered."""


@dataclass(frozen=True, kw_only=True)
class OutOfTurn(Verb, ABC):
    """A verb of optional prompts."""

    seat_choice: SeatChoice | None = None

    @abstractmethod
    def read(
        self, text: str, prompts: Sequence[Prompt], names: Names, place: Place, lang: Language
    ) -> tuple[Prompt, Move] | None:
        """The move that the text means, among prompts of this verb. None if it needs more text."""

    @abstractmethod
    def reminder(self, prompt: Prompt, names: Names, lang: Language) -> str:
        """What plain mode says when the move becomes possible."""
