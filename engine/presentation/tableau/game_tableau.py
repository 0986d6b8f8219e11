"""What each game must lay on the table, and the way to find a game's."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from importlib import import_module
from typing import Any, ClassVar, Generic, TypeVar, cast

from engine.games import AnyGame
from engine.games.common import RIGHT, DealerDraw, DealerTie
from engine.games.protocol import Event, Move, Prompt
from engine.hub import Preferences
from engine.phrases import Phrase, phrase
from engine.presentation.tableau.model import (
    BACK,
    Fly,
    Grid,
    Motion,
    Pack,
    Pile,
    Seat,
    Spoken,
    Spot,
    Tableau,
    Tone,
    face_down,
    french,
    neapolitan,
)
from engine.presentation.tableau.spotlight import (
    Caption,
    Mark,
    Snapshot,
    Spotlight,
    Style,
    Timing,
    who,
)
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names

_MONEY = ("coin", "token", "heart")
_ViewT = TypeVar("_ViewT")


class GameTableau(ABC, Generic[_ViewT]):
    """It is given views alone, so it has no hidden card to show."""

    pack: ClassVar[Pack]
    """The drawings that its cards need."""
    back: ClassVar[str] = BACK
    """What a card shows as it is turned over."""
    is_open: ClassVar[bool] = False
    """Every hand is face up and may be large. A page shows them all; a terminal names mine."""
    hand: ClassVar[int]
    """How many cards a seat keeps room for. More overlap."""
    emblem: ClassVar[tuple[str, ...]]
    """A few drawings that stand for the game while it is awaited."""
    has_centre: ClassVar[bool] = False
    """Its cards are played from the hand, and each tableau has a `centre`."""
    timings: ClassVar[Mapping[type[Event], Timing]] = {}
    """In a terminal, an event with none lands at once, and moves nothing."""
    suits_count: ClassVar[bool] = True
    """If not, a small card shows only its number."""
    numbers_count: ClassVar[bool] = True
    """If not, a figure in the hand goes by its name alone."""
    direction: ClassVar[int] = RIGHT
    """The way that play goes, which is the order of a list of the seats."""
    draw_is_for: ClassVar[Phrase] = phrase("Who will deal?")

    @abstractmethod
    def lay(self, view: _ViewT, names: Names, lang: Language) -> Tableau:
        """All who share a view share its tableau."""

    @abstractmethod
    def motions(self, event: Event, view: _ViewT, lang: Language) -> Sequence[Motion]:
        """What an event moves, given the view just after it. A card that changes turns unasked."""

    def own_seats(
        self, event: Event, view: _ViewT, seats: Sequence[Seat], lang: Language
    ) -> dict[int, Seat] | None:
        """What a private view changes of a spectator's seats, where that is all that it changes.

        With None, the event is laid and told afresh for this viewer.
        """
        return None

    def spoken(self, event: Event, view: _ViewT, names: Names, lang: Language) -> Sequence[Spoken]:
        """What the television says of an event."""
        return ()

    def grids(
        self, view: _ViewT, seat: int, whose: str, lang: Language, preferences: Preferences
    ) -> Sequence[Grid]:
        """What lies before one of this device's seats, and is sent to nobody else.

        `whose` is the player's name if the device has several, and otherwise empty.
        """
        return ()

    @cached_property
    def has_grids(self) -> bool:
        return type(self).grids is not GameTableau.grids

    def is_payment(self, event: Event, motions: Sequence[Motion]) -> bool:
        """Whether its sentence says why money moved. A page keeps that in sight until the next."""
        return any(isinstance(motion, Fly) and motion.thing in _MONEY for motion in motions)

    def offered(self, prompt: Prompt, lang: Language) -> Pile | None:
        """What whoever is due sees in place of the pile of the same name."""
        return None

    def spot(self, prompt: Prompt, move: Move) -> Spot | None:
        """What can be tapped to make a move."""
        return None

    def label(self, view: _ViewT, move: Move, names: Names, lang: Language) -> str:
        """For a move's button, where there is more to say than its verb's label."""
        return ""

    def outlook(self, view: _ViewT, move: Move, lang: Language) -> str:
        """What a card that has been chosen would do, before it is played."""
        return ""

    def way(self, move: Move, lang: Language) -> str:
        """A word for one of several ways to play a card, if no loose cards tell them apart."""
        return ""

    # The rest is for a terminal.

    @abstractmethod
    def header(self, view: _ViewT, lang: Language) -> str:
        """Follows the game's name in the top row: the stake, or the round."""

    def timing(self, event: Event) -> Timing:
        return self.timings.get(type(event), Timing())

    def spotlight(
        self, now: Snapshot[_ViewT], laid: Tableau, names: Names, lang: Language
    ) -> Spotlight:
        """By default, the main pile. The draw for dealer and `aside` are added for every game."""
        pile = next((pile for pile in laid.piles if pile.is_main), Pile(""))
        cards = (pile.card,) if pile.card else pile.hand
        return Spotlight(None, cards, title=pile.caption, total=pile.total)

    def aside(self, now: Snapshot[_ViewT], laid: Tableau, lang: Language) -> tuple[Caption, ...]:
        """What lies beside the spotlight. By default, the other piles."""
        return tuple(_captioned(pile) for pile in laid.piles if not pile.is_main)

    def hand_of(self, view: _ViewT, seat: int, whose: str, lang: Language) -> Spotlight | None:
        """A seat's cards, to keep in sight under the spotlight. `whose` is empty for my own."""
        return None

    def hope(self, view: _ViewT, seats: Sequence[int], names: Names, lang: Language) -> str:
        """For one of this keyboard's seats that is out. If empty, the words' `hint` is used."""
        return ""

    def recap(self, event: Event, view: _ViewT, names: Names, lang: Language) -> str | None:
        """A result to keep in the log while play goes on. None leaves the last one there."""
        return None

    def to_mark(self, event: Event, view: _ViewT, seats: Sequence[int]) -> Iterable[Mark]:
        """What an event leaves for these seats to cover by hand."""
        return ()

    def draw_for_dealer(
        self, event: Event | None, names: Names, lang: Language
    ) -> Spotlight | None:
        if isinstance(event, DealerTie):
            again = Caption(lang.tr("A tie: draw again"), Style.STRONG)
            tied = tuple((seat, Tone.GOLD) for seat in event.seats)
            return Spotlight(None, (face_down(lang),), (again,), tones=tied)
        if not isinstance(event, DealerDraw):
            return None
        card = (french if self.pack == "french" else neapolitan)(event.card, lang)
        captions = *who(names[event.seat], card.name), Caption(lang.say(self.draw_is_for))
        return Spotlight(event.seat, (card,), captions)


def _captioned(pile: Pile) -> Caption:
    if pile.amount:
        text = f"{pile.caption} {pile.amount.text}"
        return Caption(text, Style.GOLD, coins=pile.amount.count, spot=pile.name)
    return Caption(pile.caption, Style.LABEL, (pile.card,) if pile.card else (), spot=pile.name)


@cache
def tableau_of(game: AnyGame) -> GameTableau[Any]:
    module = import_module(f"engine.presentation.games.{game.package}.tableau")
    return cast(GameTableau[Any], module.TABLEAU)
