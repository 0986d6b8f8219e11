"""All that there is to know about a game in play, and what a seat or a spectator may know."""

from typing import Self

from msgspec.structs import replace

from engine.games.hands import Cards, HandState, HandView, Part
from engine.games.scopa.events import Play
from engine.games.scopa.settings import Rules


class State(HandState[Rules], frozen=True):
    table: Cards = ()
    last: Play | None = None
    scope: tuple[Cards, ...] = ()


class View(HandView[Rules], frozen=True, cache_hash=True):
    table: Cards
    """In the order in which they were laid."""
    ways: tuple[tuple[Cards, ...], ...]
    """Private: for each of my `cards`, every set that it could take now."""
    last: Play | None
    """The last capture of this hand. Its cards are in `table` until they are gathered."""
    scope: tuple[Cards, ...]
    """By side, the card that made each scopa of this hand."""
    so_far: tuple[Part, ...] | None
    """The count if the hand ended now. Only with `count`."""

    @property
    def public(self) -> Self:
        return replace(self, seat=None, cards=(), ways=())
