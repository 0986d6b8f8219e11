"""Sette e mezzo on the table: cards, a bet and a balance at each seat, and the hand in play."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import ClassVar

from msgspec.structs import replace

from engine.cards import FANTE, NeapolitanCard, value_of
from engine.games.common import RIGHT, DealerDraw, round_from
from engine.games.protocol import Event
from engine.games.sette_e_mezzo import (
    MATTA,
    BankPasses,
    Bet,
    Bust,
    Deal,
    Hand,
    Held,
    Hit,
    PackEmpty,
    Pay,
    Rules,
    Settled,
    SevenAndAHalf,
    Show,
    Stand,
    Standing,
    View,
)
from engine.phrases import phrase
from engine.presentation.games.sette_e_mezzo.events import verdict
from engine.presentation.games.sette_e_mezzo.totals import brief, in_sight, money, signed, written
from engine.presentation.games.sette_e_mezzo.words import percent, still_in
from engine.presentation.tableau.game_tableau import GameTableau
from engine.presentation.tableau.model import (
    Amount,
    Card,
    Fly,
    Motion,
    Pile,
    Seat,
    Shout,
    Status,
    Tableau,
    Tone,
    coin_of,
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
)
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names

_MIDDLE, _BETS = "middle", "bets"
_MOST_COINS = 6
"""In the air at once."""


class _Tableau(GameTableau[View]):
    pack = "neapolitan"
    hand = 3
    emblem = ("card-7d", "card-10d", "card-back")
    timings: ClassVar = {
        Bet: Timing(lands=0.5),
        Hit: Timing(lands=0.4),
        Pay: Timing(lands=0.6),
        SevenAndAHalf: Timing(rests=0.6),
        BankPasses: Timing(rests=0.6),
    }
    draw_is_for = phrase("Who takes the bank?")

    def lay(self, view: View, names: Names, lang: Language) -> Tableau:
        rules, playing = view.rules, _whose_hand(view)
        bets = coins(money(view.at_stake, view), rules.stake, lang)
        headline = lang.tr("Hand {number} of {hands}", number=view.hand, hands=rules.hands)
        return Tableau(
            tuple(_seats(view, playing, lang)),
            (_in_play(playing, view, names, lang), Pile(_BETS, lang.tr("Bets"), amount=bets)),
            headline=headline if view.hand else lang.say(self.draw_is_for),
            verdict=verdict(view, names, lang).text if view.winners else "",
        )

    def motions(self, event: Event, view: View, lang: Language) -> Sequence[Motion]:
        coin = coin_of(view.rules.currency)
        match event:
            case DealerDraw(seat) | Deal(seat):
                return [Fly(flying(), _MIDDLE, seat_spot(seat))]
            case Hit():
                return [Fly(flying(), seat_spot(view.banker or 0), _MIDDLE)]
            case Bet(seat, amount):
                return [Fly(coin, seat_spot(seat), _BETS, count=_coins(amount, view))]
            case Pay(payer, payee, amount):
                origin = seat_spot(payer) if payer == view.banker else _BETS
                return [Fly(coin, origin, seat_spot(payee), count=_coins(amount, view))]
            case Bust(seat):
                return [Shout(lang.tr("BUST!"), seat_spot(seat), Tone.BAD)]
            case SevenAndAHalf(seat, reale):
                shout = lang.tr("REALE!") if reale else lang.tr("SETTE E MEZZO!")
                return [Shout(shout, seat_spot(seat))]
            case BankPasses(seat, heir):
                ends = seat_spot(seat), seat_spot(heir)
                return [Fly(flying(), *ends), Shout(lang.tr("TAKES THE BANK"), ends[1])]
        return []

    def header(self, view: View, lang: Language) -> str:
        hand = lang.tr("hand {number} of {hands}", number=view.hand, hands=view.rules.hands)
        return hand if view.hand else ""

    def spotlight(
        self, now: Snapshot[View], laid: Tableau, names: Names, lang: Language
    ) -> Spotlight:
        view, seat, event = now.view, _in_the_eye(now), now.event
        is_mine = seat == view.seat and not now.is_shared
        hand = _hand(view, seat, "" if is_mine else names[seat], lang)
        shouts = _shouts(event, view, seat, lang) if event else ()
        captions = (*shouts, *_stakes(now, seat, lang), *hand.captions)
        question, tones = "", tuple[tuple[int, Tone], ...]()
        if view.betting and now.choice and now.choice.target:
            question = lang.tr("Bet {money}?", money=money(now.choice.target, view))
        if isinstance(event, Pay) and not now.coming:
            tones = (event.seat, Tone.BAD), (event.to, Tone.GOOD)
        rivals: tuple[Pile, ...] = ()
        if view.seat in (None, seat) or (seat == view.banker and view.held[seat].shown):
            rivals = tuple(_rival(*each, view, names, lang) for each in still_in(view))
        return replace(hand, captions=captions, question=question, tones=tones, rivals=rivals)

    def aside(self, now: Snapshot[View], laid: Tableau, lang: Language) -> tuple[Caption, ...]:
        """A hand needs the whole width, and each bet is at its seat."""
        return ()

    def hand_of(self, view: View, seat: int, whose: str, lang: Language) -> Spotlight | None:
        return _hand(view, seat, whose, lang) if view.held[seat].cards else None


def _coins(amount: int, view: View) -> int:
    return min(amount // view.rules.stake, _MOST_COINS)


def _whose_hand(view: View) -> int | None:
    """The one that is being played, or was last."""
    if view.turn is not None or view.banker is None:
        return view.turn
    order = round_from(view.banker + RIGHT, len(view.held))
    played = [each for each in order if view.held[each].bet or view.held[each].shown]
    return played[-1] if played else None


def _in_play(seat: int | None, view: View, names: Names, lang: Language) -> Pile:
    """Until a hand is played, the pack."""
    if seat is None:
        return Pile(_MIDDLE, hand=(face_down(lang),), is_main=True)
    held = view.held[seat]
    caption = [lang.tr("Your hand") if seat == view.seat else names[seat]]
    caption += [lang.tr("the bank")] if seat == view.banker else []
    if held.matta is not None:
        caption.append(lang.tr("matta = {total}", total=written(held.matta)))
    cards = tuple(_card(card, lang) for card in held.cards)
    return Pile(_MIDDLE, " · ".join(caption), hand=cards, total=in_sight(held), is_main=True)


def _seats(view: View, playing: int | None, lang: Language) -> Iterator[Seat]:
    for number, (held, balance) in enumerate(zip(view.held, view.balances, strict=True)):
        seat = _seat(held, balance, number == view.banker, number == view.seat, view.rules, lang)
        if view.draw and (drawn := view.draw[number]):
            seat = replace(seat, cards=(neapolitan(drawn, lang),))
        if view.winners:
            final = Status(signed(balance, view.rules, lang))
            seat = replace(seat, has_won=number in view.winners, status=final)
        yield replace(seat, is_in_play=True) if number == playing else seat


@lru_cache(maxsize=4096)
def _seat(
    held: Held, balance: int, is_banker: bool, is_mine: bool, rules: Rules, lang: Language
) -> Seat:
    bet, text, tone = brief(held.bet, rules, lang), signed(balance, rules, lang), _tone(held)
    note, status = "", Status(text, tone=tone, total=in_sight(held))
    if is_banker:
        note = lang.tr("BANK")
        status = replace(status, note=note, tone=Tone.GOLD, brief=note)
    elif held.riding:
        note = lang.tr("you bet {money}", money=bet) if is_mine else bet
        said = lang.tr("bet {money}", money=bet)
        status = replace(status, note=said, brief=f"●{bet}", unsigned=said)
    elif held.gain:
        note, amount = signed(held.gain, rules, lang), brief(abs(held.gain), rules, lang)
        result = phrase("won {money}") if held.gain > 0 else phrase("lost {money}")
        status = replace(status, note=lang.say(result, money=amount))
    if held.standing is Standing.BUST:
        note = lang.tr("bust")
        status = status if is_banker else replace(status, note=note, tone=Tone.FADED)
    return Seat(
        # Nobody starts with money here, so a zero would read as having none left.
        amount=Amount(
            text if balance else lang.tr("even"), balance // rules.stake, coin_of(rules.currency)
        ),
        cards=tuple(_card(card, lang) for card in held.cards),
        note=note,
        total=in_sight(held) if note or held.total else "",
        tone=tone,
        status=status,
    )


@cache
def _card(card: NeapolitanCard | None, lang: Language) -> Card:
    if card is None:
        return face_down(lang)
    if card == MATTA:
        return replace(neapolitan(card, lang, Tone.GOLD), worth="★")
    return replace(neapolitan(card, lang), worth="½" if value_of(card) >= FANTE else "")


def _tone(held: Held) -> Tone:
    if held.standing is Standing.BUST or (held.bet and (held.gain or 0) < 0):
        return Tone.BAD
    if held.standing in (Standing.REALE, Standing.SEVEN_AND_A_HALF):
        return Tone.GOLD
    return Tone.GOOD if held.bet and held.gain else Tone.PLAIN


def _in_the_eye(now: Snapshot[View]) -> int:
    """Whose hand everyone is looking at. During the deal, each looks at their own."""
    view, banker = now.view, now.view.banker or 0
    match event := now.event:
        case Pay(payer, payee):
            return payee if payer == banker else payer
        case Hand() | Deal() if view.seat is not None:
            return view.seat
        case BankPasses(_, heir):
            return heir
        case Bet() | Hit() | Stand() | Show() | Bust() | SevenAndAHalf() | PackEmpty():
            return event.seat
    return banker if view.turn is None else view.turn


def _hand(view: View, seat: int, whose: str, lang: Language) -> Spotlight:
    held, subtitle = view.held[seat], ""
    if seat == view.banker:
        subtitle = lang.tr("the bank")
    elif held.bet:
        subtitle = lang.tr("{money} at stake", money=money(held.bet, view))
    matta = lang.tr("matta = {total}", total=written(held.matta)) if held.matta else ""
    return Spotlight(
        seat,
        tuple(_counted(card, lang) for card in held.cards),
        (Caption(matta),),
        whose or lang.tr("Your hand"),
        subtitle,
        in_sight(held),
        Tone.BAD if held.standing is Standing.BUST else Tone.PLAIN,
    )


@cache
def _counted(card: NeapolitanCard | None, lang: Language) -> Card:
    """Every card says what it counts, for where there is room to say nothing else."""
    laid = _card(card, lang)
    worth = laid.worth or (str(value_of(card)) if card else "?")
    return replace(laid, worth=worth, label="matta" if card == MATTA else "")


def _shouts(event: Event, view: View, seat: int, lang: Language) -> Iterator[Caption]:
    for shout in TABLEAU.motions(event, view, lang):
        if isinstance(shout, Shout):
            yield Caption(shout.text, Style.ALARM if shout.tone is Tone.BAD else Style.SHOUT)
    if isinstance(event, Pay | Settled) and (gain := view.held[seat].gain) is not None:
        yield Caption(signed(gain, view.rules, lang), Style.ALARM if gain < 0 else Style.SHOUT)


def _stakes(now: Snapshot[View], seat: int, lang: Language) -> Iterator[Caption]:
    """What the hand is up against."""
    view, bank = now.view, now.view.held[now.view.banker or 0]
    if seat == view.banker and bank.shown and view.at_stake:
        if now.prompt:
            yield Caption(
                lang.tr("a bust costs {money}", money=money(view.riding, view)), Style.GOLD
            )
        else:
            yield Caption(lang.tr("against {money}", money=money(view.at_stake, view)), Style.GOLD)
    elif seat != view.banker and bank.standing is Standing.BUST:
        yield Caption(lang.tr("the bank is bust"), Style.STRONG)
    elif seat != view.banker and bank.shown:
        yield Caption(lang.tr("bank: {total}", total=written(bank.showing)), Style.STRONG)
    if now.prompt and now.is_shared and view.risk:
        # At a shared keyboard, this seat has asked to look.
        yield Caption(lang.tr("{percent}% to bust", percent=percent(view.risk)))


def _rival(seat: int, held: Held, view: View, names: Names, lang: Language) -> Pile:
    return Pile(
        seat_spot(seat),
        lang.tr("You") if seat == view.seat else names[seat],
        hand=tuple(_counted(card, lang) for card in held.cards),
        total=lang.tr("reale") if held.standing is Standing.REALE else in_sight(held),
        detail=brief(held.bet, view.rules, lang),
    )


TABLEAU = _Tableau()
