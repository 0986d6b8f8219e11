"""Each reason is checked by making the move in the real game, and looking at every hand."""

from functools import cached_property

from engine.bots import Fact, Reason, reasons
from engine.cards import suit_of, value_of
from engine.games.scopa import Sweep
from engine.games.scopa.captures import captures, takes_all
from engine.games.tricks import Draw, Play, Trick
from tests.support.bots import TABLES, positions, seen_in
from tests.support.games import of_type
from tests.support.hands import dealt, move, play


class Truth:
    """A method for each fact, of the same name, which says whether it holds with this number."""

    def __init__(self, sitting, chosen):
        self.sitting, self.game, self.chosen = sitting, sitting.game, chosen
        self.state = sitting.match.moments[-1].state
        self.seat, self.card = sitting.due[0], chosen.cards[0]
        self.hand = self.state.hands[self.seat]
        self.legal = [m.cards[0] for m in sitting.match.due[0].moves if m.target is None]
        self.after = sitting.match.play(self.seat, chosen)
        self.hidden = {*sum(self.state.hands, self.state.stock)} - {*self.hand}

    def only_card(self, n):
        return self.legal == [self.card]


class TrickTruth(Truth):
    def worth(self, *cards):
        return sum(self.game.worth.get(value_of(card), 0) for card in cards)

    def strength(self, card):
        led = suit_of(self.state.trick[0].card if self.state.trick else self.card)
        rank = self.game.order.index(value_of(card))
        return self.is_trump(card), suit_of(card) == led, rank

    def is_trump(self, card):
        return suit_of(card) == suit_of(self.state.trump or "-")

    def is_partner(self, seat):
        return seat != self.seat and self.state.side_of(seat) == self.state.side_of(self.seat)

    @cached_property
    def best(self):
        plays = [*self.state.trick, Play(self.seat, self.card)]
        return max(plays, key=lambda play: self.strength(play.card))

    @cached_property
    def points(self):
        return self.worth(self.card, *(play.card for play in self.state.trick))

    @cached_property
    def threats(self):
        held = self.hidden - {self.state.stock and self.state.trump}
        return sum(self.strength(card) > self.strength(self.best.card) for card in held)

    @cached_property
    def takers(self):
        """Who takes the trick, for every way in which the others could finish it."""

        def takers(match):
            if tricks := of_type(match.events, Trick):
                return {tricks[0].seat}
            return {s for m in match.due[0].moves for s in takers(match.answer(match.due[0], m))}

        return takers(self.after)

    def is_knock(self, play):
        same_suit = suit_of(play.card) == suit_of(self.card)
        return play.signal == "busso" and self.is_partner(play.seat) and same_suit

    def answers_busso(self, n):
        is_best = self.card == max(self.legal, key=self.strength)
        return self.is_knock(self.state.trick[0]) and is_best

    def returns_suit(self, n):
        return not self.state.trick and any(map(self.is_knock, of_type(self.sitting.events, Play)))

    def wins_hand(self, n):
        before = self.game.card_points(self.state)[self.state.side_of(self.seat)]
        return self.takers == {self.seat} and before <= 60 < before + self.points == n

    def draws_trump(self, n):
        draws = {(draw.seat, draw.card) for draw in of_type(self.after.events, Draw)}
        return (self.seat, self.state.trump) in draws

    def takes_points(self, n):
        return self.takers == {self.seat} and n == self.points > 0

    def feeds_partner(self, n):
        return all(map(self.is_partner, self.takers)) and n == self.worth(self.card) > 0

    def takes_trick(self, n):
        return self.takers == {self.seat} and not self.points

    def partner_winning(self, n):
        return self.is_partner(self.best.seat)

    def goes_ahead(self, n):
        return self.state.trick and self.best.seat == self.seat and n == self.threats > 0

    def longest_suit(self, n):
        suits = [suit_of(card) for card in self.hand]
        longest = max(map(suits.count, suits))
        return not self.state.trick and n == suits.count(suit_of(self.card)) == longest >= 3

    def risks_nothing(self, n):
        return not self.worth(self.card)

    def cheapest(self, n):
        return n == self.worth(self.card) == min(map(self.worth, self.legal)) > 0

    def keeps_trumps(self, n):
        return not self.is_trump(self.card) and n == sum(map(self.is_trump, self.hand)) > 0

    def keeps_asso(self, n):
        return value_of(self.card) != 1 and 1 in map(value_of, self.legal)

    def plays_last(self, n):
        return self.takers == {(self.seat + 1) % self.sitting.players} and len(self.hand) > 1

    def lets_trick_go(self, n):
        theirs = self.state.side_of(self.best.seat) != self.state.side_of(self.seat)
        return theirs and n == self.points

    def leads(self, n):
        return not self.state.trick and n == self.threats > 0


