"""Each game's model, and how a real hand is read into it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.bots.expert.arrays import WORD, Ints
from engine.bots.expert.deals import Deals
from engine.bots.expert.games.scopa import Scopa
from engine.bots.expert.games.tricks import Briscola, Tressette
from engine.bots.expert.packs import Clues, Given, Revealed
from engine.bots.games.briscola import LEFT_OUT
from engine.bots.seen import Seen
from engine.games import scopa, tressette, tricks
from engine.games.hands import Deal

_MODELS: dict[str, type[Deals]] = {
    "briscola": Briscola,
    "scopa": Scopa,
    "scopone": Scopa,
    "tressette": Tressette,
}
_CLAIMS = {"striscio": WORD, "busso": 0b111 << 7}
"""Whoever says this still has one of these, in the suit led."""
_CLOSE = 4
"""The networks have not learned from games in which a side starts further ahead."""


class Played(NamedTuple):
    card: int
    takes: int
    by_me: bool
    claims: int
    """With a signal, cards of which the seat says that it has one."""


class Reading:
    """The hand that a seat is playing, in a model's terms."""

    def __init__(self, seen: Seen) -> None:
        self.seen, self.model = seen, _MODELS[seen.game]
        self.table = f"{seen.game}{seen.players}"
        self.numbers = {card: number for number, card in enumerate(self.model.cards)}
        self.plays = [
            self._played(e) for e in seen.events if isinstance(e, tricks.Play | scopa.Play)
        ]
        self.head_start = self._head_start()
        """By side. None if this hand is unlikely to settle anything, so that each point counts."""

    def encode(self, card: str, *takes: str) -> tuple[int, int]:
        return self.numbers[card], sum(1 << self.numbers[taken] for taken in takes)

    def clues(self) -> Clues:
        seen, numbers, story = self.seen, self.numbers, list(self._story())
        if self.model is Briscola:
            cards = [numbers[c] for c in numbers if c not in LEFT_OUT.get(seen.players, ())]
            return Clues(cards, story, bottom=numbers[seen.view.trump])
        return Clues(range(40), story, self._lacks() if self.model is Tressette else {})

    def deal(self, packs: Ints) -> Deals:
        """The hand at its start, from each of these packs."""
        rules, players = self.seen.rules, self.seen.players
        deals: Deals
        if self.model is Scopa:
            house = np.tile([rules.napola, rules.rebello, rules.ace], (len(packs), 1))
            deals = Scopa(packs, players, rules.hand_size, house.astype(np.int64))
        else:
            deals = (Briscola if self.model is Briscola else Tressette)(packs, players)
        if self.head_start is not None:
            deals.points += self.head_start * deals.unit
        return deals

    def _head_start(self) -> Ints | None:
        view = self.seen.view
        if self.model is Briscola:
            return np.zeros(len(view.sides), np.int64)
        scores: Ints = np.array(view.scores)
        if self.model is Tressette:
            scores += np.reshape(view.accuse, (-1, 2)).sum(0)
        if scores.max() + self.model.spread < view.rules.target or np.ptp(scores) > _CLOSE:
            return None
        scores -= scores.min()
        return scores.take(range(view.dealer + 1, view.dealer + 1 + len(scores)), mode="wrap")

    def _played(self, play: tricks.Play | scopa.Play) -> Played:
        by_me = play.seat == self.seen.seat
        if isinstance(play, scopa.Play):
            return Played(*self.encode(play.card, *play.takes), by_me, 0)
        card = self.numbers[play.card]
        return Played(card, 0, by_me, _CLAIMS.get(play.signal or "", 0) << card // 10 * 10)

    def _story(self) -> Iterator[Given | Revealed]:
        numbers = self.numbers
        for event in self.seen.events:
            match event:
                case Deal(seat, cards):
                    yield from (Given(seat, numbers.get(card or "")) for card in cards)
                case tricks.Draw(seat, card):
                    yield Given(seat, numbers.get(card or ""))
                case scopa.Table(cards):
                    yield from (Given(None, numbers[card]) for card in cards)
                case tressette.Show(seat, cards):
                    yield from (Revealed(seat, numbers[card]) for card in cards)
                case tricks.Play(seat, card) | scopa.Play(seat, card):
                    yield Revealed(seat, numbers[card])

    def _lacks(self) -> dict[int | None, int]:
        """The suits that each seat has failed to follow, or has said volo of."""
        plays = [event for event in self.seen.events if isinstance(event, tricks.Play)]
        lacks: dict[int | None, int] = dict.fromkeys(range(self.seen.players), 0)
        for number, play in enumerate(plays):
            led = self.numbers[plays[number - number % self.seen.players].card] // 10
            if self.numbers[play.card] // 10 != led or play.signal == "volo":
                lacks[play.seat] |= WORD << 10 * led
        return lacks
