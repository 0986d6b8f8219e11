"""The one hub that every connection shares."""

import asyncio
import math
from collections.abc import Callable, Collection
from contextlib import suppress

from engine.hub import codes
from engine.hub.clock import Clock
from engine.hub.journal import Archive, Journal, JournalError, SaveCompany
from engine.hub.limits import Keeping, Limits, Times, network_of
from engine.hub.people import previews, profiles
from engine.hub.people.connection import Connection
from engine.hub.people.lobby import Lobby
from engine.hub.people.visitor import Visitor
from engine.hub.refusals import Banned
from engine.hub.services import Services
from engine.hub.state import Phase, Profile
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import BROWSER, GUEST, Door, is_remembered
from engine.hub.views import Opens, Overview, Preview, PublicTable
from engine.hub.workers import NoWorkers, Workers
from engine.phrases import Phrase, Refused, phrase
from engine.text.cleaning import suggest_name

_WOKEN_AT_ONCE = 200
_GAMES_RECALLED = 50


class Hub:
    def __init__(
        self,
        clock: Clock,
        journal: Journal,
        limits: Limits | None = None,
        times: Times | None = None,
        workers: Workers | None = None,
    ) -> None:
        self.clock, self.journal = clock, journal
        self.limits, self.times = limits or Limits(), times or Times()
        self.capacity: float = self.limits.capacity or math.inf
        self._services = Services(
            clock, journal, workers or NoWorkers(), self.limits, self.times, clock.now()
        )
        self._visitors: dict[Connection, Visitor] = {}
        self._terminals: set[Connection] = set()
        self._reviving: asyncio.Task[None] | None = None
        self.lobby = Lobby(self._services, self._visitors.keys())
        """For the hub's own rooms. Front ends act through a `Visitor` or a `Moderator`."""
        self.tables, self.sanctions = self.lobby.tables, self.lobby.sanctions

    @property
    def visitors(self) -> Collection[Visitor]:
        return self._visitors.values()

    @property
    def load(self) -> int:
        """How much of `capacity` is taken."""
        return len(self._visitors) + len(self._terminals) * (self.limits.terminal_weight - 1)

    def overview(self) -> Overview:
        games = sum(table.state.phase is Phase.PLAYING for table in self.tables)
        lockdown = self.sanctions.rules.lockdown_since is not None
        return Overview(
            len(self._visitors), len(self.tables), games, self.sanctions.draining, lockdown
        )

    async def restore(self) -> None:
        """Wake the tables that were in use. Their games stay dormant until somebody comes."""
        stored = await self.journal.read(lambda past: past.load())
        self.sanctions.rules = stored.house_rules
        self.sanctions.reports.extend(stored.reports)
        for first in range(0, len(stored.tables), _WOKEN_AT_ONCE):
            with suppress(Refused):
                await self.tables.wake(stored.tables[first : first + _WOKEN_AT_ONCE])
            await asyncio.sleep(0)
        if left_to_bots := [table for table in self.tables if table.plays_itself]:
            self._reviving = asyncio.create_task(_revive(left_to_bots))

    async def expire(self) -> int:
        """Close the sleeping tables whose time is up, and say how many."""
        now, total = self.clock.now(), 0
        cutoffs = {keeping: now - self.times.lifetime(keeping) for keeping in Keeping}
        with suppress(Refused):
            while True:
                due = await self._services.read(lambda past: past.overdue(cutoffs, _WOKEN_AT_ONCE))
                if not (closed := sum(table.closed for table in await self.tables.wake(due))):
                    break
                total += closed
        return total

    async def connect(
        self,
        *,
        key: str | None,
        address: str,
        user: str = "",
        nameless: Callable[[str | None], str] = lambda _: "Guest",
        browser: str | None = None,
        door: Door = Door.SSH,
        is_drawn: bool = False,
    ) -> Visitor:
        """Let somebody into the lobby, or refuse.

        `key` is the fingerprint of a key that they have proven, or None for a guest. `browser` is
        the hash of a guest's cookie. `user` is the SSH user name, or the word in a link.
        If it suggests no name, `nameless` gives one, for the language of the table it leads to.
        `is_drawn` is for a full-screen terminal, which the server must draw.
        """
        address, person = network_of(address), _person(key, browser, door)
        self.check_ban(address, key, browser, door)
        profile, met = await self._recall(person)
        invitation = codes.invitation_in(user)
        suggestion = None if invitation else suggest_name(user, self.limits.name_columns)
        name = (profile and profile.name) or suggestion or ""
        connection = Connection(
            self._services, person, name, address, invitation=invitation, profile=profile, door=door
        )
        connection.met = met
        found = await previews.prepare(self.lobby, connection, invitation) if invitation else None
        # A ban may have come while the disk was being read.
        self.check_ban(address, key, browser, door)
        if not self._has_room_for(connection, found, is_drawn):
            raise Refused(phrase("The server is full. Please try again in a few minutes."))
        if self.sanctions.is_stranger(connection) and not self.tables.held_by(person):
            if found is None:
                raise self.sanctions.by_invitation_only()
            if found.refusal and found.opens is Opens.NOTHING:
                raise (found.refusal_kind or Refused)(found.refusal)
        connection.on_close = self._disconnect
        visitor = self._visitors[connection] = Visitor(self.lobby, connection)
        self.lobby.connected(connection)
        connection.name = connection.name or nameless(visitor.table_lang)
        if is_drawn:
            self._terminals.add(connection)
        if profile and profiles.is_stale(profile, self.clock.now()):
            try:
                await profiles.save(self.lobby, connection)
            except asyncio.CancelledError:
                visitor.close()
                raise
        return visitor

    def check_ban(
        self,
        address: str,
        key: str | None = None,
        browser: str | None = None,
        door: Door = Door.SSH,
    ) -> None:
        """Raises `Banned`. A television is kept out by a ban on its browser too."""
        for person in (_person(key, browser), _person(key, browser, door)):
            self.sanctions.check_ban(person, network_of(address))

    async def preview(
        self, word: str, address: str, browser: str | None = None, door: Door = Door.WEB
    ) -> Preview:
        """Where a code or a secret leads. Nothing changes, except that a wrong one is counted."""
        try:
            self.check_ban(address, None, browser, door)
        except Banned as ban:
            return Preview(Opens.NOTHING, refusal=ban.reason, refusal_kind=Banned)
        person = _person(None, browser, door)
        passer_by = Connection(self._services, person, "", network_of(address), door=door)
        return await previews.preview(self.lobby, passer_by, word)

    def public_tables(self) -> tuple[PublicTable, ...]:
        """The public tables most worth joining. The same object until one of them changes."""
        return self.tables.public_tables()

    async def record(
        self, code_or_id: str, address: str, key: str | None = None, browser: str | None = None
    ) -> bytes:
        """A table's last finished game, even after the table has closed; or a game by its id."""
        self.check_ban(address, key, browser)
        return await self.lobby.record(code_or_id, network_of(address))

    async def settled(self) -> None:
        """Wait until no table has a move to make at this instant."""
        if self._reviving:
            await self._reviving
        for table in list(self.tables):
            await self.tables.settled(table)

    def shut_down(self, farewell: Phrase) -> asyncio.Task[None]:
        """Stop every table where it stands, and tell everyone why. Await it for the last talk."""
        unsaved = [table for table in self.tables if table.talk.lines is not table.company.talk]
        entries = [SaveCompany(table.state.id, table.company_now()) for table in unsaved]
        for table in list(self.tables):
            table.stop()
        for connection in list(self._visitors):
            connection.dismiss(farewell)

        async def save() -> None:
            with suppress(JournalError):
                await self.journal.write(entries)

        return asyncio.create_task(save())

    def _has_room_for(self, me: Connection, found: Preview | None, is_drawn: bool) -> bool:
        """A full server has room only for a return to a seat, which is a part of its load."""
        limits = self.limits
        load = self.load + (limits.terminal_weight if is_drawn else 1)
        if len(self._visitors) < limits.players and load <= self.capacity:
            return True
        secret = me.invitation if found and found.name else None
        if not (secret or self.tables.held_by(me.person)):
            return False
        # One other window may be the dead one that this is to replace.
        windows = (
            c for c in self._visitors if c.person == me.person or secret == (c.invitation or "")
        )
        return len(list(windows)) <= 1

    def _disconnect(self, connection: Connection) -> None:
        self._terminals.discard(connection)
        if self._visitors.pop(connection, None):
            self.lobby.disconnected(connection)
            self.sanctions.departed.append(connection.contact)

    async def _recall(self, person: str) -> tuple[Profile | None, set[str]]:
        """Their profile and the games that they know. It wakes their tables too."""
        if not is_remembered(person):
            return None, set()

        def recall(past: Archive) -> tuple[Profile | None, set[str]]:
            games = past.past_games(person, _GAMES_RECALLED)
            return past.profile(person), {each.game for each in games}

        with suppress(Refused):
            tables = await self.lobby.wake_tables_of(person)
            # The lobby says whose turn it is, which only the game knows.
            await _revive([t for t in tables if t.state.kept and t.state.phase is Phase.PLAYING])
        try:
            return await self.journal.read(recall)
        except JournalError:
            # Better a player who is asked their name again than one who cannot reach their seat.
            return None, set()


async def _revive(tables: list[Table]) -> None:
    for table in tables:
        # It has closed, or it will try the disk again by itself.
        with suppress(Refused):
            await table.revive()


def _person(key: str | None, browser: str | None, door: Door = Door.WEB) -> str:
    if door is Door.TV:
        # Not the browser's own person, but the same each time, so that removing it lasts.
        return f"{GUEST}tv:{browser or codes.new_id()}"
    return key or (BROWSER + browser if browser else GUEST + codes.new_id())
