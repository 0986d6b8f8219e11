"""Games that bots play among themselves, and what many of them add up to."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Protocol
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr

from engine.bots import Level, Seen, choose, has_levels
from engine.games import AnyGame
from engine.games.hands import Hand
from engine.games.match import Match
from engine.games.protocol import TABLE, THINKING, Event, Game, Move, Prompt
from engine.json_lines import Answer
from engine.record import Record, make_record
from engine.shuffle import FairShuffle, sha256

__all__ = ["FairShuffle", "Played", "Tally", "play_out", "simulate"]


class Bot(Protocol):
    """Whatever plays a seat, game after game. It is given only what that seat may know."""

    interrupts: bool
    """Whether it is worth asking out of turn."""

    def sit(self, game: AnyGame, rules: Struct, names: Sequence[str], seat: int) -> None:
        """A game begins."""

    def see(self, events: Iterable[Event]) -> None: ...

    def choose(self, prompts: Sequence[Prompt], view: Callable[[], Any]) -> Answer | None:
        """None lets them go by, if they are all optional."""


class HouseBot:
    """One of Tavolata's own. In a game without levels, all are alike."""

    interrupts = False

    def __init__(self, level: Level = Level.REGULAR) -> None:
        self._level = level

    def sit(self, game: AnyGame, rules: Struct, names: Sequence[str], seat: int) -> None:
        self._game, self.interrupts = game, type(game).bot is not Game.bot
        self._seen = partial(Seen, game.name, rules, len(names), seat)
        self._hand: list[Event] = []

    def see(self, events: Iterable[Event]) -> None:
        for event in events if has_levels(self._game) else ():
            if isinstance(event, Hand):
                self._hand.clear()
            self._hand.append(event)

    def choose(self, prompts: Sequence[Prompt], view: Callable[[], Any]) -> Answer | None:
        for prompt in prompts:
            if move := prompt.moves[0] if prompt.blind else self._think(prompt, view()):
                return prompt, move
        return None

    def _think(self, prompt: Prompt, view: Any) -> Move | None:
        # Its chance comes from what it has seen, which can tell it nothing of the deck.
        seed = crc32(msgspec.json.encode(self._hand))
        return choose(self._seen(tuple(self._hand), view, prompt), self._level, seed)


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
            players=_names(self.players),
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


def play_out(
    game: AnyGame, rules: Struct, players: int, shuffle: FairShuffle, bots: Sequence[Bot] = ()
) -> Played:
    """A whole game. Where the host would pick the dealer, it is the last seat.

    `bots`, one for each seat, is private. Left out, all are `regular`.
    """
    match = Match.start(game, rules, players, shuffle, picked_dealer=players - 1)
    seats = _Seats(match, rules, bots or [HouseBot() for _ in range(players)])
    pauses, first = [], None
    while match.due:
        prompt, move = seats.next_move(match)
        if prompt.seat == TABLE:
            pauses.append(THINKING if prompt.seconds is None else prompt.seconds)
        elif first is None:
            first = prompt.seat
        match = match.answer(prompt, move)
        seats.events += match.events
    for seat in range(players):
        seats.catch_up(seat)
    outcome = match.outcome
    assert outcome
    return Played(
        game,
        rules,
        players,
        shuffle,
        tuple(seats.events),
        match.moves_made,
        first or 0,
        outcome.winner,
        outcome.winners,
        tuple(pauses),
    )


def simulate(game: AnyGame, rules: Struct, players: int, games: int, seed: int) -> Iterator[Played]:
    """So many games. Game K (from 0) has no cuts, and the hash of `SEED:K` for its seed."""
    for number in range(games):
        yield play_out(game, rules, players, shuffle_for(seed, number))


def shuffle_for(seed: int, number: int) -> FairShuffle:
    return FairShuffle(sha256(f"{seed}:{number}"))


class _Seats:
    """The bots of one game: each is told what its seat has seen, and asked when it may move."""

    def __init__(self, match: Match, rules: Struct, bots: Sequence[Bot]) -> None:
        self.events = list(match.events)
        self._game, self._bots = match.game, bots
        self._told = [0] * len(bots)
        self._interrupted: set[int] = set()
        for seat, bot in enumerate(bots):
            bot.sit(match.game, rules, _names(len(bots)), seat)

    def catch_up(self, seat: int) -> None:
        news, self._told[seat] = self.events[self._told[seat] :], len(self.events)
        self._bots[seat].see(self._game.witness(event, seat) for event in news)

    def next_move(self, match: Match) -> Answer:
        """Those who may move out of turn are asked first."""
        due = match.due[0]
        for seat in [prompt.seat for prompt in match.prompts if prompt.optional]:
            may_speak = self._bots[seat].interrupts and seat not in (due.seat, *self._interrupted)
            if may_speak and (answer := self._ask(match, seat)):
                if due.seat != TABLE:
                    # Once a turn, or two programs could fine each other for ever.
                    self._interrupted.add(seat)
                return answer
        answer = (due.seat != TABLE and self._ask(match, due.seat)) or (due, due.moves[0])
        if not answer[0].optional:
            self._interrupted.clear()
        return answer

    def _ask(self, match: Match, seat: int) -> Answer | None:
        self.catch_up(seat)
        prompts = [prompt for prompt in match.prompts if prompt.seat == seat]
        return self._bots[seat].choose(prompts, partial(match.view, seat))


def _names(players: int) -> list[str]:
    return [f"Bot {seat + 1}" for seat in range(players)]
