"""Tombola in words. However large the table, a number is a few lines."""

from collections.abc import Iterator, Sequence

from engine.games.protocol import Event, Prompt
from engine.games.tombola import (
    SERIES,
    Buy,
    Chosen,
    Near,
    Number,
    Open,
    Prize,
    Purse,
    Rules,
    Shout,
    View,
    percentages,
)
from engine.money import Money
from engine.phrases import phrase
from engine.presentation.games.tombola import my_cards
from engine.presentation.games.tombola.prizes import (
    MOST_NAMED,
    TAKES,
    THE_PRIZE,
    at_stake,
    money,
    one_away,
    some_of,
    title,
    verdict,
    winning_seats,
)
from engine.presentation.games.tombola.smorfia import name_and_meaning
from engine.presentation.games.tombola.verbs import VERBS
from engine.presentation.words.game_words import GameWords
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Controls, Kind, Line, Names, Section, at_most


class _Words(GameWords[Rules, View]):
    tagline = phrase("Ninety numbers, for all ages: cover a row, and then the whole card.")
    verbs = VERBS

    def primer(self, rules: Rules, lang: Language) -> list[str]:
        if rules.caller == "host":
            calls = lang.tr("The host draws the numbers, and the table checks your cards for you.")
        else:
            calls = lang.tr("The table calls the numbers, and checks your cards for you.")
        return [
            lang.tr("Buy your cards: each has fifteen numbers, in three rows."),
            calls,
            lang.tr("Two, three, four and five in a row win prizes, and a whole card the game."),
        ]

    def narrate(self, event: Event, view: View, names: Names, lang: Language) -> Sequence[Line]:
        match event:
            case Open():
                price = money(view.rules.price, view)
                return [Line(lang.tr("The cards are on sale, at {price} each.", price=price))]
            case Chosen(seat, count):
                is_told = len(names) <= my_cards.MOST_TOLD
                return [Line(_buys(names[seat], count, lang))] if is_told else []
            case Buy(seat):
                is_last = seat == len(names) - 1
                return [Line(_sold(view, lang)), *_next_prize(view, lang)] if is_last else []
            case Number(number):
                return list(_number(number, view, names, lang))
            case Shout():
                return [Line(_shout(event, view, names, lang), Kind.MOMENT)]
            case Prize():
                return [*_share(event, view, names, lang), *_next_prize(view, lang)]
        return [Line(verdict(view, names, lang), Kind.MOMENT)]

    def narrate_mine(self, event: Event, view: View, seat: int, lang: Language) -> list[str]:
        return list(my_cards.what_it_did(event, view, seat, lang))

    def ask(
        self, view: View, prompt: Prompt, names: Names, lang: Language, controls: Controls
    ) -> str:
        if prompt.amounts is None:
            if controls is Controls.TOUCH:
                return lang.tr("Draw the next number.")
            if controls is Controls.KEYS:
                return lang.tr("Space draws the next number.")
            return lang.tr("Type draw, or an empty line, for the next number.")
        question = lang.tr("How many cards, at {price} each?", price=money(view.rules.price, view))
        if controls is Controls.TOUCH:
            return question
        if controls is Controls.KEYS:
            how = phrase("Type 1 to {most}, and Enter.")
        else:
            how = phrase("Type buy and a number from 1 to {most}, or go for {usual}.")
        return f"{question} {lang.say(how, most=SERIES, usual=view.rules.cards)}"

    def waiting(self, view: View, due: Names, lang: Language) -> str:
        if not due:
            return at_stake(view, lang)
        return lang.tr("Still choosing their cards: {names}.", names=at_most(due, lang, MOST_NAMED))

    def has_turns(self, rules: Rules, *, is_host: bool) -> bool:
        return is_host and rules.caller == "host"

    def meanwhile(self, event: Event, names: Names, lang: Language) -> str:
        match event:
            case Chosen():
                return lang.tr("The cards are on sale.")
            case Buy():
                return lang.tr("The cards are being handed out.")
            case Shout(name) | Prize(name):
                return f"{title(name)}!"
        return ""

    def look(self, view: View, names: Names, lang: Language) -> list[str]:
        if view.choosing:
            due = tuple(names[seat] for seat in view.choosing)
            return [_sold(view, lang), self.waiting(view, due, lang)]
        lines = [_sold(view, lang), *_called(view, lang)]
        lines += [_won(purse, view, names, lang) for purse in view.purses if purse.winners]
        lines.append(at_stake(view, lang) or verdict(view, names, lang))
        lines.append(one_away(view.at_stake, view.near_seats, names, lang, 2 * MOST_NAMED))
        return list(filter(None, lines))

    def look_at_mine(self, view: View, seat: int, lang: Language) -> list[str]:
        hope = my_cards.hope_of(view, seat, lang)
        return [*my_cards.read_cards(view, seat, lang), *([hope] if hope else [])]

    def terms(self, rules: Rules, lang: Language) -> str:
        terms = [lang.tr("{price} a card", price=Money(rules.price, rules.currency))]
        terms += [lang.tr("the host calls")] if rules.caller == "host" else []
        terms += [lang.tr("with a tombolino")] if rules.tombolino else []
        terms += [] if rules.same_row else [lang.tr("no row wins twice running")]
        return ", ".join(terms)

    def rules(self, rules: Rules, lang: Language) -> list[Section]:
        cards = lang.tr(
            "Buy from 1 to 6 cards, at {price} each: that money is the pot. A card has fifteen "
            "numbers in three rows. Nobody sees their cards until all have chosen.",
            price=Money(rules.price, rules.currency),
        )
        if rules.caller == "host":
            caller = lang.tr(
                "The host draws the numbers from 1 to 90, one at a time. The table does if "
                "the host is away, or out of time."
            )
        else:
            caller = lang.tr("The table calls the numbers from 1 to 90, one at a time.")
        smorfia = lang.tr("Each comes with its meaning in the Smorfia, the dream book of Naples.")
        sharing = lang.tr(
            "Cards that win on the same number share the prize, card by card. What does not "
            "divide goes to the tombola, as do row prizes that are still open when it falls."
        )
        covering = lang.tr(
            "Nobody has to shout: prizes are paid by themselves. To cover your numbers by hand, "
            "for the fun of it, look in Settings."
        )
        return [
            Section(lang.tr("The cards of Tombola"), cards),
            Section(lang.tr("The numbers"), f"{caller} {smorfia}"),
            *_prize_rules(rules, lang),
            Section(lang.tr("Winning together"), sharing),
            Section(lang.tr("Covering"), covering),
        ]


