"""Cucù on the table: a card and some lives at each seat, the deck and the pot."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import ClassVar

from msgspec.structs import replace

from engine.games.common import DealerDraw
from engine.games.cucu import (
    DECK,
    SWAP,
    Block,
    Deal,
    Did,
    Hand,
    Jump,
    Keep,
    Lose,
    Out,
    Showdown,
    Swap,
    View,
)
from engine.games.protocol import Event, Move
from engine.money import Money
from engine.phrases import Phrase, phrase
from engine.presentation.games.cucu.words import asked_next, last_hand
from engine.presentation.tableau.game_tableau import GameTableau
from engine.presentation.tableau.model import (
    Amount,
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
)
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names, named, the_win

_POT = "pot"
_LOWEST = phrase("lowest")
_MOST_IN_A_ROW = _MOST_NAMED = 3
_DID = {Did.KEPT: phrase("kept"), Did.SWAPPED: phrase("swapped"), Did.BLOCKED: phrase("stopped")}


class _Tableau(GameTableau[View]):
    pack = "neapolitan"
    hand = 1
    emblem = ("card-1c", "card-10d", "card-back")
    timings: ClassVar = {
        Swap: Timing(lands=0.7),
        Block: Timing(lands=0.25, rests=0.7, turns=0.25),
        Jump: Timing(lands=0.25, rests=0.7, turns=0.25),
        Showdown: Timing(lands=0.2, turns=0.2),
        Lose: Timing(lands=0.6),
    }
    suits_count = False

    def lay(self, view: View, names: Names, lang: Language) -> Tableau:
        rules, shown = view.rules, view.deck_card
        deck = neapolitan(shown, lang) if shown else face_down(lang)
        pot = coins(Money(view.pot, rules.currency), rules.stake, lang)
        worth = lang.tr("{money} for each life lost", money=_life(view, lang).text)
        prize = Money(view.prize, rules.currency)
        return Tableau(
            tuple(_seats(view, lang)),
            (
                Pile(DECK, lang.tr("Deck"), deck, is_stack=True),
                Pile(_POT, lang.tr("Pot"), amount=pot, detail=worth),
            ),
            headline=lang.tr("Hand {number}", number=view.hand) if view.hand else "",
            verdict="" if view.winner is None else the_win(names[view.winner], prize, lang).text,
        )

    def motions(self, event: Event, view: View, lang: Language) -> Sequence[Motion]:
        match event:
            case DealerDraw(seat) | Deal(seat):
                return [Fly(flying(), DECK, card_spot(seat))]
            case Swap(seat, other):
                here, there = card_spot(seat), _spot(other)
                return [Fly(flying(), here, there), Fly(flying(), there, here)]
            case Jump(seat, over):
                return [Fly("horse", card_spot(seat), _spot(asked_next(view, event)), _spot(over))]
            case Block(_, by):
                return [Shout("Cucù!", _spot(by))]
            case Lose(seats):
                return [motion for seat in seats for motion in _loss(seat, view, lang)]
        return []

    def label(self, view: View, move: Move, names: Names, lang: Language) -> str:
        if move != SWAP:
            return ""
        if isinstance(view.asks, int):
            return lang.tr("Swap with {name}", name=names[view.asks])
        return lang.tr("Swap with the deck")

    def header(self, view: View, lang: Language) -> str:
        stake = lang.tr("{stake} a life", stake=Money(view.rules.stake, view.rules.currency))
        return f"{lang.tr('hand {number}', number=view.hand)} · {stake}" if view.hand else stake

    def spotlight(
        self, now: Snapshot[View], laid: Tableau, names: Names, lang: Language
    ) -> Spotlight:
        view = now.view
        match event := now.event:
            case Block() | Jump():
                return _refusal(event, now, names, lang)
            case Showdown():
                return _showdown(now, laid, names, lang)
            case Lose() | Out():
                return _lowest(event, view, names, lang)
        actor = event.seat if isinstance(event, Keep | Swap) else view.turn
        owner = actor if view.seat is None or not view.card else view.seat
        cards = (face_down(lang),) if owner is None else laid.seats[owner].cards
        if isinstance(event, Swap) and now.coming and owner in (event.seat, event.other):
            cards = ()
        title = "" if owner is None else names[owner]
        if owner is not None and owner == view.seat and not now.is_shared:
            title = lang.tr("Your card")
        if not now.prompt:
            return Spotlight(actor, cards, _doings(view, event, names, lang), title)
        question = lang.tr("Keep, or swap with the deck?")
        if isinstance(view.asks, int):
            question = lang.tr("Keep, or swap with {name}?", name=names[view.asks])
        return Spotlight(actor, cards, _given(now, lang), title, question=question)

    def aside(self, now: Snapshot[View], laid: Tableau, lang: Language) -> tuple[Caption, ...]:
        pot = the_pot(Money(now.view.pot, now.view.rules.currency), now.view.rules.stake, lang)
        return pot, Caption(lang.tr("The deck"), Style.LABEL, (face_down(lang),), spot=DECK)

    def recap(self, event: Event, view: View, names: Names, lang: Language) -> str | None:
        """From one showdown until I have played again, or until the next."""
        if isinstance(event, Lose):
            return last_hand(event, view, names, lang)
        is_mine = isinstance(event, Keep | Swap | Block) and event.seat == view.seat
        return "" if is_mine or isinstance(event, Showdown | DealerDraw) else None


def _life(view: View, lang: Language) -> Amount:
    return coins(Money(view.rules.stake, view.rules.currency), view.rules.stake, lang)


def _loss(seat: int, view: View, lang: Language) -> list[Motion]:
    """A life is a stake, and goes in the pot."""
    life, spot = _life(view, lang), seat_spot(seat)
    return [Fly("heart", spot, _POT), Shout(f"-{life.text}", spot, Tone.BAD)]


def _spot(holder: int | str) -> Spot:
    return holder if isinstance(holder, str) else card_spot(holder)


def _seats(view: View, lang: Language) -> Iterator[Seat]:
    seats = zip(view.lives, view.draw or view.known, view.holding, view.did, strict=True)
    for number, (lives, face, holds, did) in enumerate(seats):
        note = _LOWEST if number in view.lowest else _DID[did] if did and not view.lowest else ""
        seat = _seat(lives, face, holds, note, lang)
        if number == view.winner:
            prize = Money(view.prize, view.rules.currency)
            seat = replace(seat, has_won=True, status=Status(lang.money(prize)))
        yield replace(seat, is_dealer=True) if number == view.dealer else seat


@lru_cache(maxsize=4096)
def _seat(lives: int, face: str | None, holds: bool, did: Phrase | str, lang: Language) -> Seat:
    note, mood = lang.say(did), Tone.BAD if did == _LOWEST else Tone.PLAIN
    tone = mood if lives or did == _LOWEST else Tone.FADED
    card = neapolitan(face, lang, mood) if face else face_down(lang)
    brief = "●" * lives if lives <= _MOST_IN_A_ROW else f"●{lives}"
    return Seat(
        amount=Amount(lang.trn("{n} life", "{n} lives", lives), lives, "heart", is_tally=True),
        cards=(card,) if face or holds else (),
        note=note,
        tone=tone,
        status=Status("" if lives else lang.tr("out"), lives, note, tone, brief),
    )


def _doings(view: View, event: Event | None, names: Names, lang: Language) -> tuple[Caption, ...]:
    match event:
        case Hand() | Deal() if view.dealer is not None:
            return who(names[view.dealer], lang.tr("deals"))
        case Keep(seat):
            return who(names[seat], lang.tr("keeps"))
        case Swap(seat, int(other)):
            return who(names[seat], lang.tr("swaps with {name}", name=names[other]))
        case Swap(seat):
            return who(names[seat], lang.tr("swaps with the deck"))
    return () if view.turn is None else who(names[view.turn], lang.tr("keep or swap?"), Style.PLAIN)


def _given(now: Snapshot[View], lang: Language) -> tuple[Caption, ...]:
    """The card that the last player has just taken from me."""
    swap = now.latest
    if not (isinstance(swap, Swap) and swap.got and swap.other == now.view.seat):
        return ()
    return who(lang.tr("You had"), lang.neapolitan(swap.got), Style.PLAIN)


def _refusal(event: Block | Jump, now: Snapshot[View], names: Names, lang: Language) -> Spotlight:
    asked = event.by if isinstance(event, Block) else event.over
    seat, title = (
        (asked, names[asked]) if isinstance(asked, int) else (event.seat, lang.tr("The deck"))
    )
    if now.coming:
        return Spotlight(event.seat, (face_down(lang),), title=title)
    if isinstance(event, Block):
        shout, result = lang.tr("CUCÙ!"), lang.tr("cannot swap")
    elif isinstance(onwards := asked_next(now.view, event), int):
        shout, result = lang.tr("JUMP!"), lang.tr("now asks {name}", name=names[onwards])
    else:
        shout, result = lang.tr("JUMP!"), lang.tr("now asks the deck")
    captions = Caption(shout, Style.SHOUT), *who(names[event.seat], result, Style.PLAIN)
    return Spotlight(seat, (neapolitan(event.card, lang),), captions, title)


def _showdown(now: Snapshot[View], laid: Tableau, names: Names, lang: Language) -> Spotlight:
    """All the cards turn together, even those that this viewer knows."""
    back = face_down(lang)
    gallery = tuple(
        Pile("", name, back if now.coming else seat.cards[0])
        for name, seat in zip(names, laid.seats, strict=True)
        if seat.cards
    )
    if now.coming:
        return Spotlight(None, (back,), gallery=gallery)
    return replace(_lowest(now.event, now.view, names, lang), gallery=gallery)


def _lowest(event: Event | None, view: View, names: Names, lang: Language) -> Spotlight:
    seat, count = event.seat if isinstance(event, Out) else view.lowest[0], len(view.lowest)
    card = neapolitan(view.shown[seat] or "", lang)
    losers = named(view.lowest, names)
    if count > _MOST_NAMED:
        losers = (lang.tr("{count} players", count=count),)
    captions = [Caption(lang.tr("LOWEST"), Style.SHOUT)]
    captions += (Caption(name, Style.STRONG) for name in losers)
    match event:
        case Out():
            captions = [Caption(lang.tr("{name} is out", name=names[seat]), Style.STRONG)]
        case Lose(()):
            captions.append(Caption(lang.tr("Nobody pays")))
        case Lose():
            captions.append(Caption(lang.trn("loses a life", "each lose a life", count)))
    tones = tuple((each, Tone.BAD) for each in view.lowest)
    return Spotlight(seat, (card,), tuple(captions), names[seat], tones=tones)


TABLEAU = _Tableau()
