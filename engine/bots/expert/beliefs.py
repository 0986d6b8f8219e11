"""Where the unseen cards may be, given what the others played and what they did not."""

import numpy as np
from numpy.random import RandomState

from engine.bots.expert.arrays import Ints, Reals
from engine.bots.expert.deals import Deals, Moves
from engine.bots.expert.games import Played, Reading
from engine.bots.expert.network import load, merits
from engine.bots.expert.packs import packs_that_fit

_HEAT = 0.07
"""Others are thought to choose much as the player network does, but less surely."""
_WHIMS = 0.1
"""How often they play any card at all. So nobody's way of playing rules a deal out."""
_EMPTY_CLAIM = 0.05
"""How likely a signal is from a hand that does not bear it out."""


class Beliefs:
    """Imagined deals that fit all that a seat has seen. A deal is as likely as the others'
    signals, and their choices among the last `memory` cards, would have been in it."""

    def __init__(self, reading: Reading, count: int, memory: int) -> None:
        # A fixed seed, so that a move depends on what was seen and on nothing else.
        rng, rows = RandomState(len(reading.plays)), np.arange(count)
        self.deals = deals = reading.deal(packs_that_fit(reading.clues(), count, rng))
        self._player = load(reading.table, "player")
        self._by_signals = np.ones(count)
        self._choices: list[tuple[Played, Deals, Ints]] = []
        for later, play in zip(range(len(reading.plays), 0, -1), reading.plays, strict=True):
            if not play.by_me and later <= memory and deals.still_holds(later):
                # Only its own hand can have mattered to the seat.
                hands = deals.hands[deals.mover]
                _, firsts, same = np.unique(hands, return_index=True, return_inverse=True)
                self._choices.append((play, deals[firsts], same))
            if play.claims:
                kept = deals.hands[deals.mover] ^ 1 << play.card
                self._by_signals *= np.where(kept & play.claims, 1, _EMPTY_CLAIM)
            deals.play(Moves(rows, rows * 0 + play.card, rows * 0 + play.takes))
            deals.refill()

    @property
    def are_certain(self) -> bool:
        """Whether the place of every card is known."""
        return not self.deals.stock.size and not np.ptp(self.deals.hands, axis=0).any()

    def draw(self, draws: int) -> tuple[Deals, Ints]:
        """So many deals, by their likelihood: the different ones, and how often each came."""
        deals, likelihood = self.deals, self._by_signals.copy()
        for play, before, same in self._choices:
            likelihood *= self._chance_of(play, before)[same]
        order = np.lexsort(deals.hands.T)
        rising = likelihood[order].cumsum()
        drawn = order[rising.searchsorted((np.arange(draws) + 0.5) * (rising[-1] / draws))]
        cards = np.column_stack([deals.hands, deals.stock])[drawn]
        firsts = np.flatnonzero(np.append(True, (cards[1:] != cards[:-1]).any(1)))
        return deals[drawn[firsts]], np.diff(firsts, append=draws)

    def _chance_of(self, play: Played, deals: Deals) -> Reals:
        """That the seat to play would choose this, in each deal."""
        moves = deals.moves()
        made = (moves.card == play.card) & (moves.takes == play.takes)
        chances = moves.chances(merits(self._player, deals, moves) / _HEAT)[made]
        mixed: Reals = (1 - _WHIMS) * chances + _WHIMS / np.bincount(moves.deal)
        return mixed