class ScopaTruth(Truth):
    @cached_property
    def gathered(self):
        """The state once the card has been played, and what it takes picked up."""
        return self.after.moments[bool(self.after.events[0].takes)].state

    @cached_property
    def won(self):
        side = self.state.side_of(self.seat)
        return {*self.gathered.taken[side]} - {*self.state.taken[side]}

    @cached_property
    def table(self):
        return self.gathered.table

    def makes_scopa(self, n):
        return Sweep(self.seat) in self.after.events

    def takes_settebello(self, n):
        return "7d" in self.won

    def takes_rebello(self, n):
        return "10d" in self.won and self.state.rules.rebello

    def takes_sevens(self, n):
        return "7d" not in self.won and n == len(self.won & {"7c", "7s", "7b"}) > 0

    def takes_denari(self, n):
        denari = {card for card in self.won if suit_of(card) == "d"}
        return n == len(denari) and denari - {"7d"}

    def leaves_no_scopa(self, n):
        rules, table = self.state.rules, self.table
        sweepers = [
            card
            for card in self.hidden
            if table in captures(card, table, rules) and not takes_all(card, table, rules)
        ]
        one_card_is_left = len(self.hidden) + len(self.hand) == 2
        return self.hidden and (not sweepers or one_card_is_left)

    def takes_cards(self, n):
        return n == len(self.won) > 1

    def holds_another(self, n):
        return (
            self.card in self.table and [*map(value_of, self.hand)].count(value_of(self.card)) > 1
        )

    def nothing_takes(self, n):
        return all(len(m.cards) == 1 for m in self.sitting.match.due[0].moves)

    def keeps_settebello(self, n):
        return "7d" in self.after.moments[0].state.hands[self.seat]

    def lays(self, n):
        takers = [card for card in self.hidden if captures(card, self.table, self.state.rules)]
        return self.card in self.table and n == len(takers)


def test_every_reason_for_every_move_is_true_and_every_fact_comes_up():
    said = set()
    for table in TABLES:
        truth_of = ScopaTruth if table[0].startswith("scop") else TrickTruth
        for sitting in (sitting for seed in range(3) for sitting in positions(table, seed)):
            seen = seen_in(sitting)
            for chosen in seen.prompt.moves:
                truth, given = truth_of(sitting, chosen), reasons(seen, chosen)
                assert given
                for reason in given:
                    holds = getattr(truth, reason.fact.name.lower())(reason.number)
                    assert holds, (table, chosen, reason)
                    said.add(reason.fact)
    assert said == set(Fact)


def test_the_most_telling_reason_comes_first():
    sitting = dealt("scopa", 2, "2c 7s 9b | 7d 5c 10b | 2d 3s 4b 9c")
    play(sitting, "9b 9c", "10b", "2c 2d")
    assert reasons(seen_in(sitting), move("7d 3s 4b")) == (
        Reason(Fact.TAKES_SETTEBELLO),
        Reason(Fact.TAKES_CARDS, 3),
    )
