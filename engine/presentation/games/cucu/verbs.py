"""Keeping a card, and swapping it."""

from engine.phrases import phrase
from engine.presentation.words.verbs import Label, Verb

VERBS = (
    Verb(
        name="keep",
        alias="tieni",
        label=Label(phrase("Keep")),
        help=phrase("Keep your card."),
    ),
    Verb(
        name="swap",
        alias="cambia",
        label=Label(phrase("Swap")),
        help=phrase("Swap your card with the next player's."),
    ),
)
