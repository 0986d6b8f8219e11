"""What the games share: going round the table, telling a move, and drawing for dealer."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.games.protocol import Aside, Event, Moment
from engine.money import Currency, Money
from engine.shuffle import CardT, Shuffle

_StateT = TypeVar("_StateT", bound=Struct)
_ItemT = TypeVar("_ItemT")

RIGHT, LEFT = 1, -1
"""Steps in seat numbers. To the right is counter-clockwise."""


class DealerDraw(Aside, frozen=True, tag="dealer_draw"):
    """A card turned face up to choose the dealer."""

    seat: int
    card: str


class DealerTie(Aside, frozen=True, tag="dealer_tie"):
    """These seats drew the highest card together, and draw again."""

    seats: tuple[int, ...]


class Reshuffle(Aside, frozen=True, tag="reshuffle"):
    """The deck ran out, and all its cards are shuffled again."""


class Story(Generic[_StateT]):
    """The moments of one move, as it is worked out."""

    __slots__ = ("moments", "state")

    def __init__(self, state: _StateT) -> None:
        self.state = state
        self.moments: list[Moment[_StateT]] = []

    def tell(self, event: Event, /, **changes: object) -> None:
        """Something happens, and changes these fields of the state."""
        self.state = replace(self.state, **changes)
        self.moments.append(Moment(event, self.state))

    def amend(self, **changes: object) -> None:
        """The last event changed these fields too."""
        self.tell(self.moments.pop().event, **changes)


def put(items: tuple[_ItemT, ...], index: int, item: _ItemT) -> tuple[_ItemT, ...]:
    return (*items[:index], item, *items[index + 1 :])


def round_from(first: int, players: int, step: int = RIGHT) -> Iterator[int]:
    """Every seat once, beginning with this one."""
    return ((first + step * offset) % players for offset in range(players))


def next_with(holdings: Sequence[int], seat: int) -> int:
    """The nearest seat on the right that has any money, or any lives."""
    return next(other for other in round_from(seat + RIGHT, len(holdings)) if holdings[other])


def winner_takes_all(winner: int, players: int, each: int, currency: Currency) -> tuple[Money, ...]:
    """What each seat won or lost, when all brought the same."""
    return tuple(
        Money(each * (players - 1) if seat == winner else -each, currency)
        for seat in range(players)
    )


def dealer_cards(deck: Sequence[CardT], shuffle: Shuffle) -> Iterator[CardT]:
    """The cards that choose the dealer. They never run out: a full table can use a whole deck."""
    return (card for number in count() for card in shuffle(deck, "dealer", number))


def draw_highest(
    story: Story[_StateT], players: int, cards: Iterator[CardT], strength: Callable[[CardT], int]
) -> int:
    """Find the dealer by the highest card. The state's `draw` shows each seat's card."""
    seats = tuple(range(players))
    while True:
        drawn: dict[int, CardT] = {}
        for seat in seats:
            drawn[seat] = next(cards)
            story.tell(DealerDraw(seat, drawn[seat]), draw=tuple(map(drawn.get, range(players))))
        best = max(map(strength, drawn.values()))
        seats = tuple(seat for seat in seats if strength(drawn[seat]) == best)
        if len(seats) == 1:
            return seats[0]
        story.tell(DealerTie(seats))
