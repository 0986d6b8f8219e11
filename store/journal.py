"""The hub's journal on SQLite. One thread waits for the disk; queued writes share a commit."""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

from engine.hub import Archive, JournalEntry, JournalError, Probe
from store.archive import SqliteArchive
from store.database import Database

_log = logging.getLogger("tavolata.store")
_T = TypeVar("_T")

FLUSH_SECONDS = 5.0
"""The most play that a power cut can undo. A crash of the process undoes none."""
_MOST_WAITING = 20_000
_LATE, _VERY_LATE, _A_TURN = 0.002, 0.02, 0.0005


class _Job(NamedTuple):
    answer: asyncio.Future[Any]
    entries: Sequence[JournalEntry] = ()
    call: Callable[[], object] | None = None
    """What to do, if this is not a write."""


_Outcome = tuple[asyncio.Future[Any], object]


class SqliteJournal:
    """Make it on the event loop that will use it. It takes the connection over."""

    def __init__(self, db: sqlite3.Connection, flush_seconds: float = FLUSH_SECONDS) -> None:
        self.failing = False
        """A write has failed, and no probe has found room since."""
        self.writes = self.commits = self.failures = 0
        self._database = Database(db)
        self._archive = SqliteArchive(db, self._database)
        self._flush_seconds = flush_seconds
        self._flush_at: float | None = None
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[_Job] = SimpleQueue()
        self._closing = False
        self._asked = self._answered = 0
        self._watch: asyncio.TimerHandle | None = None
        threading.Thread(target=self._work, name="journal", daemon=True).start()

    async def write(self, entries: Sequence[JournalEntry]) -> None:
        await self._submit(tuple(entries), None)

    async def read(self, query: Callable[[Archive], _T]) -> _T:
        return await self._call(partial(query, self._archive))

    async def expire(self, now: float, *, games: float, profiles: float, audit: float) -> int:
        """Delete what is older than these seconds, in small bites so that moves pass between."""
        bite = partial(self._database.expire, now, games=games, profiles=profiles, audit=audit)
        total = 0
        while deleted := await self._call(bite):
            total += deleted
        if total:
            await self._call(self._database.flush)
        return total

    async def close(self) -> None:
        """After everything that was asked before."""
        if not self._closing:
            last = _Job(self._loop.create_future(), call=self._database.close)
            self._closing = True
            self._put(last)
            await last.answer

    async def _call(self, call: Callable[[], _T]) -> _T:
        answer: asyncio.Future[_T] = self._submit((), call)
        return await answer

    def _submit(
        self, entries: Sequence[JournalEntry], call: Callable[[], object] | None
    ) -> asyncio.Future[Any]:
        if self._closing:
            raise JournalError("the journal is closed")
        if self._jobs.qsize() >= _MOST_WAITING:
            raise JournalError("the disk is not answering")
        answer = self._loop.create_future()
        self._put(_Job(answer, entries, call))
        return answer

    def _put(self, job: _Job) -> None:
        self._asked += 1
        self._jobs.put(job)
        if not self._watch:
            self._watch = self._loop.call_later(_LATE, self._make_way, _LATE, self._answered)

    def _make_way(self, waited: float, answered: int) -> None:
        """Lend the interpreter lock to our thread, for half a millisecond, if it is late.

        A busy loop drops that lock at every system call and has it back before the thread wakes,
        which also restarts the thread's wait to demand it: it can starve for half a second.
        """
        stuck = self._answered == answered
        if stuck:
            time.sleep(_A_TURN)
        # If it is the disk that is slow, lending does no good: do it less and less.
        later = min(1.5 * waited, _VERY_LATE) if stuck else _LATE
        self._watch = self._loop.call_later(later, self._make_way, later, self._answered)

    def _answer(self, outcomes: list[_Outcome]) -> None:
        self._answered += len(outcomes)
        if self._watch and self._answered == self._asked:
            self._watch.cancel()
            self._watch = None
        for answer, outcome in outcomes:
            if answer.cancelled():
                continue
            if isinstance(outcome, JournalError):
                answer.set_exception(outcome)
            else:
                answer.set_result(outcome)

    # What follows runs on the journal's thread.

    def _work(self) -> None:
        while True:
            jobs = self._next_jobs()
            for is_write, run in groupby(jobs, lambda job: job.call is None):
                batch = list(run)
                outcomes = self._commit(batch) if is_write else list(map(_attempt, batch))
                # The loop is gone if the server gave up waiting for a stuck disk.
                with suppress(RuntimeError):
                    self._loop.call_soon_threadsafe(self._answer, outcomes)
            if jobs and jobs[-1].call == self._database.close:
                return
            if self._flush_at is not None and time.monotonic() >= self._flush_at:
                self._flush()

    def _next_jobs(self) -> list[_Job]:
        patience = None if self._flush_at is None else max(0, self._flush_at - time.monotonic())
        try:
            jobs = [self._jobs.get(timeout=patience)]
        except Empty:
            return []
        jobs += [self._jobs.get() for _ in range(self._jobs.qsize())]
        return jobs

    def _commit(self, jobs: list[_Job]) -> list[_Outcome]:
        if self._flush_at is None:
            self._flush_at = time.monotonic() + self._flush_seconds
        try:
            self._database.write([entry for job in jobs for entry in job.entries])
        except Exception as error:
            if len(jobs) > 1:
                # One table's bad write must not fail its neighbours'.
                return [outcome for job in jobs for outcome in self._commit([job])]
            if not self.failing:
                _log.error("storage failing, tables wait", exc_info=error)
            self.failing = True
            self.failures += 1
            return [(jobs[0].answer, JournalError(type(error).__name__))]
        if self.failing:
            self._probe()
        self.writes += len(jobs)
        self.commits += 1
        return [(job.answer, None) for job in jobs]

    def _probe(self) -> None:
        with suppress(sqlite3.Error):
            self._database.write([Probe()])
            self.failing = False
            _log.info("storage recovered")

    def _flush(self) -> None:
        self._flush_at = time.monotonic() + self._flush_seconds
        # What cannot be moved into the database stays in the log, and the next write tells.
        with suppress(sqlite3.Error):
            if self._database.flush() and not self.failing:
                self._flush_at = None
        if self.failing:
            # No table may be waiting to try again, and `/health` must not stay red for that.
            self._probe()


def _attempt(job: _Job) -> _Outcome:
    assert job.call is not None
    try:
        return job.answer, job.call()
    except Exception as error:
        _log.error("storage could not answer", exc_info=error)
        return job.answer, JournalError(type(error).__name__)
