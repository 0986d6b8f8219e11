"""Turning one of three cards, and passing one."""

from engine.phrases import phrase
from engine.presentation.words.verbs import Label, Verb

_SLOTS = ("1", "2", "3")

VERBS = (
    Verb(
        name="flip",
        alias="gira",
        label=Label(phrase("Pick a card")),
        help=phrase("Turn your card 1, 2 or 3."),
        takes=phrase("N"),
        keys=_SLOTS,
        as_default=Label(phrase("Turn card"), phrase("Turn")),
    ),
    Verb(
        name="pass",
        alias="passa",
        label=Label(phrase("Pick a card")),
        help=phrase("Pass your card 1, 2 or 3 to the right."),
        takes=phrase("N"),
        keys=_SLOTS,
        as_default=Label(phrase("Pass card"), phrase("Pass")),
    ),
)
