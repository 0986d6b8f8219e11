"""Scopa and Scopone: take sevens and denari, and leave the next player no scopa."""

from collections import Counter
from collections.abc import Iterable, Iterator

from engine.bots.facts import Fact, Reason
from engine.bots.habits import Habits, chance_of_any
from engine.bots.seen import Seen
from engine.cards import ASSO, NEAPOLITAN, NeapolitanCard, suit_of, value_of
from engine.games.hands import Cards
from engine.games.protocol import Move
from engine.games.scopa import Play, Table, View
from engine.games.scopa.captures import captures, takes_all

_SETTEBELLO, _REBELLO = "7d", "10d"
_POINT = 12
"""What a point is worth, where a plain card is worth one."""
_FOR_PRIMIERA = {7: 3, 6: 1, ASSO: 0.5}


class ScopaHabits(Habits):
    def __init__(self, seen: Seen) -> None:
        super().__init__(seen)
        self.view: View = seen.view
        gone = set(self.view.cards)
        for event in seen.events:
            if isinstance(event, Play | Table):
                gone.update([event.card] if isinstance(event, Play) else event.cards)
        self.out = [card for card in NEAPOLITAN if card not in gone]
        """The cards that others may still play."""

    def grabs(self, move: Move) -> int:
        return len(move.cards) > 1

    def merit(self, move: Move) -> float:
        card, won, table = self._outcome(move)
        gain = self._worth(won) + _POINT * self._is_scopa(card, won[1:], self.view.table)
        if not won:
            gain -= self._worth([card]) / 4
        # The next player makes the best capture that they hold a card for.
        held = self.view.holding[(self.seen.seat + 1) % self.seen.players] or 3
        among, loss, unanswered = len(self.out), 0.0, 1.0
        for worth, copies in sorted(self._replies(table), reverse=True):
            chance = unanswered * chance_of_any(copies, among, held)
            loss, unanswered, among = loss + chance * worth, unanswered - chance, among - copies
        return gain - 0.75 * loss

    def reasons(self, move: Move) -> Iterator[Reason]:
        card, won, table = self._outcome(move)
        kept = [held for held in self.view.cards if held != card]
        replies = [(other, self._ways(other, table)) for other in self.out]
        facts = {
            Fact.MAKES_SCOPA: self._is_scopa(card, won[1:], self.view.table),
            Fact.TAKES_SETTEBELLO: _SETTEBELLO in won,
            Fact.TAKES_REBELLO: _REBELLO in won and self.view.rules.rebello,
            Fact.LEAVES_NO_SCOPA: self.out
            and not any(self._is_scopa(c, way, table) for c, ways in replies for way in ways),
            Fact.HOLDS_ANOTHER: not won and value_of(card) in map(value_of, kept),
            Fact.NOTHING_TAKES: not any(self.view.ways),
            Fact.KEEPS_SETTEBELLO: _SETTEBELLO in kept,
        }
        yield from (Reason(fact) for fact, holds in facts.items() if holds)
        if _SETTEBELLO not in won and (sevens := [*map(value_of, won)].count(7)):
            yield Reason(Fact.TAKES_SEVENS, sevens)
        if (denari := [*map(suit_of, won)].count("d")) > (_SETTEBELLO in won):
            yield Reason(Fact.TAKES_DENARI, denari)
        if won:
            yield Reason(Fact.TAKES_CARDS, len(won))
        else:
            yield Reason(Fact.LAYS, sum(bool(ways) for _, ways in replies))

    def _outcome(self, move: Move) -> tuple[NeapolitanCard, Cards, Cards]:
        """The card played, all that goes to my pile (that card first), and the table after."""
        card, *takes = map(NeapolitanCard, move.cards)
        if not takes:
            return card, (), (*self.view.table, card)
        return card, (card, *takes), tuple(c for c in self.view.table if c not in takes)

    def _ways(self, card: NeapolitanCard, table: Cards) -> tuple[Cards, ...]:
        return captures(card, table, self.view.rules)

    def _is_scopa(self, card: NeapolitanCard, takes: Cards, table: Cards) -> bool:
        is_last_card = len(self.out) + len(self.view.cards) == (2 if card in self.out else 1)
        clears = 0 < len(takes) == len(table)
        return clears and not is_last_card and not takes_all(card, table, self.view.rules)

    def _replies(self, table: Cards) -> Iterator[tuple[float, int]]:
        """For each number that could take from this table: its best, and how many are out."""
        one_of = {value_of(card): card for card in self.out}
        for number, copies in Counter(map(value_of, self.out)).items():
            card = one_of[number]
            if ways := self._ways(card, table):
                best = max(self._worth((card, *way)) for way in ways)
                yield best + _POINT * self._is_scopa(card, ways[0], table), copies

    def _worth(self, cards: Iterable[NeapolitanCard]) -> float:
        rules, total = self.view.rules, 0.0
        for card in cards:
            total += 1 + _FOR_PRIMIERA.get(value_of(card), 0)
            if suit_of(card) == "d":
                total += 1.5 + _POINT / 2 * (rules.napola and value_of(card) <= 3)
                total += _POINT * (card == _SETTEBELLO or (card == _REBELLO and rules.rebello))
        return total