def _prize_rules(rules: Rules, lang: Language) -> Iterator[Section]:
    shares = percentages(tombolino=rules.tombolino)
    rows = " ".join(
        lang.tr(
            "{prize}, {takes}: {share}% of the pot.",
            prize=title(name),
            takes=TAKES[name],
            share=share,
        )
        for name, share in shares.items()
        if name != "tombolino"
    )
    first = lang.tr("Each goes to the first card to cover it.")
    if not rules.same_row:
        first += " " + lang.tr("House rule: a row that wins a prize cannot win the very next.")
    yield Section(lang.tr("The row prizes"), f"{rows} {first}")
    tombola = lang.tr("The first whole card wins the game, and all that the other prizes leave.")
    yield Section(title("tombola"), tombola)
    if rules.tombolino:
        tombolino = lang.tr(
            "Then play goes on: the next whole card takes {share}% of the pot.",
            share=shares["tombolino"],
        )
        yield Section(title("tombolino"), tombolino)


def _buys(name: str, count: int, lang: Language) -> str:
    return lang.trn("{name} buys {n} card.", "{name} buys {n} cards.", count, name=name)


def _sold(view: View, lang: Language) -> str:
    return lang.trn(
        "{n} card is sold, and the pot holds {money}.",
        "{n} cards are sold, and the pot holds {money}.",
        sum(view.bought),
        money=money(view.pot, view),
    )


def _call(number: int, lang: Language) -> str:
    return lang.tr("Number {number}: {name}.", number=number, name=name_and_meaning(number, lang))


def _number(number: int, view: View, names: Names, lang: Language) -> Iterator[Line]:
    yield Line(_call(number, lang))
    # Nearly every card is one number from the ambo, which is no news.
    if view.at_stake and view.at_stake.name != "ambo":
        seats = dict.fromkeys(near.seat for near in view.near if _brought(near, number, view))
        if seats:
            yield Line(one_away(view.at_stake, tuple(seats), names, lang, most=3), Kind.DETAIL)


def _brought(near: Near, number: int, view: View) -> bool:
    """Whether it was this number that brought the card so near."""
    card = view.cards[near.seat][near.card]
    row = card.row_of(number)
    return row is not None and (
        card.left == 1 or not set(card.uncovered[row]).isdisjoint(near.numbers)
    )


def _shout(shout: Shout, view: View, names: Names, lang: Language) -> str:
    prize, amount = title(shout.name), money(shout.amount, view)
    if len(shout.seats) == 1:
        name = names[shout.seats[0]]
        return lang.tr("{prize}! {name} takes {money}.", prize=prize, name=name, money=amount)
    sharing = some_of(shout.seats, names, lang)
    return lang.tr("{prize}! {names} share {money}.", prize=prize, names=sharing, money=amount)


def _share(prize: Prize, view: View, names: Names, lang: Language) -> list[Line]:
    """Only where there is a sum to explain, and it is short."""
    purse = next(purse for purse in view.purses if purse.name == prize.name)
    if not 1 < len(purse.winners) <= MOST_NAMED:
        return []
    text = lang.tr(
        "{name} gets {money} for card {card}.",
        name=names[prize.seat],
        money=money(prize.amount, view),
        card=prize.card + 1,
    )
    return [Line(text, Kind.DETAIL)]


def _next_prize(view: View, lang: Language) -> list[Line]:
    return [Line(text, Kind.DETAIL)] if (text := at_stake(view, lang)) else []


def _called(view: View, lang: Language) -> Iterator[str]:
    if not view.called:
        yield lang.tr("No number has been called yet.")
        return
    if len(view.called) > 1:
        numbers = ", ".join(map(str, sorted(view.called)))
        yield lang.tr(
            "{count} numbers are out: {numbers}.", count=len(view.called), numbers=numbers
        )
    last = view.called[-1]
    yield lang.tr("The latest is {number}: {name}.", number=last, name=name_and_meaning(last, lang))


def _won(purse: Purse, view: View, names: Names, lang: Language) -> str:
    return lang.tr(
        "{names}: {money} for {prize}.",
        names=some_of(winning_seats(purse), names, lang),
        money=money(purse.amount, view),
        prize=THE_PRIZE[purse.name],
    )


WORDS = _Words()
