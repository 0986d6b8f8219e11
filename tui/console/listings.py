"""The lists that a moderator reads. Each is described once, for the console, text and JSON."""

from collections.abc import Awaitable, Callable, Hashable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from inspect import isawaitable
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import asdict

from engine.games import GAMES
from engine.hub import (
    GUEST,
    AuditEntry,
    Door,
    Moderator,
    Phase,
    PlayerRow,
    Report,
    Said,
    Sanction,
    TableRow,
)
from engine.phrases import Phrase, phrase
from engine.text.cleaning import clean_line
from engine.text.durations import write_duration
from tui.art.text import width_of
from tui.console.context import ConsoleContext
from tui.console.parsing import CommandCall

_Row = TypeVar("_Row")
_PHASES = {
    Phase.WAITING: phrase("waiting"),
    Phase.PLAYING: phrase("playing"),
    Phase.FINISHED: phrase("finished"),
}
_KEYLESS = {Door.SSH: phrase("guest"), Door.WEB: phrase("browser"), Door.TV: phrase("television")}


class ListColumn(NamedTuple):
    heading: Phrase
    width: int
    """The least that the console gives it."""
    rank: int = 0
    """In a narrow console, the columns of highest rank go first."""
    grows: int = 0
    """Its share of any room to spare."""


@dataclass(frozen=True)
class Listing(Generic[_Row]):
    title: Phrase
    empty: Phrase
    _rows: Callable[[Moderator, CommandCall], Sequence[_Row] | Awaitable[Sequence[_Row]]]
    columns: tuple[ListColumn, ...]
    _cells: Callable[[_Row, ConsoleContext], Iterable[Phrase | str | None]]
    data: Callable[[_Row], dict[str, Any]]
    identity: Callable[[_Row], Hashable] = lambda row: row

    async def fetch(self, moderator: Moderator, call: CommandCall) -> Sequence[_Row]:
        found = self._rows(moderator, call)
        return await found if isawaitable(found) else found

    def cells(self, row: _Row, context: ConsoleContext) -> list[str]:
        """No cell holds a control or two spaces running, so none can pass for a row or a column."""
        return [
            context.lang.say(cell) if isinstance(cell, Phrase) else _clean(cell or "") or "-"
            for cell in self._cells(row, context)
        ]

    def lines(self, rows: Sequence[_Row], context: ConsoleContext) -> list[str]:
        if not rows:
            return [context.lang.say(self.empty)]
        table = [[context.lang.say(column.heading) for column in self.columns]]
        table += [self.cells(row, context) for row in rows]
        widths = [max(map(width_of, column)) for column in zip(*table, strict=True)]
        return ["  ".join(map(_padded, cells, widths)).rstrip() for cells in table]


