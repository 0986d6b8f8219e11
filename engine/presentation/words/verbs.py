"""How a game describes its moves, and reads them. Each verb is an action at that game's table."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.games.protocol import Amounts, Move, Prompt
from engine.games.settings import fold
from engine.hub import Update
from engine.money import parse_count, parse_money
from engine.phrases import Phrase, Refused, excerpt, phrase
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names

_STAKES = re.compile(r"^[x×] ?| ?(?:[x×]|stakes?|post[ae])\.?$")
_THINGS = re.compile(r" [^\W\d]+\.?$")


class Turn(NamedTuple):
    """What a verb reads its argument against."""

    prompt: Prompt
    view: Any
    """That of the seat which is asked."""
    lang: Language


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
    alias: str
    """The Italian command."""
    help: Phrase
    takes: Phrase | None = None
    """Its argument, as the help shows it. A line that begins with a number goes to such a verb."""
    also: tuple[str, ...] = ()
    """Other words that anyone would try for this move."""

    def read(self, text: str, turn: Turn) -> Move | None:
        """The move that the text after the command means, or None to show how it is typed.

        The prompt offers this verb. Whether the move is legal is the game's to say.
        """
        return next(move for move in turn.prompt.moves if move.verb == self.name)

    def read_bare(self, text: str, turn: Turn) -> Move | None:
        """The same for a line with no command: one that begins with a number."""
        return self.read(text, turn)


class WithAmount(Verb):
    """The verb of a prompt's `amounts`."""

    def read(self, text: str, turn: Turn) -> Move | None:
        if text and turn.prompt.amounts:
            return Move(self.name, read_amount(text, turn.prompt.amounts))
        return super().read(text, turn)


@dataclass(frozen=True, kw_only=True)
class OutOfTurn(Verb, ABC):
    """A verb of optional prompts."""

    seat_choice: SeatChoice | None = None
    key: str = ""
    """Its short cut in the table's menu."""
    urgent: bool = False
    """Whether somebody is waiting for it."""

    @abstractmethod
    def answer(
        self, text: str, prompts: Sequence[Prompt], update: Update, lang: Language
    ) -> tuple[Prompt, Move] | None:
        """The move that the text means, among prompts of this verb. None if it needs more text."""

    @abstractmethod
    def reminder(self, prompt: Prompt, names: Names, lang: Language) -> str:
        """What plain mode says when the move becomes possible."""


class Bidding(OutOfTurn):
    """Its prompts have `amounts`. Space, the large button and a bare number all make it."""

    @abstractmethod
    def is_expected(self, view: Any) -> bool:
        """Whether its buttons keep their places, even while there is no bid to make."""


def read_amount(text: str, amounts: Amounts) -> int:
    """A bare whole number counts stakes, or things. Whether it is in range is the game's to say."""
    unit = _STAKES if amounts.currency else _THINGS
    if (count := parse_count(unit.sub("", fold(text)))) is not None:
        return count * amounts.step if amounts.currency else count
    if amounts.currency is None:
        raise Refused(phrase("“{text}” is not a whole number.", text=excerpt(text)))
    return parse_money(text, amounts.currency).amount
