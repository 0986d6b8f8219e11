"""Saltacavallo in words."""

from collections.abc import Sequence
from functools import lru_cache

from engine.cards import ASSO, CAVALLO, FANTE, RE, value_of
from engine.games.common import DealerDraw, DealerTie, Reshuffle
from engine.games.protocol import Event, Prompt
from engine.games.saltacavallo import (
    POT,
    Card,
    Claim,
    Comeback,
    Dealer,
    Fine,
    NothingMoves,
    Out,
    Pay,
    Rescue,
    Rules,
    View,
    Win,
)
from engine.hub import Place, TableView
from engine.money import Money
from engine.phrases import phrase
from engine.presentation.games.saltacavallo.verbs import VERBS
from engine.presentation.words.game_words import GameWords
from engine.presentation.words.language import Language
from engine.presentation.words.lines import (
    Controls,
    Kind,
    Line,
    Names,
    Section,
    dealer_draw,
    the_win,
)

_PAYMENTS = {
    FANTE: phrase("The fante pays to the left: {payer} gives {money} to {payee}."),
    CAVALLO: phrase("The cavallo jumps a seat: {payer} gives {money} to {payee}."),
    RE: phrase("The re pays to the right: {payer} gives {money} to {payee}."),
}
_RESCUES = {
    FANTE: phrase("a fante from {name}"),
    CAVALLO: phrase("a cavallo from {name}"),
    RE: phrase("a re from {name}"),
}
_DID_YOU = {
    Controls.KEYS: phrase("Did you speak to {other}? Type /admit to own up and pay {money}."),
    Controls.TYPED: phrase("Did you speak to {other}? Type admit to own up and pay {money}."),
}
_DID_THEY = {
    Controls.KEYS: phrase(
        "Did {name} speak to {other}? If so, type /admit: it costs them {money}."
    ),
    Controls.TYPED: phrase(
        "Did {name} speak to {other}? If so, type admit: it costs them {money}."
    ),
}
_DEALERS = {
    "high": phrase("The highest card deals: the asso is low, and those who tie draw again."),
    "ten": phrase("Cards go round face up, and whoever gets the Re di denari, the 10, deals."),
    "host": phrase("The host picks the dealer."),
}


