"""What a card takes from the table."""

from collections.abc import Iterator, Sequence

from engine.cards import ASSO, NeapolitanCard, value_of
from engine.games.hands import Cards
from engine.games.scopa.settings import Rules
from engine.phrases import Phrase, phrase


def captures(card: NeapolitanCard, table: Cards, rules: Rules) -> tuple[Cards, ...]:
    """Every way in which the card can take. With none, it stays on the table."""
    if takes_all(card, table, rules):
        return (table,)
    alike = tuple((other,) for other in table if value_of(other) == value_of(card))
    return alike or tuple(_adding_up(table, value_of(card)))


def takes_all(card: NeapolitanCard, table: Cards, rules: Rules) -> bool:
    """Whether this is the house rule's asso, which clears the table and makes no scopa."""
    return rules.ace and value_of(card) == ASSO and bool(table) and ASSO not in map(value_of, table)


def why_not(
    card: NeapolitanCard, named: Sequence[str], table: Cards, rules: Rules
) -> Phrase | None:
    """Why the card cannot take just these."""
    takes = [other for other in table if other in named]
    if len(takes) < len(named):
        return phrase("You can take only cards that lie on the table, and each only once.")
    if not takes:
        return phrase("That card can take in more than one way: name the cards to take too.")
    if takes_all(card, table, rules):
        return phrase("At this table an asso takes all the cards, not some of them.")
    if (total := sum(map(value_of, takes))) != value_of(card):
        return phrase(
            "What you take must add up to the card that you play: that is {total}, not {number}.",
            total=total,
            number=value_of(card),
        )
    if len(takes) > 1 and total in map(value_of, table):
        return phrase("A card of the same number is on the table: you must take it, not a sum.")
    return None


def _adding_up(cards: Cards, total: int) -> Iterator[Cards]:
    for place, card in enumerate(cards):
        left = total - value_of(card)
        if left == 0:
            yield (card,)
        elif left > 0:
            yield from ((card, *rest) for rest in _adding_up(cards[place + 1 :], left))
