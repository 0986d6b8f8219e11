"""The one hub that every connection shares."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress

from engine.hub import codes
from engine.hub.clock import Clock
from engine.hub.journal import Journal, JournalError
from engine.hub.limits import Limits, Times, network_of
from engine.hub.people import previews, profiles
from engine.hub.people.connection import Connection
from engine.hub.people.lobby import Lobby
from engine.hub.people.visitor import Visitor
from engine.hub.refusals import Banned
from engine.hub.services import Services
from engine.hub.state import Phase, Profile, TableState
from engine.hub.tables import dealing
from engine.hub.tables.table import Table, set_aside
from engine.hub.tables.viewer import BROWSER, GUEST, Door, is_remembered
from engine.hub.views import Opens, Overview, Preview, PublicTable
from engine.phrases import Phrase, Refused, phrase
from engine.text.cleaning import suggest_name

_RESTORED_AT_ONCE = 200
_GAMES_RECALLED = 50


class Hub:
    def __init__(
        self,
        clock: Clock,
        journal: Journal,
        limits: Limits | None = None,
        times: Times | None = None,
    ) -> None:
        self.clock, self.journal = clock, journal
        self.limits, self.times = limits or Limits(), times or Times()
        self._services = Services(clock, journal, self.limits, self.times)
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
        """How much of `limits.capacity` is taken."""
        return len(self._visitors) + len(self._terminals) * (self.limits.terminal_weight - 1)

    def overview(self) -> Overview:
        games = sum(table.state.phase is Phase.PLAYING for table in self.tables)
        lockdown = self.sanctions.rules.lockdown_since is not None
        return Overview(
            len(self._visitors), len(self.tables), games, self.sanctions.draining, lockdown
        )

    async def restore(self) -> None:
        """Bring back every stored table, and leave its game dormant until somebody comes."""
        stored = await self.journal.load()
        self.sanctions.rules = stored.house_rules
        self.sanctions.reports.extend(stored.reports)
        for number, state in enumerate(stored.tables, 1):
            try:
                # Previews and lists show a dormant table, so its game and rules must be known.
                dealing.rules_of(state)
                self.tables.add(Table(self._services, state))
            except Exception as error:
                await set_aside(self._services, state, error)
            if number % _RESTORED_AT_ONCE == 0:
                await asyncio.sleep(0)
        if left_to_bots := [table for table in self.tables if _plays_itself(table.state)]:
            self._reviving = asyncio.create_task(_revive(left_to_bots))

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
        profile = await self._profile(person)
        met = await self._games_met(person) if profile else set()
        invitation = codes.invitation_in(user)
        if not invitation:
            await self._revive_own_table(person)
        # A ban may have come while the disk was being read.
        self.check_ban(address, key, browser, door)
        if not self._has_room_for(person, invitation, is_drawn):
            raise Refused(phrase("The server is full. Please try again in a few minutes."))
        suggestion = None if invitation else suggest_name(user, self.limits.name_columns)
        name = (profile and profile.name) or suggestion or ""
        connection = Connection(
            self._services, person, name, address, invitation=invitation, profile=profile, door=door
        )
        if self.sanctions.is_stranger(connection) and not self.tables.held_by(person):
            if not invitation:
                raise self.sanctions.by_invitation_only()
            self.lobby.find_table(connection, invitation)
        connection.met = met
        if invitation:
            previews.prepare(self.lobby, connection, invitation)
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

    def preview(
        self, word: str, address: str, browser: str | None = None, door: Door = Door.WEB
    ) -> Preview:
        """Where a code or a secret leads. Nothing changes, except that a wrong one is counted."""
        try:
            self.check_ban(address, None, browser, door)
        except Banned as ban:
            return Preview(Opens.NOTHING, refusal=ban.reason, refusal_kind=Banned)
        person = _person(None, browser, door)
        passer_by = Connection(self._services, person, "", network_of(address), door=door)
        return previews.preview(self.lobby, passer_by, word)

    def public_tables(self) -> tuple[PublicTable, ...]:
        """The public tables most worth joining. The same object until one of them changes."""
        return self.tables.public_tables(self.clock.now())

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

    def shut_down(self, farewell: Phrase) -> None:
        """Stop every table where it stands, and tell everyone why."""
        for table in list(self.tables):
            table.stop()
        for connection in list(self._visitors):
            connection.dismiss(farewell)

    def _has_room_for(self, person: str, invitation: str | None, is_drawn: bool) -> bool:
        """A full server has room only for a return to a seat, which is a part of its load."""
        limits = self.limits
        load = self.load + (limits.terminal_weight if is_drawn else 1)
        if len(self._visitors) < limits.players and load <= limits.capacity:
            return True
        secret = invitation if invitation and self.tables.by_secret(invitation) else None
        if not (secret or self.tables.held_by(person)):
            return False
        # One other window may be the dead one that this is to replace.
        windows = (
            c for c in self._visitors if c.person == person or secret == (c.invitation or "")
        )
        return len(list(windows)) <= 1

    def _disconnect(self, connection: Connection) -> None:
        self._terminals.discard(connection)
        if self._visitors.pop(connection, None):
            self.lobby.disconnected(connection)
            self.sanctions.departed.append(connection.contact)

    async def _revive_own_table(self, person: str) -> None:
        """Find out now if it will not replay, so that they arrive at their next, or the lobby."""
        for table in self.tables.held_by(person):
            with suppress(Refused):
                await table.revive()
            if not table.closed:
                return

    async def _games_met(self, person: str) -> set[str]:
        try:
            return {past.game for past in await self.journal.past_games(person, _GAMES_RECALLED)}
        except JournalError:
            return set()

    async def _profile(self, person: str) -> Profile | None:
        try:
            return await self.journal.profile(person) if is_remembered(person) else None
        except JournalError:
            # Better a player who is asked their name again than one who cannot reach their seat.
            return None


def _plays_itself(state: TableState) -> bool:
    return state.phase is Phase.PLAYING and all(p.gone or not p.owner for p in state.seats)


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
