"""Betting, taking a card, and standing."""

from engine.phrases import phrase
from engine.presentation.words.verbs import Label, Verb, WithAmount

VERBS = (
    Verb(
        name="stand",
        alias="sto",
        label=Label(phrase("Stand")),
        help=phrase("Take no more cards."),
    ),
    Verb(
        name="hit",
        alias="pesca",
        label=Label(phrase("Take a card"), phrase("Hit")),
        help=phrase("Take one more card, face up."),
    ),
    WithAmount(
        name="bet",
        alias="punta",
        label=Label(phrase("Bet")),
        help=phrase("Bet so many stakes, or an amount such as 0.40. Alone, it bets the least."),
        takes=phrase("[AMOUNT]"),
    ),
)
