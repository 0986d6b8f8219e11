"""The evening so far: in parts for a screen, and as text to paste in a chat."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.games import GAMES
from engine.hub import Chapter, Phase, Standing, TableView
from engine.money import Money
from engine.presentation.narration import results
from engine.presentation.words.language import Language

_STEPS = 3


class Rank(NamedTuple):
    place: int
    """From 1. Those who are level share one."""
    name: str
    wins: str
    balance: str
    """How far up or down, all games told. Empty for someone who has played for no money."""

    def __str__(self) -> str:
        return f"{self.place}. {self.name}: {', '.join(filter(None, (self.wins, self.balance)))}"


class Summary(NamedTuple):
    title: str
    podium: tuple[Rank, ...]
    """The first three, at most, of those who have won a game or are up."""
    others: tuple[Rank, ...]
    story: tuple[str, ...]
    """A sentence for each game, those that were stopped included."""
    comeback: str
    """Empty if there has been none."""
    payments: tuple[str, ...]

    def as_text(self) -> list[str]:
        ranks = map(str, (*self.podium, *self.others))
        return [self.title, *ranks, *self.story, *filter(None, [self.comeback]), *self.payments]


def summary_of(table: TableView, lang: Language) -> Summary:
    # A screen that is still playing out the last cards must not be told who won.
    is_untold = table.game_id if table.phase is Phase.PLAYING else None
    story = [chapter for chapter in table.story if chapter.id != is_untold]
    ranks = tuple(ranking(table.ledger, lang))
    steps = min(_STEPS, sum(_merit(standing) > (0, 0) for standing in table.ledger))
    told = [_told(chapter, lang) for chapter in story]
    if story and (earlier := story[0].number - 1):
        told.insert(
            0, lang.trn("{n} earlier game is left out.", "{n} earlier games are left out.", earlier)
        )
    return Summary(
        lang.tr("Our evening at Tavolata"),
        ranks[:steps],
        ranks[steps:],
        tuple(told),
        _best_comeback(story, table.ledger, lang),
        tuple(results.settlement(table.ledger, table.debts, lang)),
    )


def ranking(standings: Sequence[Standing], lang: Language) -> Iterator[Rank]:
    place, previous = 0, None
    for position, standing in enumerate(sorted(standings, key=_merit, reverse=True), 1):
        place = place if _merit(standing) == previous else position
        previous = _merit(standing)
        balance = ", ".join(_up_or_down(money, lang) for money in standing.balances)
        yield Rank(place, standing.name, lang.trn("{n} win", "{n} wins", standing.wins), balance)


def _up_or_down(money: Money, lang: Language) -> str:
    if money.amount < 0:
        return lang.tr("down {money}", money=Money(-money.amount, money.currency))
    return lang.tr("up {money}", money=money) if money.amount else lang.tr("even")


def _merit(standing: Standing) -> tuple[int, int]:
    """Games won come first: not every game is played for money."""
    return standing.wins, sum(money.amount for money in standing.balances)


def _told(chapter: Chapter, lang: Language) -> str:
    heading = lang.tr("Game {number}, {game}", number=chapter.number, game=_title(chapter))
    names, count = chapter.winners, len(chapter.winners)
    if chapter.stopped_seed:
        result = lang.tr("stopped, so it counts for nothing.")
    elif chapter.prize and count == 1:
        result = lang.tr("{name} won, and took {prize}.", name=names[0], prize=chapter.prize)
    else:
        result = lang.trn("{names} won.", "{names} won together.", count, names=names)
    return f"{heading}: {result}"


def _best_comeback(story: Sequence[Chapter], ledger: Sequence[Standing], lang: Language) -> str:
    """Out of the game and then its winner; or else, the furthest climb from the bottom."""
    best = max(story, key=lambda chapter: chapter.comebacks, default=None)
    if best and best.comebacks:
        return lang.trn(
            "The best comeback: {name} was out of game {number}, and went on to win it.",
            "The best comeback: {name} was out of game {number} {n} times, and went on to win it.",
            best.comebacks,
            name=best.winners[0],
            number=best.number,
        )
    balances = {(each.name, m.currency): m.amount for each in ledger for m in each.balances}
    climbs = [
        (balances[key] - low.balance.amount, low)
        for chapter in story
        if (low := chapter.furthest_down) and (key := (low.name, low.balance.currency)) in balances
    ]
    climb, low = max(climbs, key=lambda each: each[0], default=(0, None))
    if low is None or climb <= 0:
        return ""
    return lang.tr(
        "The best comeback: {name} was {down} down, and has won {back} since.",
        name=low.name,
        down=Money(-low.balance.amount, low.balance.currency),
        back=Money(climb, low.balance.currency),
    )


def _title(chapter: Chapter) -> str:
    return GAMES[chapter.game].title if chapter.game in GAMES else chapter.game
