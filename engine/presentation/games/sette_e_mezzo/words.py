"""Sette e mezzo in words: the question, the table and the rules."""

from collections.abc import Sequence

from engine.games.protocol import Event, Prompt
from engine.games.sette_e_mezzo import (
    MATTA,
    BankPasses,
    Bust,
    Deal,
    Hand,
    Held,
    Pay,
    Risk,
    Rules,
    Settled,
    Show,
    Standing,
    View,
)
from engine.money import Money
from engine.phrases import phrase
from engine.presentation.games.sette_e_mezzo import events
from engine.presentation.games.sette_e_mezzo.totals import money, spoken
from engine.presentation.games.sette_e_mezzo.verbs import VERBS
from engine.presentation.words.game_words import GameWords
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Controls, Line, Names, Section, dealing, how_to_choose

_STANDINGS = {Standing.BUST: phrase("Is bust."), Standing.REALE: phrase("It is a reale.")}


class _Words(GameWords[Rules, View]):
    tagline = phrase("Bet against the bank, and draw towards seven and a half, if you dare.")
    verbs = VERBS
    secrets_label = phrase("My odds")

    def primer(self, rules: Rules, lang: Language) -> list[str]:
        return [
            lang.tr("Get nearer to seven and a half than the bank does, without going over."),
            lang.tr("Cards count their number, court cards a half, and the re di denari is wild."),
            lang.tr("Bet, then take more cards or stand; whoever has the bank plays last."),
        ]

    def narrate(self, event: Event, view: View, names: Names, lang: Language) -> Sequence[Line]:
        return events.narrate(event, view, names, lang)

    def ask(
        self, view: View, prompt: Prompt, names: Names, lang: Language, controls: Controls
    ) -> str:
        held, is_typed = view.held[prompt.seat], controls is Controls.TYPED
        said = []
        if held.total is not None:
            said.append(lang.tr("You have {total}.", total=spoken(held.total, lang)))
        elif is_typed:
            said.append(lang.tr("Type card to see your card."))
        elif controls is Controls.KEYS:
            said.append(lang.tr("First look: Tab, then v."))
        if view.betting:
            return " ".join([*said, _how_to_bet(view.rules, lang, controls)])
        if prompt.seat == view.banker and is_typed:
            said += [_against(each, names[s], view, lang) for s, each in still_in(view)]
        if prompt.seat == view.banker:
            said.append(lang.tr("A bust costs {money}.", money=money(view.riding, view)))
        elif controls is Controls.KEYS:
            said.append(lang.tr("Stand or hit?"))
        if is_typed:
            said.append(lang.tr("Type hit for another card, or stand."))
        else:
            said.append(
                how_to_choose(lang) if controls is Controls.KEYS else lang.tr("Another card?")
            )
        return " ".join(said)

    def waiting(self, view: View, due: Names, lang: Language) -> str:
        if view.betting:
            return lang.tr("{name} is choosing a bet.", name=due)
        if view.turn == view.banker:
            at_stake = money(view.at_stake, view)
            return lang.tr("{name} plays for the bank, against {money}.", name=due, money=at_stake)
        return super().waiting(view, due, lang)

    def meanwhile(self, event: Event, names: Names, lang: Language) -> str:
        match event:
            case Hand() | Deal():
                return dealing(lang)
            case Show(seat):
                return lang.tr("{name} turns up their card.", name=names[seat])
            case Bust(seat):
                return lang.tr("{name} is bust!", name=names[seat])
            case Pay():
                return lang.tr("A bet is settled.")
            case Settled() | BankPasses():
                return lang.tr("The hand is over.")
        return ""

    def secrets(self, view: View, names: Names, lang: Language) -> list[str]:
        if view.seat is None or view.total is None:
            return []
        held = view.held[view.seat]
        cards, total = _cards(held, lang), spoken(view.total, lang)
        lines = [lang.tr("You hold {cards}: that makes {total}.", cards=cards, total=total)]
        lines += events.the_matta(held, lang)
        return [*lines, _chances(view.risk, lang)] if view.risk else lines

    def look(self, view: View, names: Names, lang: Language) -> list[str]:
        lines = [_player(seat, view, name, lang) for seat, name in enumerate(names)]
        if view.winners:
            return [events.verdict(view, names, lang).text, *lines]
        if view.banker is None:
            return [lang.tr("The highest card takes the bank.")]
        hand = lang.tr(
            "It is hand {number} of {hands}, and {name} has the bank.",
            number=view.hand,
            hands=view.rules.hands,
            name=names[view.banker],
        )
        return [hand, *lines]

    def terms(self, rules: Rules, lang: Language) -> str:
        parts = [lang.trn("{n} hand", "{n} hands", rules.hands), bets(rules, lang)]
        parts += [lang.tr("the bank goes round")] if rules.bank == "round" else []
        return ", ".join(parts)

    def rules(self, rules: Rules, lang: Language) -> list[Section]:
        aim = lang.trn(
            "Each plays against the bank alone, to get nearer to seven and a half without going "
            "over. After {n} hand, whoever has made the most wins.",
            "Each plays against the bank alone, to get nearer to seven and a half without going "
            "over. After {n} hands, whoever has made the most wins.",
            rules.hands,
        )
        cards = lang.tr("The asso to the 7 count their number. Fante, cavallo and re count a half.")
        matta = lang.tr(
            "The re di denari is wild: a half, or any whole number up to 7. Alone it is a half, "
            "and with other cards it takes the best value by itself."
        )
        turn = lang.tr(
            "You get one card, which only you see. Make your bet: this table has {bets}. Then take "
            "cards, face up, until you stand. Over seven and a half you are bust, and pay at once.",
            bets=bets(rules, lang),
        )
        bank = lang.tr(
            "The bank plays last, face up, without seeing the hidden cards. A higher hand wins its "
            "bet, and so does any hand still in if the bank is bust. A tie goes to the bank."
        )
        reale = lang.tr(
            "Seven and a half in two cards. It is paid double, and loses only to the bank's "
            "reale, which collects each bet once."
        )
        if rules.bank == "reale":
            passing = lang.tr(
                "The highest card takes the bank first. It passes to the first player who is paid "
                "for a reale."
            )
        else:
            passing = lang.tr(
                "The highest card takes the bank first. It passes to the right after every hand."
            )
        pack = lang.tr(
            "Each hand is a fresh shuffle. If the cards run out, whoever is still to play bets, "
            "and must stand."
        )
        return [
            Section(lang.tr("The aim"), aim),
            Section(lang.tr("What the cards count"), cards, ("5c", "9s")),
            Section(lang.tr("The matta"), matta, (MATTA,)),
            Section(lang.tr("Your turn"), turn),
            Section(lang.tr("The bank's turn"), bank),
            Section(lang.tr("A reale"), reale, ("7d", "8b")),
            Section(lang.tr("Who has the bank"), passing),
            Section(lang.tr("The deal"), pack),
        ]


