"""Cucù in words. A card that is in an event or a view here is one that this viewer may know."""

from collections.abc import Sequence

from engine.games.common import DealerDraw, DealerTie, next_with
from engine.games.cucu import (
    DECK,
    Block,
    Deal,
    Did,
    Hand,
    Jump,
    Keep,
    Lose,
    Out,
    Rules,
    Showdown,
    Swap,
    View,
    Win,
)
from engine.games.protocol import Event, Prompt
from engine.money import Money
from engine.phrases import phrase
from engine.presentation.games.cucu.verbs import VERBS
from engine.presentation.words.game_words import GameWords
from engine.presentation.words.language import Language
from engine.presentation.words.lines import (
    Controls,
    Kind,
    Line,
    Names,
    Section,
    dealer_draw,
    dealing,
    how_to_choose,
    named,
    the_win,
)

_DID = {
    Did.KEPT: phrase("Kept their card."),
    Did.SWAPPED: phrase("Swapped their card."),
    Did.BLOCKED: phrase("Was stopped by a re."),
}


class _Words(GameWords[Rules, View]):
    tagline = phrase("One secret card: keep it or swap it. The lowest loses a life.")
    verbs = VERBS

    def primer(self, rules: Rules, lang: Language) -> list[str]:
        if rules.horse == "jumps":
            swap = lang.tr("Keep it or swap it: a re stops the swap, and a cavallo sends it on.")
        else:
            swap = lang.tr("Keep it or swap it: only a re stops the swap.")
        return [
            lang.tr("You get one secret card: the asso is the lowest, and the re the highest."),
            swap,
            lang.trn(
                "The lowest card loses a life, and you have only {n}.",
                "The lowest card loses a life: you have {n}, and the last player alive wins.",
                rules.lives,
            ),
        ]

    def narrate(self, event: Event, view: View, names: Names, lang: Language) -> Sequence[Line]:
        match event:
            case DealerDraw() | DealerTie():
                return [dealer_draw(event, lang.the_neapolitan, names, lang)]
            case Deal(_, card):
                return [Line(_my_card(card, lang))] if card else []
            case Swap():
                return _swap(event, view, names, lang)
            case Block() | Jump():
                return [Line(_refusal(event, view, names, lang), Kind.MOMENT)]
            case Showdown():
                return _showdown(event, names, lang)
            case Win(seat, amount):
                return _win(names[seat], amount, view.rules, lang)
        return [Line(_sentence(event, view, names, lang))]

    def ask(
        self, view: View, prompt: Prompt, names: Names, lang: Language, controls: Controls
    ) -> str:
        other = names[view.asks] if isinstance(view.asks, int) else None
        goal = lang.tr("Lowest card loses a life.")
        if controls is Controls.KEYS:
            look = "" if view.card else lang.tr("First look: Tab, then v.")
            return f"{look} {goal} {how_to_choose(lang)}".lstrip()
        if controls is Controls.TOUCH:
            if other is None:
                return f"{goal} {lang.tr('Keep yours, or swap it with the deck.')}"
            return f"{goal} {lang.tr('Keep yours, or swap it with {name}.', name=other)}"
        if view.card:
            held = lang.tr("You hold {card}.", card=lang.the_neapolitan(view.card))
        else:
            held = lang.tr("Type card to see your card.")
        if other is None:
            return f"{held} {goal} {lang.tr('Type keep, or swap to swap with the deck.')}"
        return f"{held} {goal} {lang.tr('Type keep, or swap to swap with {name}.', name=other)}"

    def meanwhile(self, event: Event, names: Names, lang: Language) -> str:
        if event == Lose(()):
            return lang.tr("All tie on their last life, so nobody loses it.")
        if isinstance(event, Showdown | Lose | Out):
            return lang.tr("Lowest card loses a life.")
        return dealing(lang) if isinstance(event, Hand | Deal) else ""

    def hint(self, view: View, seat: int, names: Names, lang: Language) -> str:
        if view.lives[seat] or view.winner is not None:
            return ""
        return lang.tr("You have no lives left. Stay and cheer: you are in the next game.")

    def secrets(self, view: View, names: Names, lang: Language) -> list[str]:
        if view.card is None:
            return []
        return [_my_card(view.card, lang)] + [
            lang.tr("You know that {name} holds {card}.", name=name, card=lang.the_neapolitan(card))
            for name, card, shown in zip(names, view.known, view.shown, strict=True)
            if card and card not in (shown, view.card)
        ]

    def look(self, view: View, names: Names, lang: Language) -> list[str]:
        currency = view.rules.currency
        if view.winner is not None:
            return [the_win(names[view.winner], Money(view.prize, currency), lang).text]
        lines = [_player(seat, view, name, lang) for seat, name in enumerate(names)]
        lines.append(lang.tr("The pot holds {money}.", money=Money(view.pot, currency)))
        if view.dealer is not None:
            lines.append(lang.tr("The dealer is {name}.", name=names[view.dealer]))
        return lines + self.secrets(view, names, lang)

    def terms(self, rules: Rules, lang: Language) -> str:
        lives = lang.trn(
            "{n} life, worth {stake}",
            "{n} lives, each worth {stake}",
            rules.lives,
            stake=Money(rules.stake, rules.currency),
        )
        return lives if rules.horse == "jumps" else f"{lives}, {lang.tr('no jumping cavallo')}"

    def rules(self, rules: Rules, lang: Language) -> list[Section]:
        aim = lang.trn(
            "Do not end a hand with the lowest card. You have {n} life, worth {stake}. The last "
            "player alive takes the pot.",
            "Do not end a hand with the lowest card. You have {n} lives, each worth {stake}. The "
            "last player alive takes the pot, and keeps their own lives.",
            rules.lives,
            stake=Money(rules.stake, rules.currency),
        )
        turn = lang.tr(
            "You get one card, which only you see. On your turn, keep it or swap it with the next "
            "player on your right, who cannot say no. The dealer goes last, and swaps with the "
            "deck."
        )
        re = lang.tr(
            "The highest card. Whoever is asked for it shows it and says “Cucù!”: there is no "
            "swap. A re on top of the deck stops the swap too."
        )
        if rules.horse == "jumps":
            cavallo = lang.tr(
                "Whoever is asked for it shows it and keeps it: the request jumps to the next "
                "player or, past the dealer, to the deck."
            )
        else:
            cavallo = lang.tr("House rule: it is a card like any other, and does not jump.")
        showdown = lang.tr(
            "Then everyone shows. The asso is lowest, and suits do not count. The lowest card puts "
            "a life in the pot, and so does any that ties with it. If that would leave nobody "
            "alive, nobody pays."
        )
        deal = lang.tr(
            "The highest card deals first. After each hand all 40 cards are shuffled, and the deal "
            "moves to the next living player on the right."
        )
        return [
            Section(lang.tr("The aim"), aim),
            Section(lang.tr("Keep or swap"), turn),
            Section(lang.tr("Re, the 10"), re, ("10d",)),
            Section(lang.tr("Cavallo, the 9"), cavallo, ("9s",)),
            Section(lang.tr("The lowest card"), showdown, ("1c",)),
            Section(lang.tr("The deal"), deal),
        ]