class _Words(GameWords[Rules, View]):
    tagline = phrase("Turn a card and watch the coins jump. The last with money takes the pot.")
    verbs = VERBS

    def primer(self, rules: Rules, lang: Language) -> list[str]:
        if rules.king == POT:
            cards = lang.tr(
                "The asso pays the pot and the re takes from it; the fante and the cavallo pay "
                "other players."
            )
        else:
            cards = lang.tr(
                "The asso pays the pot; turn a fante, a cavallo or a re, and you pay a player."
            )
        if rules.silence:
            aim = lang.tr("The last with money wins, and speaking to a player with none is fined.")
        else:
            aim = lang.tr("The last with money wins, but a card can bring you back in.")
        return [lang.tr("On your turn, turn a card: from 2 to 7 you are safe."), cards, aim]

    def narrate(self, event: Event, view: View, names: Names, lang: Language) -> Sequence[Line]:
        match event:
            case DealerDraw() | DealerTie():
                return [dealer_draw(event, lang.the_neapolitan, names, lang)]
            case Pay():
                return [Line(_payment(event, view, names, lang))]
            case Comeback(seat):
                return [Line(lang.tr("{name} is back in the game!", name=names[seat]), Kind.MOMENT)]
            case Claim(_, accused):
                awaited = lang.tr("Waiting for {name} or the host to own up.", name=names[accused])
                return [Line(_sentence(event, view, names, lang)), Line(awaited, Kind.DETAIL)]
            case Win(seat, amount):
                return [the_win(names[seat], Money(amount, view.rules.currency), lang)]
        return [Line(_sentence(event, view, names, lang))]

    def ask(
        self, view: View, prompt: Prompt, names: Names, lang: Language, controls: Controls
    ) -> str:
        if controls is Controls.TYPED:
            return lang.tr("Type go, or just press Enter, to turn your card.")
        if controls is Controls.KEYS:
            return lang.tr("Press Space to turn your card.")
        return lang.tr("Tap to turn your card.")

    def hint(self, view: View, seat: int, names: Names, lang: Language) -> str:
        if view.money[seat] or view.winner is not None:
            return ""
        if view.rescues[seat]:
            return _to_come_back(view.rescues[seat], view.rules.silence, names, lang)
        if view.money[seat - 1]:
            # That neighbour's re takes from the pot.
            return lang.tr("No card can bring you back until someone else comes back.")
        return lang.tr("Your neighbours are out too: no card can bring you back yet.")

    def unsettled(
        self,
        view: View,
        table: TableView,
        place: Place,
        lang: Language,
        controls: Controls = Controls.KEYS,
    ) -> Line | None:
        if not view.claims or table.hold:
            return None
        # The one that the command would answer.
        claim = min(view.claims, key=lambda each: (each.accused not in place.seats, each.accused))
        name, other = table.seats[claim.accused].name, table.seats[claim.seat].name
        kind, money = Kind.ALERT, Money(view.rules.stake, view.rules.currency)
        if place.seats == (claim.accused,):
            sentence = _DID_YOU.get(
                controls, phrase("Did you speak to {other}? Owning up costs you {money}.")
            )
        elif place.is_host or claim.accused in place.seats:
            sentence = _DID_THEY.get(
                controls, phrase("Did {name} speak to {other}? If so, it costs them {money}.")
            )
        elif name == table.host:
            sentence, kind = phrase("Waiting for {name} to own up."), Kind.DETAIL
        else:
            sentence, kind = phrase("Waiting for {name} or the host to own up."), Kind.DETAIL
        return Line(lang.say(sentence, name=name, other=other, money=money), kind)

    def look(self, view: View, names: Names, lang: Language) -> list[str]:
        currency = view.rules.currency
        if view.winner is not None:
            return [the_win(names[view.winner], Money(view.prize, currency), lang).text]
        lines = [
            lang.tr("{name} has {money}.", name=name, money=Money(money, currency))
            if money
            else lang.tr("{name} has no money, for now.", name=name)
            for name, money in zip(names, view.money, strict=True)
        ]
        lines.append(lang.tr("The pot holds {money}.", money=Money(view.pot, currency)))
        if view.dealer is not None:
            lines.append(lang.tr("The dealer is {name}.", name=names[view.dealer]))
        if view.card and view.holder is not None:
            card, name = lang.the_neapolitan(view.card), names[view.holder]
            lines.append(lang.tr("{name} turned the last card: {card}.", name=name, card=card))
        lines.append(
            lang.trn(
                "{n} card is left in the deck.", "{n} cards are left in the deck.", view.cards_left
            )
        )
        return lines + [_sentence(claim, view, names, lang) for claim in view.claims]

    def terms(self, rules: Rules, lang: Language) -> str:
        terms = [
            lang.tr("stake {money}", money=Money(rules.stake, rules.currency)),
            lang.tr("budget {money}", money=Money(rules.budget, rules.currency)),
        ]
        if rules.ace_pays == 2:
            terms.append(lang.tr("the asso costs double"))
        if rules.king == POT:
            terms.append(lang.tr("the re takes from the pot"))
        if rules.silence:
            terms.append(lang.tr("no talking to the dead"))
        return ", ".join(terms)

    def rules(self, rules: Rules, lang: Language) -> list[Section]:
        stake = Money(rules.stake, rules.currency)
        sections = [
            Section(
                lang.tr("The aim"),
                lang.tr(
                    "Everyone starts with {budget}. Take turns to turn one card: four kinds of "
                    "card move the money. The last player with any money takes the pot, and "
                    "keeps their own.",
                    budget=Money(rules.budget, rules.currency),
                ),
            ),
            *_cards(rules, lang),
            Section(
                lang.tr("Out, but not for good"),
                lang.tr(
                    "With no money you get no card, but you keep your seat. When someone's "
                    "card pays you, you are back in, and you get a card as soon as the deal "
                    "reaches you."
                ),
            ),
        ]
        if rules.silence:
            text = lang.tr(
                "Nobody may speak to a player with no money. That player names who spoke to "
                "them; once the speaker or the host owns up, the speaker pays them {stake}.",
                stake=stake,
            )
            sections.append(Section(lang.tr("House rule: silence"), text))
        order = lang.tr(
            "Play starts on the dealer's right and goes on to the right; the dealer plays last. "
            "Each card is settled before the next. When the 40 cards run out, they are all "
            "shuffled again."
        )
        return [
            *sections,
            Section(lang.tr("The deal"), f"{lang.say(_DEALERS[rules.dealer])} {order}"),
        ]


