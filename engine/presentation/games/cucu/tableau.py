"""Cucù on the table: a card and some lives at each seat, the deck and the pot."""

from collections.abc import Sequence

from engine.games.common import DealerDraw
from engine.games.cucu import DECK, SWAP, Block, Deal, Did, Jump, Lose, Swap, View
from engine.games.protocol import Event, Move
from engine.money import Money
from engine.phrases import phrase
from engine.presentation.games.cucu.words import asked_next
from engine.presentation.tableau.game_tableau import GameTableau
from engine.presentation.tableau.model import (
    Amount,
    Card,
    Fly,
    Motion,
    Pile,
    Seat,
    Shout,
    Spot,
    Tableau,
    Tone,
    card_spot,
    coins,
    face_down,
    flying,
    neapolitan,
    seat_spot,
)
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names, the_win

_POT = "pot"
_DID = {Did.KEPT: phrase("kept"), Did.SWAPPED: phrase("swapped"), Did.BLOCKED: phrase("stopped")}


class _Tableau(GameTableau[View]):
    pack = "neapolitan"
    hand = 1
    emblem = ("card-1c", "card-10d", "card-back")

    def lay(self, view: View, names: Names, lang: Language) -> Tableau:
        rules, shown = view.rules, view.deck_card
        deck = neapolitan(shown, lang) if shown else face_down(lang)
        pot = coins(Money(view.pot, rules.currency), rules.stake, lang)
        worth = lang.tr("{money} for each life lost", money=_life(view, lang).text)
        prize = Money(view.prize, rules.currency)
        return Tableau(
            tuple(_seat(seat, view, lang) for seat in range(len(names))),
            (
                Pile(DECK, lang.tr("Deck"), deck, is_stack=True),
                Pile(_POT, lang.tr("Pot"), amount=pot, detail=worth),
            ),
            headline=lang.tr("Hand {number}", number=view.hand) if view.hand else "",
            verdict="" if view.winner is None else the_win(names[view.winner], prize, lang).text,
        )

    def motions(self, event: Event, view: View, lang: Language) -> Sequence[Motion]:
        match event:
            case DealerDraw(seat) | Deal(seat):
                return [Fly(flying(), DECK, card_spot(seat))]
            case Swap(seat, other):
                here, there = card_spot(seat), _spot(other)
                return [Fly(flying(), here, there), Fly(flying(), there, here)]
            case Jump(seat, over):
                return [Fly("horse", card_spot(seat), _spot(asked_next(view, event)), _spot(over))]
            case Block(_, by):
                return [Shout("Cucù!", _spot(by))]
            case Lose(seats):
                return [motion for seat in seats for motion in _loss(seat, view, lang)]
        return []

    def label(self, view: View, move: Move, names: Names, lang: Language) -> str:
        if move != SWAP:
            return ""
        if isinstance(view.asks, int):
            return lang.tr("Swap with {name}", name=names[view.asks])
        return lang.tr("Swap with the deck")


def _life(view: View, lang: Language) -> Amount:
    return coins(Money(view.rules.stake, view.rules.currency), view.rules.stake, lang)


def _loss(seat: int, view: View, lang: Language) -> list[Motion]:
    """A life is a stake, and goes in the pot."""
    life, spot = _life(view, lang), seat_spot(seat)
    return [Fly("heart", spot, _POT), Shout(f"-{life.text}", spot, Tone.BAD)]


def _spot(holder: int | str) -> Spot:
    return holder if isinstance(holder, str) else card_spot(holder)


def _seat(seat: int, view: View, lang: Language) -> Seat:
    lives, did, is_lowest = view.lives[seat], view.did[seat], seat in view.lowest
    tone = Tone.BAD if is_lowest else Tone.PLAIN
    cards: tuple[Card, ...] = ()
    if face := view.draw[seat] if view.draw else view.known[seat]:
        cards = (neapolitan(face, lang, tone),)
    elif view.holding[seat]:
        cards = (face_down(lang),)
    note = lang.say(_DID[did]) if did and not view.lowest else ""
    return Seat(
        amount=Amount(lang.trn("{n} life", "{n} lives", lives), lives, "heart", is_tally=True),
        cards=cards,
        note=lang.tr("lowest") if is_lowest else note,
        tone=tone if lives or is_lowest else Tone.FADED,
        is_dealer=seat == view.dealer,
        has_won=seat == view.winner,
    )


TABLEAU = _Tableau()
