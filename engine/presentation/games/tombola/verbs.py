"""Buying cards, and drawing a number."""

from engine.phrases import phrase
from engine.presentation.words.verbs import Label, Verb, WithAmount

VERBS = (
    Verb(
        name="draw",
        alias="estrai",
        label=Label(phrase("Draw a number"), phrase("Draw")),
        help=phrase("In Tombola, when the host calls: draw the next number."),
    ),
    WithAmount(
        name="buy",
        alias="compra",
        label=Label(phrase("Buy"), phrase("Get")),
        help=phrase("In Tombola: buy from 1 to 6 cards."),
        takes=phrase("[N]"),
    ),
)
