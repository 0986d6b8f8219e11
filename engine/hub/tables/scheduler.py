"""What a table does when its time comes: its own moves, bots, timers, the countdown, sleep."""

import asyncio
import contextvars
import logging
import math
from collections.abc import Awaitable, Callable
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from engine.games.protocol import TABLE, Move, Prompt
from engine.hub.clock import Alarm
from engine.hub.journal import Ending, SaveTable
from engine.hub.news import Advice, News, Notice, What
from engine.hub.state import Phase
from engine.hub.tables import dealing, patience, seating, thinking
from engine.hub.tables.change import Change
from engine.hub.tables.pace import AutoMove, Why
from engine.hub.tables.table import Table
from engine.hub.tasks import for_everybody
from engine.hub.views import Hold
from engine.phrases import Refused

_log = logging.getLogger("tavolata.hub")
_TALK_WAITS = 5
"""Seconds between writes of a table's talk."""
_WHEN = attrgetter("at")


class _Job(NamedTuple):
    at: float
    run: Callable[[], Awaitable[None]]


class Scheduler:
    """Holds one alarm, for the earliest thing that the table has to do."""

    def __init__(self, table: Table, check_open_for_games: Callable[[], None]) -> None:
        self._table, self._check_open_for_games = table, check_open_for_games
        self._clock, self._times = table.services.clock, table.services.times
        self._alarm: Alarm | None = None
        self._task: asyncio.Task[None] | None = None
        self._bot_failed_in: str | None = None
        self._company_saved_at = self._chores_from = -math.inf

    def reschedule(self) -> None:
        # An alarm keeps its context alive, and the caller's holds a whole screen.
        contextvars.Context().run(self._reschedule)

    def _reschedule(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if self._task or not (job := self._next_job()):
            return
        if job.at > self._clock.now():
            self._alarm = self._clock.call_at(job.at, self.reschedule)
        else:
            self._task = for_everybody(self._work())

    async def settled(self) -> None:
        while self._task:
            await asyncio.wait([self._task])

    async def _work(self) -> None:
        try:
            while True:
                # Instant bots on a journal that never waits would otherwise hog the loop.
                await asyncio.sleep(0)
                job = self._next_job()
                if not job or job.at > self._clock.now():
                    break
                await self._attempt(job)
        except Exception:
            # Trying again would fail again. The next request sets the table going.
            _log.exception("table stalled id=%s", self._table.state.id)
            return
        finally:
            self._task = None
        self.reschedule()

    async def _attempt(self, job: _Job) -> None:
        table = self._table
        state, match = table.state, table.match
        try:
            await job.run()
        except Refused:
            # If it was overtaken by a request, or storage failed, the next job is another.
            same = table.state is state and table.match is match
            if same and table.failed_at is None and not table.closed:
                raise

    def _next_job(self) -> _Job | None:
        table = self._table
        if table.closed:
            return None
        if table.failed_at is not None:
            return _Job(table.failed_at + self._times.storage_retry, self._try_storage)
        state, attendance, auto_move = table.state, table.attendance, self._auto_move()
        can_seat = state.queue and state.phase is Phase.WAITING
        ready = can_seat and seating.next_to_sit(state, attendance.present())
        jobs = (
            (0 if ready else None, self._seat_the_queue),
            (attendance.stand_in_due(state), self._stand_in),
            (state.wait.until if state.wait else None, self._end_the_wait),
            (table.countdown, self._start),
            (auto_move.at if auto_move else None, self._move),
            (self._company_due(), self._save_company),
            (self._bedtime(), self._sleep),
            (self._expiry(), self.expire),
        )
        return min([_Job(at, run) for at, run in jobs if at is not None], key=_WHEN, default=None)

    def _auto_move(self) -> AutoMove | None:
        table = self._table
        if table.state.phase is not Phase.PLAYING:
            return None
        moves = table.pace.auto_moves(table.state)
        if table.hold is Hold.NOBODY and table.attendance.timer(table.state) is None:
            # At leisure, whoever comes next should find that it is a person's turn.
            moves = [move for move in moves if move.why is Why.BOT]
        elif table.hold:
            return None
        return min(moves, key=_WHEN, default=None)

    def _company_due(self) -> float | None:
        table = self._table
        is_empty = table.attendance.empty_since is not None and not table.plays_itself
        if table.attendance.visited and is_empty == (table.company.empty_since is None):
            return self._chores_from
        if table.talk.lines is table.company.talk:
            return None
        return max(self._chores_from, self._company_saved_at + _TALK_WAITS)

    def _bedtime(self) -> float | None:
        table, empty_since = self._table, self._table.attendance.empty_since
        if empty_since is None or table.attendance.viewers or table.plays_itself:
            return None
        return max(self._chores_from, max(empty_since, table.wanted_at) + self._times.sleep)

    def _expiry(self) -> float | None:
        empty_since = self._table.attendance.empty_since
        if empty_since is None:
            return None
        return empty_since + self._times.lifetime(self._table.state.keeping)

    async def expire(self) -> None:
        """Close the table, if it has been empty for as long as it lasts."""

        def is_due() -> bool:
            return (at := self._expiry()) is not None and at <= self._clock.now()

        if is_due():
            await self._table.close(Ending.EXPIRED, check=is_due)

    async def _save_company(self) -> None:
        self._company_saved_at = self._clock.now()
        await self._chore(self._table.save_company())

    async def _sleep(self) -> None:
        await self._chore(self._table.sleep())

    async def _chore(self, work: Awaitable[None]) -> None:
        """Nobody is waiting for it, so a failing disk only puts it off."""
        try:
            await work
        except Refused:
            self._chores_from = self._clock.now() + self._times.sleep

    async def _try_storage(self) -> None:
        table = self._table
        await table.take(lambda: Change(table.state, entries=(SaveTable(table.state),)))

    async def _stand_in(self) -> None:
        self._table.post()

    async def _seat_the_queue(self) -> None:
        table = self._table

        def seating_them() -> Change:
            seating.require_waiting(table.state)
            return seating.seat_the_queue(table.state, table.attendance.present())

        await table.take(seating_them)

    async def _end_the_wait(self) -> None:
        table = self._table

        def ending() -> Change:
            wait = table.state.wait
            if wait is None or wait.until > self._clock.now():
                return Change(table.state)
            return patience.going_on(table, Notice(What.RESUMED))

        await table.take(ending)

    async def _start(self) -> None:
        table = self._table

        def starting() -> Change:
            if table.countdown is None or table.countdown > self._clock.now():
                return Change(table.state)
            if table.attendance.empty_since is not None and not table.state.placed:
                # A game among bots would take the place of the last record, and enter the ledger.
                return Change(table.state, then=table.stop_countdown)
            try:
                self._check_open_for_games()
                return dealing.start(table.state, self._clock.now(), self._times.evening_gap)
            except Refused as refusal:
                return Change(table.state, (Advice(refusal.reason),), then=table.stop_countdown)

        await table.take(starting)

    async def _move(self) -> None:
        table, due = self._table, self._auto_move()
        assert due
        match, prompt = table.match, due.prompt
        move = await thinking.auto_move(table, prompt, due.why)

        def moving() -> Change:
            # While the bot thought, the question may have been answered, or put off.
            if self._auto_move() != due:
                return Change(table.state)
            change = table.moving(prompt, self._legal(prompt, move))
            if due.why in (Why.TIMER, Why.ON_BEHALF):
                return replace(change, then=lambda: self._played_for(prompt.seat, due.why))
            return change

        if move or not prompt.optional:
            await table.take(moving)
        elif table.match is match:
            table.pace.let_go(prompt)

    def _legal(self, prompt: Prompt, move: Move | None) -> Move:
        if move and prompt.allows(move):
            return move
        state = self._table.state
        if self._bot_failed_in != state.deal.id:
            self._bot_failed_in = state.deal.id
            _log.error(
                "bot's move is illegal, playing the default game=%s verb=%s",
                state.game,
                move and move.verb,
            )
        return prompt.moves[0]

    def _played_for(self, seat: int, why: Why) -> tuple[News, ...]:
        self._table.story.moves_missed[seat] += 1
        return self._timed_out(seat) if why is Why.TIMER else ()

    def _timed_out(self, seat: int) -> tuple[News, ...]:
        table, attendance = self._table, self._table.attendance
        if seat == TABLE:
            window = attendance.window(table.state.host)
            news = [Notice(What.TIMED_OUT, table.name_of(window))] if window else []
        else:
            player = table.state.seats[seat]
            window = attendance.window(player.owner)
            news = [Notice(What.TIMED_OUT, player.name)]
        if window:
            attendance.time_out(window.member)
            if attendance.is_away(window.member):
                news.append(Notice(What.AWAY, table.name_of(window)))
        return tuple(news)
