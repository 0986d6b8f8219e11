"""Briscola on the table: a trick, and the trump card under the stock."""

from typing import Any

from msgspec.structs import replace

from engine.cards import NeapolitanCard, value_of
from engine.games.briscola import Briscola
from engine.games.protocol import Move
from engine.games.tricks import View
from engine.presentation.games.briscola.words import PARTS, WORDS
from engine.presentation.games.tricks.tableau import TrickTableau
from engine.presentation.games.tricks.words import suit_name
from engine.presentation.tableau.model import Tableau, Tone, neapolitan
from engine.presentation.words.language import Language


class _Tableau(TrickTableau):
    hand = 3
    emblem = ("card-3b", "card-1d", "card-back")
    words = WORDS
    parts = PARTS

    def with_play(self, laid: Tableau, view: View[Any], lang: Language) -> Tableau:
        if view.trump:
            # Once it has been drawn, its ghost stays to say what trumps are.
            (stock,), tone = laid.piles, Tone.PLAIN if view.stock else Tone.FADED
            stock = replace(
                stock,
                card=stock.card if view.stock > 1 else None,
                under=neapolitan(view.trump, lang, tone),
                detail=lang.tr("Trumps: {suit}", suit=suit_name(view.trump)),
            )
            laid = replace(laid, piles=(stock,))
        return super().with_play(laid, view, lang)

    def outlook(self, view: View[Any], move: Move, lang: Language) -> str:
        card = NeapolitanCard(move.cards[0])
        points = Briscola.worth.get(value_of(card), 0)
        if view.trump and suit_name(card) == suit_name(view.trump):
            return lang.trn("A trump, worth {n} point", "A trump, worth {n} points", points)
        return lang.trn("Worth {n} point", "Worth {n} points", points)


TABLEAU = _Tableau()