def asked_next(view: View, jump: Jump) -> int | str:
    """The seat, or the deck, that a cavallo sends the request on to."""
    return DECK if jump.over == view.dealer else next_with(view.lives, jump.over)


def last_hand(lose: Lose, view: View, names: Names, lang: Language) -> str:
    """Who paid, and for which card."""
    if not lose.seats or not (card := view.shown[lose.seats[0]]):
        return ""
    if len(lose.seats) > 1:
        return lang.tr("Last hand: {names} tied for lowest.", names=named(lose.seats, names))
    name, lowest = names[lose.seats[0]], lang.the_neapolitan(card)
    return lang.tr("Last hand: {name} lost with {card}.", name=name, card=lowest)


def _win(name: str, amount: int, rules: Rules, lang: Language) -> list[Line]:
    """The prize includes the winner's own lives, so it is more than the ledger will show."""
    gain = Money(amount - rules.lives * rules.stake, rules.currency)
    detail = lang.tr(
        "The others' lives were worth {gain}: that is {name}'s gain.", gain=gain, name=name
    )
    return [the_win(name, Money(amount, rules.currency), lang), Line(detail, Kind.DETAIL)]


def _my_card(card: str, lang: Language) -> str:
    return lang.tr("Your card is {card}.", card=lang.the_neapolitan(card))


