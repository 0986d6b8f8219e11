"""What requests reach beyond one table: who is connected, and finding or opening a table."""

import asyncio
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from engine.games import GAMES
from engine.games.match import AnyGame
from engine.games.protocol import TABLE
from engine.hub import codes
from engine.hub.guards.rate_limits import RateLimits
from engine.hub.guards.sanctions import Contact, Sanctions
from engine.hub.journal import Ending, SaveTable, StoredTable
from engine.hub.people.connection import Connection
from engine.hub.refusals import NoSuchTable
from engine.hub.services import Services, or_refuse
from engine.hub.state import Phase
from engine.hub.tables import dealing, members
from engine.hub.tables.registry import TableRegistry
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import Door
from engine.hub.views import MyTable
from engine.phrases import Refused, phrase, plural

_GAME_ID = re.compile(r"[a-z0-9]{12}")
_NO_SUCH_CODE = phrase("No table has that code. Check it, or ask for a new invitation.")
_NO_SUCH_SECRET = phrase(
    "That link or rejoin line no longer works: ask the host for an invitation."
)
_ENDINGS = {
    Ending.CLOSED: phrase("That table has been closed. Ask for an invitation to another."),
    Ending.EXPIRED: phrase("That table has expired: nobody came to it for too long."),
}
_MY_TABLES = 20
_TABLE_BYTES = 4096


def no_such_table(word: str) -> NoSuchTable:
    return NoSuchTable(_NO_SUCH_SECRET if codes.is_secret(word) else _NO_SUCH_CODE)


