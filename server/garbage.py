"""When to collect garbage. A full collection stops every table for about 2 ms a player.

So Python's own full collections are off. Young objects are still collected as usual, and the code
makes few cycles; those that grow old wait for a quiet moment, or until there are too many.
"""

import asyncio
import gc
import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_log = logging.getLogger("tavolata.garbage")

INCREMENTAL = (3, 14, 0) <= sys.version_info[:3] < (3, 14, 5)
"""Here any automatic collection, or one of generation 1, may first walk every live object."""

_YOUNG, _MIDDLE, _NEVER = 2000, 10, 2**31 - 1
_QUIET_PLAYERS = 20
# In the allocator's blocks, of about 80 bytes each.
_WORTH_A_QUIET_SWEEP = 50_000
_WORTH_A_STALL = 1_000_000
_A_PLAYER = 10_000


@contextmanager
def loading() -> Iterator[None]:
    """Imports make little garbage, and looking for it again and again is a sixth of their time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def stop_automatic_sweeps() -> None:
    """What is alive now is code and art: freeze it, so that no collection looks at it again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(0 if INCREMENTAL else _YOUNG, _MIDDLE, _NEVER)


def skip_last_sweep() -> None:
    """Python collects on its way out, which after a crowded evening would take seconds."""
    gc.freeze()


def tidy() -> None:
    """Collect the young objects. Call it several times a second, and each call is brief.

    Python waits until more objects have been made than freed. Caches that turn over never tip that
    balance, so their entries pile up, to be examined all at once in a stall of 80 ms.
    """
    gc.collect(0 if INCREMENTAL else 1)


def release_transport(transport: asyncio.BaseTransport) -> None:
    """A closed one holds itself, by its reader in Python 3.11 and by its writer in 3.12."""
    if transport.is_closing():
        transport._read_ready_cb = transport._write_ready = bool  # type: ignore[attr-defined]


def release_error(error: BaseException | None) -> None:
    """An error that is kept holds, by its traceback, the frames that hold its keeper."""
    while error is not None:
        error.__traceback__, error = None, error.__context__


class Sweeper:
    """Collects when memory has grown by more than the players who came since can explain."""

    def __init__(self, blocks: Callable[[], int] = sys.getallocatedblocks) -> None:
        self.sweeps = 0
        self.seconds = 0.0
        self._blocks = blocks
        self._live, self._players = blocks(), 0

    def consider(self, players: int) -> None:
        blocks = self._blocks()
        if blocks < self._live:
            self._live, self._players = blocks, min(players, self._players)
        unexplained = blocks - self._live - _A_PLAYER * max(0, players - self._players)
        if players > _QUIET_PLAYERS:
            due = unexplained > _WORTH_A_STALL
        else:
            due = unexplained > _WORTH_A_QUIET_SWEEP or self._players > _QUIET_PLAYERS
        if due:
            self._sweep(players)

    def _sweep(self, players: int) -> None:
        began = time.perf_counter()
        freed = gc.collect()
        took = time.perf_counter() - began
        self.sweeps += 1
        self.seconds += took
        self._live, self._players = self._blocks(), players
        if players > _QUIET_PLAYERS:
            _log.info("full collection players=%d objects=%d ms=%.0f", players, freed, took * 1000)
