"""Who may bid what, and why not."""

from collections.abc import Iterator

from engine.games.common import round_from
from engine.games.mercante_in_fiera.events import BEFORE_THE_COUNT, BID, COUNT, IN_THE_COUNT
from engine.games.mercante_in_fiera.state import Sale, State
from engine.games.mercante_in_fiera.view import View
from engine.games.protocol import TABLE, Amounts, IllegalMove, Move, Outbid, Prompt
from engine.phrases import Refused, phrase


def auction_prompts(state: State, sale: Sale) -> Iterator[Prompt]:
    rules, topic = state.rules, f"sale-{state.sales}"
    # One is always allowed, since the count begins again after a restart.
    counts = tuple(Move(COUNT, number) for number in sorted({sale.count + 1, 1}, reverse=True))
    seconds = IN_THE_COUNT if sale.count else BEFORE_THE_COUNT
    yield Prompt(TABLE, counts, blind=False, seconds=seconds, topic=topic)
    least, barred = sale.price + rules.step, (sale.bidder, sale.offer and sale.offer.seat)
    # Bots that are asked in this order take turns, and no seat is always first.
    first = state.sales if sale.bidder is None else sale.bidder
    for seat in round_from(first, len(state.purses)):
        most = state.purses[seat] // rules.step * rules.step
        if seat not in barred and least <= most:
            amounts = Amounts(least, most, rules.step, rules.currency)
            moves = (Move(BID, least),)
            yield Prompt(seat, moves, blind=False, optional=True, amounts=amounts, topic=topic)


def refuse_bid(view: View, prompt: Prompt, amount: int) -> Refused:
    """The prompt may be from before somebody else's bid."""
    sale, rules, seat = view.sale, view.rules, prompt.seat
    if sale is None:
        return IllegalMove(phrase("Nothing is for sale just now."))
    if sale.offer and sale.offer.seat == seat:
        return IllegalMove(phrase("You cannot bid for your own card."))
    price = rules.money(sale.price)
    # A typed bid names no prompt, so one that equals the price is taken to have crossed too.
    if 0 < amount == sale.price or (amount < sale.price and prompt.allows(Move(BID, amount))):
        return Outbid(phrase("The bid already stands at {price}.", price=price), price)
    if seat == sale.bidder:
        reason = phrase("The highest bid is yours: you cannot bid against yourself.")
    elif amount > view.purses[seat]:
        left = rules.money(view.purses[seat])
        reason = phrase("That is more than is left in your purse: {left}.", left=left)
    elif amount <= sale.price:
        least = rules.money(sale.price + rules.step)
        reason = phrase("That is too low: bid at least {least}.", least=least)
    elif amount % rules.step:
        reason = phrase("Bids go in whole steps of {step}.", step=rules.money(rules.step))
    else:
        reason = phrase("The bidding was not open for that bid.")
    return IllegalMove(reason)
