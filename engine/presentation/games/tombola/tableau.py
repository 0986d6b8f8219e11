"""Tombola on the table: the number just called, the prizes, the tabellone and one's own cards."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import ClassVar

from engine.games import tombola
from engine.games.protocol import Event, Move
from engine.games.tombola import BUY, COLUMNS, HIGHEST_NUMBER, Card, Number, Purse, View
from engine.hub import Preferences
from engine.presentation.games.tombola.prizes import (
    MOST_NAMED,
    TAKES,
    money,
    one_away,
    prizes_of,
    some_of,
    title,
    verdict,
    wanted_on,
    winning_seats,
)
from engine.presentation.games.tombola.smorfia import meaning, smorfia_name
from engine.presentation.tableau.game_tableau import GameTableau
from engine.presentation.tableau.model import (
    Amount,
    Grid,
    Motion,
    Pile,
    Prize,
    Seat,
    Shout,
    Spoken,
    Tableau,
    Tone,
    coins,
)
from engine.presentation.tableau.spotlight import Mark, Timing
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names

_NUMBERS = tuple(range(1, HIGHEST_NUMBER + 1))
_BOARD_COLUMNS = 10
_CALLED = "called"


class _Tableau(GameTableau[View]):
    pack = ""
    hand = 0
    emblem = ("bean", "basket", "bean")
    timings: ClassVar = {Number: Timing(lands=0.3), tombola.Shout: Timing(rests=0.7)}

    def lay(self, view: View, names: Names, lang: Language) -> Tableau:
        near, latest = set(view.near_seats), view.called[-1] if view.called else None
        return Tableau(
            tuple(_seat(view, seat, seat in near, lang) for seat in range(len(names))),
            (_middle(view, lang),),
            Grid(lang.tr("The tabellone"), _BOARD_COLUMNS, _NUMBERS, view.called, latest),
            tuple(_prize(purse, view, names, lang) for purse in view.purses),
            headline=one_away(view.at_stake, view.near_seats, names, lang, most=2),
            verdict=verdict(view, names, lang),
        )

    def motions(self, event: Event, view: View, lang: Language) -> Sequence[Motion]:
        if isinstance(event, Number):
            return list(_calls(event.number, lang))
        if not isinstance(event, tombola.Shout):
            return []
        cry = f"{title(event.name)}!"
        return [Shout(cry), Spoken(cry, "it")]

    def grids(
        self, view: View, seat: int, whose: str, lang: Language, preferences: Preferences
    ) -> Sequence[Grid]:
        def grid(index: int, card: Card) -> Grid:
            caption = lang.tr("Card {number}", number=index + 1)
            if whose:
                caption = lang.tr("{name}, card {number}", name=whose, number=index + 1)
            won = tuple(map(title, prizes_of(view, seat, index)))
            wanted = wanted_on(view, seat, index)
            return Grid(
                " · ".join((caption, *won[-1:])),
                COLUMNS,
                _cells(card.grid),
                tuple(sorted(card.covered)),
                next(iter(card.covered.intersection(view.called[-1:])), None),
                Tone.GOLD if wanted or not card.left else Tone.PLAIN,
                preferences.cover_by_hand,
                wanted,
            )

        return [grid(*each) for each in enumerate(view.cards[seat])]

    def label(self, view: View, move: Move, names: Names, lang: Language) -> str:
        if move.verb != BUY or move.target is None:
            return ""
        cost = money(move.target * view.rules.price, view)
        return lang.trn("Buy {n} card: {money}", "Buy {n} cards: {money}", move.target, money=cost)

    def header(self, view: View, lang: Language) -> str:
        if view.at_stake is None:
            return lang.tr("{price} a card", price=money(view.rules.price, view))
        return f"{view.at_stake.name} {lang.money(money(view.at_stake.amount, view))}"

    def to_mark(self, event: Event, view: View, seats: Sequence[int]) -> Iterable[Mark]:
        if not isinstance(event, Number):
            return ()
        number = event.number
        return [
            (seat, number) for seat in seats for card in view.cards[seat] if number in card.covered
        ]


@lru_cache(maxsize=2048)
def _cells(grid: tuple[tuple[int | None, ...], ...]) -> tuple[int, ...]:
    return tuple(number or 0 for row in grid for number in row)


def _middle(view: View, lang: Language) -> Pile:
    if not view.called:
        return Pile(
            _CALLED, lang.tr("Pot"), amount=coins(money(view.pot, view), view.rules.price, lang)
        )
    number = view.called[-1]
    name, gloss = smorfia_name(number), meaning(number, lang)
    return Pile(_CALLED, name, number=number, is_main=True, detail=gloss)


def _prize(purse: Purse, view: View, names: Names, lang: Language) -> Prize:
    who = lang.all_of(some_of(winning_seats(purse), names, lang, MOST_NAMED - 2))
    is_at_stake = purse == view.at_stake
    return Prize(
        title(purse.name),
        lang.money(money(purse.amount, view)),
        lang.say(TAKES[purse.name]) if purse.is_open else who,
        Tone.GOLD if is_at_stake else Tone.PLAIN if purse.is_open else Tone.FADED,
    )


def _seat(view: View, seat: int, is_near: bool, lang: Language) -> Seat:
    won, count = view.won[seat], view.bought[seat]
    amount: Amount | None = None
    if won:
        amount = coins(money(won, view), view.rules.price, lang)
    note = lang.tr("one away") if is_near else ""
    if view.choosing:
        note = lang.trn("{n} card", "{n} cards", count) if count else lang.tr("choosing")
    tone = Tone.GOLD if is_near else Tone.PLAIN
    return Seat(amount=amount, note=note, tone=tone, has_won=seat in view.winners)


def _calls(number: int, lang: Language) -> Iterator[Spoken]:
    """An Italian voice comes nearest to Neapolitan."""
    yield Spoken(str(number), lang.code, interrupts=True)
    yield Spoken(smorfia_name(number), "it")
    if gloss := meaning(number, lang):
        yield Spoken(gloss, lang.code)


TABLEAU = _Tableau()
