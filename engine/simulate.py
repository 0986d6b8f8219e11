"""Games that bots play among themselves, and what many of them add up to."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import force_setattr

from engine.games import AnyGame
from engine.games.match import Match
from engine.games.protocol import TABLE, THINKING, Event
from engine.record import Record, make_record
from engine.shuffle import FairShuffle, sha256

__all__ = ["FairShuffle", "Played", "Tally", "play_out", "simulate"]


class Played(Struct, frozen=True):
    """One finished game."""

    game: AnyGame
    rules: Struct
    players: int
    shuffle: FairShuffle
    events: tuple[Event, ...]
    moves: int
    first: int
    """The seat that made the first move. The table's own moves do not count."""
    winner: int
    """The first of `winners`."""
    winners: tuple[int, ...] = ()
    """Ascending. Left out, it is `winner` alone."""
    pauses: tuple[float, ...] = ()
    """Private: the seconds that the table waited before each move of its own."""

    def __post_init__(self) -> None:
        force_setattr(self, "winners", self.winners or (self.winner,))

    @property
    def seconds(self) -> float:
        """How long it would have taken at normal speed."""
        waiting = (self.moves - len(self.pauses)) * THINKING + sum(self.pauses)
        return waiting + sum(map(self.game.seconds, self.events))

    def record(self) -> Record:
        return make_record(
            game=self.game,
            players=[f"Bot {seat + 1}" for seat in range(self.players)],
            rules=self.rules,
            shuffle=self.shuffle,
            events=self.events,
            bots=range(self.players),
        )


class Tally:
    """Wins and lengths over any number of games. A shared win counts for each who shares it."""

    def __init__(self, players: int) -> None:
        self.games = 0
        self.wins = [0] * players
        """By seat."""
        self.wins_from_first = [0] * players
        """By how many seats to the right of the first player the winner sat."""
        self.lengths: Counter[int] = Counter()
        """How many games took each number of moves."""
        self._seconds = 0.0

    def add(self, played: Played) -> None:
        self.games += 1
        for winner in played.winners:
            self.wins[winner] += 1
            self.wins_from_first[(winner - played.first) % played.players] += 1
        self.lengths[played.moves] += 1
        self._seconds += played.seconds

    @property
    def mean_moves(self) -> float:
        return sum(moves * games for moves, games in self.lengths.items()) / self.games

    @property
    def mean_seconds(self) -> float:
        return self._seconds / self.games


def play_out(game: AnyGame, rules: Struct, players: int, shuffle: FairShuffle) -> Played:
    """A whole game. Where the host would pick the dealer, it is the last seat."""
    match = Match.start(game, rules, players, shuffle, picked_dealer=players - 1)
    events, pauses, first = list(match.events), [], None
    while due := match.due:
        prompt = due[0]
        if prompt.seat == TABLE:
            pauses.append(THINKING if prompt.seconds is None else prompt.seconds)
        elif first is None:
            first = prompt.seat
        move = None if prompt.blind else match.bot_move(prompt)
        match = match.answer(prompt, move or prompt.moves[0])
        events += match.events
    outcome = match.outcome
    assert outcome
    return Played(
        game,
        rules,
        players,
        shuffle,
        tuple(events),
        match.moves_made,
        first or 0,
        outcome.winner,
        outcome.winners,
        tuple(pauses),
    )


def simulate(game: AnyGame, rules: Struct, players: int, games: int, seed: int) -> Iterator[Played]:
    """So many games. Game K (from 0) has no cuts, and the hash of `SEED:K` for its seed."""
    for number in range(games):
        yield play_out(game, rules, players, FairShuffle(sha256(f"{seed}:{number}")))
