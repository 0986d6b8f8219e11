"""The game from the deal to the last prize."""

from itertools import accumulate, cycle

from msgspec.structs import replace

from engine.games.common import Story, put
from engine.games.mercante_in_fiera.events import (
    Ask,
    Call,
    Count,
    Deal,
    Lot,
    Market,
    Offer,
    Prize,
    Sold,
    Win,
)
from engine.games.mercante_in_fiera.state import Sale, State

PICTURES = 40
DEALT = 20
"""At most, shared equally."""
LOTS = (3, 1, 4, 2, 5)
"""Round and round."""


def lots_for(players: int) -> int:
    """How many it takes to sell what is not dealt."""
    unsold = PICTURES - DEALT // players * players
    return next(n for n, sold in enumerate(accumulate(cycle(LOTS)), 1) if sold >= unsold)


def deal(story: Story[State]) -> None:
    each = DEALT // len(story.state.hands)
    for seat in range(len(story.state.hands)):
        state = story.state
        cards = state.unsold[:each]
        story.tell(Deal(seat, cards), hands=_with(state, seat, cards), unsold=state.unsold[each:])
    _next_lot(story)


def offer(story: Story[State], seat: int, card: int) -> None:
    state, offered = story.state, Offer(seat, card)
    story.tell(offered, sale=Sale(1, offered), sales=state.sales + 1, market=state.market[1:])


def count(story: Story[State], sale: Sale, number: int) -> None:
    if number < 3:
        story.tell(Count(number), sale=replace(sale, count=number))
    elif sale.offer:
        _sell_card(story, sale, sale.offer)
    else:
        _sell_lot(story, sale)


def call(story: Story[State]) -> None:
    state = story.state
    if state.unsold:
        _next_lot(story)
    elif state.losing:
        _call_loser(story)
    elif len(state.paid) < state.rules.prizes:
        _pay_prize(story)
    else:
        balances = state.balances
        winners = tuple(seat for seat, balance in enumerate(balances) if balance == max(balances))
        story.tell(Win(winners, winners[0]), winners=winners)


def _call_loser(story: Story[State]) -> None:
    state = story.state
    lost = Call(state.losing[0], state.holder(state.losing[0]))
    hands = _without(state, lost.seat, lost.card)
    story.tell(lost, hands=hands, losing=state.losing[1:], called=(*state.called, lost))
    if sum(map(len, hands)) == 2 * state.rules.prizes:
        holders = tuple(seat for seat, hand in enumerate(hands) if hand)
        story.tell(Market(holders), market=holders)


def _next_lot(story: Story[State]) -> None:
    state = story.state
    size = min(LOTS[state.sales % len(LOTS)], len(state.unsold))
    story.tell(Lot(size), sale=Sale(size), sales=state.sales + 1)


def _sell_lot(story: Story[State], sale: Sale) -> None:
    state = story.state
    held, cards = list(map(len, state.hands)), state.unsold[: sale.size]
    buyer = held.index(min(held)) if sale.bidder is None else sale.bidder
    story.tell(
        sold := Sold(buyer, sale.price, cards),
        sale=None,
        sold=sold,
        hands=_with(state, buyer, cards),
        unsold=state.unsold[sale.size :],
        purses=_plus(state.purses, buyer, -sale.price),
        pot=state.pot + sale.price,
    )


def _sell_card(story: Story[State], sale: Sale, offered: Offer) -> None:
    owner, cards = offered.seat, (offered.card,)
    buyer = owner if sale.bidder is None else sale.bidder
    state = replace(story.state, hands=_without(story.state, owner, offered.card))
    purses = _plus(_plus(state.purses, buyer, -sale.price), owner, sale.price)
    sold = Sold(buyer, sale.price, cards)
    story.tell(sold, sale=None, sold=sold, hands=_with(state, buyer, cards), purses=purses)
    if state.market:
        story.tell(Ask(state.market[0]), sold=None)


def _pay_prize(story: Story[State]) -> None:
    state = story.state
    place = state.rules.prizes - 1 - len(state.paid)
    prize = Prize(state.winning[place], state.holder(state.winning[place]), state.shares[place])
    story.tell(prize, paid=(*state.paid, prize))


def _with(state: State, seat: int, cards: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    return put(state.hands, seat, tuple(sorted(state.hands[seat] + cards)))


def _without(state: State, seat: int, card: int) -> tuple[tuple[int, ...], ...]:
    return put(state.hands, seat, tuple(held for held in state.hands[seat] if held != card))


def _plus(purses: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    return put(purses, seat, purses[seat] + amount)