def bets(rules: Rules, lang: Language) -> str:
    least, most = (Money(n * rules.stake, rules.currency) for n in (1, rules.limit))
    if least == most:
        return lang.tr("bets of {least}", least=least)
    return lang.tr("bets from {least} to {most}", least=least, most=most)


def still_in(view: View) -> list[tuple[int, Held]]:
    """The hands with a bet on them that is yet to be settled, in playing order."""
    hands = [(seat, held) for seat, held in enumerate(view.held) if held.riding]
    return sorted(hands, key=lambda hand: (hand[0] - (view.banker or 0)) % len(view.held))


def percent(risk: Risk) -> int:
    return round(100 * risk.busting / risk.unseen)


def _chances(risk: Risk, lang: Language) -> str:
    if not risk.busting:
        return lang.tr("One more card cannot make you bust.")
    return lang.tr(
        "Your chance of going bust is {percent}%: {busting} of the {unseen} cards not yet seen.",
        percent=percent(risk),
        busting=risk.busting,
        unseen=risk.unseen,
    )


def _how_to_bet(rules: Rules, lang: Language, controls: Controls) -> str:
    stake = Money(rules.stake, rules.currency)
    if controls is Controls.TOUCH:
        return lang.tr("Your bet?") if rules.limit > 1 else lang.tr("Make your bet.")
    if controls is Controls.TYPED:
        if rules.limit == 1:
            return lang.tr("Type bet to bet {stake}.", stake=stake)
        sentence = phrase("Type bet and a number from 1 to {most}: each stake is {stake}.")
    elif rules.limit == 1:
        return lang.tr("Space bets {stake}.", stake=stake)
    else:
        sentence = phrase("Type 1 to {most} and Enter: each stake is {stake}.")
    return lang.say(sentence, most=rules.limit, stake=stake)


def _against(held: Held, name: str, view: View, lang: Language) -> str:
    if held.standing is Standing.REALE:
        sentence = phrase("{name} has a reale, with {money} on it.")
    elif held.shown:
        sentence = phrase("{name} has {total}, with {money} on it.")
    elif held.showing:
        sentence = phrase("{name} has {total} and a hidden card, with {money} on it.")
    else:
        sentence = phrase("{name} has only a hidden card, with {money} on it.")
    total = spoken(held.showing, lang)
    return lang.say(sentence, name=name, total=total, money=money(held.bet, view))


def _cards(held: Held, lang: Language) -> tuple[str, ...]:
    return tuple(
        lang.the_neapolitan(card) if card else lang.tr("a hidden card") for card in held.cards
    )


def _player(seat: int, view: View, name: str, lang: Language) -> str:
    held, balance = view.held[seat], view.balances[seat]
    if balance:
        sentence = (
            phrase("{name} is up {money}.") if balance > 0 else phrase("{name} is down {money}.")
        )
    else:
        sentence = phrase("{name} is level.")
    said = [lang.say(sentence, name=name, money=money(abs(balance), view))]
    if view.winners or not held.cards:
        return said[0]
    if held.bet:
        said.append(lang.tr("Has bet {money}.", money=money(held.bet, view)))
    if held.total is None:
        said.append(lang.tr("Holds {cards}.", cards=_cards(held, lang)))
    else:
        cards, total = _cards(held, lang), spoken(held.total, lang)
        said.append(lang.tr("Holds {cards}: that makes {total}.", cards=cards, total=total))
    if held.standing in _STANDINGS:
        said.append(lang.say(_STANDINGS[held.standing]))
    return " ".join(said)


WORDS = _Words()
