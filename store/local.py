"""What a local game remembers: a database of its own, beside any server's."""

import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path

from engine.phrases import Phrase, Refused, phrase
from store.folder import usual_folder
from store.journal import SqliteJournal
from store.schema import open_database, open_in_memory

DATABASE, _LOCK = "local.db", "local.lock"


@asynccontextmanager
async def journal_in_memory() -> AsyncIterator[SqliteJournal]:
    journal = SqliteJournal(open_in_memory())
    try:
        yield journal
    finally:
        await journal.close()


@asynccontextmanager
async def local_journal(folder: Path | None) -> AsyncIterator[tuple[SqliteJournal, Phrase | None]]:
    """If the file cannot be had, the game goes on in memory, and the phrase says why."""
    folder = folder or _data_folder()
    async with AsyncExitStack() as stack:
        trouble = None
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (folder / _LOCK).touch()
            # SQLite's lock works on every system, and ends with the process.
            lock = stack.enter_context(closing(sqlite3.connect(folder / _LOCK, timeout=0)))
            lock.execute("BEGIN EXCLUSIVE")
            db = open_database(folder / DATABASE)
        except sqlite3.OperationalError:
            trouble = phrase("Another window is playing already.")
        except OSError as error:
            trouble = phrase(
                "Cannot write in {folder}: {why}.", folder=str(folder), why=error.strerror
            )
        except Refused as refused:
            trouble = refused.reason
        journal = SqliteJournal(open_in_memory() if trouble else db)
        stack.push_async_callback(journal.close)
        yield journal, trouble


def _data_folder() -> Path:
    return Path(os.environ.get("TAVOLATA_DATA_DIR") or usual_folder()).expanduser()
