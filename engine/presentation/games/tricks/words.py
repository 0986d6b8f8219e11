"""A trick in words: who plays what, who takes it, and why."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic

from engine.cards import SUIT_NAMES, NeapolitanCard, suit_of, value_of
from engine.games.hands import Gather, RulesT
from engine.games.protocol import Event
from engine.games.tricks import Draw, LastTrick, OpenDraw, Play, Trick, View
from engine.phrases import phrase
from engine.presentation.games.hands.words import HandWords
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Kind, Line, Names, Section


class TrickWords(HandWords[RulesT, View[RulesT]], Generic[RulesT]):
    last_label = phrase("Last trick")
    order: ClassVar[tuple[int, ...]]

    def tell(
        self, event: Event, view: View[RulesT], names: Names, lang: Language
    ) -> Sequence[Line]:
        match event:
            case Play():
                return [Line(_played(event, len(view.trick) == 1, names, lang))]
            case Trick() if view.last:
                return [Line(self._taken(view.last, view, names, lang))]
            case Draw(seat, card) if card and seat == view.seat:
                text = lang.tr("You draw {card}.", card=lang.the_neapolitan(card))
                return [Line(text, Kind.GAME if isinstance(event, OpenDraw) else Kind.DETAIL)]
            case Draw(seat, card) if card:
                text = lang.tr(
                    "{name} draws {card}.", name=names[seat], card=lang.the_neapolitan(card)
                )
                return [Line(text)]
        return []

    def meanwhile(self, event: Event, names: Names, lang: Language) -> str:
        if isinstance(event, Trick | Gather):
            return lang.tr("The trick goes to {name}.", name=names[event.seat])
        if isinstance(event, Draw):
            return lang.tr("Everyone draws a card.")
        return super().meanwhile(event, names, lang)

    def why(self, trick: LastTrick, view: View[Any], lang: Language) -> str:
        """The rule that gave a trick to its taker, to follow a colon."""
        best = next(play.card for play in trick.plays if play.seat == trick.taker)
        suit, led = suit_name(best), suit_name(trick.plays[0].card)
        beaten = [p.card for p in trick.plays if p.card != best and suit_name(p.card) == suit]
        if beaten:
            next_best = max(beaten, key=lambda card: self.order.index(value_of(card)))
            high, low = (lang.neapolitan(card).split()[0] for card in (best, next_best))
            if suit != led:
                return lang.tr("in trumps, {high} beats {low}", high=high, low=low)
            return lang.tr("in {suit}, {high} beats {low}", suit=suit, high=high, low=low)
        if suit != led:
            return lang.tr("a trump beats any {suit}", suit=led)
        if view.trump and suit_name(view.trump) != led:
            return lang.tr("no other {suit}, and no trump", suit=led)
        return lang.tr("nobody else played {suit}", suit=led)

    def on_the_table(self, view: View[RulesT], names: Names, lang: Language) -> list[str]:
        return [_played(play, not n, names, lang) for n, play in enumerate(view.trick)]

    def last_taken(self, view: View[RulesT], names: Names, lang: Language) -> Section | None:
        if not (last := view.last):
            return None
        plays = (_played(play, not n, names, lang) for n, play in enumerate(last.plays))
        text = " ".join((*plays, self._taken(last, view, names, lang)))
        return Section(lang.tr("Last trick"), text, tuple(play.card for play in last.plays))

    def _taken(self, trick: LastTrick, view: View[RulesT], names: Names, lang: Language) -> str:
        why = self.why(trick, view, lang)
        return lang.tr("{name} takes the trick: {why}.", name=names[trick.taker], why=why)


def suit_name(card: str) -> str:
    return SUIT_NAMES[suit_of(NeapolitanCard(card))]


def _played(play: Play, leads: bool, names: Names, lang: Language) -> str:
    name, card = names[play.seat], lang.the_neapolitan(play.card)
    if play.signal:
        return lang.tr(
            "{name} leads {card}, and says {signal}.", name=name, card=card, signal=play.signal
        )
    if leads:
        return lang.tr("{name} leads {card}.", name=name, card=card)
    return lang.tr("{name} plays {card}.", name=name, card=card)
