"""Where the unseen cards may be, given what the others played and what they did not."""

import numpy as np
from numpy.random import RandomState

from engine.bots.expert.arrays import Ints, Reals
from engine.bots.expert.deals import Deals, Moves
from engine.bots.expert.games import Played, Reading
from engine.bots.expert.network import Weights, load, merits
from engine.bots.expert.packs import packs_that_fit

_HEAT = 0.04
"""Others are thought to choose much as the player network does, but less surely."""
_WHIMS = 0.15
"""How often they play any card at all. So nobody's way of playing rules a deal out."""
_EMPTY_CLAIM = 0.05
"""How likely a signal is from a hand that does not bear it out."""


def imagine(reading: Reading, count: int, memory: int, rng: RandomState) -> tuple[Deals, Reals]:
    """Deals that fit all that was seen, as they stand now, and how likely each is.

    The last `memory` cards played are evidence: a deal is as likely as those choices would be.
    """
    deals = reading.deal(packs_that_fit(reading.clues(), count, rng))
    player, likelihood = load(reading.table, "player"), np.ones(count)
    for ago, play in enumerate(reading.plays, -len(reading.plays)):
        if not play.by_me and -ago <= memory and deals.still_holds(-ago):
            likelihood *= _chance_of(play, deals, player)
        if play.claims:
            kept = deals.hands[deals.mover] ^ 1 << play.card
            likelihood *= np.where(kept & play.claims, 1, _EMPTY_CLAIM)
        deals.play(Moves(np.arange(count), np.full(count, play.card), np.full(count, play.takes)))
        deals.refill()
    return deals, likelihood


def likeliest(deals: Deals, likelihood: Reals, draws: int) -> tuple[Deals, Ints]:
    """So many draws from the deals, by likelihood: the different ones, and how often each came."""
    order = np.lexsort(deals.hands.T)
    rising = likelihood[order].cumsum()
    drawn = order[rising.searchsorted((np.arange(draws) + 0.5) * (rising[-1] / draws))]
    cards = np.column_stack([deals.hands, deals.stock])[drawn]
    firsts = np.flatnonzero([True, *(cards[1:] != cards[:-1]).any(1)])
    return deals[drawn[firsts]], np.diff(firsts, append=draws)


def _chance_of(play: Played, deals: Deals, player: Weights) -> Reals:
    """That the seat to play would choose this, in each deal. Only its own hand can matter."""
    _, firsts, same = np.unique(deals.hands[deals.mover], return_index=True, return_inverse=True)
    different = deals[firsts]
    moves = different.moves()
    made = (moves.card == play.card) & (moves.takes == play.takes)
    chances = moves.chances(merits(player, different, moves) / _HEAT)[made]
    mixed: Reals = (1 - _WHIMS) * chances + _WHIMS / np.bincount(moves.deal)
    return mixed[same]