def _clean(text: str) -> str:
    is_plain = text.isascii() and text.isprintable()
    return " ".join(text.split()) if is_plain else clean_line(text)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def _instant(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _table(row: TableRow, context: ConsoleContext) -> Iterable[Phrase | str | None]:
    door = phrase("locked") if row.locked else phrase("public") if row.public else phrase("private")
    game, phase = GAMES[row.game].title, _PHASES[row.phase]
    return row.code, game, phase, door, str(row.connected), row.host, ", ".join(row.players)


def _player(row: PlayerRow, context: ConsoleContext) -> Iterable[Phrase | str | None]:
    kind = _KEYLESS[row.door] if row.key is None else None
    notes = [context.lang.say(note) for note in (row.muted and phrase("muted"), kind) if note]
    idle = write_duration(row.idle_seconds, 1)
    return row.id, row.name, row.table, row.address, idle, ", ".join(notes)


def _report(row: Report, context: ConsoleContext) -> Iterable[Phrase | str | None]:
    ago, said = write_duration(context.now - row.at, 1), " / ".join(row.chat)
    return ago, row.about_id, row.about, row.by, row.code, row.reason, said


def _sanction(row: Sanction, context: ConsoleContext) -> Iterable[Phrase | str | None]:
    left = phrase("forever") if row.until is None else write_duration(row.until - context.now, 2)
    return row.id, row.name, left, row.address, row.by


def _sanction_data(row: Sanction) -> dict[str, Any]:
    return {
        "id": row.id,
        "name": row.name,
        "key": None if (row.person or GUEST).startswith(GUEST) else row.person,
        "address": row.address,
        "until": None if row.until is None else _instant(row.until),
        "by": row.by,
    }


def _entry(row: AuditEntry, context: ConsoleContext) -> Iterable[Phrase | str | None]:
    when = _instant(row.at).replace("T", " ").removesuffix("Z")
    return when, row.moderator, row.action, row.target, row.detail


async def _chat(moderator: Moderator, call: CommandCall) -> list[Said]:
    with closing(await moderator.watch(call.target)) as watcher:
        return watcher.chat_history()


def _dated(row: Report | AuditEntry) -> dict[str, Any]:
    return asdict(row) | {"at": _instant(row.at)}


_ID = ListColumn(phrase("Id"), 6)
_NAME = ListColumn(phrase("Name"), 12, grows=2)

TABLES = Listing[TableRow](
    phrase("Tables"),
    phrase("No tables are open."),
    lambda moderator, _: moderator.tables(),
    (
        ListColumn(phrase("Code"), 17),
        ListColumn(phrase("Game"), 12),
        ListColumn(phrase("State"), 9, 1),
        ListColumn(phrase("Door"), 8, 4),
        ListColumn(phrase("Here"), 4, 3),
        ListColumn(phrase("Host"), 16, 5),
        ListColumn(phrase("Players"), 20, 2, grows=1),
    ),
    _table,
    asdict,
    lambda row: row.code,
)
PLAYERS = Listing[PlayerRow](
    phrase("Players"),
    phrase("Nobody is connected."),
    lambda moderator, _: moderator.players(),
    (
        _ID,
        _NAME,
        ListColumn(phrase("Table"), 17, 2),
        ListColumn(phrase("Address"), 15, 3, grows=1),
        ListColumn(phrase("Idle"), 4, 4),
        ListColumn(phrase("Notes"), 8, 1, grows=1),
    ),
    _player,
    asdict,
    lambda row: row.id,
)
REPORTS = Listing[Report](
    phrase("Reports"),
    phrase("Nobody has been reported."),
    lambda moderator, _: moderator.reports(),
    (
        ListColumn(phrase("Age"), 4),
        _ID._replace(rank=2),
        ListColumn(phrase("About"), 12, grows=1),
        ListColumn(phrase("From"), 12, 1, grows=1),
        ListColumn(phrase("Table"), 17, 3),
        ListColumn(phrase("Reason"), 24, grows=3),
        ListColumn(phrase("Last said"), 24, 4, grows=3),
    ),
    _report,
    _dated,
)
BANS = Listing[Sanction](
    phrase("Bans"),
    phrase("Nobody is banned."),
    lambda moderator, _: moderator.bans(),
    (
        _ID,
        _NAME,
        ListColumn(phrase("Time left"), 11),
        ListColumn(phrase("Address"), 15, 1, grows=2),
        ListColumn(phrase("Moderator"), 12, 2, grows=2),
    ),
    _sanction,
    _sanction_data,
)
MUTES = replace(
    BANS,
    title=phrase("Mutes"),
    empty=phrase("Nobody is muted."),
    _rows=lambda moderator, _: moderator.mutes(),
)
AUDIT = Listing[AuditEntry](
    phrase("Audit"),
    phrase("No moderator has done anything yet."),
    lambda moderator, call: moderator.audit(call.most),
    (
        ListColumn(phrase("When (UTC)"), 19, 2),
        ListColumn(phrase("Moderator"), 10, grows=1),
        ListColumn(phrase("Action"), 8),
        ListColumn(phrase("To whom"), 14, grows=1),
        ListColumn(phrase("Detail"), 13, 1, grows=4),
    ),
    _entry,
    _dated,
)
CHAT = Listing[Said](
    phrase("Chat"),
    phrase("Nobody has said anything yet."),
    _chat,
    (_NAME, ListColumn(phrase("Said"), 20, grows=4)),
    lambda said, context: (said.name, said.text),
    asdict,
)
