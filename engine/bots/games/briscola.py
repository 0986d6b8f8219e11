"""Briscola: lead what is worth nothing, save trumps for points, and load a partner's trick."""

from collections.abc import Iterator

from engine.bots.facts import Fact, Reason
from engine.bots.games.tricks import TrickHabits, card_of
from engine.bots.seen import Seen
from engine.cards import NeapolitanCard, suit_of
from engine.games.briscola import Briscola
from engine.games.protocol import Move
from engine.games.tricks import Play, Trick

_HALF = 60
LEFT_OUT = {3: ("2c",), 6: ("2d", "2c", "2s", "2b")}
"""By the number of players."""


class BriscolaHabits(TrickHabits):
    game = Briscola

    def __init__(self, seen: Seen) -> None:
        super().__init__(seen)
        absent = [*LEFT_OUT.get(seen.players, ()), self.view.stock and self.view.trump]
        self.out = [card for card in self.out if card not in absent]
        self.points = pot = 0
        """What my side has taken."""
        for event in seen.events:
            if isinstance(event, Play):
                pot += self.worth(event.card)
            elif isinstance(event, Trick):
                self.points += pot * self.is_ours(event.seat)
                pot = 0

    def merit(self, move: Move) -> float:
        card = card_of(move)
        chance, worth = self.chance(card), self.worth(card)
        if chance == 1 and self.points <= _HALF < self.points + self.pot + worth:
            return _HALF + worth
        # What the card would be good for if it were kept.
        if suit_of(card) == self.trumps:
            kept = 6 + worth + self.rank(card) / 2
        else:
            kept = self.rank(card) / 16
        return (2 * chance - 1) * (self.pot + worth) - kept

    def reasons(self, move: Move) -> Iterator[Reason]:
        yield from super().reasons(move)
        card = card_of(move)
        best, total = self.best_with(card), self.points + self.pot + self.worth(card)
        if best.card == card and self.is_sure(best) and self.points <= _HALF < total:
            yield Reason(Fact.WINS_HAND, total)
        if best.card != card and self.view.stock == self.seen.players == 2:
            yield Reason(Fact.DRAWS_TRUMP)
        if best.seat == (self.seen.seat + 1) % self.seen.players and self.view.cards[1:]:
            yield Reason(Fact.PLAYS_LAST)
        if not self._is_trump(card) and (held := sum(map(self._is_trump, self.view.cards))):
            yield Reason(Fact.KEEPS_TRUMPS, held)

    def _is_trump(self, card: NeapolitanCard) -> bool:
        return suit_of(card) == self.trumps
