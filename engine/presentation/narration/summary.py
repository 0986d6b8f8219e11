"""An evening: in parts for a screen, as text to paste in a chat, and in one line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.games import GAMES
from engine.hub import Chapter, Evening, Standing, TableView, regrouped, settle
from engine.money import Currency, Money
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
    others: tuple[Rank, ...]
    story: tuple[str, ...]
    """A sentence for each game, those that were stopped included."""
    comeback: str
    """Empty if there has been none."""
    payments: tuple[str, ...]

    def as_text(self) -> list[str]:
        ranks = map(str, (*self.podium, *self.others))
        return [self.title, *ranks, *self.story, *filter(None, [self.comeback]), *self.payments]


def summary_of(
    evening: Evening, chapters: Sequence[Chapter], title: str, lang: Language
) -> Summary:
    """`title` is the table's."""
    ledger, podium = evening.ledger, podium_of(evening.ledger, lang)
    heading = title or lang.tr("Our evening at Tavolata")
    return Summary(
        f"{heading}, {lang.day(evening.began)}" if evening.games else heading,
        podium,
        tuple(ranking(ledger, lang))[len(podium) :],
        tuple(results.chapter(each, lang) for each in chapters),
        _best_comeback(chapters, ledger, lang),
        tuple(results.settlement(ledger, settle(ledger), lang)),
    )


def podium_of(ledger: Sequence[Standing], lang: Language) -> tuple[Rank, ...]:
    """The first three, at most, of the people who have won a game or are up."""
    deserving = sum(merit(line) > (0, 0, 0) for line in ledger if not line.is_bot)
    return tuple(ranking(ledger, lang))[: min(_STEPS, deserving)]


def ranking(standings: Sequence[Standing], lang: Language) -> Iterator[Rank]:
    place, previous = 0, None
    for position, line in enumerate(people_in_order(standings), 1):
        place, previous = place if merit(line) == previous else position, merit(line)
        moved = [money for money in line.balances if money.amount] or line.balances[:1]
        balance = ", ".join(_up_or_down(money, lang) for money in moved)
        yield Rank(place, line.name, lang.trn("{n} win", "{n} wins", line.wins), balance)


def people_in_order(standings: Sequence[Standing]) -> list[Standing]:
    return sorted((line for line in standings if not line.is_bot), key=merit, reverse=True)


def merit(line: Standing) -> tuple[int, ...]:
    """Games won come first, since not every game is played for money. Then euros, then tokens."""
    return line.wins, *map(line.amount, Currency)


def leaders(evening: Evening, lang: Language) -> str:
    """Who won most games."""
    most = max((line.wins for line in evening.ledger if not line.is_bot), default=0)
    if not most:
        return lang.tr("The bots won.") if evening.ledger else lang.tr("No game was finished.")
    names = tuple(line.name for line in evening.ledger if line.wins == most and not line.is_bot)
    if len(names) > 1:
        return lang.trn(
            "{names} won {n} game each.", "{names} won {n} games each.", most, names=names
        )
    return lang.trn("{name} won {n} game.", "{name} won {n} games.", most, name=names[0])


def in_history(evening: Evening, lang: Language) -> str:
    if not evening.games:
        return lang.tr("Evening {number}: no game yet.", number=evening.number)
    return lang.trn(
        "Evening {number}, {date}: {n} game. {who}",
        "Evening {number}, {date}: {n} games. {who}",
        evening.games,
        number=evening.number,
        date=lang.day(evening.began),
        who=leaders(evening, lang),
    )


def last_time(table: TableView, lang: Language) -> str:
    """For someone who comes back on another day. Otherwise empty."""
    if not table.evening_is_over:
        return ""
    date, who = lang.day(table.evening.began), leaders(table.evening, lang)
    return lang.tr("Last time, on {date}: {who}", date=date, who=who)


def _up_or_down(money: Money, lang: Language) -> str:
    if money.amount < 0:
        return lang.tr("down {money}", money=Money(-money.amount, money.currency))
    return lang.tr("up {money}", money=money) if money.amount else lang.tr("even")


def _best_comeback(story: Sequence[Chapter], ledger: Sequence[Standing], lang: Language) -> str:
    """Out of the game and then its winner; or else, the furthest climb from the bottom."""
    best = max(filter(_is_a_comeback, story), key=lambda each: each.comebacks, default=None)
    if best:
        return lang.trn(
            "The best comeback: {name} was out of game {number}, and went on to win it.",
            "The best comeback: {name} was out of game {number} {n} times, and went on to win it.",
            best.comebacks,
            name=best.winners[0],
            number=best.number,
        )
    for currency in Currency:
        now = {line.name: line.amount(currency) for line in ledger}
        climbs = ((now.get(name, low) - low, low, name) for name, low in _lows(story, currency))
        climb, low, name = max(climbs, default=(0, 0, ""))
        if climb > 0:
            return lang.tr(
                "The best comeback: {name} was {down} down, and has won {back} since.",
                name=name,
                down=Money(-low, currency),
                back=Money(climb, currency),
            )
    return ""


def _is_a_comeback(chapter: Chapter) -> bool:
    game, winner = GAMES.get(chapter.game), next((r for r in chapter.results if r.wins), None)
    return bool(chapter.comebacks and game and game.has_comebacks and winner and not winner.is_bot)


def _lows(story: Sequence[Chapter], currency: Currency) -> Iterator[tuple[str, int]]:
    """Each time that a person was down, after a game."""
    ledger: tuple[Standing, ...] = ()
    for chapter in story:
        ledger = regrouped((*ledger, *chapter.results), str)
        people = (line for line in ledger if not line.is_bot)
        yield from ((s.name, s.amount(currency)) for s in people if s.amount(currency) < 0)
