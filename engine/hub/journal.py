"""What the hub asks of storage. Nobody is shown anything until `write` has returned."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import StrEnum
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

from engine.bots import Level
from engine.games.protocol import Move
from engine.hub.history import AllTime, Chapter, Evening
from engine.hub.limits import Keeping
from engine.hub.state import Profile, TableState
from engine.money import Money

REPORTS_SHOWN = 200
ANONYMOUS = "Anon"
"""In place of a name that has been erased. It reads the same in either language."""

_T = TypeVar("_T")


class JournalError(Exception):
    """Storage failed, and nothing of the call was kept."""


class SaveTable(Struct, frozen=True):
    """Also drops the moves of any earlier game."""

    state: TableState


class Spoken(Struct, frozen=True, array_like=True):
    """A line of talk."""

    number: int
    member: str
    text: str


class Company(Struct, frozen=True):
    """The last visit, and its talk. Unlike all else, it is stored a moment after it is shown."""

    empty_since: float | None = None
    """None while somebody is there."""
    talk: tuple[Spoken, ...] = ()
    heard: dict[str, int] = {}
    """By member, the number of the last line that was said in their presence."""


class SaveCompany(Struct, frozen=True):
    table_id: str
    company: Company


class SaveMove(Struct, frozen=True):
    table_id: str
    game_id: str
    number: int
    """From 1. Writing a number again replaces it."""
    seat: int
    """Or `TABLE`, for the table's own move."""
    move: Move


class PastGame(Struct, frozen=True):
    id: str
    game: str
    ended: float
    players: int
    winner: str
    """The first of `winners`."""
    prize: Money | None
    winners: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        # The first release stored `winner` alone.
        if not self.winners:
            force_setattr(self, "winners", (self.winner,))


class Score(Struct, frozen=True):
    """A person's games against one level of bot."""

    game: str
    level: Level
    games: int
    wins: int


class SaveGame(Struct, frozen=True):
    """Adds the evening's latest game to the table's history and its standings."""

    table_id: str
    evening: Evening


class SaveRecord(Struct, frozen=True):
    table_id: str
    summary: PastGame
    record: bytes
    people: dict[str, int]
    """Whose past games list it, and their seats."""
    against_bots: dict[int, Score] = {}
    """By seat, for those whose opponents were all bots of one level."""


class Ending(StrEnum):
    """Why a table is no more. Its links say so."""

    CLOSED = "closed"
    EXPIRED = "expired"


class DropTable(Struct, frozen=True):
    """The table goes, with its moves, evenings and standings."""

    state: TableState
    ending: Ending
    at: float
    with_records: bool = False


class SetAside(Struct, frozen=True):
    """Keep a copy of a table and its moves, whose game cannot be restored."""

    table_id: str
    reason: str


class EraseName(Struct, frozen=True):
    """Take one player's name out of a past game and its record."""

    game_id: str
    seat: int


class SaveProfile(Struct, frozen=True):
    person: str
    profile: Profile


class EraseProfile(Struct, frozen=True):
    """The profile, and the person's list of past games."""

    person: str


class Sanction(Struct, frozen=True):
    """A ban or a mute. It falls on a person, on an address, or on both."""

    id: str
    """The id that the person had in the list of players."""
    name: str
    person: str | None
    address: str | None
    until: float | None
    by: str
    heir: str | None = None
    """A mute also falls on the member that this person last was, on whatever device."""

    def is_for(self, person: str | None, member: str = "") -> bool:
        return person is not None and not {person, member}.isdisjoint((self.person, self.heir))


class HouseRules(Struct, frozen=True):
    """What moderators have decided. A drain is left out: it is meant to end with the process."""

    bans: tuple[Sanction, ...] = ()
    mutes: tuple[Sanction, ...] = ()
    lockdown_since: float | None = None


class AuditEntry(Struct, frozen=True):
    at: float
    moderator: str
    action: str
    target: str = ""
    detail: str = ""


class Report(Struct, frozen=True):
    at: float
    code: str
    by: str
    about: str
    about_id: str | None
    """What to ban them by, even after they have gone."""
    reason: str
    chat: tuple[str, ...]
    """The last things that the person reported had said at that table. Stored empty."""


class Probe(Struct, frozen=True):
    """Keeps nothing, and fails unless there is room for more.

    Writing the same row again proves nothing: it needs no new page, and perhaps no disk at all.
    """


JournalEntry = (
    SaveTable
    | SaveMove
    | SaveCompany
    | SaveGame
    | SaveRecord
    | DropTable
    | SetAside
    | SaveProfile
    | EraseProfile
    | EraseName
    | HouseRules
    | AuditEntry
    | Report
    | Probe
)


class StoredTable(Struct, frozen=True):
    state: TableState
    company: Company = Company()


class Stored(Struct, frozen=True):
    tables: tuple[StoredTable, ...] = ()
    """Those that were not at rest when the process ended. The others go on sleeping."""
    house_rules: HouseRules = HouseRules()
    reports: tuple[Report, ...] = ()
    """The newest `REPORTS_SHOWN`, oldest first."""


class Archive(Protocol):
    """All that can be read. Each call waits for the disk, so it is made through `Journal.read`."""

    def load(self) -> Stored:
        """All that a start needs."""

    def table_at(self, word: str) -> StoredTable | Ending | None:
        """Where a code or a secret leads, or used to."""

    def tables_of(self, person: str, most: int) -> list[StoredTable]:
        """Those that have let this person in: the longest lasting first, then the latest."""

    def overdue(self, empty_before: Mapping[Keeping, float], most: int) -> list[StoredTable]: ...

    def moves(self, table_id: str, game_id: str) -> list[tuple[int, Move]] | None:
        """Each with its seat, in order. None if they are damaged."""

    def evenings(self, table_id: str) -> list[Evening]:
        """Those that have a game, the oldest first."""

    def chapters(self, table_id: str, evening: int) -> list[Chapter]: ...

    def all_time(self, table_id: str) -> AllTime: ...

    def record(self, game_id_or_code: str) -> bytes | None:
        """That game, or the last one of the table that had that code when it closed."""

    def seats_of(
        self, person: str, name: str, members: Mapping[str, Collection[str]]
    ) -> list[tuple[str, int]]:
        """Each game's id and their seat in it. `members` is who they are, by table."""

    def profile(self, person: str) -> Profile | None: ...

    def past_games(self, person: str, most: int) -> list[PastGame]:
        """Newest first."""

    def scores(self, person: str) -> list[Score]: ...

    def audit(self, most: int) -> list[AuditEntry]:
        """The newest so many, oldest first."""


class Journal(Protocol):
    """Calls are answered in order. Any may raise `JournalError`. None blocks the event loop."""

    async def write(self, entries: Sequence[JournalEntry]) -> None:
        """All or nothing."""

    async def read(self, query: Callable[[Archive], _T]) -> _T: ...
