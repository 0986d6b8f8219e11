"""Each event of Sette e mezzo in a sentence. A card here is one that this viewer may know."""

from engine.games.common import DealerDraw, DealerTie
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
    Settled,
    SevenAndAHalf,
    Show,
    Stand,
    Standing,
    View,
    Win,
)
from engine.phrases import phrase
from engine.presentation.games.sette_e_mezzo.totals import money, spoken
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Kind, Line, Names, dealer_tie, named, the_win


def narrate(event: Event, view: View, names: Names, lang: Language) -> list[Line]:
    match event:
        case DealerTie():
            return [dealer_tie(event, names, lang)]
        case Deal(_, card):
            return [Line(_dealt(card, view, lang))] if card else []
        case Hit(seat, card) | Show(seat, card):
            return _turned(event, names[seat], card, view.held[seat], lang)
        case Bust() | SevenAndAHalf() | BankPasses():
            return [Line(_moment(event, view, names, lang), Kind.MOMENT)]
        case Pay():
            return [Line(_payment(event, view, names, lang))]
        case Win():
            return [verdict(view, names, lang)]
    return [Line(_sentence(event, view, names, lang))]


def verdict(view: View, names: Names, lang: Language) -> Line:
    (name, *others), prize = named(view.winners, names), money(max(view.balances), view)
    if not others:
        return the_win(name, prize, lang)
    if prize.amount:
        sentence = phrase("{name} wins the game together with {names}: each takes {prize}!")
    else:
        sentence = phrase("{name} wins the game together with {names}: all end level!")
    return Line(lang.say(sentence, name=name, names=tuple(others), prize=prize), Kind.MOMENT)


def the_matta(held: Held, lang: Language) -> list[str]:
    if held.matta is None:
        return []
    return [lang.tr("The matta counts {total}.", total=spoken(held.matta, lang))]


def _dealt(card: str, view: View, lang: Language) -> str:
    if card == MATTA:
        return lang.tr("Your card is the matta: it will count whatever suits you best.")
    total = spoken(view.total or 0, lang)
    return lang.tr(
        "Your card is {card}, worth {total}.", card=lang.the_neapolitan(card), total=total
    )


def _turned(event: Event, name: str, card: str, held: Held, lang: Language) -> list[Line]:
    if isinstance(event, Show):
        sentence = phrase("{name} shows {card}, and has {total}.")
    elif held.shown:
        sentence = phrase("{name} takes {card}, and has {total}.")
    elif held.total is not None:
        sentence = phrase("{name} takes {card}. You have {total}.")
    else:
        sentence = phrase("{name} takes {card}.")
    shown = lang.tr("the matta") if card == MATTA else lang.the_neapolitan(card)
    said = lang.say(sentence, name=name, card=shown, total=spoken(held.total or 0, lang))
    return [Line(text) for text in (said, *the_matta(held, lang))]


def _moment(
    event: Bust | SevenAndAHalf | BankPasses, view: View, names: Names, lang: Language
) -> str:
    name = names[event.seat]
    match event:
        case Bust(view.banker):
            return lang.tr("The bank is bust! {name} pays everyone who is still in.", name=name)
        case Bust():
            return lang.tr("{name} is bust!", name=name)
        case SevenAndAHalf(reale=True):
            return lang.tr("Reale! {name} has seven and a half in two cards.", name=name)
        case SevenAndAHalf():
            return lang.tr("Sette e mezzo! {name} needs no more cards.", name=name)
    if view.rules.bank == "reale":
        return lang.tr("The reale takes the bank: it passes to {name}!", name=names[event.to])
    return lang.tr("The bank passes to the right, to {name}.", name=names[event.to])


def _payment(pay: Pay, view: View, names: Names, lang: Language) -> str:
    assert view.banker is not None
    loses = pay.to == view.banker
    seat = pay.seat if loses else pay.to
    held, bank = view.held[seat], view.held[view.banker]
    if held.standing is Standing.BUST:
        sentence = phrase("{name} pays {money} to the bank.")
    elif loses and bank.standing is Standing.REALE and held.standing is not Standing.REALE:
        sentence = phrase("Nothing beats the bank's reale: {name} pays {money}.")
    elif loses and held.total == bank.total:
        sentence = phrase("A tie goes to the bank: {name} pays {money}.")
    elif loses:
        sentence = phrase("The bank has more: {name} pays {money}.")
    elif held.standing is Standing.REALE:
        sentence = phrase("A reale is paid double: {name} gets {money}.")
    elif bank.standing is Standing.BUST:
        sentence = phrase("The bank pays {money} to {name}.")
    else:
        sentence = phrase("{name} beats the bank, and gets {money}.")
    return lang.say(sentence, name=names[seat], money=money(pay.amount, view))


def _sentence(event: Event, view: View, names: Names, lang: Language) -> str:
    match event:
        case DealerDraw(seat, card):
            drawn = lang.the_neapolitan(card)
            return lang.tr("For the bank, {name} draws {card}.", name=names[seat], card=drawn)
        case Hand(banker):
            sentence = phrase("Hand {number} of {hands}: {name} has the bank, and deals.")
            return lang.say(sentence, number=view.hand, hands=view.rules.hands, name=names[banker])
        case Bet(seat, amount):
            return lang.tr("{name} bets {money}.", name=names[seat], money=money(amount, view))
        case Stand(seat) if seat == view.banker:
            total = spoken(view.held[seat].showing, lang)
            return lang.tr("{name} stands on {total}.", name=names[seat], total=total)
        case Stand(seat):
            return lang.tr("{name} stands.", name=names[seat])
        case PackEmpty(seat):
            return lang.tr("No cards are left, so {name} must stand.", name=names[seat])
    assert isinstance(event, Settled)
    if event.gain > 0:
        sentence = phrase("The hand is over: {name} makes {money} as the bank.")
    elif event.gain < 0:
        sentence = phrase("The hand is over: {name} loses {money} as the bank.")
    else:
        sentence = phrase("The hand is over: {name} breaks even as the bank.")
    return lang.say(sentence, name=names[event.banker], money=money(abs(event.gain), view))
