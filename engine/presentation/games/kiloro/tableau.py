"""Kilòro on the table: three cards and a score at each seat, the card to beat, and the prizes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from msgspec.structs import replace

from engine.cards import JOKER, FrenchCard
from engine.games.common import LEFT, DealerDraw, Reshuffle
from engine.games.kiloro import (
    MEZZOKILORO,
    ROUNDS,
    Chosen,
    Deal,
    Draw,
    Earn,
    Flip,
    Manche,
    Pass,
    Passing,
    Replace,
    Round,
    Standing,
    View,
)
from engine.games.protocol import Event, Move, Prompt
from engine.phrases import Phrase, phrase
from engine.presentation.games.kiloro.words import WORDS, counting, goal, just_beaten, loses_on_suit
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
    Status,
    Tableau,
    Tone,
    card_spot,
    face_down,
    flying,
    french,
    seat_spot,
)
from engine.presentation.tableau.spotlight import (
    Caption,
    Snapshot,
    Spotlight,
    Style,
    Timing,
    who,
    your_turn,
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
_EARNED = {
    "kiloro": ("Kilòro!", phrase("the best card")),
    "koloro": ("Kolòro!", phrase("three hearts")),
    "manche": ("Manche!", phrase("wins the final")),
}
_SPECIAL_FLIP = Timing(lands=0.2, turns=0.2)
"""Its beat is three times as long, and a slower turn would give the card away."""


class _Tableau(GameTableau[View]):
    pack = "french"
    hand = ROUNDS
    emblem = ("card-french-2h", "card-french-Ah", "card-french-joker")
    timings: ClassVar = {
        Flip: Timing(lands=0.6, turns=0.6),
        Replace: Timing(lands=0.5),
        Pass: Timing(lands=0.8),
        Earn: Timing(rests=0.5),
        Draw: Timing(lands=0.6, turns=0.33),
    }
    direction = LEFT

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
                return [Shout(_EARNED[reason][0], seat_spot(seat))]
            case Draw(seat, card, points):
                return [
                    Fly(flying(french(card, lang).face), _PRIZES, seat_spot(seat)),
                    Shout(f"+{points}", seat_spot(seat), Tone.GOOD),
                ]
        return []

    def spot(self, prompt: Prompt, move: Move) -> Spot | None:
        return None if move.target is None else card_spot(prompt.seat, move.target)

    def header(self, view: View, lang: Language) -> str:
        if view.manche == 0 or view.winner is not None:
            return goal(view.rules, lang)
        if view.round == ROUNDS:
            return lang.tr("manche {manche} · the final", manche=view.manche)
        return lang.tr("manche {manche} · round {round} of 3", manche=view.manche, round=view.round)

    def timing(self, event: Event) -> Timing:
        is_special = isinstance(event, Flip) and event.card in (JOKER, MEZZOKILORO)
        return _SPECIAL_FLIP if is_special else super().timing(event)

    def spotlight(
        self, now: Snapshot[View], laid: Tableau, names: Names, lang: Language
    ) -> Spotlight:
        view, back, prize = now.view, (face_down(lang),), (face_down(lang, PRIZE_BACK),)
        if now.prompt and now.choice:
            return _choosing(now, now.prompt.seat, now.choice, names, lang)
        match now.latest:
            case Flip(seat) if now.coming:
                return Spotlight(seat, back, who(names[seat], lang.tr("turns a card"), Style.PLAIN))
            case Draw(seat) if now.coming:
                return Spotlight(seat, prize, who(names[seat], lang.tr("draws a prize card")))
            case Draw(seat, card, points):
                gain = who(names[seat], lang.trn("+{n} kilòro", "+{n} kilòri", points), Style.SHOUT)
                return Spotlight(seat, (french(card, lang),), gain, tones=((seat, Tone.GOOD),))
            case Manche() | Deal() if view.dealer is not None:
                manche = Caption(lang.tr("Manche {number}", number=view.manche))
                return Spotlight(None, back, (*who(names[view.dealer], lang.tr("deals")), manche))
            case Earn(seat, reason):
                shout, why = _EARNED[reason]
                hearts = _hand(view, seat, lang) if reason == "koloro" else ()
                captions = (
                    *who(names[seat], shout.upper(), Style.SHOUT),
                    Caption(lang.say(why), cards=hearts),
                )
                return Spotlight(seat, (french(counting(view, seat), lang),), captions)
            case Reshuffle():
                return Spotlight(None, prize, (Caption(lang.tr("Shuffling"), Style.STRONG),))
        if isinstance(now.latest, Round) or view.last is None:
            final = view.round == ROUNDS
            title = lang.tr("The final") if final else lang.tr("Round {number}", number=view.round)
            return Spotlight(None, back, (Caption(title, Style.GOLD),))
        return _turned(view.last, now, names, lang)

    def aside(self, now: Snapshot[View], laid: Tableau, lang: Language) -> tuple[Caption, ...]:
        view, captions = now.view, []
        is_passing = now.choice and now.choice.verb == "pass"
        if view.manche and Standing.WAITING in view.standings and not is_passing:
            captions.append(_cut(view, lang))
        if view.pot and not now.prompt:
            captions.append(Caption(lang.tr("Pot {money}", money=view.pot), Style.GOLD))
        return *captions, Caption(goal(view.rules, lang), Style.QUIET)

    def hand_of(self, view: View, seat: int, whose: str, lang: Language) -> Spotlight | None:
        if not view.slots[seat] or view.standings[seat] is Standing.OUT:
            return None
        return Spotlight(seat, _hand(view, seat, lang), title=whose or lang.tr("Your cards"))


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
    elif loses_on_suit(view, seat):
        note = phrase("lower suit")
    word, sign, word_tone = _standing(view, seat)
    amount, status = _score(view.scores[seat], view.rules.target, lang.say(word), sign, word_tone)
    return Seat(
        amount=amount,
        cards=_cards(seat, view, tone, lang),
        note=lang.say(note),
        tone=tone,
        is_dealer=seat == view.dealer,
        has_won=seat == view.winner,
        status=status,
    )


@lru_cache(maxsize=1024)
def _score(score: int, target: int, said: str, sign: str, tone: Tone) -> tuple[Amount, Status]:
    text, points = f"{score}/{target}", f"{score:>{len(str(target))}}"
    brief, legend = f"{sign or said} {points}", sign and f"{sign} {said}"
    status = Status(text, 0, said, tone, brief, legend, unsigned=points)
    return Amount(text, score, "trophy"), status


def _cards(seat: int, view: View, tone: Tone, lang: Language) -> tuple[Card, ...]:
    """This round's card has the seat's tone, and those of earlier rounds fade."""
    if view.draw:
        drawn = view.draw[seat]
        return (french(drawn, lang),) if drawn else ()
    cards = []
    for index, slot in enumerate(view.slots[seat]):
        if slot.card:
            # A joker or a mezzokilòro has no round. Nor, in a replay, has a card not yet turned.
            is_special = slot.round is None and view.last == Flip(seat, index, slot.card)
            counts = is_special or slot.round == view.round
            cards.append(french(slot.card, lang, tone if counts else Tone.FADED))
        else:
            is_chosen = view.chosen[seat] == index
            cards.append(face_down(lang, tone=Tone.GOLD if is_chosen else Tone.PLAIN))
    return tuple(cards)


def _standing(view: View, seat: int) -> tuple[Phrase | str, str, Tone]:
    """How a seat stands in the cut: a word, a sign for where that is too long, and a tone."""
    standing, all_have_turned = view.standings[seat], Standing.WAITING not in view.standings
    if view.winner is not None or not view.manche:
        return "", "", Tone.PLAIN
    if seat in view.choosing:
        return phrase("choosing"), "?", Tone.GOLD
    if view.chosen[seat] is not None:
        return phrase("chosen"), "→", Tone.PLAIN
    match standing:
        case Standing.LAST_IN if view.round == ROUNDS:
            return phrase("wins") if all_have_turned else phrase("leads"), "★", Tone.GOLD
        case Standing.LAST_IN if not all_have_turned and view.places < len(view.playing):
            return phrase("to beat"), "▲", Tone.GOLD
        case Standing.LAST_IN | Standing.THROUGH:
            return phrase("through"), "✓", Tone.GOOD
        case Standing.BEATEN if loses_on_suit(view, seat):
            return phrase("lower suit"), "=", Tone.BAD
        case Standing.BEATEN:
            return phrase("too low"), "✗", Tone.BAD
        case Standing.OUT:
            return phrase("out"), "", Tone.FADED
    return "", "", Tone.PLAIN


def _hand(view: View, seat: int, lang: Language) -> tuple[Card, ...]:
    """With a word on the card that is new, and on the one that is to be passed."""
    cards = list(_cards(seat, view, Tone.PLAIN, lang))
    fresh = view.fresh_slot if view.last and view.last.seat == seat else None
    for slot, label in ((fresh, phrase("new")), (view.chosen[seat], phrase("pass"))):
        if slot is not None:
            cards[slot] = replace(cards[slot], label=lang.say(label))
    return tuple(cards)


def _cut(view: View, lang: Language) -> Caption:
    """The card to beat or, until there is one, how many go through."""
    if view.to_beat:
        return Caption(lang.tr("Card to beat"), Style.STRONG, (french(view.to_beat, lang),))
    if view.round == ROUNDS:
        return Caption(lang.tr("the highest wins"))
    if view.places >= len(view.playing):
        return Caption(lang.tr("all go through"))
    return Caption(lang.tr("the best {count} go through", count=view.places))


def _special(card: str, lang: Language) -> str:
    return {JOKER: lang.tr("JOKER!"), MEZZOKILORO: lang.tr("MEZZOKILÒRO!")}.get(
        FrenchCard(card), ""
    )


def _turned(flip: Flip, now: Snapshot[View], names: Names, lang: Language) -> Spotlight:
    view, event, card = now.view, now.latest, french(flip.card, lang)
    seat = event.seat if isinstance(event, Pass) else flip.seat
    if not (shout := _special(flip.card, lang)):
        captions = who(names[flip.seat], card.name)
        if (loser := just_beaten(view)) is not None and loses_on_suit(view, loser):
            captions += (Caption(lang.tr("Suits break a tie: {order}", order="♥>♦>♣>♠")),)
        return Spotlight(seat, (card,), captions)
    why = lang.tr("a new card") if flip.card == JOKER or isinstance(event, Replace) else ""
    if isinstance(event, Passing | Chosen | Pass) and event != Passing(()):
        why = lang.tr("cards are passed")
    return Spotlight(seat, (card,), (*who(names[flip.seat], shout, Style.SHOUT), Caption(why)))


def _choosing(
    now: Snapshot[View], seat: int, choice: Move, names: Names, lang: Language
) -> Spotlight:
    """My three cards, under the special card that brought this turn about or else the pot."""
    view, question, number = now.view, your_turn(now, names, lang), (choice.target or 0) + 1
    if view.last and (shout := _special(view.last.card, lang)):
        question = f"{shout} {question}"
    elif view.pot:
        question = f"{question} · {lang.tr('Pot {money}', money=view.pot)}"
    button = lang.tr("Turn card {number}", number=number)
    if choice.verb == "pass":
        button = lang.tr("Pass card {number} to the right", number=number)
    return Spotlight(seat, _hand(view, seat, lang), question=question, button=button)


TABLEAU = _Tableau()
