"""Stacked decks and random play, for testing the rules."""

import random

from hypothesis import strategies as st

from engine.games import GAMES
from engine.games.hands import HandGame
from engine.games.match import Match
from engine.games.protocol import Move
from engine.presentation.session.bidding import bidding_in
from engine.record import make_record
from engine.shuffle import FairShuffle, sha256


class Stacked:
    """A shuffle that puts the named cards on top, and the rest below in their unshuffled order.

    Give each deck one string of cards, or a list of strings: one for each time it is shuffled.
    """

    def __init__(self, **tops):
        self._tops = {name: [top] if isinstance(top, str) else top for name, top in tops.items()}

    def __call__(self, deck, name, number):
        tops = self._tops.get(name, [])
        top = tops[number].split() if number < len(tops) else []
        rest = list(deck)
        for card in top:
            rest.remove(card)
        return (*top, *rest)


def every_move(prompt):
    if not (amounts := prompt.amounts):
        return prompt.moves
    default, *others = prompt.moves
    targets = range(amounts.least, amounts.most + 1, amounts.step)
    return [*(Move(default.verb, target) for target in targets), *others]


class Sitting:
    """A match in progress, with all that has happened in it."""

    def __init__(self, name, players, shuffle, picked_dealer=0, **settings):
        self.game, self.players, self.shuffle = GAMES[name], players, shuffle
        self.rules = self.game.rules({key: str(value) for key, value in settings.items()}, players)
        self.matches = [
            Match.start(self.game, self.rules, players, shuffle, picked_dealer=picked_dealer)
        ]
        self.moves = []

    @property
    def match(self):
        return self.matches[-1]

    @property
    def events(self):
        return [event for match in self.matches for event in match.events]

    @property
    def due(self):
        return [prompt.seat for prompt in self.match.due]

    def view(self, seat=None):
        return self.match.view(seat)

    def beats(self, seat=None):
        return [beat for match in self.matches for beat in match.beats(seat)]

    def play(self, seat, move):
        """Make a move, and give what it brought about."""
        self.moves.append((seat, move))
        self.matches.append(self.match.play(seat, move))
        return list(self.match.events)

    def go(self, moves=1):
        """Make so many default moves, and give what they brought about."""
        events = []
        for _ in range(moves):
            prompt = self.match.due[0]
            events += self.play(prompt.seat, prompt.moves[0])
        return events

    def play_at_random(self, rng, moves=50_000):
        while self.match.due and len(self.moves) < moves:
            prompt = rng.choice(self.match.due if rng.random() < 0.7 else self.match.prompts)
            self.play(prompt.seat, rng.choice(every_move(prompt)))
        return self

    def record(self):
        return make_record(
            game=self.game,
            players=[f"Player {seat}" for seat in range(self.players)],
            rules=self.rules,
            shuffle=self.shuffle,
            events=self.events,
        )


VARIANTS = {
    "saltacavallo": [
        {},
        {"dealer": "ten", "budget": "60c"},
        {"dealer": "host", "currency": "tokens", "ace_pays": 2},
        {"ace_pays": 2, "king": "pot", "silence": "yes"},
        {"silence": "yes"},
    ],
    "kiloro": [{"target": 25}, {"target": 15, "second_round": 2, "stake": "50c"}],
    "cucu": [{"lives": 2}, {"lives": 1, "horse": "plain", "currency": "tokens"}],
    "tombola": [
        {"price": "13c"},
        {"currency": "tokens", "cards": 6, "caller": "host", "tombolino": "yes", "same_row": "no"},
    ],
    "sette-e-mezzo": [
        {"hands": 5},
        {"hands": 3, "bank": "round", "limit": 50, "currency": "tokens"},
    ],
    "briscola": [{"wins": 1}, {"wins": 2, "count": "yes", "stake": "50c"}],
    "scopa": [{"target": 4}, {"target": 6, "napola": "yes", "rebello": "yes", "ace": "yes"}],
    "scopone": [{"target": 4, "count": "yes"}, {"target": 1, "cards": 9, "stake": "10c"}],
    "tressette": [{"target": 9}, {"target": 9, "accuse": "yes", "count": "yes"}],
    "mercante-in-fiera": [{"purse": "1"}, {"currency": "tokens", "step": 7, "prizes": 6}],
}
"""Settings that, between them, switch on every rule. A game not listed plays by its defaults."""

ONE_HAND = {
    name: {"wins" if name == "briscola" else "target": "1"}
    for name, game in GAMES.items()
    if isinstance(game, HandGame)
}
"""The hand games, each with the settings that end it at the first count that is not level."""
WITH_AN_OBVIOUS_MOVE = [
    name for name, game in GAMES.items() if not (name in ONE_HAND or bidding_in(game))
]
"""For a test that plays by Space or an empty line, turn after turn."""


def seats_for(name, wanted):
    """The nearest number of players that the game allows."""
    return min(GAMES[name].player_counts, key=lambda count: (abs(count - wanted), -count))


@st.composite
def sittings(draw, name, most_players=None, moves=50_000):
    """Games of any size and variant, played with random legal moves."""
    game = GAMES[name]
    players = draw(st.sampled_from([n for n in game.player_counts if n <= (most_players or n)]))
    settings = draw(st.sampled_from(VARIANTS.get(name, [{}])))
    seed = draw(st.integers(0, 2**32))
    shuffle = FairShuffle(sha256(str(seed)), ("però",))
    sitting = Sitting(name, players, shuffle, seed % players, **settings)
    return sitting.play_at_random(random.Random(seed), moves)


def with_other_hidden_cards(sitting, may_move, rng, **settings):
    """The same moves over again, with the cards for which `may_move(deck, number, card)` mixed."""

    def shuffle(deck, name, number):
        cards = sitting.shuffle(deck, name, number)
        hidden = [card for card in cards if may_move(name, number, card)]
        rng.shuffle(hidden)
        return tuple(hidden.pop() if may_move(name, number, card) else card for card in cards)

    other = Sitting(sitting.game.name, sitting.players, shuffle, **settings)
    for seat, move in sitting.moves:
        other.play(seat, move)
    return other


def of_type(events, *kinds):
    return [event for event in events if isinstance(event, kinds)]


class SameCommitment:
    """A shuffle whose commitment does not tell two games apart."""

    commitment = "the same for both"

    def __init__(self, shuffle):
        self._shuffle = shuffle

    def __call__(self, *deck):
        return self._shuffle(*deck)
