"""Briscola as a `Game`. Its state, its view and most of its events are in `tricks.py`."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from engine.cards import ASSO, CAVALLO, FANTE, NEAPOLITAN, RE, NeapolitanCard, value_of
from engine.games.common import Story
from engine.games.hands import (
    PLAY,
    SHARED_SETTINGS,
    Cards,
    HandRules,
    Part,
    Seconds,
    best_alone,
    shared_rules,
)
from engine.games.protocol import Event, Move, Setting
from engine.games.settings import as_typed, read_whole
from engine.games.tricks import TRICK_SECONDS, State, TrickGame
from engine.phrases import phrase

_WINS = Setting("wins", phrase("Hands to win"), phrase("How many hands win the game."), "2")
_LEFT_OUT: dict[int, Cards] = {
    3: (NeapolitanCard("2c"),),
    6: tuple(card for card in NEAPOLITAN if value_of(card) == 2),
}
"""By the number of players, so that the pack goes round evenly."""


class Rules(HandRules, frozen=True):
    wins: int


class Trump(Event, frozen=True, tag="trump"):
    card: NeapolitanCard


_SECONDS: Seconds = {**TRICK_SECONDS, Trump: 1.5, Part: 1.0}
_COUNTED = {"assi": (ASSO,), "tre": (3,), "figures": (RE, CAVALLO, FANTE)}


class Briscola(TrickGame[Rules]):
    name = "briscola"
    title = "Briscola"
    player_counts = (2, 3, 4, 6)
    settings = (_WINS, *SHARED_SETTINGS)
    event_seconds = _SECONDS
    events = tuple(_SECONDS)
    rules_type = Rules
    order = (2, 4, 5, 6, 7, FANTE, CAVALLO, RE, 3, ASSO)
    worth: ClassVar = {ASSO: 11, 3: 10, RE: 4, CAVALLO: 3, FANTE: 2}

    def rules(self, settings: Mapping[str, str], players: int | None) -> Rules:
        typed = as_typed(settings, self.settings)
        return Rules(read_whole(_WINS, typed[_WINS], 1, 9), **shared_rules(typed))

    def deal(self, story: Story[State[Rules]], dealer: int) -> None:
        players = len(story.state.hands)
        self.begin_hand(story, dealer, _LEFT_OUT.get(players, ()), trump=None, last=None)
        self.deal_round(story, dealer, 3)
        trump, *rest = story.state.stock
        story.tell(Trump(trump), trump=trump, stock=(*rest, trump), turn=(dealer + 1) % players)

    def playable(self, state: State[Rules], seat: int) -> Cards:
        return state.hands[seat]

    def legal_moves(self, state: State[Rules], seat: int) -> Iterable[Move]:
        return (Move(PLAY, cards=(card,)) for card in state.hands[seat])

    def draws_openly(self, state: State[Rules]) -> bool:
        return state.stock[0] == state.trump

    def score(self, story: Story[State[Rules]], last_taker: int) -> None:
        parts = []
        for name, values in _COUNTED.items():
            held = [[v for v in map(value_of, pile) if v in values] for pile in story.state.taken]
            worth = tuple(sum(self.worth[value] for value in side) for side in held)
            parts.append(Part(name, tuple(map(len, held)), worth))
        points = self.tell_count(story, parts)
        self.end_hand(story, points, best_alone(points), story.state.rules.wins)

    def expected_seconds(self, rules: Rules, players: int) -> float:
        # Fitted to simulation.
        hands = 1 + (rules.wins - 1) * (2.3 if players == 3 else 1.6)
        return 5 + hands * (62 + 72 / players)
