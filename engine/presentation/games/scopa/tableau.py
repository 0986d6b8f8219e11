"""Scopa and Scopone on the table: loose cards in the middle, lit as they are taken."""

from collections.abc import Sequence
from typing import ClassVar

from engine.games.hands import Gather
from engine.games.protocol import Event, Move
from engine.games.scopa import Play, Rest, Sweep, Table, View
from engine.presentation.games.hands.tableau import (
    STOCK,
    TIMINGS,
    HandTableau,
    gathered,
    with_centre,
)
from engine.presentation.games.scopa.words import PARTS, WORDS, why
from engine.presentation.tableau.model import (
    LOOSE,
    Fly,
    Motion,
    Shout,
    Spoken,
    Tableau,
    Tone,
    flying,
    neapolitan,
    seat_spot,
)
from engine.presentation.tableau.spotlight import Timing
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names


class _Tableau(HandTableau[View]):
    hand = 3
    emblem = ("card-3c", "card-7d", "card-4b")
    words = WORDS
    parts = PARTS
    timings: ClassVar = {
        **TIMINGS,
        Table: Timing(lands=0.4),
        Play: Timing(lands=0.35),
        Sweep: Timing(rests=0.6),
        Rest: Timing(lands=0.5),
    }

    def hand_size(self, view: View) -> int:
        return view.rules.hand_size

    def with_play(self, laid: Tableau, view: View, lang: Language) -> Tableau:
        last = view.last if view.last and view.last.card in view.table else None
        tones = {**dict.fromkeys(last.takes, Tone.GOLD), last.card: Tone.GOOD} if last else {}
        rest = Tone.FADED if last else Tone.PLAIN
        loose = tuple(neapolitan(card, lang, tones.get(card, rest)) for card in view.table)
        caption = why(last.card, last.takes, lang).capitalize() if last else ""
        return with_centre(laid, loose=loose, caption=caption)

    def moved(self, event: Event, view: View, lang: Language) -> Sequence[Motion]:
        match event:
            case Table(cards):
                return [Fly(flying(), STOCK, LOOSE, count=len(cards))]
            case Play(seat, card):
                return [Fly(flying(card), seat_spot(seat), LOOSE)]
            case Gather(seat) if view.last:
                return gathered((*view.last.takes, view.last.card), LOOSE, seat)
            case Rest(seat, cards):
                return gathered(cards, LOOSE, seat)
            case Sweep():
                return [Shout("Scopa!"), Spoken("Scopa!", "it")]
        return []

    def label(self, view: View, move: Move, names: Names, lang: Language) -> str:
        card, *takes = move.cards
        if takes:
            return lang.tr("Take with {card}", card=lang.the_neapolitan(card))
        return super().label(view, move, names, lang)

    def outlook(self, view: View, move: Move, lang: Language) -> str:
        card, *takes = move.cards
        if not takes:
            return lang.tr("It takes nothing, and stays")
        return lang.tr("It takes: {why}", why=why(card, takes, lang))


TABLEAU = _Tableau()
