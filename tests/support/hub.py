"""A hub with a clock that tests turn by hand and a journal that fails on request."""

import asyncio
import heapq
import itertools

from engine.games import GAMES
from engine.games.match import Beat
from engine.hub import Hub, JournalError, Notice, Phase, Unanswered
from store.archive import SqliteArchive
from store.database import Database
from store.schema import open_in_memory


class _Alarm:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class FakeClock:
    def __init__(self, now=1_800_000_000.0):
        self._now = now
        self._alarms = []
        self._order = itertools.count()

    def now(self):
        return self._now

    def call_at(self, when, callback):
        alarm = _Alarm(callback)
        heapq.heappush(self._alarms, (when, next(self._order), alarm))
        return alarm

    @property
    def pending(self):
        """When each alarm that is still set will ring."""
        return sorted(when for when, _, alarm in self._alarms if alarm.callback)

    async def advance(self, seconds, settled=None):
        """Ring each alarm at its own time, awaiting `settled()` after each."""
        until = self._now + seconds
        while True:
            await (settled() if settled else asyncio.sleep(0))
            if not self._alarms or self._alarms[0][0] > until:
                break
            when, _, alarm = heapq.heappop(self._alarms)
            self._now = max(self._now, when)
            if alarm.callback:
                alarm.callback()
        self._now = until


class FlakyJournal:
    """The real database, in memory and with no thread.

    It fails while `broken`, and holds each write while `gate` is clear.
    """

    def __init__(self):
        self.db = open_in_memory()
        self.database = Database(self.db)
        self.archive = SqliteArchive(self.db, self.database)
        self.broken = False
        self.writes = 0
        self.gate = asyncio.Event()
        self.gate.set()

    async def write(self, entries):
        await self.gate.wait()
        if self.broken:
            raise JournalError("disk full")
        self.writes += 1
        self.database.write(entries)

    async def read(self, query):
        return query(self.archive)


class HeldWorkers:
    """They answer only while `gate` is set, and not at all while `behind`."""

    def __init__(self):
        self.gate, self.asked = asyncio.Event(), asyncio.Event()
        self.behind = False
        self.addresses = []

    async def run(self, work, address):
        self.addresses.append(address)
        self.asked.set()
        await self.gate.wait()
        if self.behind:
            raise Unanswered
        return work()


class Evening:
    """A hub, and short ways to fill it."""

    def __init__(self, limits=None, times=None, journal=None, clock=None, workers=None):
        self.clock = clock or FakeClock()
        self.journal = journal or FlakyJournal()
        self.hub = Hub(self.clock, self.journal, limits, times, workers)
        self._addresses = (f"192.0.2.{n}" for n in itertools.cycle(range(1, 255)))

    async def connect(self, name, *, user="", guest=False, address=None, novice=False, **how):
        """Somebody in the lobby. Unless a guest, the same name is the same key.

        Unless a novice, they know every game: they get no primer, and no longer timer for it.
        """
        visitor = await self.hub.connect(
            key=None if guest else f"SHA256:{name}",
            address=address or next(self._addresses),
            user=user,
            **how,
        )
        if not novice:
            visitor._me.met.update(GAMES)
        if visitor.needs_name:
            await visitor.rename(name)
        return visitor

    async def arrive(self, name, **how):
        visitor = await self.connect(name, **how)
        await visitor.arrive()
        return visitor

    async def table(self, *names, game="saltacavallo", bots=0, start=False, **settings):
        """Those named, seated in that order. The first is the host."""
        host = await self.connect(names[0])
        await host.open_table(game, {name: str(value) for name, value in settings.items()})
        people = [host, *[await self.arrive(n, user=host.current.table.code) for n in names[1:]]]
        if bots:
            await host.as_host.add_bots(bots)
        if start:
            await host.as_host.start()
            await self.hub.settled()
        return people

    async def wait(self, seconds):
        await self.clock.advance(seconds, self.hub.settled)

    async def step(self, *people):
        """One move by whichever of them is due; failing that, time passes. Returns the mover."""
        for person in people:
            due = [prompt for prompt in person.current.place.prompts if not prompt.optional]
            if due:
                await person.move(due[0], due[0].moves[0])
                await self.hub.settled()
                return person
        await self.wait(1)
        return None

    async def finish(self, *people):
        for _ in range(50_000):
            if people[0].current.table.phase is Phase.FINISHED:
                return
            await self.step(*people)
        raise AssertionError("the game did not end")

    def moves_stored(self, state):
        return self.journal.archive.moves(state.id, state.deal.id)

    async def restarted(self):
        """Another process on the same journal, with no goodbye from this one."""
        for table in list(self.hub.tables):
            table.stop()
        evening = Evening(self.hub.limits, self.hub.times, self.journal, self.clock)
        await evening.hub.restore()
        return evening


def heard(visitor):
    """Every event in the mailbox, which is emptied."""
    return [event for update in visitor.mailbox.collect() for event in update.events]


def notices(visitor):
    return [(event.what, event.name) for event in heard(visitor) if isinstance(event, Notice)]


def beats(visitor):
    return [event for event in heard(visitor) if isinstance(event, Beat)]


def seated(visitor):
    return [seat.name for seat in visitor.current.table.seats]
