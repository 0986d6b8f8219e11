"""Bids: the prompts that race a count, and the prices at which a person has seen them."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from engine.games import AnyGame
from engine.games.protocol import Amounts, Move, Prompt
from engine.hub import Update
from engine.money import Currency, Money
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names
from engine.presentation.words.verbs import Bidding

_TO_SEE_A_PRICE = 0.6
"""Seconds, for the way to the screen and back, and for an eye to stop a finger."""
_LEAP = 5
"""Steps, for someone who will not raise by one at a time."""

Prompts = tuple[Prompt, ...]


class BidButton(NamedTuple):
    label: str
    answer: tuple[Prompt, Move] | None = None
    """None while the bid cannot be made."""


@cache
def bidding_in(game: AnyGame) -> Bidding | None:
    return next((verb for verb in words_of(game).verbs if isinstance(verb, Bidding)), None)


def expects_bids(update: Update) -> bool:
    """Whether this keyboard has a seat at an auction that is going on."""
    table = update.table
    if table is None or table.hold or update.view is None or not update.place.seats:
        return False
    verb = bidding_in(table.game)
    return bool(verb and verb.is_expected(update.view))


def bids_among(prompts: Prompts) -> Prompts:
    return tuple([prompt for prompt in prompts if prompt.optional and prompt.amounts])


def bids_for(
    prompts: Prompts, seats: tuple[int, ...], names: Names, lang: Language
) -> Iterator[BidButton]:
    """The least raise and a leap. At a shared keyboard, the least raise for each player."""
    bids = {prompt.seat: prompt for prompt in bids_among(prompts)}
    if len(seats) > 1:
        yield from (_button(bids.get(seat), 1, names[seat], lang) for seat in seats)
        return
    yield _button(bids.get(seats[0]), 1, lang.tr("Bid"), lang)
    yield _button(bids.get(seats[0]), _LEAP, "", lang)


def _button(bid: Prompt | None, steps: int, words: str, lang: Language) -> BidButton:
    if bid and (amounts := bid.amounts):
        amount = amounts.least + (steps - 1) * amounts.step
        if amount in amounts:
            label = f"{words} {_figure(amount, amounts, lang)}".lstrip()
            return BidButton(label, (bid, Move(bid.moves[0].verb, amount)))
    return BidButton(words or "-")


def _figure(amount: int, amounts: Amounts, lang: Language) -> str:
    is_euros = amounts.currency is Currency.EURO
    return lang.money(Money(amount)) if is_euros else str(amount)


class Prices:
    """What one screen has shown, so that a raise is from a price that was seen, and no later one.

    The table judges a bid on an old price as one that crossed, and answers with the new price.
    """

    def __init__(self) -> None:
        self._shown: deque[tuple[float, Prompts]] = deque([(0.0, ())], maxlen=32)
        """Each change, and when it can have been seen."""

    def show(self, prompts: Prompts, now: float) -> None:
        if (bids := bids_among(prompts)) != self._shown[-1][1]:
            # Nothing can have raised an opening bid, so it takes no time to see.
            opens = any(bid.amounts and bid.amounts.least == bid.amounts.step for bid in bids)
            self._shown.append((now if opens else now + _TO_SEE_A_PRICE, bids))

    def seen(self, prompts: Prompts, at: float) -> Prompts:
        """These prompts, with each bid as it was known to someone who pressed at that time."""
        bids = next((bids for since, bids in reversed(self._shown) if since <= at), ())
        return *(prompt for prompt in prompts if not bids_among((prompt,))), *bids
