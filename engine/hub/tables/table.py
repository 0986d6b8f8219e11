"""A live table: one request at a time, stored before it is shown."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.games.match import Beat, Match
from engine.games.protocol import Event, Move, Prompt
from engine.hub.journal import (
    Company,
    DropTable,
    Ending,
    JournalEntry,
    JournalError,
    Probe,
    SaveCompany,
    SaveMove,
    SaveRecord,
    SaveTable,
    StoredTable,
)
from engine.hub.news import News, Notice, Parted, Parting, Reacted, Said, What
from engine.hub.options import Speed
from engine.hub.services import Services, cannot_save, or_refuse
from engine.hub.state import Phase, TableState
from engine.hub.tables import dealing, members
from engine.hub.tables.attendance import Attendance
from engine.hub.tables.audience import Audience, host_name
from engine.hub.tables.change import Change
from engine.hub.tables.pace import Pace, Why
from engine.hub.tables.replay import Replay, setting_aside
from engine.hub.tables.story import Story
from engine.hub.tables.talk import Talk
from engine.hub.tables.viewer import Viewer
from engine.hub.tasks import for_everybody
from engine.hub.views import Hold, Presence, Update
from engine.phrases import Refused, phrase

_ENTRY_BYTES = 32
"""About what a move takes on disk."""


class Table:
    def __init__(
        self, services: Services, stored: StoredTable, opened_from: str | None = None
    ) -> None:
        state, company = stored.state, stored.company
        self.services = services
        self.state = state
        self.opened_from = opened_from
        self.company = company
        """As it was last stored."""
        self.wanted_at = services.clock.now()
        """When it was last looked up. Whoever did so may be about to come."""
        self.match: Match | None = None
        self.dormant = state.phase is not Phase.WAITING
        """Its game is in the journal alone, until the first request has it replayed."""
        self.history: list[Event] = []
        self.comebacks: Counter[int] = Counter()
        """By seat, in the game on the table."""
        self.talk = Talk(company, state)
        self.story = Story()
        self.attendance = Attendance(services.times, company.empty_since or services.started)
        self.pace = Pace(self.attendance, services.times)
        self.hinted: Prompt | None = None
        """The last question for which the table was told of a hint."""
        self.hold: Hold | None = None
        self.countdown: float | None = None
        self.restarted = False
        """True from a restart until its people are back."""
        self.failed_at: float | None = None
        """When storage last failed, if it has not worked since."""
        self.closed = False
        """It takes no more requests: it has gone to sleep, or for good."""
        self.ending: Ending | None = None
        self.charge: Callable[[int], None] = lambda _: None
        """Told of the bytes that its game stores, which count against whoever started it."""
        self.changed: Callable[[Table], None] = lambda _: None
        """Called whenever what happens next, or when, may be different."""
        self._audience: Audience | None = None
        self._welcomes: dict[Viewer, News] = {}
        self._stand_in: str | None = None
        self._one_at_a_time = asyncio.Lock()

    @property
    def audience(self) -> Audience:
        if self._audience is None:
            self._audience = Audience(self.state, self.match, self.attendance, self.services)
        return self._audience

    @property
    def host_name(self) -> str | None:
        """For lists of tables, which must not make an audience for each."""
        if self._audience:
            return self._audience.table.host
        return host_name(self.state, self.attendance)

    def has(self, viewer: Viewer) -> bool:
        return viewer in self.attendance.viewers

    def name_of(self, viewer: Viewer) -> str:
        if not self.has(viewer):
            raise Refused(phrase("You are no longer at that table."))
        return self.attendance.viewers[viewer]

    def moving(self, prompt: Prompt, move: Move) -> Change:
        assert self.match
        now = self.services.clock.now()
        return dealing.move(self.state, self.match, self.history, self.comebacks, prompt, move, now)

    async def revive(self) -> None:
        """Have the game replayed now, if it is dormant. Refuses as a request does."""
        if self.dormant:
            await self.request(lambda: Change(self.state))

    async def request(self, decide: Callable[[], Change]) -> None:
        """The one gate. When the request's turn comes, `decide` gives the change or refuses."""
        # Shielded: a connection that drops mid-write must not leave the journal ahead of the table.
        task = for_everybody(self.take(decide))
        task.add_done_callback(_silence_refusal)
        await asyncio.shield(task)

    async def take(self, decide: Callable[[], Change]) -> None:
        """`request`, for a caller that is never cancelled."""
        async with self._one_at_a_time:
            if self.dormant and not self.closed:
                await self._replay()
            if self.closed:
                raise Refused(phrase("That table has closed."))
            change = decide()
            state, entries = members.kept_if_a_familys(change.state), change.entries
            if state == self.state:
                state = self.state
            else:
                entries = (SaveTable(state), *entries)
            if entries:
                await self._store(entries)
                self.charge(sum(map(_bytes_of, entries)))
            if not self.closed:
                self._adopt(change, state)

    async def close(
        self, ending: Ending, *, check: Callable[[], bool] = lambda: True, erasing: bool = False
    ) -> None:
        """For good, if `check` still agrees when its turn comes. Its records go if `erasing`."""
        async with self._one_at_a_time:
            if not self.closed and check():
                now = self.services.clock.now()
                await self._store([DropTable(self.state, ending, now, erasing)])
                self.closed, self.ending = True, ending
                for viewer in list(self.attendance.viewers):
                    self.show_out(viewer, self.parted(viewer, Parting.CLOSED))
                self.changed(self)

    def company_now(self) -> Company:
        self.talk.mark_heard(self.attendance.connected())
        # A game among bots goes on, and a restart must know to wake it.
        empty_since = None if self.plays_itself else self.attendance.empty_since
        return Company(empty_since, self.talk.lines, self.talk.heard_by(self.state.members))

    async def save_company(self) -> None:
        """It holds up no request, and its failure holds up no game."""
        company = self.company_now()
        await or_refuse(self.services.journal.write([SaveCompany(self.state.id, company)]))
        self.company = company

    async def sleep(self) -> None:
        """Leave memory, unless somebody comes meanwhile. All of it is in the journal."""
        wanted_at = self.wanted_at
        async with self._one_at_a_time:
            if not self.closed and self.company != self.company_now():
                await self.save_company()
            if not self.attendance.viewers and self.wanted_at == wanted_at:
                self.stop()

    def stop(self) -> None:
        """Do no more, and leave what is stored as it is."""
        self.closed = True
        self.changed(self)

    @property
    def plays_itself(self) -> bool:
        state = self.state
        return state.phase is Phase.PLAYING and all(p.gone or not p.owner for p in state.seats)

    def stop_countdown(self) -> tuple[News, ...]:
        was_running, self.countdown = self.countdown is not None, None
        return (Notice(What.COUNTDOWN_STOPPED),) if was_running else ()

    def welcome(self, viewer: Viewer, name: str, news: News) -> None:
        """Let a viewer in. They hear `news` in place of whatever is posted next."""
        self.attendance.add(viewer, name)
        self._welcomes[viewer] = news

    def show_out(self, viewer: Viewer, news: News | None = None) -> None:
        self.talk.mark_heard([viewer.member])
        self.attendance.discard(viewer, self.services.clock.now())
        viewer.member = ""
        if news:
            viewer.mailbox.post(Update((news,)))

    def parted(self, viewer: Viewer, parting: Parting, with_me: Sequence[str] = ()) -> Parted:
        """`with_me` are the names of the others at that keyboard."""
        state, view = self.state, self.audience.table
        names = {self.name_of(viewer), *with_me}
        standings = tuple(line for line in view.ledger if line.name in names)
        debts = tuple(debt for debt in view.debts if names & {debt.payer, debt.payee})
        seated = any(player.owner == viewer.member for player in state.seats)
        playing = seated and state.phase is Phase.PLAYING and not self.closed
        return Parted(parting, standings, debts, playing, tuple(with_me))

    def wake(self, viewer: Viewer) -> None:
        if viewer.unseen:
            return
        was_away = self.attendance.wake(viewer.member)
        host_is_back = self.attendance.stand_in and viewer.member == self.state.host
        if host_is_back:
            self.attendance.stand_in = None
        if was_away or host_is_back:
            self.post(*([Notice(What.AWAKE, self.name_of(viewer))] if was_away else []))

    def tell(self, speaker: Viewer, news: Said | Reacted | Notice) -> None:
        """Somebody's own words, which those who ignore them do not hear."""
        for viewer in self.attendance.viewers:
            if speaker.member not in viewer.ignored:
                viewer.tell([news])
        if isinstance(news, Said):
            was_stored = self.talk.lines is self.company.talk
            self.talk.add(speaker.member, news.text)
            if was_stored:
                self.changed(self)

    def post(self, *news: News, beats: tuple[Beat, ...] = (), after: tuple[News, ...] = ()) -> None:
        """Take stock of who is here and why we wait, then tell everyone."""
        if self.closed:
            return
        if news or after or not beats:
            was_alone, now = self.attendance.is_alone, self.services.clock.now()
            self.attendance.review(self.state, now)
            if was_alone and not self.attendance.is_alone:
                self.pace.restart_clocks(now)
            self._audience = Audience(self.state, self.match, self.attendance, self.services)
            after += self._host_news() + self._hold_news(news)
        is_running = self.state.phase is Phase.PLAYING and not self.hold
        self.attendance.stall = self.pace.stall(self.state) if is_running else None
        self.story.add((*news, *beats, *after))
        welcomes, self._welcomes, timers = self._welcomes, {}, self._timers()
        self.audience.post(
            self.match,
            before=news,
            beats=beats,
            after=after,
            tempo=self.pace.tempo,
            hold=self.hold,
            deadline=min(timers.values(), default=self.countdown),
            timers=timers,
            welcomes=welcomes,
        )
        self.changed(self)

    async def _replay(self) -> None:
        services, state = self.services, self.state
        try:
            moves = await services.journal.read(lambda past: past.moves(state.id, state.deal.id))
        except JournalError:
            raise self._storage_failed() from None
        try:
            replay = Replay(state, moves)
            await replay.run(services.replay_turns)
        except Exception as error:
            entries = setting_aside(state, error)
            await self._store(entries)
            self.state, self.dormant = entries[1].state, False
            self.post()
            return
        match = self.match = replay.match.resumed()
        self.history, self.comebacks = replay.history, replay.comebacks
        was_left = (self.company.empty_since or 0) > services.started
        self.dormant = False
        self.restarted = not (match.outcome or was_left or state.options.timer is None)
        self.pace.set_tempo(self.state, match, match)
        self.pace.ask(match, services.clock.now())
        self.post()

    async def _store(self, entries: Sequence[JournalEntry]) -> None:
        if self.failed_at is not None:
            entries = (*entries, Probe())
        try:
            await self.services.journal.write(entries)
        except JournalError:
            raise self._storage_failed() from None
        self.failed_at = None

    def _storage_failed(self) -> Refused:
        had_failed, self.failed_at = self.failed_at is not None, self.services.clock.now()
        if not had_failed:
            self.post()
        return cannot_save()

    def _adopt(self, change: Change, state: TableState) -> None:
        before, self.state = self.state, state
        news: tuple[News, ...] = change.news
        beats: tuple[Beat, ...] = ()
        after: tuple[News, ...] = ()
        if dealing.steers_the_cards(before, state):
            news += (Notice(What.CHANGED_AFTER_CUT),)
        if before.host != state.host:
            self.attendance.stand_in = self._stand_in = None
        if state.phase is Phase.WAITING:
            self.match, self.history, self.restarted = None, [], False
            self.comebacks.clear()
            self.story = Story()
            self.attendance.novices.clear()
        elif before.phase is Phase.WAITING:
            self.attendance.introduce(replace(state, members=before.members), state.game)
            if state.options.speed is Speed.INSTANT:
                self.attendance.novices.clear()
        if change.match:
            self.attendance.novices -= {e.seat for e in change.entries if isinstance(e, SaveMove)}
            beats = self._advance(change.match)
            if state.phase is Phase.FINISHED:
                after = (Notice(What.ENDED),)
        elif (before.options, before.untimed) != (state.options, state.untimed):
            self.pace.restart_clocks(self.services.clock.now())
        if change.then:
            news += change.then() or ()
        if self.hold is Hold.STORAGE and self.failed_at is None:
            # Even a bare move must now take stock, for the hold to be lifted.
            news = (Notice(What.STORAGE_BACK), *news)
        self.post(*news, beats=beats, after=after)

    def _advance(self, match: Match) -> tuple[Beat, ...]:
        previous, self.match, self.countdown = self.match, match, None
        self.history += match.events
        if previous:
            self.comebacks.update(dealing.came_back(previous, match, len(self.state.seats)))
        self.pace.set_tempo(self.state, previous or match, match)
        beats = match.beats(None, self.pace.tempo)
        self.pace.ask(match, self.services.clock.now() + sum(beat.seconds for beat in beats))
        return beats

    def _timers(self) -> dict[int, float]:
        """When each one runs out, by seat."""
        if self.hold or self.state.phase is not Phase.PLAYING:
            return {}
        auto_moves = self.pace.auto_moves(self.state)
        return {move.prompt.seat: move.at for move in auto_moves if move.why is Why.TIMER}

    def _host_news(self) -> tuple[News, ...]:
        before, self._stand_in = self._stand_in, self.attendance.stand_in
        host = self.audience.table.host
        if before == self._stand_in or host is None:
            return ()
        if self._stand_in:
            return (Notice(What.STAND_IN, host),)
        return (Notice(What.HOST_BACK, host),) if self.attendance.window(self.state.host) else ()

    def _hold_news(self, told: tuple[News, ...]) -> tuple[News, ...]:
        before, self.hold = self.hold, self._why_wait()
        if before is self.hold:
            return ()
        now = self.services.clock.now()
        if self.match:
            self.match = self.match.resumed()
            self.pace.ask(self.match, max(now, self.pace.shown_at))
        self.pace.restart_clocks(now)
        if self.hold is Hold.STORAGE:
            return (Notice(What.STORAGE_FAILED),)
        if self.hold is Hold.NOBODY:
            return (Notice(What.NOBODY_HERE),)
        by_itself = (
            before is Hold.RESTART and self.hold is None and Notice(What.RESUMED) not in told
        )
        return (Notice(What.RESUMED),) if by_itself else ()

    def _why_wait(self) -> Hold | None:
        if self.failed_at is not None:
            return Hold.STORAGE
        if self.state.phase is not Phase.PLAYING:
            return Hold.WAIT if self.countdown and self.state.waited_for else None
        people = [self.attendance.presence(p) for p in self.state.seats if p.owner and not p.gone]
        back = len(people) - people.count(Presence.DROPPED)
        self.restarted = self.restarted and 2 * back < len(people)
        if self.state.paused:
            return Hold.HOST
        if self.restarted:
            return Hold.RESTART
        if self.state.waited_for:
            return Hold.WAIT
        return Hold.NOBODY if people and Presence.HERE not in people else None


def _bytes_of(entry: JournalEntry) -> int:
    return len(entry.record) if isinstance(entry, SaveRecord) else _ENTRY_BYTES


def _silence_refusal(task: "asyncio.Future[None]") -> None:
    """A refusal whose asker has gone is not worth a warning."""
    if not task.cancelled():
        task.exception()
