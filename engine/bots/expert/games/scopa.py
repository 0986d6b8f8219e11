"""Scopa and Scopone, for many deals at once. A card's rank is its number less one."""

from typing import Any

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
    mask_of,
    members,
    ramp,
    union,
    words,
)
from engine.bots.expert.deals import Deals, Moves, Options, Position
from engine.cards import NEAPOLITAN

_SETTEBELLO, _REBELLO = 6, 9
_SIXES, _SEVENS = EVERY_SUIT << 5, EVERY_SUIT << 6
_NUMBERED = np.array([0, *(EVERY_SUIT << rank for rank in range(10)), 0])
"""The four cards of each number, and none for 0 or 11."""

# By word:
_TOTAL = BITS @ np.arange(1, 11)
_PRIMIERA = (BITS * [16, 12, 13, 14, 15, 18, 21, 10, 10, 10]).max(1)
_RUN = BITS.cumprod(1).sum(1)
_SUMS = np.zeros(WORD + 1, np.int64)
"""The numbers that some of these add up to."""
for _rank in range(10):
    _lower = _SUMS[: 1 << _rank]
    _SUMS[1 << _rank : 2 << _rank] = (_lower | 1 << _rank | _lower << _rank + 1) & WORD


class Scopa(Deals):
    cards = NEAPOLITAN
    spread = 3

    def __init__(self, pack: Ints, players: int, each: int, house: Ints) -> None:
        """A row of `house` says whether that deal has napola, rebello and asso piglia tutto."""
        super().__init__(pack, players, each)
        self.each = each
        self.napola, self.rebello, self.ace = house.T
        self.table = mask_of(self.draw(0 if each == 10 else 4))
        self.live ^= self.table
        self.left -= 0 if each == 10 else 4
        self.piles = np.zeros_like(self.points)
        self.last = np.zeros_like(self.turn)
        """The side that took last."""
        self.played = np.zeros_like(self.hands)
        """What each seat has played since it was last dealt to."""
        self.passed = np.zeros_like(self.hands)
        """The numbers that would have taken something, when it took nothing."""

    def moves(self) -> Moves:
        hand, table = self.hands[self.mover], self.table
        takes_all = hand & _NUMBERED[self.ace * (table != 0) * (table & EVERY_SUIT == 0)]
        deal, takes, total = _subsets(table)
        alike = _NUMBERED[total]
        # Several cards can be taken only when no single one has that number.
        takers = hand[deal] & alike * ((count(takes) == 1) | (table[deal] & alike == 0))
        stay = hand & ~takes_all
        np.bitwise_and.at(stay, deal, ~takers)

        every = np.arange(len(self))
        deal = np.concatenate([every, every, deal])
        order = deal.argsort(kind="stable")
        way, card = members(np.concatenate([stay, takes_all, takers])[order])
        takes = np.concatenate([0 * table, table, takes])
        return Moves(deal[order[way]], card, takes[order[way]])

    def land(self, moves: Moves) -> None:
        rows, side, took = np.arange(len(self)), self.turn % self.sides, moves.takes != 0
        self.played[self.mover] |= 1 << moves.card
        self.passed[self.mover] |= _SUMS[_numbers(self.table)] * ~took
        if self.left:
            self.points[rows, side] += self._sweeps(moves, rows)
        self.piles[rows, side] |= (moves.takes | 1 << moves.card) * took
        self.table ^= np.where(took, moves.takes, 1 << moves.card)
        self.last = np.where(took, side, self.last)
        self.turn = (self.turn + 1) % self.players
        if not self.left:
            self.piles[rows, self.last] |= self.table
            self.points += self._count()

    def refill(self) -> None:
        if self.left and self.left == self.stock.shape[1]:
            self.hands = mask_of(self.draw(self.players * 3).reshape(-1, self.players, 3))
            self.played[:] = self.passed[:] = 0

    def still_holds(self, later: int) -> bool:
        return later < self.left - int(self.stock.shape[1])

    def position(self, *, face_up: bool) -> Position:
        held = self.from_mover(self.hands)[:, : self.players if face_up else 1]
        sets = np.column_stack([held, self.live & ~union(held), self.table])
        denari, coppe, spade, bastoni = words(sets)
        one = denari | coppe | spade | bastoni
        two = denari & coppe | spade & bastoni | (denari | coppe) & (spade | bastoni)
        three = denari & coppe & (spade | bastoni) | (denari | coppe) & spade & bastoni
        sums, sweeper = _SUMS[one[:, -1]], _sweepers(self.table)
        by_number = [one, two, three[:, :-1], denari, sums, sweeper & WORD]
        if not face_up:
            by_number += [_numbers(self.from_mover(self.played)), self.from_mover(self.passed)]
        numbers = bits(np.column_stack(by_number)).transpose(2, 0, 1)
        which = np.broadcast_to(np.eye(10, dtype=np.float32)[:, None], (10, len(self), 10))
        whole = [
            bits(one),
            bits(sums),
            ramp(count(sets[:, :-1] & sweeper[:, None]), 2),
            ramp(count(sets[:, :-1] & sums[:, None] * EVERY_SUIT), 2),
            ramp(count(sets & WORD), 2, 2),
            words(sets & _SEVENS).T != 0,
            ramp(count(self.table), 5),
            *self._standing(),
        ]
        return Position(beside([numbers, which], 2), beside(whole))

    def options(self, moves: Moves) -> Options:
        deal, card, takes = moves
        hand = self.hands[self.mover][deal] ^ 1 << card
        unseen = self.live[deal] & ~hand ^ 1 << card
        won = (takes | 1 << card) * (takes != 0)
        table = (self.table[deal] | 1 << card) & ~won
        pile = self.piles[deal, self.turn[deal] % self.sides]
        takers, sweepers = _SUMS[_numbers(table)] * EVERY_SUIT, _sweepers(table)
        threats = [sweepers, takers & _SEVENS, takers & WORD, _numbers(table & WORD) * EVERY_SUIT]
        effects = [
            bits(np.column_stack([_numbers(won), won & WORD, _numbers(table), takers & WORD])),
            card < 10,
            self._sweeps(moves, deal),
            ramp(count(won), 4),
            ramp(count(won & WORD), 2),
            ramp(count(table), 4),
            ramp(_PRIMIERA[words(pile | won)].sum(0) - _PRIMIERA[words(pile)].sum(0), 4, 4),
            ramp(count(np.column_stack(threats) & unseen[:, None]), 3),
            ramp(count(takers & unseen), 4, 4),
            (np.column_stack([*threats, takers]) & hand[:, None]) != 0,
        ]
        return Options(deal, card % 10, beside(effects))

    def _count(self) -> Ints:
        """What each side's pile scores."""
        suits = words(self.piles)
        denari = suits[0]
        primiera = _PRIMIERA[suits].sum(0) + 100 * (suits != 0).sum(0)
        score: Ints = denari >> _SETTEBELLO & 1
        for amounts in (count(self.piles), count(denari), primiera):
            most = amounts == amounts.max(1, keepdims=True)
            score += most & (most.sum(1, keepdims=True) == 1)
        score += self.rebello[:, None] * (denari >> _REBELLO & 1)
        score += self.napola[:, None] * _RUN[denari] * (_RUN[denari] >= 3)
        return score

    def _sweeps(self, moves: Moves, deal: Ints) -> Ints:
        """Whether each move clears the table, other than by asso piglia tutto."""
        table = self.table[deal]
        by_ace = self.ace[deal] & (moves.card % 10 == 0) & (table & EVERY_SUIT == 0)
        sweeps: Ints = (moves.takes == table) & (table != 0) & ~by_ace
        return sweeps

    def _standing(self) -> list[NDArray[Any]]:
        """Inputs for how the race for each point stands, and how far the hand has gone."""
        piles, points = self.from_mover(self.piles), self.from_mover(self.points)
        suits = words(piles)
        best = _PRIMIERA[suits]
        stock = self.stock.shape[1]
        return [
            ramp(count(piles), 11, 2),
            ramp(count(suits[0]), 6),
            ramp(count(piles & _SEVENS), 3),
            ramp(count(piles & _SIXES), 3),
            bits(suits[0]),
            ramp(best.sum(0) - 52, 4, 8),
            ramp(best[..., 0].T - best[..., 1:].max(-1).T + 8, 4, 4),
            ramp(points[:, :1] - points[:, 1:] + 5, 10),
            ((self.last - self.turn) % self.sides)[:, None] == range(1, self.sides),
            ramp(
                np.full(len(self), (self.left - stock) // self.players), 9 if self.each > 3 else 3
            ),
            ramp(np.full(len(self), stock // (3 * self.players)), 12 // self.players - 1),
            self.turn[:, None] == range(self.players),
            np.column_stack([self.napola, self.rebello, self.ace]),
        ]


def _numbers(masks: Ints) -> Ints:
    """A word of the numbers that each set has, in any suit."""
    halves = masks | masks >> 20
    return (halves | halves >> 10) & WORD


def _sweepers(table: Ints) -> Ints:
    """The cards whose number is the whole table's."""
    sweepers: Ints = _NUMBERED.take(_TOTAL[words(table)].sum(0), mode="clip")
    return sweepers


def _subsets(table: Ints) -> tuple[Ints, Ints, Ints]:
    """Each set of a table's cards that adds up to ten or less: its deal, the set, and its sum."""
    found: list[Ints] = []
    deal, rest = np.arange(len(table)), table
    cards = total = np.zeros_like(table)
    while not found or len(deal):
        smaller, card = members(rest)
        deal, cards = deal[smaller], cards[smaller] | 1 << card
        total = total[smaller] + card % 10 + 1
        # A set grows only by later cards, so that each is found once.
        rest = rest[smaller] & -2 << card & (WORD >> total) * EVERY_SUIT
        found.append(np.stack([deal, cards, total]))
    deal, cards, total = np.concatenate(found, 1)
    return deal, cards, total
