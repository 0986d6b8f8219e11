"""Mercante in fiera in words: the question, the table and the rules."""

from collections.abc import Iterator, Sequence

from engine.games.mercante_in_fiera import Call, Deal, Lot, Offer, Rules, Sale, Sold, View
from engine.games.protocol import Event, Prompt
from engine.phrases import phrase
from engine.presentation.games.mercante_in_fiera import events
from engine.presentation.games.mercante_in_fiera.subjects import SUBJECTS, listed
from engine.presentation.games.mercante_in_fiera.verbs import VERBS
from engine.presentation.words.game_words import GameWords
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Controls, Line, Names, Section, dealing


class _Words(GameWords[Rules, View]):
    tagline = phrase("Bid for cards that nobody has seen, and hope that they are never called.")
    verbs = VERBS

    def primer(self, rules: Rules, lang: Language) -> list[str]:
        return [
            lang.tr(
                "Of the forty pictures only {count} win, and nobody knows which.",
                count=rules.prizes,
            ),
            lang.tr("Bid for more cards at any moment, before the merchant counts to three."),
            lang.tr("Then he calls the losers, and the cards that are left share the pot."),
        ]

    def is_past_the_primer(self, view: View) -> bool:
        return view.sales > 2

    def narrate(self, event: Event, view: View, names: Names, lang: Language) -> Sequence[Line]:
        return list(events.narrate(event, view, names, lang))

    def narrate_mine(self, event: Event, view: View, seat: int, lang: Language) -> list[str]:
        return events.narrate_mine(event, view, seat, lang)

    def ask(
        self, view: View, prompt: Prompt, names: Names, lang: Language, controls: Controls
    ) -> str:
        if controls is Controls.TOUCH:
            return lang.tr("Tap a card to put it up for sale, or keep them all.")
        if controls is Controls.KEYS:
            return lang.tr("Sell a card, or keep them all: the arrows choose.")
        cards = lang.one_of(listed(view.hands[prompt.seat]))
        return lang.tr(
            "Type keep, or to sell a card type offer and its name: {cards}.", cards=cards
        )

    def waiting(self, view: View, due: Names, lang: Language) -> str:
        if due:
            return lang.tr("{name} may put a card up for sale.", name=due)
        if view.sale:
            return lang.tr("The bidding is open.")
        if view.unsold or view.sold:
            return lang.tr("The bidding is closed.")
        if sum(map(len, view.hands)) > view.rules.prizes:
            return lang.tr("The merchant calls the cards that lose.")
        if len(view.paid) == view.rules.prizes:
            return lang.tr("The merchant adds up.")
        return lang.tr("Every card that is left wins a prize!")

    def has_turns(self, rules: Rules, *, is_host: bool) -> bool:
        return False

    def meanwhile(self, event: Event, names: Names, lang: Language) -> str:
        match event:
            case Deal():
                return dealing(lang)
            case Lot() | Offer():
                return lang.tr("The bidding is open.")
            case Sold():
                return lang.tr("The bidding is closed.")
            case Call():
                return lang.tr("The merchant calls the cards that lose.")
        return ""

    def hint(self, view: View, seat: int, names: Names, lang: Language) -> str:
        sale = view.sale
        if sale is None or (sale.offer and sale.offer.seat == seat):
            return ""
        if seat == sale.bidder:
            return lang.tr("Your bid of {money} leads.", money=view.rules.money(sale.price))
        is_too_dear = sale.price + view.rules.step > view.purses[seat]
        return lang.tr("You have too little left to bid for this.") if is_too_dear else ""

    def look(self, view: View, names: Names, lang: Language) -> list[str]:
        return [*_the_stall(view, names, lang), *_the_players(view, names, lang)]

    def terms(self, rules: Rules, lang: Language) -> str:
        return lang.tr(
            "{stake} each, {purse} to bid with, {count} prizes",
            stake=rules.money(rules.stake),
            purse=rules.money(rules.purse),
            count=rules.prizes,
        )

    def rules(self, rules: Rules, lang: Language) -> list[Section]:
        packs = lang.tr(
            "There are two packs of the same forty pictures. The merchant lays {count} cards of "
            "his own face down: they are the prizes. Each player pays {stake} into the pot, and "
            "about half of the other pack is dealt, face up.",
            count=rules.prizes,
            stake=rules.money(rules.stake),
        )
        auction = lang.tr(
            "The rest is sold face down, in lots. Bid at any moment, in steps of {step}. After a "
            "pause the merchant counts to three, and a bid starts the count again. The price goes "
            "into the pot. A lot with no bid goes free to whoever has fewest cards.",
            step=rules.money(rules.step),
        )
        purse = lang.tr(
            "You have {purse} to bid with, for the whole game. What you get for a card goes back "
            "into it. The timer never bids or sells for you.",
            purse=rules.money(rules.purse),
        )
        calling = lang.tr(
            "The merchant calls the rest of his pack, one card at a time. Whoever holds that "
            "picture has lost it."
        )
        market = lang.tr(
            "When {count} cards are left, each player who holds any may put one up for sale. The "
            "others bid, and the price goes to the owner. With no bid the owner keeps it.",
            count=2 * rules.prizes,
        )
        prizes = lang.tr(
            "The last {count} cards win. They are turned from the smallest prize up, and share "
            "the pot {shares}. Whoever has made the most wins the game.",
            count=rules.prizes,
            shares=":".join(map(str, range(rules.prizes, 0, -1))),
        )
        return [
            Section(lang.tr("The two packs"), packs),
            Section(lang.tr("The auction"), auction),
            Section(lang.tr("Your purse"), purse),
            Section(lang.tr("The losers"), calling),
            Section(lang.tr("The market"), market),
            Section(lang.tr("The prizes"), prizes),
        ]


