"""A player's own cards, for someone who cannot see them."""

from collections.abc import Iterator

from engine.games.protocol import Event
from engine.games.tombola import Buy, Card, Chosen, Number, Prize, View
from engine.phrases import phrase
from engine.presentation.games.tombola.prizes import THE_PRIZE, money, wanted
from engine.presentation.words.language import Language

MOST_TOLD = 8
"""At a larger table, only the player is told how many cards they have chosen."""
_ROWS = (phrase("top row"), phrase("middle row"), phrase("bottom row"))
_MOST_WANTED = 8


def what_it_did(event: Event, view: View, seat: int, lang: Language) -> Iterator[str]:
    match event:
        case Chosen(buyer, count) if buyer == seat and len(view.bought) > MOST_TOLD:
            cost = money(count * view.rules.price, view)
            yield lang.trn(
                "You buy {n} card for {money}.", "You buy {n} cards for {money}.", count, money=cost
            )
        case Buy(buyer) if buyer == len(view.bought) - 1:
            yield from read_cards(view, seat, lang)
        case Number(number):
            yield _number(number, view, seat, lang)
        case Prize(name, winner, card, amount) if winner == seat:
            yield lang.tr(
                "Your card {card} makes {prize}: you get {money}.",
                card=card + 1,
                prize=THE_PRIZE[name],
                money=money(amount, view),
            )
    if isinstance(event, Prize) and (hope := hope_of(view, seat, lang)):
        yield hope


def read_cards(view: View, seat: int, lang: Language) -> Iterator[str]:
    for index, card in enumerate(view.cards[seat], 1):
        rows = " ".join(_row(card, row, lang) for row in range(len(card.rows)))
        heading = lang.tr("Your card {card}, {left} to go.", card=index, left=card.left)
        if not card.left:
            heading = lang.tr("Your card {card} is full.", card=index)
        yield f"{heading} {rows}"


def hope_of(view: View, seat: int, lang: Language) -> str:
    """What would win the prize at stake. Empty unless one number could."""
    numbers = wanted(view, seat)
    if numbers is None or view.at_stake is None:
        return ""
    prize = THE_PRIZE[view.at_stake.name]
    if not numbers:
        return lang.tr("You will make {prize} on the next number, whatever it is.", prize=prize)
    if len(numbers) > _MOST_WANTED:
        return lang.tr("You are one number from {prize}.", prize=prize)
    return lang.tr("For {prize} you need {numbers}.", prize=prize, numbers=lang.one_of(numbers))


def _number(number: int, view: View, seat: int, lang: Language) -> str:
    # A series has each number once, so it is on one of a seat's cards at most.
    for index, card in enumerate(view.cards[seat], 1):
        if (row := card.row_of(number)) is not None:
            found = lang.tr(
                "You have it! Card {card}, {row}: {count} in that row, {left} to go on the card.",
                card=index,
                row=_ROWS[row],
                count=len(card.rows[row]) - len(card.uncovered[row]),
                left=card.left,
            )
            return f"{found} {hope_of(view, seat, lang)}".rstrip()
    return lang.tr("You do not have it.")


def _row(card: Card, row: int, lang: Language) -> str:
    name = lang.say(_ROWS[row]).capitalize()
    covered = ", ".join(str(number) for number in card.rows[row] if number in card.covered)
    left = ", ".join(map(str, card.uncovered[row]))
    if not covered:
        return f"{name}: {left}."
    if not left:
        return lang.tr("{row}: all covered.", row=name)
    return lang.tr("{row}: {left}; covered: {covered}.", row=name, left=left, covered=covered)