def _swap(swap: Swap, view: View, names: Names, lang: Language) -> list[Line]:
    name = names[swap.seat]
    if swap.other == DECK:
        lines = [Line(lang.tr("{name} swaps with the deck.", name=name))]
    else:
        lines = [Line(lang.tr("{name} swaps with {other}.", name=name, other=names[swap.other]))]
    if swap.gave and swap.got:
        mine = (swap.gave, swap.got) if view.seat == swap.seat else (swap.got, swap.gave)
        gave, got = map(lang.the_neapolitan, mine)
        lines.append(Line(lang.tr("You give {gave} and get {got}.", gave=gave, got=got)))
    return lines


def _refusal(event: Block | Jump, view: View, names: Names, lang: Language) -> str:
    name, card = names[event.seat], lang.the_neapolitan(event.card)
    if isinstance(event, Jump):
        over = names[event.over]
        if isinstance(onwards := asked_next(view, event), int):
            sentence = phrase("{other} shows {card}: {name} asks {next}.")
            return lang.say(sentence, name=name, other=over, card=card, next=names[onwards])
        sentence = phrase("{other} shows {card}: {name} asks the deck.")
        return lang.say(sentence, name=name, other=over, card=card)
    if event.by == DECK:
        return lang.tr("Cucù! The deck shows {card}: {name} cannot swap.", name=name, card=card)
    sentence = phrase("Cucù! {other} shows {card}: {name} cannot swap.")
    return lang.say(sentence, name=name, other=names[event.by], card=card)


def _showdown(showdown: Showdown, names: Names, lang: Language) -> list[Line]:
    return [Line(lang.tr("Everyone shows their card."))] + [
        Line(
            lang.tr("{name} shows {card}.", name=name, card=lang.the_neapolitan(card)), Kind.DETAIL
        )
        for name, card in zip(names, showdown.cards, strict=True)
        if card
    ]


def _sentence(event: Event, view: View, names: Names, lang: Language) -> str:
    match event:
        case Hand(dealer):
            return lang.tr(
                "Hand {number}: {name} deals one card each.", number=view.hand, name=names[dealer]
            )
        case Keep(seat):
            return lang.tr("{name} keeps their card.", name=names[seat])
        case Lose(()):
            return lang.tr("All tie on their last life, so nobody loses it.")
        case Lose((seat,)) if view.lives[seat]:
            return lang.trn(
                "{name} has the lowest card, and loses a life: {n} is left.",
                "{name} has the lowest card, and loses a life: {n} are left.",
                view.lives[seat],
                name=names[seat],
            )
        case Lose((seat,)):
            name = names[seat]
            return lang.tr("{name} has the lowest card, and loses their last life.", name=name)
        case Lose(seats):
            return lang.tr("{names} tie for lowest: each loses a life.", names=named(seats, names))
    assert isinstance(event, Out)
    return lang.tr("{name} is out of the game.", name=names[event.seat])


def _player(seat: int, view: View, name: str, lang: Language) -> str:
    if not view.lives[seat]:
        return lang.tr("{name} is out of the game.", name=name)
    lives = view.lives[seat]
    sentences = [lang.trn("{name} has {n} life.", "{name} has {n} lives.", lives, name=name)]
    if did := view.did[seat]:
        sentences.append(lang.say(_DID[did]))
    if card := view.shown[seat]:
        sentences.append(lang.tr("Has shown {card}.", card=lang.the_neapolitan(card)))
    return " ".join(sentences)


WORDS = _Words()
