"""Tressette on the table: a trick, and the leader's signal."""

from collections.abc import Sequence
from typing import Any, ClassVar

from engine.cards import NeapolitanCard, value_of
from engine.games.hands import Part
from engine.games.protocol import Event, Move
from engine.games.tressette import Accusa, Tressette
from engine.games.tricks import SIGNALS, View
from engine.phrases import phrase
from engine.presentation.games.tressette.words import MEANINGS, WORDS, in_thirds
from engine.presentation.games.tricks.tableau import TrickTableau
from engine.presentation.tableau.model import Motion, Shout, Tone, seat_spot
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names

_WORTH = {0: phrase("Worth nothing"), 1: phrase("Worth a third"), 3: phrase("Worth a point")}


class _Tableau(TrickTableau):
    hand = 10
    emblem = ("card-1s", "card-2s", "card-3s")
    words = WORDS
    parts: ClassVar = {
        "thirds": phrase("Cards"),
        "last": phrase("Last trick"),
        "accuse": phrase("Declarations"),
    }

    def figure(self, part: Part, side: int) -> str:
        return in_thirds(part.figures[side]) if part.name == "thirds" else ""

    def moved(self, event: Event, view: View[Any], lang: Language) -> Sequence[Motion]:
        if isinstance(event, Accusa):
            return [Shout(f"+{event.points}", seat_spot(event.seat), Tone.GOOD)]
        return super().moved(event, view, lang)

    def label(self, view: View[Any], move: Move, names: Names, lang: Language) -> str:
        if move.target is None:
            return super().label(view, move, names, lang)
        return f"{lang.neapolitan(move.cards[0])}, {SIGNALS[move.target]}"

    def outlook(self, view: View[Any], move: Move, lang: Language) -> str:
        if move.target is not None:
            return lang.say(MEANINGS[move.target])
        return lang.say(_WORTH[Tressette.worth.get(value_of(NeapolitanCard(move.cards[0])), 0)])

    def way(self, move: Move, lang: Language) -> str:
        return "" if move.target is None else SIGNALS[move.target].capitalize()


TABLEAU = _Tableau()
