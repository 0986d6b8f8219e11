"""The evening's first three, as a page draws them."""

from collections.abc import Iterable

from engine.presentation.narration.summary import Rank
from engine.presentation.tableau.model import Part


class Placing(Part, frozen=True):
    name: str
    rank: int
    wins: str
    balance: str


def placings(ranks: Iterable[Rank]) -> tuple[Placing, ...]:
    return tuple(Placing(rank.name, rank.place, rank.wins, rank.balance) for rank in ranks)
