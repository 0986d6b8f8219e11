"""The shapes that words come in, and the sentences that games share."""

from collections.abc import Callable, Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from engine.games.common import DealerDraw, DealerTie
from engine.money import Money
from engine.presentation.words.language import Language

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
    PASSING = auto()
    """Soon out of date, such as a bid. Whoever listens is spared most of them."""
    DETAIL = auto()
    """For plain mode alone: a full screen shows it in some other way."""


class Controls(Enum):
    """How a person plays, which decides how they are told what to do."""

    TYPED = auto()
    KEYS = auto()
    TOUCH = auto()
    """Buttons say what they do, so a sentence names no key and no command."""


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


class KeyHint(NamedTuple):
    """One entry of a footer."""

    key: str
    """As it is shown."""
    label: str
    action: str
    """Empty for a key that does nothing just now: it is dimmed, and keeps the others in place."""
    rank: int = 0
    """The higher it is, the sooner it leaves a footer of one row."""
    short: str = ""
    """The label where there is little room, if it has another."""


class CopyLine(str):
    """An address or a command, which a screen sets apart."""


class Lead(str):
    """What a sheet is about, above the rest."""


class SmallPrint(str):
    """Worth saying, quietly."""


class Labelled(NamedTuple):
    label: str
    text: str


class Row(NamedTuple):
    cells: tuple[str, ...]
    is_loss: bool = False


class Columns(NamedTuple):
    """A name in the first, and figures in the others."""

    headings: tuple[str, ...]
    rows: tuple[Row, ...]


Block = str | Labelled | Section | Columns
"""One part of something to read. An empty string is a gap."""


def dealer_draw(
    event: DealerDraw | DealerTie, the_card: Callable[[str], str], names: Names, lang: Language
) -> Line:
    if isinstance(event, DealerTie):
        return dealer_tie(event, names, lang)
    card = the_card(event.card)
    return Line(lang.tr("For the deal, {name} draws {card}.", name=names[event.seat], card=card))


def dealer_tie(event: DealerTie, names: Names, lang: Language) -> Line:
    return Line(lang.tr("{names} tie, and draw again.", names=named(event.seats, names)))


def dealing(lang: Language) -> str:
    return lang.tr("The cards are being dealt.")


def how_to_choose(lang: Language) -> str:
    return lang.tr("Use arrows, then Space.")


def the_win(name: str, prize: Money, lang: Language) -> Line:
    text = lang.tr("{name} wins the game and takes {prize}!", name=name, prize=prize)
    return Line(text, Kind.MOMENT)


def named(seats: Sequence[int], names: Names) -> Names:
    return tuple(names[seat] for seat in seats)


def at_most(names: Names, lang: Language, most: int) -> Names:
    """At most so many items of a list, of which the last may count the rest."""
    if len(names) <= most:
        return names
    return *names[: most - 1], lang.trn("{n} other", "{n} others", len(names) - most + 1)
