"""Kilòro on the table: three cards and a score at each seat, the card to beat, and the prizes."""

from collections.abc import Sequence

from engine.cards import JOKER
from engine.games.common import DealerDraw
from engine.games.kiloro import (
    MEZZOKILORO,
    ROUNDS,
    Deal,
    Draw,
    Earn,
    Flip,
    Pass,
    Replace,
    Standing,
    View,
)
from engine.games.protocol import Event, Move, Prompt
from engine.phrases import Phrase, phrase
from engine.presentation.games.kiloro.words import WORDS
from engine.presentation.tableau.game_tableau import GameTableau
from engine.presentation.tableau.model import (
    PRIZE_BACK,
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
    face_down,
    flying,
    french,
    seat_spot,
)
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names

_MIDDLE, _PRIZES = "middle", "prizes"
_STANDINGS: dict[Standing, tuple[Phrase | str, Tone]] = {
    Standing.WAITING: ("", Tone.PLAIN),
    Standing.THROUGH: (phrase("in"), Tone.GOOD),
    Standing.LAST_IN: (phrase("to beat"), Tone.GOLD),
    Standing.BEATEN: (phrase("too low"), Tone.BAD),
    Standing.OUT: ("", Tone.FADED),
}
_EARNED = {"kiloro": "Kilòro!", "koloro": "Kolòro!", "manche": "Manche!"}


class _Tableau(GameTableau[View]):
    pack = "french"
    hand = ROUNDS
    emblem = ("card-french-2h", "card-french-Ah", "card-french-joker")

    def lay(self, view: View, names: Names, lang: Language) -> Tableau:
        prizes = face_down(lang, PRIZE_BACK) if view.kilori_left else None
        return Tableau(
            tuple(_seat(seat, view, lang) for seat in range(len(names))),
            (_middle(view, lang), Pile(_PRIZES, lang.tr("Prizes"), prizes, is_stack=True)),
            headline=_headline(view, lang),
            verdict="" if view.winner is None else WORDS.look(view, names, lang)[-1],
        )

    def motions(self, event: Event, view: View, lang: Language) -> Sequence[Motion]:
        match event:
            case DealerDraw(seat):
                return [Fly(flying(), _MIDDLE, seat_spot(seat))]
            case Deal(seat):
                return [Fly(flying(), _MIDDLE, seat_spot(seat), count=ROUNDS)]
            case Flip(seat, _, card) if card in (JOKER, MEZZOKILORO):
                cry = f"{lang.french(card)}!" if card == JOKER else "Mezzokilòro!"
                return [Shout(cry, seat_spot(seat))]
            case Replace(seat):
                return [Fly(flying(), _MIDDLE, card_spot(seat, view.fresh_slot or 0))]
            case Pass(seat, slot, to):
                return [Fly(flying(), card_spot(seat, slot), seat_spot(to))]
            case Earn(seat, reason):
                return [Shout(_EARNED[reason], seat_spot(seat))]
            case Draw(seat, card, points):
                return [
                    Fly(flying(french(card, lang).face), _PRIZES, seat_spot(seat)),
                    Shout(f"+{points}", seat_spot(seat), Tone.GOOD),
                ]
        return []

    def spot(self, prompt: Prompt, move: Move) -> Spot | None:
        return None if move.target is None else card_spot(prompt.seat, move.target)


def _headline(view: View, lang: Language) -> str:
    if not view.manche:
        return ""
    if view.round == ROUNDS:
        return lang.tr("The final")
    places = min(view.places, len(view.playing))
    return lang.tr("Round {number}: {places} go through", number=view.round, places=places)


def _middle(view: View, lang: Language) -> Pile:
    """The card to beat, once there is one. Until then, the last card turned."""
    if face := view.to_beat:
        caption, tone = lang.tr("To beat"), Tone.GOLD
    elif view.last:
        face, caption, tone = view.last.card, lang.tr("Last card"), Tone.PLAIN
    else:
        return Pile(_MIDDLE, lang.tr("Deck"), face_down(lang), is_stack=True, is_main=True)
    return Pile(_MIDDLE, caption, french(face, lang, tone), is_main=True)


def _seat(seat: int, view: View, lang: Language) -> Seat:
    note, tone = _STANDINGS[view.standings[seat] if view.manche else Standing.WAITING]
    if view.round == ROUNDS and tone is Tone.GOLD:
        note = phrase("leads")
    score = view.scores[seat]
    return Seat(
        amount=Amount(f"{score}/{view.rules.target}", score, "trophy"),
        cards=_cards(seat, view, tone, lang),
        note=lang.say(note),
        tone=tone,
        is_dealer=seat == view.dealer,
        has_won=seat == view.winner,
    )


def _cards(seat: int, view: View, tone: Tone, lang: Language) -> tuple[Card, ...]:
    """This round's card has the seat's tone, and those of earlier rounds fade."""
    if view.draw:
        drawn = view.draw[seat]
        return (french(drawn, lang),) if drawn else ()
    cards = []
    for index, slot in enumerate(view.slots[seat]):
        if slot.card:
            is_spent = slot.round not in (None, view.round)
            cards.append(french(slot.card, lang, Tone.FADED if is_spent else tone))
        else:
            is_chosen = view.chosen[seat] == index
            cards.append(face_down(lang, tone=Tone.GOLD if is_chosen else Tone.PLAIN))
    return tuple(cards)


TABLEAU = _Tableau()
