"""What everybody may know: every card that has an owner is face up."""

from msgspec import Struct

from engine.games.mercante_in_fiera.events import Call, Prize, Sold
from engine.games.mercante_in_fiera.settings import Rules
from engine.games.mercante_in_fiera.state import Sale, State


class View(Struct, frozen=True, cache_hash=True):
    rules: Rules
    hands: tuple[tuple[int, ...], ...]
    """By seat, ascending, the cards that have not been called. A prize's card stays."""
    purses: tuple[int, ...]
    """By seat, what it can still bid."""
    balances: tuple[int, ...]
    """By seat, what it has won or lost so far."""
    pot: int
    shares: tuple[int, ...]
    """What each prize is worth with the pot as it stands, first prize first."""
    unsold: int
    """How many cards the merchant has still to sell, those on sale included."""
    sales: int
    """How many auctions have begun."""
    sale: Sale | None
    sold: Sold | None
    """How the last one ended, until the next thing happens."""
    called: tuple[Call, ...]
    market: tuple[int, ...]
    """The seats that are still to be asked for a card."""
    turn: int | None
    """Who must offer a card or keep them all."""
    paid: tuple[Prize, ...]
    """The prizes that have been turned, the smallest first."""
    winners: tuple[int, ...]
    winning: tuple[int, ...] = ()
    """In a replay alone: the prizes' cards, first prize first."""
    stock: tuple[int, ...] = ()
    """In a replay alone: the unsold cards, in the order in which they will be sold."""


def view_of(state: State) -> View:
    return View(
        rules=state.rules,
        hands=state.hands,
        purses=state.purses,
        balances=state.balances,
        pot=state.pot,
        shares=state.shares,
        unsold=len(state.unsold),
        sales=state.sales,
        sale=state.sale,
        sold=state.sold,
        called=state.called,
        market=state.market,
        turn=state.turn,
        paid=state.paid,
        winners=state.winners,
    )
