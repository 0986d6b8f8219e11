"""Sette e mezzo on the table: cards, a bet and a balance at each seat, and the hand in play."""

from collections.abc import Sequence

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
    Held,
    Hit,
    Pay,
    SevenAndAHalf,
    Standing,
    View,
)
from engine.presentation.games.sette_e_mezzo.events import verdict
from engine.presentation.games.sette_e_mezzo.totals import brief, in_sight, money, signed, written
from engine.presentation.tableau.game_tableau import GameTableau
from engine.presentation.tableau.model import (
    Amount,
    Card,
    Fly,
    Motion,
    Pile,
    Seat,
    Shout,
    Tableau,
    Tone,
    coin_of,
    coins,
    face_down,
    flying,
    neapolitan,
    seat_spot,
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

    def lay(self, view: View, names: Names, lang: Language) -> Tableau:
        rules, playing = view.rules, _whose_hand(view)
        bets = coins(money(view.at_stake, view), rules.stake, lang)
        headline = lang.tr("Hand {number} of {hands}", number=view.hand, hands=rules.hands)
        return Tableau(
            tuple(_seat(seat, seat == playing, view, lang) for seat in range(len(names))),
            (_in_play(playing, view, names, lang), Pile(_BETS, lang.tr("Bets"), amount=bets)),
            headline=headline if view.hand else lang.tr("Who takes the bank?"),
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


def _seat(seat: int, is_in_play: bool, view: View, lang: Language) -> Seat:
    held, balance, rules = view.held[seat], view.balances[seat], view.rules
    # Nobody starts with money here, so a zero would read as having none left.
    text = signed(balance, view, lang) if balance else lang.tr("even")
    amount = Amount(text, balance // rules.stake, coin_of(rules.currency))
    if view.draw:
        drawn = view.draw[seat]
        return Seat(amount=amount, cards=(neapolitan(drawn, lang),) if drawn else ())
    note = _note(seat, view, lang)
    return Seat(
        amount=amount,
        cards=tuple(_card(card, lang) for card in held.cards),
        note=note,
        total=in_sight(held) if note or held.total else "",
        tone=_tone(held),
        has_won=seat in view.winners,
        is_in_play=is_in_play,
    )


def _card(card: NeapolitanCard | None, lang: Language) -> Card:
    if card is None:
        return face_down(lang)
    if card == MATTA:
        return replace(neapolitan(card, lang, Tone.GOLD), worth="★")
    return replace(neapolitan(card, lang), worth="½" if value_of(card) >= FANTE else "")


def _note(seat: int, view: View, lang: Language) -> str:
    held = view.held[seat]
    if held.standing is Standing.BUST:
        return lang.tr("bust")
    if seat == view.banker:
        return lang.tr("BANK")
    if held.gain is not None:
        return signed(held.gain, view, lang)
    bet = brief(held.bet, view, lang) if held.bet else ""
    return lang.tr("you bet {money}", money=bet) if bet and seat == view.seat else bet


def _tone(held: Held) -> Tone:
    if held.standing is Standing.BUST or (held.bet and (held.gain or 0) < 0):
        return Tone.BAD
    if held.standing in (Standing.REALE, Standing.SEVEN_AND_A_HALF):
        return Tone.GOLD
    return Tone.GOOD if held.bet and held.gain else Tone.PLAIN


TABLEAU = _Tableau()
