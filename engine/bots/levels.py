"""The three levels, and the questions that others ask of them."""

from enum import StrEnum
from random import Random

from engine.bots.facts import Fact, Reason
from engine.bots.games import HABITS
from engine.bots.seen import Seen
from engine.games import AnyGame, every_game
from engine.games.protocol import TABLE, Move


class Level(StrEnum):
    BEGINNER = "beginner"
    REGULAR = "regular"
    EXPERT = "expert"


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
        return every_game()[seen.game].bot(seen.view, seen.prompt)
    habits = HABITS[seen.game](seen)
    moves = habits.heeding()
    if level == Level.BEGINNER:
        # Of all that `Random` has, only `random` is promised never to change.
        chance = Random(seed).random
        move = max(moves, key=lambda move: (habits.grabs(move), chance()))
    else:
        move = max(moves, key=habits.merit)
    return habits.signalled(move)


def reasons(seen: Seen, move: Move) -> tuple[Reason, ...]:
    """What is true of a legal move in a game with levels: the most telling first, never none."""
    habits = HABITS[seen.game](seen)
    only = [Reason(Fact.ONLY_CARD)] if len(habits.moves) == 1 else []
    return tuple(sorted([*only, *habits.reasons(move)], key=lambda reason: reason.fact.value))
