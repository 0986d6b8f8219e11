"""The merchant's stall: what he holds up, and the prizes that lie beside it."""

from collections.abc import Iterator
from functools import cache

from engine.games.mercante_in_fiera import Sale, View
from engine.phrases import phrase
from engine.presentation.games.mercante_in_fiera.events import PLACES, place_of, which_lot
from engine.presentation.games.mercante_in_fiera.subjects import SUBJECTS
from engine.presentation.tableau.model import (
    MERCHANTS_BACK,
    PICTURE,
    PICTURES_BACK,
    Card,
    Pile,
    Prize,
    Tone,
    coins,
    face_down,
)
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names

STALL = "stall"
COUNTS = ("", phrase("Going once!"), phrase("Going twice!"))
_ORDINALS = phrase("1st"), phrase("2nd"), phrase("3rd"), phrase("4th"), phrase("5th"), phrase("6th")


@cache
def picture(card: int, lang: Language, tone: Tone = Tone.PLAIN) -> Card:
    return Card(f"{PICTURE}{card}", lang.say(SUBJECTS[card].name), tone)


def prize_spot(place: int) -> str:
    return f"prize-{place}"


def figure(amount: int, view: View, lang: Language) -> str:
    return coins(view.rules.money(amount), view.rules.step, lang).text


def cards_left(view: View) -> int:
    return sum(map(len, view.hands))


def is_market(view: View) -> bool:
    return bool(view.called and (view.market or view.sale or view.sold))


def headline(view: View, lang: Language) -> str:
    if is_market(view):
        return lang.tr("The market")
    if view.sale or view.sold:
        return which_lot(view, lang)
    if view.paid:
        return lang.tr("The prizes")
    return lang.tr("{count} cards left", count=cards_left(view)) if view.called else ""


def held_up(view: View, names: Names, lang: Language) -> Pile:
    """Its caption stays the buyer's name when a lot is sold, so that the same cards are turned."""
    if sale := view.sale:
        bidder = lang.tr("Who bids?") if sale.bidder is None else names[sale.bidder]
        price = figure(sale.price, view, lang) if sale.price else ""
        return _stall(_on_sale(sale, view, lang), bidder, lang.say(COUNTS[sale.count]), price)
    if sold := view.sold:
        cards = tuple(picture(card, lang) for card in sold.cards)
        if sold.amount:
            return _stall(
                cards, names[sold.seat], lang.tr("Sold!"), figure(sold.amount, view, lang)
            )
        return _stall(cards, names[sold.seat], lang.tr("No bids"))
    if view.paid:
        prize = view.paid[-1]
        card, place = picture(prize.card, lang, Tone.GOLD), lang.say(PLACES[place_of(prize, view)])
        return _stall((card,), names[prize.seat], place, figure(prize.amount, view, lang))
    if view.turn is not None:
        back = face_down(lang, MERCHANTS_BACK)
        return _stall((back,), names[view.turn], lang.tr("Anything to sell?"))
    if view.called:
        card = picture(view.called[-1].card, lang)
        loser = lang.tr("{name} loses it", name=names[view.called[-1].seat])
        return _stall((card,), card.name, loser)
    return _stall((face_down(lang, PICTURES_BACK),), "", "")


def prizes(view: View, lang: Language) -> Iterator[Pile]:
    turned = dict(enumerate(view.winning)) | {place_of(p, view): p.card for p in view.paid}
    for place, share in enumerate(view.shares):
        card = picture(turned[place], lang) if place in turned else face_down(lang, MERCHANTS_BACK)
        amount = coins(view.rules.money(share), view.rules.step, lang)
        yield Pile(prize_spot(place), lang.say(_ORDINALS[place]), card, amount)


def prizes_won(view: View, names: Names, lang: Language) -> Iterator[Prize]:
    for ordinal, won in zip(_ORDINALS, reversed(view.paid), strict=False):
        name = f"{lang.say(ordinal)} {lang.say(SUBJECTS[won.card].name)}"
        yield Prize(name, figure(won.amount, view, lang), names[won.seat], Tone.FADED)


def _on_sale(sale: Sale, view: View, lang: Language) -> tuple[Card, ...]:
    known = (sale.offer.card,) if sale.offer else view.stock[: sale.size]
    cards = tuple(picture(card, lang) for card in known)
    return cards or (face_down(lang, PICTURES_BACK),) * sale.size


def _stall(cards: tuple[Card, ...], caption: str, detail: str, price: str = "") -> Pile:
    return Pile(STALL, caption, hand=cards, total=price, is_main=True, detail=detail)
