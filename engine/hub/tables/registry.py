"""The tables that are awake, and the ways to find any table, which wake one that sleeps."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from engine.games import GAMES
from engine.hub import codes
from engine.hub.journal import Ending, JournalEntry, StoredTable
from engine.hub.services import Services, or_refuse
from engine.hub.state import Phase, TableState
from engine.hub.tables import dealing
from engine.hub.tables.replay import setting_aside
from engine.hub.tables.scheduler import Scheduler
from engine.hub.tables.table import Table
from engine.hub.views import PublicTable

_MOST_LISTED = 30


class TableRegistry:
    def __init__(
        self,
        services: Services,
        check_open_for_games: Callable[[], None],
        on_removal: Callable[[Table], None],
    ) -> None:
        self._services = services
        self._check_open_for_games, self._on_removal = check_open_for_games, on_removal
        self._schedulers: dict[Table, Scheduler] = {}
        self._indexed: dict[Table, TableState] = {}
        self._index: defaultdict[str, dict[str, tuple[Table, ...]]] = defaultdict(dict)
        """By kind, then by key. The keys are the states' own strings, so they cost nothing."""
        self._listed: dict[Table, PublicTable] = {}
        self._best_listed: tuple[PublicTable, ...] | None = ()
        """What the lobby shows. None when it must be worked out again."""

    def __iter__(self) -> Iterator[Table]:
        return iter(self._schedulers)

    def __len__(self) -> int:
        return len(self._schedulers)

    def __contains__(self, table: object) -> bool:
        return table in self._schedulers

    def add(self, table: Table) -> None:
        self._schedulers[table] = Scheduler(table, self._check_open_for_games)
        table.changed = self._changed
        self._changed(table)

    async def settled(self, table: Table) -> None:
        """Wait until the table has nothing to do at this instant."""
        if scheduler := self._schedulers.get(table):
            await scheduler.settled()

    async def at(self, word: str) -> Table | Ending | None:
        """Where a code, a former code or a secret leads, or why it no longer does."""
        if not codes.opens_a_table(word):
            return None
        if not self._find("word", word):
            stored = await self._services.read(lambda past: past.table_at(word))
            if not isinstance(stored, StoredTable):
                return stored
            if (woken := (await self.wake([stored]))[0]).ending:
                return woken.ending
        # A table that was awake all along has the last word on which secrets are its own.
        for table in self._find("word", word):
            table.wanted_at = self._services.clock.now()
            return table
        return None

    async def wake(self, stored: Iterable[StoredTable]) -> list[Table]:
        """Call it as soon as they have been read. Any that is overdue comes back closed."""
        losses: list[JournalEntry] = []
        tables = [self._woken(each, losses) for each in stored]
        if losses:
            await or_refuse(self._services.journal.write(losses))
        for table in tables:
            if scheduler := self._schedulers.get(table):
                await scheduler.expire()
        return tables

    def _woken(self, stored: StoredTable, losses: list[JournalEntry]) -> Table:
        for table in self._find("id", stored.state.id):
            table.wanted_at = self._services.clock.now()
            return table
        try:
            # Previews and lists show a dormant table, so its game and rules must be known.
            dealing.rules_of(stored.state)
        except Exception as error:
            losses += (entries := setting_aside(stored.state, error))
            stored = StoredTable(entries[1].state, stored.company)
        self.add(table := Table(self._services, stored))
        return table

    def is_dealing(self, game_id: str) -> bool:
        return bool(self._find("game", game_id))

    def opened_from(self, address: str) -> list[Table]:
        return self._find("address", address)

    def visited_by(self, person: str) -> list[Table]:
        """Of those that are awake: games in progress first, then where this person was last."""

        def urgency(table: Table) -> tuple[bool, float]:
            state, known = table.state, table.state.member_of(person)
            member = known.id if known else None
            playing = state.phase is Phase.PLAYING and not state.practice
            window = table.attendance.window(member)
            left = table.attendance.dropped_at(member)
            return playing, window.last_active if window else left

        return sorted(self._find("word", person), key=urgency)[::-1]

    def held_by(self, person: str) -> list[Table]:
        """Those of them that keep a place for this person."""
        return [
            table
            for table in self.visited_by(person)
            if (member := table.state.member_of(person)) and table.state.holds(member.id)
        ]

    async def unused_code(self) -> str:
        while await self.at(code := codes.new_code()):
            pass
        return code

    def public_tables(self) -> tuple[PublicTable, ...]:
        if self._best_listed is None:
            best = heapq.nsmallest(_MOST_LISTED, self._listed.values(), key=_hardest_to_join)
            self._best_listed = tuple(best)
        return self._best_listed

    def _find(self, kind: str, key: str) -> list[Table]:
        return list(self._index[kind].get(key, ()))

    def _changed(self, table: Table) -> None:
        if table not in self._schedulers:
            return
        self._schedulers[table].reschedule()
        self._relist(table)
        indexed = self._indexed.get(table)
        if indexed is table.state and not table.closed:
            return
        keys = _keys(indexed, table.opened_from) if indexed else set()
        new_keys = set() if table.closed else _keys(table.state, table.opened_from)
        for kind, key in keys - new_keys:
            index = self._index[kind]
            if others := tuple(other for other in index.pop(key) if other is not table):
                index[key] = others
        for kind, key in new_keys - keys:
            index = self._index[kind]
            index[key] = (*index.get(key, ()), table)
        self._indexed[table] = table.state
        if table.closed:
            del self._schedulers[table], self._indexed[table]
            self._on_removal(table)

    def _relist(self, table: Table) -> None:
        """An empty table stays listed until it sleeps. Being looked up does not list it again."""
        state, public_table, attendance = table.state, None, table.attendance
        is_open = state.options.public and not (state.locked or table.closed)
        was_in_use = attendance.visited or table.company.empty_since is None
        if is_open and was_in_use and (attendance.empty_since is None or state.placed):
            host = table.host_name or ""
            public_table = PublicTable(
                state.code, GAMES[state.game], host, len(state.seats), state.phase
            )
        if public_table != self._listed.get(table):
            self._best_listed = None
            if public_table:
                self._listed[table] = public_table
            else:
                del self._listed[table]


def _keys(state: TableState, opened_from: str | None) -> set[tuple[str, str]]:
    keys = {("id", state.id), ("game", state.deal.id), *(("word", each) for each in state.words)}
    return keys | {("address", opened_from)} if opened_from else keys


def _hardest_to_join(public_table: PublicTable) -> tuple[bool, bool]:
    return (
        public_table.phase is not Phase.WAITING,
        public_table.players >= public_table.game.max_players,
    )
