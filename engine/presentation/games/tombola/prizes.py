"""The prizes in words, with names cut short so that a table of a hundred is no flood."""

from collections.abc import Iterable, Sequence

from engine.games.tombola import PrizeName, Purse, View
from engine.money import Money
from engine.phrases import Phrase, phrase
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names, at_most, named

THE_PRIZE: dict[PrizeName, Phrase] = {
    "ambo": phrase("the ambo"),
    "terno": phrase("the terno"),
    "quaterna": phrase("the quaterna"),
    "cinquina": phrase("the cinquina"),
    "tombola": phrase("the tombola"),
    "tombolino": phrase("the tombolino"),
}
TAKES: dict[PrizeName, Phrase] = {
    "ambo": phrase("two in a row"),
    "terno": phrase("three in a row"),
    "quaterna": phrase("four in a row"),
    "cinquina": phrase("a whole row"),
    "tombola": phrase("a whole card"),
    "tombolino": phrase("the next whole card"),
}
MOST_NAMED = 4


def title(name: PrizeName) -> str:
    """A prize has its Italian name in every language."""
    return name.capitalize()


def money(amount: int, view: View) -> Money:
    return Money(amount, view.rules.currency)


def some_of(seats: Sequence[int], names: Names, lang: Language, most: int = MOST_NAMED) -> Names:
    return at_most(named(seats, names), lang, most)


def winning_seats(purse: Purse) -> tuple[int, ...]:
    return tuple(dict.fromkeys(winner.seat for winner in purse.winners))


def at_stake(view: View, lang: Language) -> str:
    """Empty unless a prize is being played for."""
    purse = view.at_stake
    if purse is None or not purse.is_open:
        return ""
    return lang.tr(
        "Playing for {prize}, {takes}: {money}.",
        prize=THE_PRIZE[purse.name],
        takes=TAKES[purse.name],
        money=money(purse.amount, view),
    )


def one_away(
    purse: Purse | None, seats: Sequence[int], names: Names, lang: Language, most: int
) -> str:
    """Empty if nobody is."""
    if purse is None or not seats:
        return ""
    near = some_of(seats, names, lang, most)
    return lang.tr("One short of {prize}: {names}.", prize=purse.name, names=near)


def wanted(view: View, seat: int) -> tuple[int, ...] | None:
    """Any of these numbers wins the seat the prize. Empty if any at all does; None if none can."""
    near = [card.numbers for card in view.near if card.seat == seat]
    if not near:
        return None
    return tuple(sorted(number for numbers in near for number in numbers)) if all(near) else ()


def wanted_on(view: View, seat: int, card: int) -> tuple[int, ...]:
    """The numbers to point out on a card. For the ambo that would be most of them, so none."""
    if view.at_stake is None or view.at_stake.name == "ambo":
        return ()
    return next((near.numbers for near in view.near if near.seat == seat and near.card == card), ())


def prizes_of(view: View, seat: int, card: int) -> Iterable[PrizeName]:
    for purse in view.purses:
        if any((winner.seat, winner.card) == (seat, card) for winner in purse.winners):
            yield purse.name


def verdict(view: View, names: Names, lang: Language) -> str:
    """Empty until the game is over."""
    if not view.winners:
        return ""
    first, *others = view.winners
    prize = money(next(purse.amount for purse in view.purses if purse.name == "tombola"), view)
    if not others:
        sentence = phrase("{name} wins the game, with a tombola of {prize}!")
        return lang.say(sentence, name=names[first], prize=prize)
    return lang.tr(
        "{name} wins the game with {others}: they share {prize}!",
        name=names[first],
        others=some_of(others, names, lang),
        prize=prize,
    )
