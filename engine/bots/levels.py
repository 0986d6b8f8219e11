"""The three levels, and the questions that others ask of them."""

from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING

from msgspec import Struct

from engine.bots.facts import Fact, Reason
from engine.bots.games import HABITS
from engine.bots.seen import Seen
from engine.games import GAMES, AnyGame
from engine.games.protocol import TABLE, Move

if TYPE_CHECKING:
    from engine.bots.expert.search import Search

_SLIGHT = 0.02
"""A smaller cost may be only the luck of the deals that the expert imagined."""


class Level(StrEnum):
    BEGINNER = "beginner"
    REGULAR = "regular"
    EXPERT = "expert"


class Hint(Struct, frozen=True):
    move: Move
    reasons: tuple[Reason, ...]


class Mistake(Struct, frozen=True):
    """A move that the expert would not have made, reckoned from what the seat could see."""

    better: Hint
    cost: float
    """Above 0: the two figures below in one, to rank mistakes by."""
    chance: float
    """From 0 to 1: how much likelier the better move was to win the hand."""
    points: float
    """How many more points it would have led by, on average. Never below 0."""


def has_levels(game: AnyGame) -> bool:
    return game.name in HABITS


def choose(seen: Seen, level: Level, seed: int) -> Move | None:
    """A legal move: always the same one for the same arguments.

    None only where the prompt is optional and the bot lets it go by. The seed must tell nothing
    of the cards. A game without levels has its one bot, whatever the level.
    """
    if seen.seat == TABLE:
        return seen.prompt.moves[0]
    if seen.game not in HABITS:
        return GAMES[seen.game].bot(seen.view, seen.prompt)
    habits = HABITS[seen.game](seen)
    moves = habits.heeding()
    if level == Level.BEGINNER:
        # Of all that `Random` has, only `random` is promised never to change.
        chance = Random(seed).random
        move = max(moves, key=lambda move: (habits.grabs(move), chance()))
    elif level == Level.REGULAR or len(moves) == 1:
        move = max(moves, key=habits.merit)
    else:
        move = _search(seen).best(moves)
    return habits.signalled(move)


def reasons(seen: Seen, move: Move) -> tuple[Reason, ...]:
    """What is true of a legal move in a game with levels: the most telling first, never none."""
    habits = HABITS[seen.game](seen)
    only = [Reason(Fact.ONLY_CARD)] if len(habits.moves) == 1 else []
    return tuple(sorted([*only, *habits.reasons(move)], key=lambda reason: reason.fact.value))


def hint(seen: Seen) -> Hint:
    """The expert's move in a game with levels. The expert takes no chance from a seed."""
    move = choose(seen, Level.EXPERT, 0)
    assert move
    return Hint(move, reasons(seen, move))


def mistake(seen: Seen, move: Move) -> Mistake | None:
    """What a legal move cost, in a game with levels. None if it was as good as the `hint`."""
    better = hint(seen)
    if (better.move.cards[0], {*better.move.cards}) == (move.cards[0], {*move.cards}):
        return None
    search = _search(seen)
    results = search.results([better.move, move])
    lost = results[:1] - results[1:]
    cost, (wins, margin) = search.worth(lost).item(), lost[0].clip(0).tolist()
    points = margin * search.reading.model.spread
    return Mistake(better, cost, wins / 2, points) if cost > _SLIGHT else None


def _search(seen: Seen) -> "Search":
    from engine.bots.expert.search import Search

    return Search(seen)
