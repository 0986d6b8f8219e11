"""The moves, what can happen, and how long each thing deserves. A card is a number from 1 to 40."""

from typing import Final

from engine.games.protocol import Aside, Event, Move, TableTalk, Told

BID: Final = "bid"
"""Its target is the amount."""
OFFER: Final = "offer"
"""It names a card."""
KEEP = Move("keep")
COUNT: Final = "count"
"""The table's. Its target is 1, 2 or 3."""
CALL = Move("call")
"""The table's: the merchant holds up a lot, turns a card or a prize, or names the winner."""


class Deal(Event, frozen=True, tag="deal"):
    seat: int
    cards: tuple[int, ...]


class Lot(Event, frozen=True, tag="lot"):
    size: int


class Bid(Event, frozen=True, tag="bid"):
    tells = (Told(BID, target="amount"),)

    seat: int
    amount: int


class Count(TableTalk, frozen=True, tag="count"):
    """One, or two. Three is `Sold`."""

    number: int


class Sold(Event, frozen=True, tag="sold"):
    """With no bid the amount is 0: a lot is given away, and a card at the market stays put."""

    seat: int
    amount: int
    cards: tuple[int, ...]


class Call(Event, frozen=True, tag="call"):
    """The seat has lost this card."""

    card: int
    seat: int


class Market(Aside, frozen=True, tag="market"):
    """It opens, and these seats will be asked in turn."""

    seats: tuple[int, ...]


class Ask(TableTalk, frozen=True, tag="ask"):
    """A sale at the market is cleared away, and it is this seat's turn."""

    seat: int


class Offer(Event, frozen=True, tag="offer"):
    tells = (Told(OFFER, cards=("card",)),)

    seat: int
    card: int


class Keep(Aside, frozen=True, tag="keep"):
    """The seat puts nothing up."""

    tells = (Told(KEEP.verb),)

    seat: int


class Prize(Event, frozen=True, tag="prize"):
    card: int
    seat: int
    amount: int


class Win(Event, frozen=True, tag="win"):
    seats: tuple[int, ...]
    seat: int


SECONDS: dict[type[Event], float] = {
    Deal: 0.4, Lot: 2.0, Bid: 0.5, Count: 0.5, Sold: 3.0, Call: 2.0, Market: 3.0, Offer: 2.0,
    Ask: 0.5, Keep: 0.8, Prize: 3.0, Win: 3.0,
}  # fmt: skip
BEFORE_THE_COUNT, IN_THE_COUNT = 4.0, 2.5
"""Seconds before one, and before two and three. So a bid has ten in all to arrive."""
BEFORE_A_LOT = 2.0
"""Nothing is for sale meanwhile, so a bid that comes late is not taken for one on the next lot."""
BEFORE_A_CALL, BEFORE_A_PRIZE = 4.0, 6.0
