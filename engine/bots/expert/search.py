"""What each of a seat's moves is worth: try it in many imagined deals, and play them on."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.bots.expert.arrays import Ints, Reals
from engine.bots.expert.beliefs import Beliefs
from engine.bots.expert.deals import Deals, Moves
from engine.bots.expert.ending import solve
from engine.bots.expert.games import Reading
from engine.bots.expert.network import foresee, load, merits
from engine.bots.seen import Seen
from engine.games.protocol import Move


class Work(NamedTuple):
    """How much the expert does for a move. It never looks at a clock."""

    packs: int = 128
    """How many deals it imagines."""
    memory: int = 8
    """How many of the last cards played it weighs them by."""
    moves: int = 3
    """How many moves it tries, of those that the player network likes best."""
    doubt: float = 0.1
    """It does not try one that seems this much worse than the best, or twice this in the ending."""
    draws: int = 48
    """In how many of the deals it tries each."""
    depth: int = 3
    """How many more cards it plays before it asks the judge."""
    ending: int = 14
    """With no more cards than this to come, it plays them all."""
    trust: float = 0.3
    """How much the player network's first impression counts, against the search."""


WORK = {
    "briscola2": Work(packs=96, memory=4, doubt=0.06, ending=12, trust=0.4),
    "briscola4": Work(memory=6, doubt=0.06, ending=12, trust=0.4),
    "scopa2": Work(packs=320, moves=4, doubt=0.12, draws=160, trust=0.2),
    "scopone4": Work(moves=4, doubt=0.15, depth=2, ending=12, trust=0.15),
    "tressette2": Work(packs=64, memory=4, draws=32, depth=2, trust=0.4),
}
_TO_WIN, _TO_SCORE = (0.75, 0.25), (0.25, 0.75)
"""How much the two `results` count, in a hand that settles something and in one that does not."""
_SOLVABLE_FOR_TWO, _SOLVABLE = 18, 16
"""Cards to come. Tressette's last 20 can take over a second."""
_PRECISION = 2**20


class Search:
    """One position, as the seat to play has seen it."""

    def __init__(self, seen: Seen) -> None:
        self.reading = Reading(seen)
        self.work = WORK.get(self.reading.table, Work())
        self._player = load(self.reading.table, "player")
        self._aims = _TO_SCORE if self.reading.head_start is None else _TO_WIN
        self._beliefs = Beliefs(self.reading, self.work.packs, self.work.memory)
        self._here = here = self._beliefs.deals[np.arange(1)]
        """Any one deal will do for what the seat itself can see."""
        solvable = _SOLVABLE_FOR_TWO if here.players == 2 else _SOLVABLE
        self._is_open = here.sides == 2 and here.left <= solvable and self._beliefs.are_certain
        """The rest of the hand can be solved."""

    def best(self, legal: Sequence[Move]) -> Move:
        moves = [legal[int(index)] for index in self._here.distinct(self._in(1, legal))]
        first = merits(self._player, self._here, self._in(1, moves)).astype(np.float64)
        tried = np.argsort(-first, kind="stable")
        if not self._is_open:
            doubt = self.work.doubt * (1 if self._here.left > self.work.ending else 2)
            tried = tried[first[tried] > first.max() - doubt][: self.work.moves]
        if len(tried) == 1:
            return moves[int(tried[0])]
        worth = self.worth(self.results([moves[index] for index in tried]))
        trust = 0 if self._is_open else self.work.trust
        if self._here.left <= self.work.ending:
            trust /= 2
        return moves[int(tried[np.argmax(trust * first[tried] + (1 - trust) * worth)])]

    def results(self, moves: Sequence[Move]) -> Reals:
        """For each move, the `results` that my side may expect."""
        side = self._here.turn[0] % self._here.sides
        if self._is_open:
            return solve(self._here, self._in(1, moves))[:, side].astype(np.float64)
        deals, times = self._likely
        deals = deals.after(self._in(len(deals), moves))
        for _ in range(deals.left if deals.left < self.work.ending else self.work.depth):
            deals.refill()
            replies = deals.moves()
            if len(replies.deal) > len(deals):
                replies = replies.only(replies.best(merits(self._player, deals, replies)))
            deals.play(replies)
        foreseen = foresee(load(self.reading.table, "judge"), deals)[:, side]
        # Whole numbers add up the same in any order.
        whole = (foreseen * _PRECISION).astype(np.int64).reshape(len(times), len(moves), 2)
        expected: Reals = (whole * times[:, None, None]).sum(0) / (_PRECISION * self.work.draws)
        return expected

    def worth(self, results: Reals) -> Reals:
        return self._aims[0] * results[:, 0] + self._aims[1] * results[:, 1]

    @cached_property
    def _likely(self) -> tuple[Deals, Ints]:
        return self._beliefs.draw(self.work.draws)

    def _in(self, deals: int, moves: Sequence[Move]) -> Moves:
        """The same moves in each of so many deals."""
        card, takes = np.tile(np.array([self.reading.encode(*m.cards) for m in moves]).T, deals)
        return Moves(np.arange(deals).repeat(len(moves)), card, takes)
