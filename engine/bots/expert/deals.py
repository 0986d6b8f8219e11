"""What the search and the training need of a game: one hand of it, dealt many ways at once."""

from abc import ABC, abstractmethod
from copy import copy
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engine.bots.expert.arrays import Floats, Ints, Reals, mask_of, odds_of


class Moves(NamedTuple):
    """Moves in many deals, in the order of their deals."""

    deal: Ints
    card: Ints
    takes: Ints

    def only(self, chosen: Ints) -> "Moves":
        return Moves(self.deal[chosen], self.card[chosen], self.takes[chosen])

    @property
    def starts(self) -> Ints:
        """Where each deal's moves begin."""
        return _firsts(self.deal)

    def best(self, merits: NDArray[Any]) -> Ints:
        """The index of each deal's best move: the first, if several are as good."""
        tops = np.flatnonzero(merits == np.maximum.reduceat(merits, self.starts)[self.deal])
        return tops[_firsts(self.deal[tops])]

    def chances(self, logits: NDArray[Any]) -> Reals:
        """The softmax over each deal's moves."""
        starts = self.starts
        odds = odds_of(logits - np.maximum.reduceat(logits, starts)[self.deal])
        chances: Reals = odds / np.add.reduceat(odds, starts)[self.deal]
        return chances


def _firsts(rising: Ints) -> Ints:
    return rising.searchsorted(np.arange(rising[-1] + 1))


class Position(NamedTuple):
    """A network's inputs for each deal, from the seat that is to play. All are in sixteenths."""

    groups: Floats
    """By suit or by number, then by deal: the same inputs for each, so one lesson serves all."""
    whole: Floats


class Options(NamedTuple):
    """A network's inputs for each move."""

    deal: Ints
    group: Ints
    """The played card's."""
    effects: Floats


class Deals(ABC):
    """Every array has a row for each deal, and all the deals have had as many cards played.

    Seat 0 is the dealer's right, and a seat's side is `seat % sides`.
    """

    cards: ClassVar[tuple[str, ...]]
    """The name of each bit of a mask."""
    unit: ClassVar[int] = 1
    """How many `points` make one on the score sheet, where fractions are dropped."""
    spread: ClassVar[int]
    """About how much a hand is won by, on the score sheet."""

    def __init__(self, pack: Ints, players: int, each: int) -> None:
        """Deal `each` card to every seat. A row of `pack` has the cards in the order they leave."""
        self.players = players
        self.sides = 3 if players == 3 else 2
        self.stock = pack.astype(np.int8)
        self.left: int = pack.shape[1]
        """How many cards are still to be played."""
        self.live = mask_of(pack)
        """The cards in the hands and the stock."""
        self.hands = np.stack([mask_of(self.draw(each)) for _ in range(players)], 1)
        self.turn = np.zeros(len(pack), np.int64)
        self.points = np.zeros((len(pack), self.sides), np.int64)
        """What each side has for certain."""

    def __len__(self) -> int:
        return len(self.turn)

    def __getitem__(self, rows: Ints) -> Self:
        """A copy of these deals, which may repeat."""
        chosen = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(chosen, name, value.take(rows, axis=0))
        return chosen

    @property
    def mover(self) -> tuple[Ints, Ints]:
        """The index of the seat to play, in an array by deal and seat."""
        return np.arange(len(self)), self.turn

    def from_mover(self, columns: Ints) -> Ints:
        """An array by seat, or by side, turned so that the one to play comes first."""
        rows, width = columns.shape
        order = (np.arange(self.players)[:, None] + np.arange(width)) % width
        turned: Ints = columns.take(order.take(self.turn, 0) + width * np.arange(rows)[:, None])
        return turned

    def draw(self, cards: int) -> Ints:
        drawn, self.stock = self.stock[:, :cards], self.stock[:, cards:]
        return drawn.astype(np.int64)

    def after(self, moves: Moves) -> Self:
        """A new deal for each move."""
        deals = self[moves.deal]
        deals.play(moves)
        return deals

    def play(self, moves: Moves) -> None:
        """One move in each deal. Nobody draws yet, so that luck does not blur what it is worth."""
        self.hands[self.mover] ^= 1 << moves.card
        self.live ^= 1 << moves.card
        self.left -= 1
        self.land(moves)

    def still_holds(self, later: int) -> bool:
        """Whether the seat to play may have a card of this hand, so many cards later."""
        return True

    def results(self) -> Floats:
        """By deal and side, if it ended now: 1, 0 or -1 for a win, and the margin in `spread`s."""
        scores = self.points // self.unit
        others = np.max([np.roll(scores, step, 1) for step in range(1, self.sides)], 0)
        margins = scores - others
        return np.stack([np.sign(margins), margins / self.spread], -1).astype(np.float32)

    @abstractmethod
    def moves(self) -> Moves:
        """All that are legal."""

    @abstractmethod
    def land(self, moves: Moves) -> None:
        """Do what each deal's card does on the table, and pass the turn."""

    @abstractmethod
    def refill(self) -> None:
        """Draw or deal whatever is due before the next move."""

    def distinct(self, moves: Moves) -> Ints:
        """The indices of the moves, less those that can only do just what another does."""
        return np.arange(len(moves.deal))

    def transpositions(self) -> Ints:
        """A key that is equal where two lines of play from one deal have the same left to win."""
        return np.arange(len(self))

    @abstractmethod
    def position(self, *, face_up: bool) -> Position:
        """What the seat to play knows; with `face_up`, every hand too, but never the stock."""

    @abstractmethod
    def options(self, moves: Moves) -> Options:
        """What the seat to play knows of each move."""
