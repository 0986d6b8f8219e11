"""Turning one of three cards, and passing one."""

from engine.games.protocol import Move
from engine.money import parse_count
from engine.phrases import Refused, phrase
from engine.presentation.words.verbs import Label, Turn, Verb


class _WithSlot(Verb):
    def read(self, text: str, turn: Turn) -> Move | None:
        if not text:
            return super().read(text, turn)
        if (number := parse_count(text)) is None:
            return None
        slots = {move.target + 1: move for move in turn.prompt.moves if move.target is not None}
        if number not in slots:
            choices = turn.lang.one_of(slots)
            raise Refused(phrase("Choose a card that is face down: {slots}.", slots=choices))
        return slots[number]


VERBS = (
    _WithSlot(
        name="flip",
        alias="gira",
        label=Label(phrase("Turn card"), phrase("Turn")),
        help=phrase("Turn your card 1, 2 or 3."),
        takes=phrase("N"),
    ),
    _WithSlot(
        name="pass",
        alias="passa",
        label=Label(phrase("Pass card"), phrase("Pass")),
        help=phrase("Pass your card 1, 2 or 3 to the right."),
        takes=phrase("N"),
    ),
)