class Lobby:
    def __init__(self, services: Services, connections: Collection[Connection]) -> None:
        """`connections` is a live view, which the hub keeps."""
        self.services, self.connections = services, connections
        self.sanctions = Sanctions(services)
        self.rate_limits = RateLimits(services)
        self.tables = TableRegistry(services, self.sanctions.check_open_for_games, self._remember)
        self._opening = asyncio.Lock()
        self._by_person: dict[str, list[Connection]] = {}

    def connections_of(self, person: str) -> list[Connection]:
        return list(self._by_person.get(person, ()))

    def connected(self, connection: Connection) -> None:
        self._by_person.setdefault(connection.person, []).append(connection)

    def disconnected(self, connection: Connection) -> None:
        self._by_person[connection.person].remove(connection)
        if not self._by_person[connection.person]:
            del self._by_person[connection.person]

    async def wake_tables_of(self, person: str, most: int = _MY_TABLES) -> list[Table]:
        stored = await self.services.read(lambda past: past.tables_of(person, most))
        return [table for table in await self.tables.wake(stored) if not table.closed]

    def tables_of(self, me: Connection) -> list[MyTable]:
        """Where it is my turn first, then where somebody is."""
        awake = {t.state.id: _as_mine(t, me.person) for t in self.tables.visited_by(me.person)}
        asleep = (each for at, each in me.sleeping_tables.items() if at not in awake)
        mine = filter(None, (*awake.values(), *asleep))
        return sorted(mine, key=lambda t: (t.is_practice, not t.is_my_turn, not t.here))

    def _remember(self, table: Table) -> None:
        """A table that goes to sleep stays in the lobbies of its people."""
        for person in {way.person for way in table.state.ways_in} & self._by_person.keys():
            mine = None if table.ending else _as_mine(table, person)
            for connection in self._by_person[person]:
                connection.sleeping_tables.pop(table.state.id, None)
                if mine:
                    connection.sleeping_tables[table.state.id] = mine

    def contacts(self) -> list[Contact]:
        """Everyone connected, then those who have gone lately, the latest first."""
        return [
            *(connection.contact for connection in self.connections),
            *reversed(self.sanctions.departed),
        ]

    async def record(self, code_or_id: str, address: str) -> bytes:
        """A table's last finished game, even after the table has closed; or a game by its id."""
        wanted = codes.tidy_code(code_or_id)
        self.rate_limits.check_guesses(address)
        table = await self.by_code(wanted)
        if table:
            if table.state.last_game is None:
                raise Refused(phrase("That table has not finished a game yet."))
            wanted = table.state.last_game
        record = await self.services.read(lambda past: past.record(wanted))
        if record is not None:
            return record
        if table or self.tables.is_dealing(wanted):
            raise Refused(phrase("There is no record of that game yet, or it has expired."))
        if codes.opens_a_table(wanted) or _GAME_ID.fullmatch(wanted):
            self.rate_limits.wrong_guess(address)
        raise Refused(phrase("No table or game has that code. Check it and try again."))

    async def by_code(self, code: str) -> Table | None:
        table = await self.tables.at(code)
        return table if isinstance(table, Table) and table.state.code == code else None

    async def find_table(self, me: Connection, word: str) -> Table:
        """The table that a tidied code or secret opens for this connection."""
        found = await self.tables.at(word)
        if isinstance(found, Ending):
            raise NoSuchTable(_ENDINGS[found])
        if found and codes.is_secret(word):
            # It is too long to guess, so a neighbour's wrong codes need keep nobody from a seat.
            if me.door is not Door.TV:
                return found
        elif found and (mine := found.state.member_of(me.person)) and not mine.has_left:
            return found
        counted, me.wrong_guess = me.wrong_guess == word, None
        if not counted:
            self.rate_limits.check_guesses(me.address)
        if found is None or found.state.code != word:
            if not counted:
                self.rate_limits.wrong_guess(me.address)
            raise no_such_table(word)
        if found.state.options.public and self.sanctions.is_stranger(me):
            raise self.sanctions.by_invitation_only()
        return found

    async def open_table(
        self,
        host: Connection,
        game: AnyGame,
        settings: Mapping[str, str],
        *,
        practice: bool = False,
    ) -> Table:
        host.check_may_act()
        self.sanctions.check_open_for_games()
        self.rate_limits.allow_notice(host)
        self.rate_limits.check_storage(host.address)
        if self.sanctions.is_stranger(host):
            raise self.sanctions.by_invitation_only()
        # One at a time, or a rush of requests would all pass the limits together.
        async with self._opening:
            await self._make_room(host)
            state = dealing.new_table(await self.tables.unused_code(), game, settings, practice)
            member = members.newcomer(host.name, 0)
            member = replace(member, preferences=host.preferences if host.is_guest else None)
            state = members.let_in(members.with_member(state, member), host.person, member.id)
            state = replace(state, host=member.id)
            await or_refuse(self.services.journal.write([SaveTable(state)]))
            self.rate_limits.stored(host.address, _TABLE_BYTES)
            table = Table(self.services, StoredTable(state), opened_from=host.address)
            self.tables.add(table)
        return table

    async def _make_room(self, host: Connection) -> None:
        limits = self.services.limits
        hosted = [t for t in self.tables.held_by(host.person) if _is_hosted_by(t, host.person)]
        if not await self._below(limits.tables_per_player, hosted, host):
            raise Refused(
                plural(
                    "You already host {n} table: leave it before you open another.",
                    "You already host {n} tables: leave one before you open another.",
                    limits.tables_per_player,
                )
            )
        if not await self._below(
            limits.tables_per_address, self.tables.opened_from(host.address), host
        ):
            raise Refused(phrase("Too many tables are open from your address: leave one first."))
        if not await self._below(limits.tables, self.tables, host):
            raise Refused(phrase("The server has no room for another table. Try again later."))

    async def _below(self, most: int, tables: Collection[Table], host: Connection) -> bool:
        """At the limit, tables that nobody would miss go to sleep early."""
        surplus = len(tables) - most + 1
        spares = (table for table in tables if _is_spare(table, host.person))
        for table in list(islice(spares, max(0, surplus))):
            with suppress(Refused):
                await table.sleep()
            surplus -= table.closed
        return surplus <= 0


def _is_hosted_by(table: Table, person: str) -> bool:
    member = table.state.member_of(person)
    return member is not None and member.id == table.state.host


def _is_spare(table: Table, person: str) -> bool:
    """Empty, and only looked up, or left by everyone, or this person's own game against bots."""
    state = table.state
    if table.attendance.viewers or table.plays_itself:
        return False
    is_only_looked_up = not (table.attendance.visited or table.opened_from)
    is_own_practice = state.practice and not state.invited and _is_hosted_by(table, person)
    return is_only_looked_up or is_own_practice or not (state.placed or state.host)


def _as_mine(table: Table, person: str) -> MyTable | None:
    state, me = table.state, table.state.member_of(person)
    is_practice = state.practice and not state.invited
    if me is None or me.has_left or not me.has_sat:
        return None
    if is_practice and not state.kept and state.phase is not Phase.PLAYING:
        return None
    due = (prompt.seat for prompt in table.match.due) if table.match else ()
    people = (m for m in state.members.values() if m.has_sat and not m.has_left and m is not me)
    return MyTable(
        state.code,
        state.title,
        GAMES[state.game],
        state.phase,
        people=tuple(member.name for member in people),
        here=tuple(sorted(map(state.name_of, table.attendance.people() - {me.id}))),
        is_my_turn=any(seat != TABLE and state.seats[seat].owner == me.id for seat in due),
        is_host=state.host == me.id,
        is_practice=is_practice,
    )
