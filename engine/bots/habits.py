"""What a game gives the levels that do not search."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from engine.bots.facts import Reason
from engine.bots.seen import Seen
from engine.games.protocol import Move


class Habits(ABC):
    """One position, as a player at the table would size it up."""

    def __init__(self, seen: Seen) -> None:
        self.seen = seen
        self.moves = [move for move in seen.prompt.moves if move.target is None]
        """The legal moves, less the signals that may go with them."""

    @abstractmethod
    def grabs(self, move: Move) -> int:
        """How much a beginner likes the move: to take, or else to give nothing away."""

    @abstractmethod
    def merit(self, move: Move) -> float:
        """How much a regular likes it."""

    @abstractmethod
    def reasons(self, move: Move) -> Iterator[Reason]:
        """At least one, in any order."""

    def heeding(self) -> list[Move]:
        """Those of `moves` that do what a partner has asked."""
        return self.moves

    def signalled(self, move: Move) -> Move:
        """The move, with whatever a good partner would say."""
        return move


def chance_of_any(wanted: int, among: int, held: int) -> float:
    """That a hand of `held` cards, from `among` that are unseen, has one of the `wanted`."""
    none = 1.0
    for drawn in range(min(held, among)):
        none *= max(0, among - wanted - drawn) / (among - drawn)
    return 1 - none
