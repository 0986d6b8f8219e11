"""Mercante in fiera on the table: everyone's pictures face up, round the merchant's stall."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from engine.games.mercante_in_fiera import (
    Bid,
    Call,
    Count,
    Deal,
    Market,
    Prize,
    Sold,
    View,
)
from engine.games.protocol import Event, Move, Prompt
from engine.presentation.games.mercante_in_fiera import events, stall
from engine.presentation.games.mercante_in_fiera.patter import FAREWELLS
from engine.presentation.games.mercante_in_fiera.stall import STALL, figure, picture
from engine.presentation.games.mercante_in_fiera.subjects import SUBJECTS
from engine.presentation.tableau.game_tableau import GameTableau
from engine.presentation.tableau.model import (
    PICTURES_BACK,
    Amount,
    Card,
    Fly,
    Motion,
    Pile,
    Seat,
    Shout,
    Spoken,
    Spot,
    Status,
    Tableau,
    Tone,
    card_spot,
    coin_of,
    flying,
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
)
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Kind, Names
from engine.text.cleaning import BOT_MARK

_COINS = 4
"""In the air at once."""


class _Tableau(GameTableau[View]):
    pack = "mercante"
    back = PICTURES_BACK
    hand = 5
    is_open = True
    emblem = ("card-mercante-2", "card-mercante-21", "card-mercante-1")
    timings: ClassVar = {Sold: Timing(lands=0.25), Prize: Timing(rests=0.5)}

    def lay(self, view: View, names: Names, lang: Language) -> Tableau:
        return Tableau(
            tuple(_seat(view, seat, lang) for seat in range(len(names))),
            (stall.held_up(view, names, lang), *stall.prizes(view, lang)),
            prizes=tuple(stall.prizes_won(view, names, lang)) if view.winners else (),
            headline=stall.headline(view, lang),
            verdict=events.verdict(view, names, lang) if view.winners else "",
        )

    def motions(self, event: Event, view: View, lang: Language) -> Sequence[Motion]:
        coin = coin_of(view.rules.currency)
        match event:
            case Deal(seat):
                return [Fly(flying(PICTURES_BACK), STALL, seat_spot(seat))]
            case Sold(seat, amount) if amount:
                payee = STALL if view.called else stall.prize_spot(0)
                return [Fly(coin, seat_spot(seat), payee, count=_COINS)]
            case Market():
                return [Shout(lang.tr("The market"))]
            case Prize(_, seat):
                place = stall.prize_spot(events.place_of(event, view))
                return [Fly(coin, place, seat_spot(seat), count=_COINS)]
        return []

    def spoken(self, event: Event, view: View, names: Names, lang: Language) -> Sequence[Spoken]:
        """The merchant says what the log does. Of a bid, he gives only the price."""
        if isinstance(event, Bid):
            said = [f"{lang.money(view.rules.money(event.amount))}!"]
        elif isinstance(event, Count):
            said = [lang.say(stall.COUNTS[event.number])]
        else:
            lines = events.narrate(event, view, names, lang)
            said = [line.text.replace(BOT_MARK, "") for line in lines if line.kind != Kind.DETAIL]
        interrupts = isinstance(event, Bid | Count | Sold | Call | Prize)
        return [Spoken(" ".join(said), lang.code, interrupts)] if said else []

    def is_payment(self, event: Event, motions: Sequence[Motion]) -> bool:
        """A price stays at the stall for as long as it matters."""
        return False

    def spot(self, prompt: Prompt, move: Move) -> Spot | None:
        """The offers follow `keep`, in the order of the hand."""
        return card_spot(prompt.seat, prompt.moves.index(move) - 1) if move.cards else None

    def label(self, view: View, move: Move, names: Names, lang: Language) -> str:
        if not move.cards:
            return ""
        return lang.tr("Sell {card}", card=SUBJECTS[int(move.cards[0])].called)

    def header(self, view: View, lang: Language) -> str:
        return stall.headline(view, lang).lower()

    def spotlight(
        self, now: Snapshot[View], laid: Tableau, names: Names, lang: Language
    ) -> Spotlight:
        view = now.view
        held = stall.held_up(view, names, lang)
        name = Caption(held.caption, Style.NAME)
        if sale := view.sale:
            price, count = Caption(held.total, Style.SHOUT), Caption(held.detail, Style.ALARM)
            return Spotlight(sale.bidder, held.hand, (price, name, count))
        if last := view.sold or (view.paid and view.paid[-1]):
            captions = Caption(held.detail, Style.SHOUT), name, Caption(held.total, Style.GOLD)
            return Spotlight(last.seat, held.hand, captions)
        if view.turn is not None:
            card = int(now.choice.cards[0]) if now.choice and now.choice.cards else None
            cards = (picture(card or view.hands[view.turn][0], lang),) if now.prompt else held.hand
            return Spotlight(view.turn, cards, (name, Caption(held.detail, Style.GOLD)))
        if not view.called:
            return Spotlight(None, held.hand)
        lost = view.called[-1]
        said = *who(names[lost.seat], lang.tr("loses it")), Caption(lang.say(FAREWELLS[lost.card]))
        return Spotlight(lost.seat, held.hand, said, tones=((lost.seat, Tone.BAD),))

    def aside(self, now: Snapshot[View], laid: Tableau, lang: Language) -> tuple[Caption, ...]:
        view, prizes = now.view, laid.piles[1:]
        pot = the_pot(view.rules.money(view.pot), view.rules.stake, lang)
        return pot, *(Caption(_in_brief(prize), Style.QUIET) for prize in prizes)

    def hand_of(self, view: View, seat: int, whose: str, lang: Language) -> Spotlight | None:
        cards = tuple(picture(card, lang) for card in view.hands[seat])
        return Spotlight(seat, cards, title=whose or lang.tr("Yours")) if cards else None


def _in_brief(prize: Pile) -> str:
    assert prize.card
    assert prize.amount
    return f"{prize.caption} {prize.card.name if prize.card.identity else prize.amount.text}"


def _seat(view: View, seat: int, lang: Language) -> Seat:
    """It shows its purse while there is bidding to come, and in the end what it made."""
    hand, money = view.hands[seat], view.purses[seat]
    note, tone = _note(view, seat, lang)
    text, held = figure(money, view, lang), events.so_many(len(hand), lang)
    purse, coin = lang.tr("purse"), coin_of(view.rules.currency)
    is_calling = bool(view.called) and not stall.is_market(view)
    holds = lang.say(SUBJECTS[hand[0]].name) if len(hand) == 1 else held
    brief = (note or held) if is_calling else text
    status = Status(f"{purse} {text}", note=note or holds, tone=tone, brief=brief)
    amount = Amount(text, money, coin, label=purse)
    if view.winners:
        money = view.balances[seat]
        status = Status(text := "+" * (money > 0) + figure(money, view, lang))
        amount = Amount(text, money, coin)
    elif note and tone is not Tone.GOLD:
        # Over the cards it would seem to be about one of them. A bid is at the stall already.
        amount = Amount(note, money)
    return Seat(
        amount=amount,
        cards=tuple(_cards(view, seat, lang)),
        tone=tone,
        has_won=seat in view.winners,
        status=status,
    )


def _note(view: View, seat: int, lang: Language) -> tuple[str, Tone]:
    sale = view.sale
    if sale and sale.bidder == seat:
        return lang.tr("bids {money}", money=figure(sale.price, view, lang)), Tone.GOLD
    if sale and sale.offer and sale.offer.seat == seat:
        return lang.tr("selling"), Tone.PLAIN
    if won := sum(prize.amount for prize in view.paid if prize.seat == seat):
        return lang.tr("won {money}", money=figure(won, view, lang)), Tone.GOOD
    return "", Tone.FADED if view.called and not view.hands[seat] else Tone.PLAIN


def _cards(view: View, seat: int, lang: Language) -> Iterator[Card]:
    """Those that are called stay in their places, until the table is cleared for the market."""
    cleared = len(SUBJECTS) - 2 * view.rules.prizes
    gone = view.called[cleared:] if len(view.called) >= cleared else view.called
    tones = dict.fromkeys(view.hands[seat], Tone.PLAIN)
    tones |= {call.card: Tone.FADED for call in gone if call.seat == seat}
    if gone and gone[-1].seat == seat and not view.paid:
        tones[gone[-1].card] = Tone.BAD
    for card, tone in sorted(tones.items()):
        is_new = view.sold and card in view.sold.cards
        has_won = any(prize.card == card for prize in view.paid)
        is_on_sale = view.sale and view.sale.offer and view.sale.offer.card == card
        yield picture(card, lang, Tone.GOLD if is_new or has_won or is_on_sale else tone)


TABLEAU = _Tableau()
