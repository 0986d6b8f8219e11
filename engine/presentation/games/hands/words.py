"""The deal, my hand, the score and the win, in words."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic

from engine.games.common import DealerDraw, DealerTie
from engine.games.hands import Deal, Hand, HandRules, HandView, Part, RulesT, Score, ViewT, Win
from engine.games.protocol import Event, Prompt
from engine.money import Money
from engine.phrases import phrase
from engine.presentation.games.hands.verbs import VERBS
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
    named,
    the_win,
)


class HandWords(GameWords[RulesT, ViewT], Generic[RulesT, ViewT]):
    verbs = VERBS
    secrets_label = phrase("My cards")

    @abstractmethod
    def target(self, rules: RulesT) -> int:
        """The score that wins."""

    @abstractmethod
    def tell(self, event: Event, view: ViewT, names: Names, lang: Language) -> Sequence[Line]:
        """One of the game's own events."""

    @abstractmethod
    def tell_part(self, part: Part, view: ViewT, names: Names, lang: Language) -> str: ...

    @abstractmethod
    def on_the_table(self, view: ViewT, names: Names, lang: Language) -> list[str]:
        """What must be known to choose a card."""

    @abstractmethod
    def advice(self, view: ViewT, lang: Language) -> str:
        """The rule that matters on this turn, in a few words."""

    @abstractmethod
    def how_to_type(self, view: ViewT, prompt: Prompt, lang: Language) -> list[str]:
        """What my cards can do, beyond being played."""

    @abstractmethod
    def last_taken(self, view: ViewT, names: Names, lang: Language) -> Section | None: ...

    @abstractmethod
    def so_far(self, view: ViewT, side: int, lang: Language) -> str:
        """What everyone may know of a side's takings in this hand. Often nothing."""

    def narrate(self, event: Event, view: ViewT, names: Names, lang: Language) -> Sequence[Line]:
        match event:
            case DealerDraw() | DealerTie():
                return [dealer_draw(event, lang.the_neapolitan, names, lang)]
            case Hand(dealer):
                text = lang.tr("Hand {number}: {name} deals.", number=view.hand, name=names[dealer])
                return [Line(text), *_partners(view, names, lang)]
            case Deal(seat, cards) if all(cards):
                return [Line(_holds(seat, view, names, lang), Kind.DETAIL)]
            case Part():
                return [Line(self.tell_part(event, view, names, lang))]
            case Score():
                return [Line(text, Kind.MOMENT) for text in self.tell_score(view, names, lang)]
            case Win():
                return [Line(verdict(view, names, lang), Kind.MOMENT)]
        return self.tell(event, view, names, lang)

    def tell_score(self, view: ViewT, names: Names, lang: Language) -> list[str]:
        made = lang.tr("This hand: {figures}.", figures=by_side(view.scored, view, names))
        return [made, self._standing(view, names, lang)]

    def ask(
        self, view: ViewT, prompt: Prompt, names: Names, lang: Language, controls: Controls
    ) -> str:
        if controls is Controls.TYPED:
            held = self.secrets(view, names, lang) or [lang.tr("Type card to see your cards.")]
            ways = self.how_to_type(view, prompt, lang) if view.cards else []
            how = lang.tr("Type play and a card, or just its number.")
            return " ".join((*self.on_the_table(view, names, lang), *held, *ways, how))
        if view.seat is None:
            return lang.tr("Only you may look.")
        if controls is Controls.TOUCH:
            return self.advice(view, lang)
        return f"{self.advice(view, lang)} {lang.tr('Choose a card with ←→.')}"

    def meanwhile(self, event: Event, names: Names, lang: Language) -> str:
        if isinstance(event, Part | Score):
            return lang.tr("The points are being counted.")
        return dealing(lang) if isinstance(event, Hand | Deal) else ""

    def secrets(self, view: ViewT, names: Names, lang: Language) -> list[str]:
        return (
            [_holds(view.seat, view, names, lang)] if view.cards and view.seat is not None else []
        )

    def last(self, view: ViewT, names: Names, lang: Language) -> list[Section | str]:
        taken = self.last_taken(view, names, lang)
        told: list[Section | str] = [taken] if taken else []
        if view.scored:
            made, *standing = self.tell_score(view, names, lang)
            told.append(Section(lang.tr("The last count"), made))
            told += (*(self.tell_part(part, view, names, lang) for part in view.parts), *standing)
        return told

    def look(self, view: ViewT, names: Names, lang: Language) -> list[str]:
        lines = [self._standing(view, names, lang)]
        if view.winners:
            return [verdict(view, names, lang), *lines]
        if view.dealer is not None:
            lines.append(lang.tr("The dealer is {name}.", name=names[view.dealer]))
        lines += [
            f"{side_name(side, view, names, lang)}: {made}."
            for side in range(len(view.sides))
            if (made := self.so_far(view, side, lang))
        ]
        if view.stock:
            lines.append(
                lang.trn(
                    "{n} card is left in the stock.", "{n} cards are left in the stock.", view.stock
                )
            )
        lines += [
            lang.tr("{name} has shown {cards}.", name=name, cards=the_cards(cards, lang))
            for name, cards in zip(names, view.shown, strict=True)
            if cards
        ]
        return [*lines, *self.on_the_table(view, names, lang), *self.secrets(view, names, lang)]

    def terms(self, rules: RulesT, lang: Language) -> str:
        to = lang.trn("to {n} point", "to {n} points", self.target(rules))
        return with_stake(to, rules, lang)

    def _standing(self, view: ViewT, names: Names, lang: Language) -> str:
        figures = by_side(view.scores, view, names)
        return lang.tr(
            "The game, to {target}: {figures}.", target=self.target(view.rules), figures=figures
        )


