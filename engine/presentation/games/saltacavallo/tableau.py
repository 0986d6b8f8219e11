"""Saltacavallo on the table: the deck, the card just turned, the pot, and everyone's coins."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import ClassVar

from engine.cards import ASSO, CAVALLO, FANTE, FIGURES, RE, NeapolitanCard, value_of
from engine.games.common import DealerDraw, Reshuffle
from engine.games.protocol import Event, Move, Prompt
from engine.games.saltacavallo import (
    POT,
    TURN,
    Card as Turned,
    Comeback,
    Dealer,
    Fine,
    Out,
    Pay,
    Rules,
    View,
)
from engine.money import Money
from engine.presentation.tableau.game_tableau import GameTableau
from engine.presentation.tableau.model import (
    Fly,
    Motion,
    Pile,
    Seat,
    Shout,
    Spot,
    Status,
    Tableau,
    Tone,
    coins,
    face_down,
    flying,
    neapolitan,
    seat_spot,
)
from engine.presentation.tableau.spotlight import (
    Caption,
    Snapshot,
    Spotlight,
    Style,
    Timing,
    the_pot,
    who,
    your_turn,
)
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names, the_win

_DECK, _TURNED = "deck", "turned"


class _Tableau(GameTableau[View]):
    pack = "neapolitan"
    hand = 0
    emblem = ("card-8s", "card-9c", "card-10d")
    timings: ClassVar = {
        Turned: Timing(lands=0.6, turns=0.6),
        Pay: Timing(lands=0.75),
        Comeback: Timing(rests=0.5),
        Reshuffle: Timing(lands=0.8, turns=0.8),
    }

    def lay(self, view: View, names: Names, lang: Language) -> Tableau:
        rules = view.rules
        deck = face_down(lang) if view.cards_left else None
        turned = neapolitan(view.card, lang) if view.card else None
        holder = "" if view.holder is None else names[view.holder]
        pot = coins(Money(view.pot, rules.currency), rules.stake, lang)
        prize = Money(view.prize, rules.currency)
        return Tableau(
            tuple(_seats(view, lang)),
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

    def header(self, view: View, lang: Language) -> str:
        return lang.tr("stake {stake}", stake=Money(view.rules.stake, view.rules.currency))

    def spotlight(
        self, now: Snapshot[View], laid: Tableau, names: Names, lang: Language
    ) -> Spotlight:
        view, back, tones = now.view, (face_down(lang),), _paid(now.told)
        if now.prompt:
            last = ""
            if view.card and view.holder is not None:
                last = f"{names[view.holder]}: {lang.neapolitan(view.card)}"
            before, question = (Caption(last, Style.QUIET),), your_turn(now, names, lang)
            return Spotlight(now.prompt.seat, back, before, question=question, tones=tones)
        match now.latest:
            case Turned(seat) if now.coming:
                return Spotlight(seat, back, (Caption(names[seat], Style.NAME),))
            case Reshuffle():
                return Spotlight(view.turn, back, (Caption(lang.tr("Shuffling"), Style.STRONG),))
            case Dealer(seat):
                return Spotlight(seat, back, who(names[seat], lang.tr("deals")))
        outcome = _consequences(now.told, names, lang)
        if fine := next((event for event in now.told if isinstance(event, Fine)), None):
            fined = who(names[fine.seat], lang.tr("pays a fine"))
            return Spotlight(fine.seat, back, fined + outcome, tones=tones)
        if view.card is None or view.holder is None:
            return Spotlight(None, back)
        card, meaning = neapolitan(view.card, lang), _meaning(view, view.card, now.told, lang)
        captions = *who(names[view.holder], card.name), Caption(meaning), *outcome
        return Spotlight(view.holder, (card,), captions, tones=tones)

    def aside(self, now: Snapshot[View], laid: Tableau, lang: Language) -> tuple[Caption, ...]:
        view, left = now.view, lang.tr("Deck {cards}", cards=now.view.cards_left)
        pot = the_pot(Money(view.pot, view.rules.currency), view.rules.stake, lang)
        return pot, Caption(left, Style.QUIET, (face_down(lang),), spot=_DECK)

    def hope(self, view: View, seats: Sequence[int], names: Names, lang: Language) -> str:
        """The next card that could bring a seat back."""
        seat = next((seat for seat in seats if view.rescues[seat]), None)
        if seat is None:
            return ""
        after = (view.holder or 0) + 1
        soonest = min(view.rescues[seat], key=lambda rescue: (rescue.seat - after) % len(names))
        card, name, out = FIGURES[soonest.value], names[soonest.seat], names[seat]
        if len(seats) == 1:
            return lang.tr("If {name} turns a {card}, you are back in.", card=card, name=name)
        return lang.tr("If {name} turns a {card}, {out} is back in.", card=card, name=name, out=out)


def _seats(view: View, lang: Language) -> Iterator[Seat]:
    for seat, money in enumerate(view.money):
        drawn, has_won = view.draw[seat] if view.draw else None, seat == view.winner
        yield _seat(
            view.prize if has_won else money, drawn, seat == view.dealer, has_won, view.rules, lang
        )


@lru_cache(maxsize=1024)
def _seat(
    amount: int, drawn: str | None, is_dealer: bool, has_won: bool, rules: Rules, lang: Language
) -> Seat:
    money, tone = Money(amount, rules.currency), Tone.PLAIN if amount else Tone.FADED
    value = lang.money(money) if amount else lang.tr("out")
    return Seat(
        amount=coins(money, rules.stake, lang),
        cards=(neapolitan(drawn, lang),) if drawn else (),
        tone=tone,
        is_dealer=is_dealer,
        has_won=has_won,
        status=Status(value, 0 if has_won else amount // rules.stake, tone=tone),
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


def _paid(told: Sequence[Event]) -> tuple[tuple[int, Tone], ...]:
    """Who has just paid, and who was paid."""
    pay = next((event for event in told if isinstance(event, Pay)), None)
    ends = ((pay.seat, Tone.BAD), (pay.to, Tone.GOOD)) if pay else ()
    return tuple((seat, tone) for seat, tone in ends if seat != POT)


def _meaning(view: View, card: NeapolitanCard, told: Sequence[Event], lang: Language) -> str:
    """What the card does, so that nobody needs the rules."""
    value = value_of(card)
    if value == ASSO:
        return lang.tr("pays the pot")
    if value == FANTE:
        return lang.tr("pays the player on the left")
    if value == CAVALLO:
        return lang.tr("jumps a seat") if len(view.money) > 2 else lang.tr("jumps home")
    if value == RE and view.rules.king == POT:
        took = view.pot or any(isinstance(event, Pay) for event in told)
        return lang.tr("takes from the pot") if took else lang.tr("the pot is empty")
    return lang.tr("pays the player on the right") if value == RE else lang.tr("safe")


def _consequences(told: Sequence[Event], names: Names, lang: Language) -> tuple[Caption, ...]:
    captions: list[Caption] = []
    for event in told:
        if isinstance(event, Pay) and event.to != POT:
            captions.append(Caption(f"→ {names[event.to]}", Style.NAME))
        elif isinstance(event, Comeback):
            captions.append(Caption(lang.tr("is back!"), Style.CHEER))
        elif isinstance(event, Out):
            captions.append(Caption(lang.tr("{name} is out", name=names[event.seat]), Style.QUIET))
    return tuple(captions)


TABLEAU = _Tableau()
