"""Playing a stored game again, a slice at a time, so that the other tables are not kept waiting."""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence

from engine.games.protocol import Event, Move
from engine.hub.journal import SaveTable, SetAside
from engine.hub.state import Phase, TableState
from engine.hub.tables import dealing

_log = logging.getLogger("tavolata.hub")

MOVES_A_SLICE = 50


class _DamagedMoves(ValueError):
    """They cannot be read, or one is missing."""


class Replay:
    """Raises, with whatever the game raises, if the moves do not fit."""

    def __init__(self, state: TableState, moves: Sequence[tuple[int, Move]] | None) -> None:
        if moves is None:
            raise _DamagedMoves
        self._phase, self._moves, self._seats = state.phase, moves, range(len(state.seats))
        self.match = dealing.deal_match(state)
        self.history: list[Event] = list(self.match.events)
        self.comebacks: Counter[int] = Counter()

    async def run(self, turns: asyncio.Semaphore) -> None:
        """Replays share `turns`, so a crowd of them takes no more of the loop than a few do."""
        moves = self._moves
        for first in range(0, len(moves), MOVES_A_SLICE):
            async with turns:
                self._play(moves[first : first + MOVES_A_SLICE])
                await asyncio.sleep(0)
        if (self.match.outcome is None) != (self._phase is Phase.PLAYING):
            raise ValueError("the moves do not lead to the table as it was stored")

    def _play(self, moves: Sequence[tuple[int, Move]]) -> None:
        out = self.match.out_of_play(self._seats)
        for seat, move in moves:
            self.match = self.match.play(seat, move)
            self.history += self.match.events
            was_out, out = out, self.match.out_of_play(self._seats)
            if back := was_out - out:
                self.comebacks.update(back)


def setting_aside(state: TableState, error: Exception) -> tuple[SetAside, SaveTable]:
    """Keep a copy of a game that cannot be restored, and go on without it."""
    # The message could quote the seed.
    reason = type(error).__name__
    _log.error("game set aside id=%s reason=%s", state.id, reason)
    return SetAside(state.id, reason), SaveTable(dealing.after_a_loss(state))