def the_cards(cards: Iterable[str], lang: Language) -> str:
    return lang.all_of(map(lang.the_neapolitan, cards))


def side_name(side: int, view: HandView[Any], names: Names, lang: Language) -> str:
    return lang.all_of(named(view.sides[side], names))


def by_side(figures: Iterable[object], view: HandView[Any], names: Names) -> str:
    """An “and” would be lost in such a list."""
    sides = (" + ".join(named(seats, names)) for seats in view.sides)
    return ", ".join(f"{side} {figure}" for side, figure in zip(sides, figures, strict=True))


def verdict(view: HandView[Any], names: Names, lang: Language) -> str:
    name, *partners = named(view.winners, names)
    prize = Money(view.prize, view.rules.currency)
    if not partners:
        won = lang.tr("{name} wins the game!", name=name)
        return the_win(name, prize, lang).text if view.prize else won
    won = lang.tr("{name} wins the game with {partners}!", name=name, partners=tuple(partners))
    return f"{won} {lang.tr('They share {prize}.', prize=prize)}" if view.prize else won


def with_stake(terms: str, rules: HandRules, lang: Language) -> str:
    stake = lang.tr("stake {stake}", stake=Money(rules.stake, rules.currency))
    return f"{terms}, {stake}" if rules.stake else terms


def at_the_table(rules: HandRules, lang: Language) -> list[Section]:
    """The paragraphs that end each game's rules."""
    text = lang.tr(
        "The highest card deals first, and the deal passes to the right. Play goes to the right "
        "too, from the dealer's right. With four or more, every other seat is one side: partners "
        "pool what they take, and never see each other's cards."
    )
    suits = lang.tr(
        "Denari are coins, coppe cups, spade swords and bastoni clubs. The asso is the 1, the "
        "fante the 8, the cavallo the 9 and the re the 10."
    )
    sections = [
        Section(lang.tr("The suits"), suits, ("1d", "8c", "9s", "10b")),
        Section(lang.tr("Partners and the deal"), text),
    ]
    if rules.stake:
        stake = lang.tr(
            "Everyone pays {stake}, and the side that wins shares the pot.",
            stake=Money(rules.stake, rules.currency),
        )
        sections.append(Section(lang.tr("The stake"), stake))
    return sections


def to_win(target: int, lang: Language) -> Section:
    text = lang.tr(
        "Points count at the end of a hand. The highest side wins once it has {target} or more. "
        "If the highest are level, there is another hand.",
        target=target,
    )
    return Section(lang.tr("Winning"), text)


def _partners(view: HandView[Any], names: Names, lang: Language) -> list[Line]:
    if view.hand > 1 or len(view.sides) == len(names):
        return []
    one, other = (side_name(side, view, names, lang) for side in (0, 1))
    return [Line(lang.tr("{one} play against {other}.", one=one, other=other))]


def _holds(seat: int, view: HandView[Any], names: Names, lang: Language) -> str:
    """Only a replay shows the hand of another."""
    if seat != view.seat:
        return lang.tr(
            "{name} holds {cards}.", name=names[seat], cards=the_cards(view.shown[seat], lang)
        )
    numbered = (f"({place}) {lang.neapolitan(card)}" for place, card in enumerate(view.cards, 1))
    return lang.tr("Your cards: {cards}.", cards=", ".join(numbered))
