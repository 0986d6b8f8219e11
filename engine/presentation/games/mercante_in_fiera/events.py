"""What happens at the fair, in sentences. However many bid, a sale is a few lines."""

from collections.abc import Iterator

from engine.games.mercante_in_fiera import (
    Ask,
    Bid,
    Call,
    Count,
    Deal,
    Keep,
    Lot,
    Market,
    Offer,
    Prize,
    Sale,
    Sold,
    View,
    lots_for,
)
from engine.games.protocol import Event
from engine.phrases import Phrase, phrase
from engine.presentation.games.mercante_in_fiera.patter import FAREWELLS, LAST_PITCH, PITCHES
from engine.presentation.games.mercante_in_fiera.subjects import SUBJECTS, listed
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Kind, Line, Names, named

PLACES = (
    phrase("First prize"),
    phrase("Second prize"),
    phrase("Third prize"),
    phrase("Fourth prize"),
    phrase("Fifth prize"),
    phrase("Sixth prize"),
)


def narrate(event: Event, view: View, names: Names, lang: Language) -> Iterator[Line]:
    money = view.rules.money
    match event:
        case Deal(seat, cards):
            yield from _deal(len(cards), view, lang) if seat == 0 else ()
        case Lot(size):
            yield from _lot(size, view, lang)
        case Bid(seat, amount):
            bid = lang.tr("{name} bids {money}.", name=names[seat], money=money(amount))
            yield Line(bid, Kind.PASSING)
        case Count(number):
            assert view.sale
            kind = Kind.GAME if number == 1 else Kind.PASSING
            yield Line(_count(view.sale, view, names, lang), kind)
        case Sold():
            yield from map(Line, _sold(event, view, names, lang))
        case Call(card, seat):
            lost = lang.tr("{name} loses {card}.", name=names[seat], card=SUBJECTS[card].called)
            yield Line(f"{lost} {lang.say(FAREWELLS[card])}")
        case Market(seats):
            yield from _market(seats, view, names, lang)
            yield from _next_seller(view, names, lang)
        case Ask():
            yield from _next_seller(view, names, lang)
        case Offer(seat, card):
            values = {"name": names[seat], "card": SUBJECTS[card].called}
            yield Line(lang.tr("{name} puts {card} up for sale.", **values))
        case Keep(seat):
            yield Line(lang.tr("{name} sells nothing.", name=names[seat]))
            yield from _next_seller(view, names, lang)
        case Prize():
            yield Line(prize_won(event, view, names, lang), Kind.MOMENT)
        case _:
            yield Line(verdict(view, names, lang), Kind.MOMENT)


def narrate_mine(event: Event, view: View, seat: int, lang: Language) -> list[str]:
    if isinstance(event, Deal) and event.seat == seat:
        return [my_cards(view, seat, lang)]
    if isinstance(event, Sold) and event.seat == seat and event.amount:
        return [my_purse(view, seat, lang)]
    if isinstance(event, Call) and event.seat == seat:
        if left := len(view.hands[seat]):
            return [lang.trn("You have {n} card left.", "You have {n} cards left.", left)]
        return [lang.tr("That was your last card.")]
    return []


def my_cards(view: View, seat: int, lang: Language) -> str:
    if not view.hands[seat]:
        return lang.tr("You have no cards left.")
    return lang.tr("Your cards: {cards}.", cards=listed(view.hands[seat]))


def my_purse(view: View, seat: int, lang: Language) -> str:
    return lang.tr("You have {money} left to bid.", money=view.rules.money(view.purses[seat]))


def so_many(cards: int, lang: Language) -> str:
    """Not Tombola's template: its cards have another name in Italian."""
    return lang.trn("{count} card", "{count} cards", cards, count=cards)


def pitch(view: View) -> Phrase:
    is_last = view.sales == lots_for(len(view.hands))
    return LAST_PITCH if is_last else PITCHES[(view.sales - 1) % len(PITCHES)]


def which_lot(view: View, lang: Language) -> str:
    return lang.tr("Lot {number} of {lots}", number=view.sales, lots=lots_for(len(view.hands)))


