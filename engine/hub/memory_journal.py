"""A journal that lasts as long as the process: all that a local game needs."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.hub import journal
from engine.hub.journal import AuditEntry, HouseRules, JournalEntry, PastGame, Stored, StoredTable
from engine.hub.state import Profile, TableState


class MemoryJournal:
    def __init__(self) -> None:
        self._tables: dict[str, TableState] = {}
        self._moves: dict[str, dict[int, journal.SaveMove]] = {}
        self._records: list[journal.SaveRecord] = []
        self._profiles: dict[str, Profile] = {}
        self._house_rules = HouseRules()
        self._audit: list[AuditEntry] = []
        self._reports: list[journal.Report] = []

    async def load(self) -> Stored:
        tables = tuple(self._tables.values())
        return Stored(tables, self._house_rules, tuple(self._reports[-journal.REPORTS_SHOWN :]))

    async def table(self, table_id: str) -> StoredTable | None:
        state = self._tables.get(table_id)
        return self._stored(state) if state else None

    async def write(self, entries: Sequence[JournalEntry]) -> None:
        for entry in entries:
            self._keep(entry)

    async def profile(self, person: str) -> Profile | None:
        return self._profiles.get(person)

    async def record(self, game_id_or_code: str) -> bytes | None:
        for saved in reversed(self._records):
            if game_id_or_code in (saved.summary.id, saved.code):
                return saved.record
        return None

    async def past_games(self, person: str, most: int) -> list[PastGame]:
        return [saved.summary for saved in reversed(self._records) if person in saved.people][:most]

    async def audit(self, most: int) -> list[AuditEntry]:
        return self._audit[-most:]

    def _stored(self, state: TableState) -> StoredTable:
        moves = self._moves.get(state.id, {}).values()
        return StoredTable(
            state, tuple((m.seat, m.move) for m in moves if m.game_id == state.deal.id)
        )

    def _keep(self, entry: JournalEntry) -> None:
        match entry:
            case journal.SaveTable(state):
                self._tables[state.id] = state
                self._records = [
                    replace(saved, code=state.code) if saved.table_id == state.id else saved
                    for saved in self._records
                ]
            case journal.SaveMove():
                self._moves.setdefault(entry.table_id, {})[entry.number] = entry
            case journal.SaveRecord():
                self._records.append(entry)
            case journal.DropTable(table_id) | journal.SetAside(table_id):
                self._tables.pop(table_id, None)
                self._moves.pop(table_id, None)
            case journal.SaveProfile(person, profile):
                self._profiles[person] = profile
            case journal.EraseProfile(person):
                self._profiles.pop(person, None)
                self._records = [
                    replace(saved, people=tuple(p for p in saved.people if p != person))
                    for saved in self._records
                ]
            case HouseRules():
                self._house_rules = entry
            case AuditEntry():
                self._audit.append(entry)
            case journal.Report():
                self._reports.append(entry)
