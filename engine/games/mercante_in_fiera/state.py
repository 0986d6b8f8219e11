"""All that there is to know about a game in play. It never leaves the engine."""

from msgspec import Struct

from engine.games.mercante_in_fiera.events import Call, Offer, Prize, Sold
from engine.games.mercante_in_fiera.settings import Rules


class Sale(Struct, frozen=True):
    """An auction that is going on. All of it is public."""

    size: int
    """How many cards."""
    offer: Offer | None = None
    """At the market: the card, and whose it is. A lot has none."""
    price: int = 0
    bidder: int | None = None
    count: int = 0
    """How far the merchant has counted: 0, 1 or 2."""


class State(Struct, frozen=True):
    rules: Rules
    winning: tuple[int, ...]
    """The prizes' cards, first prize first."""
    losing: tuple[int, ...]
    """The rest of the merchant's pack, in the order in which he calls it."""
    unsold: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    purses: tuple[int, ...]
    pot: int
    sales: int = 0
    """How many have begun."""
    sale: Sale | None = None
    sold: Sold | None = None
    """How the last one ended, until the next thing happens."""
    called: tuple[Call, ...] = ()
    market: tuple[int, ...] = ()
    """The seats that are still to be asked for a card."""
    paid: tuple[Prize, ...] = ()
    winners: tuple[int, ...] = ()

    @property
    def turn(self) -> int | None:
        """Who must offer a card or keep them all."""
        return self.market[0] if self.market and not self.sale else None

    @property
    def shares(self) -> tuple[int, ...]:
        """Of the pot as it stands, first prize first."""
        prizes = self.rules.prizes
        parts = prizes * (prizes + 1) // 2
        lesser = [self.pot * weight // parts for weight in range(prizes - 1, 0, -1)]
        return (self.pot - sum(lesser), *lesser)

    @property
    def balances(self) -> tuple[int, ...]:
        brought = self.rules.purse + self.rules.stake
        return tuple(
            purse - brought + sum(prize.amount for prize in self.paid if prize.seat == seat)
            for seat, purse in enumerate(self.purses)
        )

    def holder(self, card: int) -> int:
        return next(seat for seat, hand in enumerate(self.hands) if card in hand)