def place_of(prize: Prize, view: View) -> int:
    """0 for the first prize."""
    return view.rules.prizes - 1 - view.paid.index(prize)


def prize_won(prize: Prize, view: View, names: Names, lang: Language) -> str:
    return lang.tr(
        "{prize}: {card}! {name} takes {money}.",
        prize=PLACES[place_of(prize, view)],
        card=SUBJECTS[prize.card].called,
        name=names[prize.seat],
        money=view.rules.money(prize.amount),
    )


def verdict(view: View, names: Names, lang: Language) -> str:
    (name, *others), gain = named(view.winners, names), view.rules.money(max(view.balances))
    if not others:
        sentence = phrase("{name} wins the game, {prize} up!")
    elif gain.amount:
        sentence = phrase("{name} wins the game together with {names}: each is {prize} up!")
    else:
        sentence = phrase("{name} wins the game together with {names}: all end level!")
    return lang.say(sentence, name=name, names=tuple(others), prize=gain)


def holding(seat: int, view: View, names: Names, lang: Language) -> str:
    return lang.tr("{name} holds: {cards}.", name=names[seat], cards=listed(view.hands[seat]))


def _deal(each: int, view: View, lang: Language) -> Iterator[Line]:
    yield Line(
        lang.trn(
            "Each player pays {stake}, and is dealt {n} card.",
            "Each player pays {stake}, and is dealt {n} cards.",
            each,
            stake=view.rules.money(view.rules.stake),
        )
    )
    if view.winning:
        yield Line(lang.tr("The cards that will win: {cards}.", cards=listed(view.winning)))


def _lot(size: int, view: View, lang: Language) -> Iterator[Line]:
    yield Line(f"{which_lot(view, lang)}: {so_many(size, lang)}. {lang.say(pitch(view))}")
    if view.stock:
        yield Line(lang.tr("Face down: {cards}.", cards=listed(view.stock[:size])), Kind.DETAIL)


def _count(sale: Sale, view: View, names: Names, lang: Language) -> str:
    """One gives the price again, for whoever was spared the bids."""
    if sale.count > 1:
        return lang.tr("Going twice!")
    if sale.bidder is None:
        return lang.tr("No bids? Going once!")
    price = view.rules.money(sale.price)
    return lang.tr("{money} from {name}. Going once!", money=price, name=names[sale.bidder])


def _sold(sold: Sold, view: View, names: Names, lang: Language) -> Iterator[str]:
    name, price, card = names[sold.seat], view.rules.money(sold.amount), SUBJECTS[sold.cards[0]]
    if view.called and sold.amount:
        sentence = phrase("Sold! {name} buys {card} for {money}.")
    elif view.called:
        sentence = phrase("Nobody bids, so {name} keeps {card}.")
    elif sold.amount:
        sentence = phrase("Sold to {name} for {money}!")
    elif len(view.hands[sold.seat]) - len(sold.cards) in map(len, view.hands):
        sentence = phrase("Nobody bids: it goes free to {name}, first of those with fewest cards.")
    else:
        sentence = phrase("Nobody bids: it goes free to {name}, who has fewest cards.")
    yield lang.say(sentence, name=name, card=card.called, money=price)
    if not view.called:
        yield lang.tr("The lot: {cards}.", cards=listed(sold.cards))
    if not (view.called or view.unsold):
        pot = view.rules.money(view.pot)
        yield lang.tr("All is sold, and the pot holds {money}. Now for the losers!", money=pot)


def _market(seats: tuple[int, ...], view: View, names: Names, lang: Language) -> Iterator[Line]:
    left = sum(map(len, view.hands))
    opens = lang.tr("The market opens! {count} cards are left, and half will win.", count=left)
    yield Line(opens, Kind.MOMENT)
    yield from (Line(holding(seat, view, names, lang), Kind.DETAIL) for seat in seats)


def _next_seller(view: View, names: Names, lang: Language) -> Iterator[Line]:
    if view.turn is not None:
        name = names[view.turn]
        yield Line(lang.tr("{name} may put a card up for sale.", name=name), Kind.DETAIL)
