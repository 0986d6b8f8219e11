"""Sizing up a trick, in Briscola and Tressette."""

from collections.abc import Iterator
from typing import Any, ClassVar

from engine.bots.facts import Fact, Reason
from engine.bots.habits import Habits, chance_of_any
from engine.bots.seen import Seen
from engine.cards import NEAPOLITAN, NeapolitanCard, suit_of, value_of
from engine.games.protocol import Move
from engine.games.tricks import Play, TrickGame, View


def card_of(move: Move) -> NeapolitanCard:
    return NeapolitanCard(move.cards[0])


class TrickHabits(Habits):
    game: ClassVar[type[TrickGame[Any]]]

    def __init__(self, seen: Seen) -> None:
        super().__init__(seen)
        self.view: View[Any] = seen.view
        self.trumps = self.view.trump and suit_of(self.view.trump)
        self.plays = [event for event in seen.events if isinstance(event, Play)]
        gone = {*self.view.cards, *(play.card for play in self.plays)}
        self.out = [card for card in NEAPOLITAN if card not in gone]
        """The cards that others may still play."""
        waiting = seen.players - len(self.view.trick)
        self.later = [(seen.seat + step) % seen.players for step in range(1, waiting)]
        """The seats that play to this trick after me."""
        self.pot = sum(self.worth(play.card) for play in self.view.trick)

    def rank(self, card: NeapolitanCard) -> int:
        return self.game.order.index(value_of(card))

    def worth(self, card: NeapolitanCard) -> int:
        return self.game.worth.get(value_of(card), 0)

    def is_ours(self, seat: int) -> bool:
        return (seat - self.seen.seat) % len(self.view.sides) == 0

    def beats(self, card: NeapolitanCard, best: NeapolitanCard) -> bool:
        if suit_of(card) == suit_of(best):
            return self.rank(card) > self.rank(best)
        return suit_of(card) == self.trumps

    def threats(self, card: NeapolitanCard) -> int:
        return sum(self.beats(other, card) for other in self.out)

    def best_with(self, card: NeapolitanCard) -> Play:
        """The play that is winning the trick, once I have played this card."""
        best, *others = *self.view.trick, Play(self.seen.seat, card)
        for play in others:
            if self.beats(play.card, best.card):
                best = play
        return best

    def chance(self, card: NeapolitanCard) -> float:
        """Roughly, that my side takes the trick if I play this card."""
        best = self.best_with(card)
        beaten = chance_of_any(self.threats(best.card), len(self.out), len(self.view.cards))
        ours = float(self.is_ours(best.seat))
        for seat in self.later:
            # A partner who could take it back often has a better use for the card.
            ours += (1 - ours) * beaten / 2 if self.is_ours(seat) else -ours * beaten
        return ours

    def is_sure(self, best: Play) -> bool:
        return not self.later or not self.threats(best.card)

    def grabs(self, move: Move) -> int:
        card = card_of(move)
        if self.view.trick and self.best_with(card).card == card:
            return 2
        return self.worth(card) == 0

    def reasons(self, move: Move) -> Iterator[Reason]:
        card = card_of(move)
        best, worth = self.best_with(card), self.worth(card)
        points, sure = self.pot + worth, self.is_sure(best)
        if best.card == card and sure:
            yield Reason(Fact.TAKES_POINTS, points) if points else Reason(Fact.TAKES_TRICK)
            return
        if best.card == card:
            yield Reason(Fact.GOES_AHEAD if self.view.trick else Fact.LEADS, self.threats(card))
        elif not self.is_ours(best.seat):
            yield Reason(Fact.LETS_TRICK_GO, points)
        elif worth and sure:
            yield Reason(Fact.FEEDS_PARTNER, worth)
        else:
            yield Reason(Fact.PARTNER_WINNING)
        if worth == min(self.worth(card_of(other)) for other in self.moves):
            yield Reason(Fact.CHEAPEST, worth) if worth else Reason(Fact.RISKS_NOTHING)