def _sentence(event: Event, view: View, names: Names, lang: Language) -> str:
    match event:
        case Dealer(seat):
            return lang.tr("{name} deals, and plays last.", name=names[seat])
        case Card(seat, card):
            name, shown = names[seat], lang.the_neapolitan(card)
            if ASSO < value_of(card) < FANTE:
                return lang.tr("{name} turns {card}: nothing to pay.", name=name, card=shown)
            return lang.tr("{name} turns {card}.", name=name, card=shown)
        case NothingMoves(_, card) if value_of(card) == CAVALLO:
            return lang.tr("With two players the cavallo jumps right back: nothing moves.")
        case NothingMoves():
            return lang.tr("The re would take from the pot, but the pot is empty.")
        case Out(seat):
            return lang.tr("{name} has no money left, and is out for now.", name=names[seat])
        case Claim(seat, accused):
            return lang.tr(
                "{name}, who is out, says that {other} spoke to them.",
                name=names[seat],
                other=names[accused],
            )
        case Fine(seat, to):
            return lang.tr(
                "It is true: {name} spoke to {other}.", name=names[seat], other=names[to]
            )
    assert isinstance(event, Reshuffle)
    return lang.tr("The deck has run out: all 40 cards are shuffled again.")


def _payment(pay: Pay, view: View, names: Names, lang: Language) -> str:
    money = Money(pay.amount, view.rules.currency)
    if pay.seat == POT:
        assert pay.to != POT
        return lang.tr(
            "The re takes from the pot: {name} gets {money}.", name=names[pay.to], money=money
        )
    payer = names[pay.seat]
    if pay.to == POT:
        if pay.amount > view.rules.stake:
            sentence = phrase("The asso costs double: {payer} puts {money} in the pot.")
        else:
            sentence = phrase("The asso feeds the pot: {payer} puts in {money}.")
        return lang.say(sentence, payer=payer, money=money)
    if view.fined:
        sentence = phrase("No talking to the dead: {payer} gives {money} to {payee}.")
    else:
        assert view.card
        sentence = _PAYMENTS[value_of(view.card)]
    return lang.say(sentence, payer=payer, payee=names[pay.to], money=money)


def _cards(rules: Rules, lang: Language) -> list[Section]:
    stake = Money(rules.stake, rules.currency)
    if rules.ace_pays == 2:
        asso = lang.tr(
            "House rule: you put {double} in the pot, or all that you have.",
            double=Money(2 * rules.stake, rules.currency),
        )
    else:
        asso = lang.tr("You put {stake} in the pot, where it stays until the end.", stake=stake)
    if rules.king == POT:
        re = lang.tr("House rule: you take {stake} from the pot, if it has any.", stake=stake)
    else:
        re = lang.tr("You give {stake} to the player on your right.", stake=stake)
    fante = lang.tr("You give {stake} to the player on your left.", stake=stake)
    cavallo = lang.tr(
        "It jumps a seat: you give {stake} to the second player on your right. With only two "
        "players that is you, so nothing moves.",
        stake=stake,
    )
    return [
        Section(lang.tr("Asso, the 1"), asso, ("1d",)),
        Section(lang.tr("Fante, the 8"), fante, ("8s",)),
        Section(lang.tr("Cavallo, the 9"), cavallo, ("9c",)),
        Section(lang.tr("Re, the 10"), re, ("10b",)),
        Section(lang.tr("From 2 to 7"), lang.tr("You are safe: nothing happens.")),
    ]


@lru_cache(maxsize=4096)
def _to_come_back(rescues: tuple[Rescue, ...], silence: bool, names: Names, lang: Language) -> str:
    cards = [lang.say(_RESCUES[each.value], name=names[each.seat]) for each in rescues]
    if silence:
        cards.append(lang.tr("a fine from whoever speaks to you"))
    return lang.tr("To come back you need {cards}.", cards=lang.one_of(cards))


WORDS = _Words()
