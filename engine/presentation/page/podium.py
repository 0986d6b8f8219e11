"""The evening's first three, and how the game has left me, as a page draws them."""

from collections.abc import Iterable

from engine.hub import Place, TableView
from engine.phrases import phrase
from engine.presentation.narration.summary import Rank, ranking
from engine.presentation.tableau.model import Part
from engine.presentation.words.language import Language


class Placing(Part, frozen=True):
    name: str
    rank: int
    wins: str
    balance: str


def placings(ranks: Iterable[Rank]) -> tuple[Placing, ...]:
    return tuple(Placing(rank.name, rank.place, rank.wins, rank.balance) for rank in ranks)


def my_results(table: TableView, place: Place, lang: Language) -> tuple[str, ...]:
    """For each of my seats that has played for money: this game's result, and the evening's."""
    latest, names = table.evening.latest, {table.seats[seat].name for seat in place.seats}
    evening = {rank.name: rank.balance for rank in ranking(table.ledger, lang)}
    both = phrase("{name}: {game} in this game, {evening} this evening")
    return tuple(
        lang.say(both, name=rank.name, game=rank.balance, evening=evening.get(rank.name, ""))
        if table.evening.games > 1
        else f"{rank.name}: {rank.balance}"
        for rank in ranking(latest.results if latest else (), lang)
        if rank.balance and rank.name in names
    )
