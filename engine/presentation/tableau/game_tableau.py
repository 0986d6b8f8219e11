"""What each game must lay on the table, and the way to find a game's."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property
from importlib import import_module
from typing import Any, ClassVar, Generic, TypeVar, cast

from engine.games import AnyGame
from engine.games.protocol import Event, Move, Prompt
from engine.hub import Preferences
from engine.presentation.tableau.model import Fly, Grid, Motion, Pack, Pile, Spot, Tableau
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names

_MONEY = ("coin", "token", "heart")
_ViewT = TypeVar("_ViewT")


class GameTableau(ABC, Generic[_ViewT]):
    """It is given views alone, so it has no hidden card to show."""

    pack: ClassVar[Pack]
    """The drawings that its cards need."""
    hand: ClassVar[int]
    """How many cards a seat keeps room for. More overlap."""
    emblem: ClassVar[tuple[str, ...]]
    """A few drawings that stand for the game while it is awaited."""

    @abstractmethod
    def lay(self, view: _ViewT, names: Names, lang: Language) -> Tableau:
        """All who share a view share its tableau."""

    @abstractmethod
    def motions(self, event: Event, view: _ViewT, lang: Language) -> Sequence[Motion]:
        """What an event moves, given the view just after it. A card that changes turns unasked."""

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

    def is_payment(self, event: Event, view: _ViewT, lang: Language) -> bool:
        """Whether its sentence says why money moved. A page keeps that in sight until the next."""
        motions = self.motions(event, view, lang)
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


@cache
def tableau_of(game: AnyGame) -> GameTableau[Any]:
    module = import_module(f"engine.presentation.games.{game.package}.tableau")
    return cast(GameTableau[Any], module.TABLEAU)
