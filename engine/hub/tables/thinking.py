"""The one way in which a table asks a bot: for a seat's move, for the timer's, or for a hint.

A bot is given what its seat has seen. Nothing here holds the table's lock or changes the table.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from engine.bots import Level, Seen, choose, has_levels, seen_by
from engine.games.protocol import TABLE, Move, Prompt
from engine.hub.tables import dealing
from engine.hub.tables.pace import Why
from engine.hub.tables.table import Table
from engine.hub.workers import Unanswered

_log = logging.getLogger("tavolata.hub")
_T = TypeVar("_T")


async def auto_move(table: Table, prompt: Prompt, why: Why) -> Move | None:
    """None lets an optional prompt go by."""
    match = table.match
    assert match
    if why is Why.BOT and has_levels(match.game):
        level = table.state.seats[prompt.seat].level
        return await _move_at(level, table, prompt)
    if why is Why.BOT:
        return match.bot_move(prompt)
    if why is Why.ON_BEHALF and not has_levels(match.game):
        return match.move_on_behalf(prompt)
    return timers_move(table, prompt)


def timers_move(table: Table, prompt: Prompt) -> Move:
    """In a game with levels it is the regular's, which takes too little time to wait for."""
    assert table.match
    if prompt.seat == TABLE or not has_levels(table.match.game):
        return prompt.moves[0]
    return _question(table, prompt, Level.REGULAR)() or prompt.moves[0]


def seen(table: Table, prompt: Prompt) -> Seen:
    assert table.match
    state = table.state
    return seen_by(prompt, table.match, table.history, dealing.rules_of(state), len(state.seats))


async def _move_at(level: Level, table: Table, prompt: Prompt) -> Move | None:
    if level is not Level.EXPERT:
        return _question(table, prompt, level)()
    # Both are put now: the table may have moved on by the time that the workers give up.
    expert, regular = (_question(table, prompt, each) for each in (level, Level.REGULAR))
    try:
        return await table.services.workers.run(expert, _address(table))
    except Unanswered:
        return regular()


def _question(table: Table, prompt: Prompt, level: Level) -> Callable[[], Move | None]:
    assert table.match
    # The number of the move is a seed that tells nothing of the deck.
    return partial(choose, seen(table, prompt), level, table.match.moves_made)


def _address(table: Table) -> str:
    """Whose share of the workers a table's bots use."""
    here = (viewer.address for viewer in table.attendance.seen())
    return table.opened_from or next(here, "")