def _the_stall(view: View, names: Names, lang: Language) -> Iterator[str]:
    money = view.rules.money
    if view.winners:
        yield events.verdict(view, names, lang)
    elif view.sale:
        yield f"{_on_sale(view.sale, view, names, lang)} {_standing(view.sale, view, names, lang)}"
    elif view.called and not view.paid:
        left, last = sum(map(len, view.hands)), SUBJECTS[view.called[-1].card].called
        yield lang.tr("{count} cards are left. The last to go was {card}.", count=left, card=last)
    shares = tuple(map(money, view.shares))
    yield lang.tr(
        "The pot of {money} makes prizes of {shares}.", money=money(view.pot), shares=shares
    )
    yield from (events.prize_won(prize, view, names, lang) for prize in view.paid)


def _on_sale(sale: Sale, view: View, names: Names, lang: Language) -> str:
    if sale.offer:
        card = SUBJECTS[sale.offer.card].called
        return lang.tr("{name} puts {card} up for sale.", name=names[sale.offer.seat], card=card)
    return f"{events.which_lot(view, lang)}: {events.so_many(sale.size, lang)}."


def _standing(sale: Sale, view: View, names: Names, lang: Language) -> str:
    if sale.bidder is None:
        return lang.tr("Nobody has bid yet.")
    price = view.rules.money(sale.price)
    return lang.tr("{name} bids {money}.", name=names[sale.bidder], money=price)


def _the_players(view: View, names: Names, lang: Language) -> Iterator[str]:
    money = view.rules.money
    for seat, (name, balance) in enumerate(zip(names, view.balances, strict=True)):
        if view.winners and balance:
            ended = (
                phrase("{name} is up {money}.")
                if balance > 0
                else phrase("{name} is down {money}.")
            )
            yield lang.say(ended, name=name, money=money(abs(balance)))
        elif view.winners:
            yield lang.tr("{name} is level.", name=name)
        else:
            cards = listed(view.hands[seat]) or lang.tr("no cards")
            purse = money(view.purses[seat])
            yield lang.tr(
                "{name}, with {money} to bid: {cards}.", name=name, money=purse, cards=cards
            )


WORDS = _Words()
