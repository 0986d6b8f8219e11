"""A trick on the table: each card before its player, until the taker gathers them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar

from msgspec.structs import replace

from engine.games.hands import Cards, Deal, Gather
from engine.games.protocol import Event
from engine.games.tricks import Draw, OpenDraw, Play, View
from engine.presentation.games.hands.tableau import (
    STOCK,
    TIMINGS,
    HandTableau,
    gathered,
    with_centre,
)
from engine.presentation.games.tricks.words import TrickWords
from engine.presentation.tableau.model import (
    BACK,
    LOOSE,
    Card,
    Fly,
    Motion,
    Shout,
    Tableau,
    Tone,
    flying,
    neapolitan,
    played_spot,
    seat_spot,
)
from engine.presentation.tableau.spotlight import Timing
from engine.presentation.words.language import Language


class TrickTableau(HandTableau[View[Any]]):
    words: ClassVar[TrickWords[Any]]
    receipts = (Deal, Draw)
    numbers_count = False
    timings: ClassVar = {
        **TIMINGS,
        Play: Timing(lands=0.6),
        Draw: Timing(lands=0.8),
        OpenDraw: Timing(lands=0.6),
    }

    def my_cards(self, view: View[Any], lang: Language) -> tuple[Card, ...]:
        return _held(view.cards, view.playable or view.cards, lang)

    def with_play(self, laid: Tableau, view: View[Any], lang: Language) -> Tableau:
        seats, last = list(laid.seats), view.last
        taken = last if last and last.plays == view.trick else None
        for play in view.trick:
            tone = Tone.GOLD if taken and play.seat == taken.taker else Tone.PLAIN
            seat, card = seats[play.seat], neapolitan(play.card, lang, tone)
            seats[play.seat] = replace(seat, played=card, note=play.signal or seat.note)
        why = self.words.why(taken, view, lang) if taken else ""
        return with_centre(
            replace(laid, seats=tuple(seats)),
            lead=view.trick[0].seat if view.trick else 0,
            caption=why[:1].upper() + why[1:],
        )

    def moved(self, event: Event, view: View[Any], lang: Language) -> Sequence[Motion]:
        match event:
            case Play(seat, card, signal):
                said = [Shout(f"{signal.capitalize()}!", seat_spot(seat))] if signal else []
                return [Fly(flying(card), seat_spot(seat), played_spot(seat)), *said]
            case Gather(seat) if view.last:
                return gathered((play.card for play in view.last.plays), LOOSE, seat)
            case Draw(seat, drawn):
                return [Fly(flying(drawn or BACK), STOCK, seat_spot(seat))]
        return []


@lru_cache(maxsize=1024)
def _held(cards: Cards, playable: Cards, lang: Language) -> tuple[Card, ...]:
    return tuple(neapolitan(c, lang, Tone.PLAIN if c in playable else Tone.FADED) for c in cards)
