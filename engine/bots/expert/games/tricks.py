"""Briscola and Tressette, for many deals at once. A higher bit of a suit is a stronger card."""

from abc import abstractmethod
from functools import cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from engine.bots.expert.arrays import (
    BITS,
    EVERY_SUIT,
    WORD,
    Ints,
    beside,
    bits,
    count,
    members,
    ramp,
    union,
    words,
)
from engine.bots.expert.deals import Deals, Moves, Options, Position
from engine.cards import NEAPOLITAN_SUITS

_CARDS = np.arange(40)
_SUIT = WORD << _CARDS // 10 * 10
"""Every card of each card's suit."""
_HIGHER = _SUIT & -2 << _CARDS


def _named(*weakest_first: int) -> tuple[str, ...]:
    return tuple(f"{value}{suit}" for suit in NEAPOLITAN_SUITS for value in weakest_first)


class Tricks(Deals):
    worth: ClassVar[Ints]
    """The points of each rank."""

    def __init__(self, pack: Ints, players: int, each: int) -> None:
        super().__init__(pack, players, each)
        nothing = np.zeros_like(self.turn)
        self.trumps = nothing.copy()
        self.shown = nothing.copy()
        """The cards that everyone saw drawn."""
        self.trick = nothing.copy()
        self.pot = nothing.copy()
        """The trick's points."""
        self.best = nothing.copy()
        """The card that is winning the trick."""
        self.taker = nothing.copy()
        """Who played it."""

    @property
    def laid(self) -> int:
        """How many cards the trick has."""
        return -self.left % self.players

    def land(self, moves: Moves) -> None:
        wins = self._wins(moves.card, np.arange(len(self)), self.laid == 1)
        self.best = np.where(wins, moves.card, self.best)
        self.taker = np.where(wins, self.turn, self.taker)
        self.trick |= 1 << moves.card
        self.pot += self.worth[moves.card % 10]
        if self.laid:
            self.turn = (self.turn + 1) % self.players
        else:
            self.points[np.arange(len(self)), self.taker % self.sides] += self.pot
            self.turn = self.taker.copy()
            self.trick[:] = self.pot[:] = 0

    def refill(self) -> None:
        if self.stock.size and not self.laid:
            drawn = 1 << self.draw(self.players)
            rows, taker = self.mover
            self.hands[rows[:, None], (taker[:, None] + range(self.players)) % self.players] |= (
                drawn
            )
            self.show(drawn)

    @abstractmethod
    def show(self, drawn: Ints) -> None:
        """Note which of the cards just drawn everyone saw."""

    def distinct(self, moves: Moves) -> Ints:
        deal, card = moves.deal, moves.card
        lower = _SUIT[card] & ~_HIGHER[card] ^ 1 << card
        alike = (self.worth[:, None] == self.worth) @ (1 << np.arange(10))
        twins = self.hands[self.mover][deal] & lower & alike[card % 10] * EVERY_SUIT
        # A twin counts if it is above every other card still in play that is lower.
        return np.flatnonzero(twins <= (self.live | self.trick)[deal] & lower & ~twins)

    def transpositions(self) -> Ints:
        trick = (self.best | self.taker << 6 | self.pot << 9) * (self.laid > 0)
        return self.live | self.turn << 40 | trick << 43

    def options(self, moves: Moves) -> Options:
        deal, card = moves.deal, moves.card
        hand = self.hands[self.mover][deal]
        theirs, trumps = self.live[deal] & ~hand, self.trumps[deal]
        effects = [
            bits(1 << card % 10),
            ramp(count(theirs & _HIGHER[card]), 4),
            ramp(count(hand & _HIGHER[card]), 2),
            ramp(count(theirs & _SUIT[card] & ~_HIGHER[card]), 3),
            self._wins(card, deal, not self.laid),
            trumps >> card & 1,
        ]
        return Options(deal, card // 10, beside(effects))

    def _wins(self, card: Ints, deal: Ints, leads: bool) -> Ints:
        best = self.best[deal]
        beaters: Ints = _HIGHER[best] | self.trumps[deal] & ~_SUIT[best]
        return beaters >> card & 1 | leads

    def _sets(self, face_up: bool) -> Ints:
        """By deal: what each seat is known to hold, the other live cards, the trick, its best."""
        held = self.from_mover(self.hands)
        if not face_up:
            held[:, 1:] &= self.shown[:, None]
        best = self.trick & 1 << self.best
        return np.column_stack([held, self.live & ~union(held), self.trick, best])

    def _progress(self) -> list[NDArray[Any]]:
        """Inputs for how far the hand and the trick have gone, and who is winning the trick."""
        seats = np.arange(1, self.players)
        ahead = (self.turn - self.taker) % self.players * (self.laid > 0)
        return [
            ramp(np.full(len(self), (self.left - 1) // self.players), 40 // self.players - 1),
            np.tile(seats == self.laid, (len(self), 1)),
            ahead[:, None] == seats,
        ]


class Briscola(Tricks):
    cards = _named(2, 4, 5, 6, 7, 8, 9, 10, 3, 1)
    worth = np.array([0, 0, 0, 0, 0, 2, 3, 4, 10, 11])
    spread = 32

    def __init__(self, pack: Ints, players: int) -> None:
        """The last card of the pack is the one turned for trumps."""
        super().__init__(pack, players, 3)
        self.turned = pack[:, -1]
        self.trumps = _SUIT[self.turned]

    def moves(self) -> Moves:
        deal, card = members(self.hands[self.mover])
        return Moves(deal, card, np.zeros_like(card))

    def show(self, drawn: Ints) -> None:
        self.shown |= union(drawn) & 1 << self.turned

    def position(self, *, face_up: bool) -> Position:
        sets, points = self._sets(face_up), self.from_mover(self.points)
        trumps = sets >> (self.turned // 10 * 10)[:, None] & WORD
        plain = words(sets & ~self.trumps[:, None])
        whole = [
            bits(trumps),
            ramp(count(trumps[:, :-2]), 3),
            bits((1 << self.turned % 10) * (self.shown == 0)),
            ramp(points, 8, 8),
            ramp(points[:, 0] - points[:, 1:].max(1) + 32, 8, 8),
            ramp(self.pot, 4, 8),
            *self._progress(),
        ]
        return Position(beside([bits(plain)], 2), beside(whole))


class Tressette(Tricks):
    cards = _named(4, 5, 6, 7, 8, 9, 10, 1, 2, 3)
    worth = np.array([0, 0, 0, 0, 1, 1, 1, 3, 1, 1])
    unit = 3
    spread = 5

    def __init__(self, pack: Ints, players: int) -> None:
        super().__init__(pack, players, 10)
        self.led = np.zeros_like(self.turn)
        """Every card of the suit led."""
        self.played = np.zeros_like(self.hands)
        self.lacks = np.zeros_like(self.hands)
        """The suits that each seat has failed to follow."""

    def moves(self) -> Moves:
        hand = self.hands[self.mover]
        deal, card = members(np.where(hand & self.led, hand & self.led, hand))
        return Moves(deal, card, np.zeros_like(card))

    def land(self, moves: Moves) -> None:
        self.played[self.mover] |= 1 << moves.card
        self.lacks[self.mover] |= self.led & ~_SUIT[moves.card]
        self.led = np.where(self.led, self.led, _SUIT[moves.card]) * (self.laid > 0)
        if not self.left:
            self.pot += 3
        super().land(moves)

    def show(self, drawn: Ints) -> None:
        self.shown |= union(drawn)

    def position(self, *, face_up: bool) -> Position:
        sets, points = words(self._sets(face_up)), self.from_mover(self.points)
        in_play = words(self.live | self.trick)
        groups = [
            bits(_closed_up().take(in_play[..., None] << 10 | sets)),
            ramp(count(sets[..., :-2]), 4),
            sets >> 7 & 1,  # The asso.
            bits(in_play),
            words(self.led) & 1,
        ]
        if not face_up:
            groups.append(words(self.from_mover(self.lacks)) & 1)
            if self.players == 4:
                groups.append(bits(words(self.from_mover(self.played))))
        whole = [
            ramp(points[:, 0] - points[:, 1] + 32, 16, 4),
            ramp(self.pot, 6),
            *self._progress(),
        ]
        return Position(beside(groups, 2), beside(whole))


@cache
def _closed_up() -> NDArray[np.int16]:
    """By a suit's cards in play, then some of them: which those are, counting from the best."""
    better = BITS[:, ::-1].cumsum(1)[:, ::-1] - BITS
    table: Ints = (BITS << better) @ BITS.T
    return table.astype(np.int16)
