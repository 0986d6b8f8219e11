"""The combinations that score as soon as they are dealt."""

from collections.abc import Iterator

from engine.cards import NEAPOLITAN_SUITS, suit_of, value_of
from engine.games.hands import Cards
from engine.games.protocol import Aside, Event

_HONOURS = (1, 2, 3)


class Show(Aside, frozen=True, tag="show"):
    """One combination, which is worth a point a card."""

    seat: int
    cards: Cards


class Accusa(Event, frozen=True, tag="accusa"):
    """The total of what the seat has shown."""

    seat: int
    points: int


def combinations(hand: Cards) -> Iterator[Cards]:
    """Three or four assi, due or tre, and then each napoletana. One card may be in both kinds."""
    honours = [card for card in hand if value_of(card) in _HONOURS]
    alike = [tuple(card for card in honours if value_of(card) == value) for value in _HONOURS]
    suits = [tuple(card for card in honours if suit_of(card) == suit) for suit in NEAPOLITAN_SUITS]
    return (cards for cards in alike + suits if len(cards) >= 3)
