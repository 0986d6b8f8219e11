"""What a screen with little room adds to a tableau: one thing to look at, and a few words on it.

A page is sent none of this. It has room for every card, and animates them by itself.
"""

from enum import IntEnum, auto
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from engine.games.protocol import Event, Move, Prompt
from engine.money import Money
from engine.presentation.tableau.model import Card, Pile, Spot, Tone
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names

_ViewT = TypeVar("_ViewT")

Mark = tuple[int, int]
"""A seat, and a number of its own that its player may cover by hand. It changes nothing."""


class Timing(NamedTuple):
    """When things happen in a beat, as shares of its length."""

    lands: float = 0.0
    """The view changes, and the sentence appears."""
    rests: float = 0.0
    """The last frame that moves, if that is after it lands."""
    turns: float = 0.0
    """The cards in the spotlight have turned over, and the event's motions begin."""


class Snapshot(Struct, Generic[_ViewT], frozen=True, cache_hash=True):
    """The game as one screen shows it, part of the way through a move."""

    view: _ViewT
    """Until `coming` has landed, this is how things stood before it."""
    told: tuple[Event, ...] = ()
    """The events of the latest move that have landed. They stay until the next move."""
    coming: Event | None = None
    """The event in the air. Without animation there is none, so `told` must say it all."""
    after: _ViewT | None = None
    """How things will stand once it lands."""
    due: tuple[int, ...] = ()
    """Empty until the whole move has been told."""
    prompt: Prompt | None = None
    """What this keyboard is being asked now."""
    choice: Move | None = None
    """The answer that the arrows have selected."""
    is_shared: bool = False
    """Several play at this keyboard, so whoever is asked goes by name."""
    unmarked: frozenset[Mark] | None = None
    """What waits for a click. None unless this viewer covers by hand."""
    bids: tuple[tuple[str, bool], ...] = ()
    """At an auction, the label of each bid that this keyboard has, and whether it is selected."""

    @property
    def latest(self) -> Event | None:
        return self.coming or (self.told[-1] if self.told else None)

    @property
    def event(self) -> Event | None:
        """The one being told. Once the game waits for somebody, there is none."""
        return None if self.due else self.latest


class Style(IntEnum):
    NAME = auto()
    """A player, of whom the next caption tells. Short of room, the two share a line."""
    STRONG = auto()
    GOLD = auto()
    PLAIN = auto()
    QUIET = auto()
    LABEL = auto()
    """It only names its cards, and is left out where they are."""
    CHEER = auto()
    SHOUT = auto()
    """A cheer that is the point of the moment. It is the largest, and the last to go."""
    ALARM = auto()
    """A shout of bad news."""


class Caption(Struct, frozen=True, cache_hash=True, gc=False):
    """A few words, and perhaps the cards or the heap that they are about."""

    text: str
    style: Style = Style.PLAIN
    cards: tuple[Card, ...] = ()
    coins: int | None = None
    spot: Spot = ""
    """What things fly to, and from."""


class Spotlight(Struct, frozen=True, cache_hash=True):
    """What everyone is looking at. Of captions, the last are the first to be left out."""

    seat: int | None = None
    """Who has the eye. It is kept in view, and lit while nobody is due."""
    cards: tuple[Card, ...] = ()
    """Drawn as large as they can be. With none, there is an empty place."""
    captions: tuple[Caption, ...] = ()
    title: str = ""
    """Whose cards these are."""
    subtitle: str = ""
    total: str = ""
    """What they come to, in large figures."""
    total_tone: Tone = Tone.PLAIN
    question: str = ""
    """Goes above the buttons, for whoever is asked."""
    button: str = ""
    """What the selected move does, where a move is the choice of one of these cards."""
    aside: tuple[Caption, ...] = ()
    """What else lies in the middle: the pot, the deck, the card to beat."""
    tones: tuple[tuple[int, Tone], ...] = ()
    """Seats that stand out: `GOOD` gains, `BAD` loses, `GOLD` is lit."""
    gallery: tuple[Pile, ...] = ()
    """Cards to compare, each over its caption. If they fit, they take the whole middle."""
    rivals: tuple[Pile, ...] = ()
    """Hands to list underneath. If they fit, they take the place of the viewer's own."""


def the_pot(money: Money, stake: int, lang: Language) -> Caption:
    text = lang.tr("Pot {money}", money=money)
    return Caption(text, Style.GOLD, coins=money.amount // stake, spot="pot")


def who(name: str, does: str, style: Style = Style.GOLD) -> tuple[Caption, ...]:
    return Caption(name, Style.NAME), Caption(does, style)


def your_turn(now: Snapshot[_ViewT], names: Names, lang: Language) -> str:
    if now.prompt and now.is_shared:
        return lang.tr("Your turn, {name}!", name=names[now.prompt.seat])
    return lang.tr("Your turn!")
