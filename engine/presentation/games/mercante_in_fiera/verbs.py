"""Bidding, and selling a card at the market or keeping it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from engine.games.mercante_in_fiera import BID, KEEP, OFFER, View
from engine.games.protocol import Move, Prompt
from engine.games.settings import fold
from engine.hub import Update
from engine.money import Money, parse_count, parse_money
from engine.phrases import Refused, excerpt, phrase
from engine.presentation.games.mercante_in_fiera.subjects import SUBJECTS, listed
from engine.presentation.narration.events import HOLDS
from engine.presentation.narration.overview import names_at
from engine.presentation.words.language import LANGUAGES, Language, language
from engine.presentation.words.lines import Names, named
from engine.presentation.words.verbs import Bidding, Label, Turn, Verb
from engine.text.matching import find_name

_WORD = re.compile(r"[^\W\d]+")


class _Bid(Bidding):
    def answer(
        self, text: str, prompts: Sequence[Prompt], update: Update, lang: Language
    ) -> tuple[Prompt, Move]:
        """The prompts are as they were seen, so alone it never raises a price that was not."""
        view: View | None = update.view
        if not (update.table and update.place.seats):
            raise Refused(phrase("Only the players can bid."))
        if update.table.hold and not update.place.prompts:
            raise Refused(HOLDS[update.table.hold])
        if view is None or view.sale is None:
            raise Refused(phrase("Nothing is for sale just now."))
        names = names_at(update.table)
        seat, text = _bidder(text, update.place.seats, names, lang)
        seen = next((prompt for prompt in prompts if prompt.seat == seat), None)
        latest = next((prompt for prompt in update.place.prompts if prompt.seat == seat), None)
        if text:
            move = Move(BID, parse_money(text, view.rules.currency).amount)
        elif seen:
            move = seen.moves[0]
        else:
            # At a price that is not known to have been seen, the answer is that price.
            move = Move(
                BID, view.sale.price + view.rules.step * (latest is None or not view.sale.price)
            )
        if prompt := seen or latest:
            return prompt, move
        refusal = update.table.game.refusal(view, Prompt(seat, ()), move)
        assert refusal
        raise refusal

    def is_expected(self, view: View) -> bool:
        return bool(view.sale or view.unsold)

    def reminder(self, prompt: Prompt, names: Names, lang: Language) -> str:
        assert prompt.amounts
        assert prompt.amounts.currency
        step = Money(prompt.amounts.step, prompt.amounts.currency)
        return lang.tr("Type bid to raise by {step}, or bid and an amount.", step=step)


def _bidder(text: str, seats: tuple[int, ...], names: Names, lang: Language) -> tuple[int, str]:
    """At a shared keyboard a name goes before the amount, or after it. Gives the amount's text."""
    if len(seats) == 1:
        return seats[0], text
    words, mine = text.split(), named(seats, names)
    for count in range(len(words), 0, -1):
        for name, rest in ((words[:count], words[count:]), (words[-count:], words[:-count])):
            with suppress(Refused):
                return names.index(find_name(" ".join(name).strip(",:"), mine)), " ".join(rest)
    raise Refused(phrase("Add who bids: {names}.", names=lang.one_of(mine)))


class _Offer(Verb):
    def read(self, text: str, turn: Turn) -> Move:
        """A card's number in the pack, as a record has it, or its name in any language."""
        held = turn.view.hands[turn.prompt.seat]
        meant = [card for card in held if _is_called(card, text) or (not text and len(held) == 1)]
        if len(meant) == 1:
            return Move(OFFER, cards=(str(meant[0]),))
        cards = turn.lang.one_of(listed(held))
        if meant or not text:
            raise Refused(phrase("Say which card: {cards}.", cards=cards))
        reason = phrase(
            "“{text}” is not one of your cards: {cards}.", text=excerpt(text), cards=cards
        )
        raise Refused(reason)

    def read_bare(self, text: str, turn: Turn) -> None:
        """A number alone is most likely a bid that came late, and must not sell a card."""


def _is_called(card: int, text: str) -> bool:
    if (number := parse_count(text)) is not None:
        return number == card
    words = set(_WORD.findall(fold(text)))
    return any(words & name and words <= called for name, called in _words_for(card))


@cache
def _words_for(card: int) -> list[tuple[set[str], set[str]]]:
    """In each language: those that tell it from the others, and all that go with it."""
    found = []
    for lang in map(language, LANGUAGES):
        name, called = (set(_WORD.findall(fold(lang.say(each)))) for each in SUBJECTS[card])
        found.append(({word for word in name if len(word) > 2}, called))
    return found


VERBS = (
    _Bid(
        name=BID,
        alias="offri",
        also=("raise", "rilancio", "rilancia", "offro"),
        label=Label(phrase("Bid")),
        help=phrase("Bid an amount, such as 0.50. Alone, it raises by a step."),
        takes=phrase("[AMOUNT]"),
    ),
    Verb(
        name=KEEP.verb,
        alias="tieni",
        also=("tengo",),
        label=Label(phrase("Keep my cards"), phrase("Keep")),
        help=phrase("At the market: sell nothing."),
    ),
    _Offer(
        name=OFFER,
        alias="vendi",
        also=("sell", "vendo"),
        label=Label(phrase("Sell")),
        help=phrase("At the market: put one of your cards up for sale, by its name."),
        takes=phrase("CARD"),
    ),
)
