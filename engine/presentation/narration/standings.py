"""All time at a table: each person's games and wins, and the score between any two."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.hub import ALL_GAMES, AllTime, Standing
from engine.money import Currency, Money
from engine.presentation.narration import results
from engine.presentation.narration.summary import people_in_order
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Block, Columns, Lead, Row, SmallPrint


class _Score(NamedTuple):
    """The one who is ahead comes first."""

    one: str
    wins: int
    other: str
    losses: int


def games_played(all_time: AllTime) -> list[str]:
    return [game for game, lines in all_time.standings.items() if game != ALL_GAMES and lines]


def in_sentences(all_time: AllTime, game: str, lang: Language) -> list[str]:
    """Over all games, each game follows in a line."""
    people = people_in_order(all_time.standings.get(game, ()))
    if not people:
        return [_nothing_yet(game, lang)]
    lines = [heading(game, lang), *(results.standing(line, lang) for line in people)]
    for each in games_played(all_time) if game == ALL_GAMES else ():
        wins = (
            lang.tr("{name} {wins} of {games}", name=line.name, wins=line.wins, games=line.games)
            for line in people_in_order(all_time.standings[each])
        )
        lines.append(f"{results.title_of(each)}: {', '.join(wins)}.")
    return lines + [
        lang.tr("{one} against {other}: {wins} to {losses}.", **score._asdict())
        for score in _scores(all_time, game)
    ]


def in_columns(all_time: AllTime, game: str, lang: Language) -> Iterator[Block]:
    people = people_in_order(all_time.standings.get(game, ()))
    if not people:
        yield SmallPrint(_nothing_yet(game, lang))
        return
    # A column for each currency, and no colour, which would have to speak for both.
    currencies = [each for each in Currency if any(line.amount(each) for line in people)]
    titles = {Currency.EURO: lang.tr("Euros"), Currency.TOKENS: lang.tr("Tokens")}
    headings = (lang.tr("Player"), lang.tr("Played"), lang.tr("Won"))
    rows = tuple(_row(line, currencies, lang) for line in people)
    yield Columns((*headings, *(titles[each] for each in currencies)), rows)
    if scores := _scores(all_time, game):
        yield from ("", Lead(lang.tr("Head to head")))
        yield from (f"{s.one} {s.wins} – {s.losses} {s.other}" for s in scores)


def heading(game: str, lang: Language) -> str:
    if game == ALL_GAMES:
        return lang.tr("Standings, all time")
    return lang.tr("Standings at {game}, all time", game=results.title_of(game))


def _row(line: Standing, currencies: list[Currency], lang: Language) -> Row:
    amounts = (
        results.signed(Money(line.amount(each), each), lang)
        if each is Currency.EURO
        else f"{line.amount(each):+}"
        for each in currencies
    )
    return Row((line.name, str(line.games), str(line.wins), *amounts))


def _scores(all_time: AllTime, game: str) -> list[_Score]:
    """A game counts between two who both played it, if one of them won and the other did not."""
    wins = {(each.winner, each.loser): each.games for each in all_time.rivalries.get(game, ())}
    scores = (_Score(one, n, other, wins.get((other, one), 0)) for (one, other), n in wins.items())
    ahead = (s for s in scores if (s.wins, s.other) > (s.losses, s.one))
    return sorted(ahead, key=lambda score: (-score.wins - score.losses, score.one, score.other))


def _nothing_yet(game: str, lang: Language) -> str:
    if game == ALL_GAMES:
        return lang.tr("No game has been finished at this table yet.")
    return lang.tr("No game of {game} has been finished here yet.", game=results.title_of(game))
