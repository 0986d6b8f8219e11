"""Saltacavallo on the table: the deck, the card just turned, the pot, and everyone's coins."""

from collections.abc import Sequence

from engine.games.common import DealerDraw
from engine.games.protocol import Event, Move, Prompt
from engine.games.saltacavallo import POT, TURN, Card as Turned, Comeback, Fine, Pay, View
from engine.money import Money
from engine.presentation.tableau.game_tableau import GameTableau
from engine.presentation.tableau.model import (
    Fly,
    Motion,
    Pile,
    Seat,
    Shout,
    Spot,
    Tableau,
    Tone,
    coins,
    face_down,
    flying,
    neapolitan,
    seat_spot,
)
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names, the_win

_DECK, _TURNED = "deck", "turned"


class _Tableau(GameTableau[View]):
    pack = "neapolitan"
    hand = 0
    emblem = ("card-8s", "card-9c", "card-10d")

    def lay(self, view: View, names: Names, lang: Language) -> Tableau:
        rules = view.rules
        deck = face_down(lang) if view.cards_left else None
        turned = neapolitan(view.card, lang) if view.card else None
        holder = "" if view.holder is None else names[view.holder]
        pot = coins(Money(view.pot, rules.currency), rules.stake, lang)
        prize = Money(view.prize, rules.currency)
        return Tableau(
            tuple(_seat(seat, view, lang) for seat in range(len(names))),
            (
                Pile(_DECK, lang.tr("Deck"), deck, is_stack=True),
                Pile(_TURNED, holder, turned, is_main=True),
                Pile(POT, lang.tr("Pot"), amount=pot),
            ),
            verdict="" if view.winner is None else the_win(names[view.winner], prize, lang).text,
        )

    def motions(self, event: Event, view: View, lang: Language) -> Sequence[Motion]:
        match event:
            case DealerDraw(seat):
                return [Fly(flying(), _DECK, seat_spot(seat))]
            case Turned():
                return [Fly(flying(), _DECK, _TURNED)]
            case Pay():
                return _payment(event, view, lang)
            case Comeback(seat):
                return [Shout(lang.tr("Back in!"), seat_spot(seat), Tone.GOOD)]
            case Fine(seat):
                return [Shout(lang.tr("Caught talking!"), seat_spot(seat), Tone.BAD)]
        return []

    def offered(self, prompt: Prompt, lang: Language) -> Pile | None:
        return Pile(_TURNED, lang.tr("Your card"), face_down(lang), is_main=True)

    def spot(self, prompt: Prompt, move: Move) -> Spot | None:
        return _TURNED if move == TURN else None


def _seat(seat: int, view: View, lang: Language) -> Seat:
    money, drawn = view.money[seat], view.draw[seat] if view.draw else None
    has_won, rules = seat == view.winner, view.rules
    return Seat(
        amount=coins(Money(view.prize if has_won else money, rules.currency), rules.stake, lang),
        cards=(neapolitan(drawn, lang),) if drawn else (),
        tone=Tone.PLAIN if money else Tone.FADED,
        is_dealer=seat == view.dealer,
        has_won=has_won,
    )


def _payment(pay: Pay, view: View, lang: Language) -> list[Motion]:
    payer, payee = (end if isinstance(end, str) else seat_spot(end) for end in (pay.seat, pay.to))
    paid = coins(Money(pay.amount, view.rules.currency), view.rules.stake, lang)
    over = "" if view.jumped is None else seat_spot(view.jumped)
    return [
        *([Fly("horse", payer, payee, over)] if over else []),
        Fly(paid.icon, payer, payee, over, max(1, paid.count)),
        Shout(f"-{paid.text}", payer, Tone.BAD),
        Shout(f"+{paid.text}", payee, Tone.GOOD),
    ]


TABLEAU = _Tableau()
