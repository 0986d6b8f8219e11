"""The count at the end of a hand, in the order in which people tell it."""

from collections.abc import Sequence

from engine.cards import ASSO, NEAPOLITAN_SUITS, RE, suit_of, value_of
from engine.games.hands import Cards, Part, best_alone
from engine.games.scopa.settings import Rules

PRIMIERA = {7: 21, 6: 18, ASSO: 16, 5: 15, 4: 14, 3: 13, 2: 12, 8: 10, 9: 10, RE: 10}


def count(piles: Sequence[Cards], scope: tuple[int, ...], rules: Rules) -> tuple[Part, ...]:
    denari = [{value_of(card) for card in pile if suit_of(card) == "d"} for pile in piles]
    parts = [
        _most("cards", tuple(map(len, piles))),
        _most("denari", tuple(map(len, denari))),
        _outright("settebello", tuple(int(7 in held) for held in denari)),
        _primiera(piles),
    ]
    if rules.rebello:
        parts.append(_outright("rebello", tuple(int(RE in held) for held in denari)))
    if rules.napola:
        parts.append(_outright("napola", tuple(map(_napola, denari))))
    return (*parts, _outright("scope", scope))


def _most(name: str, figures: tuple[int, ...]) -> Part:
    return Part(name, figures, best_alone(figures))


def _outright(name: str, points: tuple[int, ...]) -> Part:
    return Part(name, points, points)


def _primiera(piles: Sequence[Cards]) -> Part:
    best = tuple(map(_best_of_each_suit, piles))
    sums = tuple(sum(PRIMIERA[value_of(card)] for card in cards) for cards in best)
    # More suits beat fewer, whatever the sum.
    return Part("primiera", sums, best_alone(list(zip(map(len, best), sums, strict=True))), best)


def _best_of_each_suit(pile: Cards) -> Cards:
    rising = sorted(pile, key=lambda card: (PRIMIERA[value_of(card)], value_of(card)))
    best = {suit_of(card): card for card in rising}
    return tuple(best[suit] for suit in NEAPOLITAN_SUITS if suit in best)


def _napola(denari: set[int]) -> int:
    run = next(length for length in range(RE + 1) if length + 1 not in denari)
    return run if run >= 3 else 0
