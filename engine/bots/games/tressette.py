"""Tressette: work the long suit, guard the assi, and talk to a partner."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.bots.facts import Fact, Reason
from engine.bots.games.tricks import TrickHabits, card_of
from engine.cards import ASSO, NeapolitanCard, suit_of, value_of
from engine.games.protocol import Move
from engine.games.tressette import Tressette
from engine.games.tricks import SIGNALS

_BUSSO, _VOLO, _STRISCIO = SIGNALS


class TressetteHabits(TrickHabits):
    game = Tressette

    def merit(self, move: Move) -> float:
        card = card_of(move)
        chance, threats, length = self.chance(card), self.threats(card), self._length(card)
        # The trick is worth its thirds, those still to fall on it, and the lead.
        stake = self.pot + self.worth(card) + len(self.later) / 2 + 1
        # What the card would be good for if it were kept.
        kept = self.rank(card) / 8 + {0: 2.5, 1: 1}.get(threats, 0)
        if self.view.trick:
            return (2 * chance - 1) * stake - kept
        return (2 * chance - 1) * stake - kept + length

    def heeding(self) -> list[Move]:
        return self._asked_for() or self.moves

    def signalled(self, move: Move) -> Move:
        card = card_of(move)
        if self.view.trick or self.seen.players == 2 or len(self.view.cards) < 3:
            return move
        others = [c for c in self.view.cards if suit_of(c) == suit_of(card) and c != card]
        threats = [self.threats(held) for held in (card, *others)]
        if not others:
            signal = _VOLO
        elif len(others) > 1 and 0 not in threats and threats.count(1) > 1:
            # Only one card is over my best two. If my partner has it, the suit is ours.
            signal = _BUSSO
        elif len(others) > 2:
            signal = _STRISCIO
        else:
            return move
        return replace(move, target=SIGNALS.index(signal))

    def reasons(self, move: Move) -> Iterator[Reason]:
        yield from super().reasons(move)
        card, trick = card_of(move), self.view.trick
        if card in map(card_of, self._asked_for()):
            yield Reason(Fact.ANSWERS_BUSSO if trick else Fact.RETURNS_SUIT)
        if not trick and self._length(card) == max(3, *map(self._length, self.view.cards)):
            yield Reason(Fact.LONGEST_SUIT, self._length(card))
        if value_of(card) != ASSO and ASSO in (value_of(card_of(other)) for other in self.moves):
            yield Reason(Fact.KEEPS_ASSO)

    def _length(self, card: NeapolitanCard) -> int:
        return sum(suit_of(held) == suit_of(card) for held in self.view.cards)

    def _asked_for(self) -> list[Move]:
        """The moves that answer my partner's busso: my best of the suit, then that suit led."""
        me, trick = self.seen.seat, self.view.trick
        leads = trick[:1] or self.plays[:: self.seen.players]
        suit = None
        for lead in leads:
            if lead.seat == me:
                suit = None
            elif lead.signal == _BUSSO and self.is_ours(lead.seat):
                suit = suit_of(lead.card)
        moves = [move for move in self.moves if suit_of(card_of(move)) == suit]
        if not trick or not moves:
            return moves
        best = max(moves, key=lambda move: self.rank(card_of(move)))
        # Nobody means it to be thrown under an opponent's better card.
        return [best] if self.is_ours(self.best_with(card_of(best)).seat) else []
