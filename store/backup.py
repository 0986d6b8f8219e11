"""A backup is a zip file: one instant of the database, and the keys."""

import errno
import os
import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from engine.hub import new_id
from engine.phrases import Refused, refusal
from engine.shuffle import new_seed
from store import schema
from store.folder import (
    DATABASE,
    DRAFT,
    KEYS,
    MARK,
    MODERATOR_KEYS,
    SCRATCH_NAMES,
    create_private,
    sync,
    unusable,
)
from store.locks import hold
from store.scratch import clear_leftovers, scratch_folders, scratch_in, uninterrupted

_FORMAT = 1
_MARKED = re.compile(rb"tavolata backup (\d{1,9})\n")
# The database comes last, so a restore that is cut short leaves no folder that looks whole.
_MEMBERS = (*KEYS, DATABASE)
_BROKEN_ZIP = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


def make_backup(folder: Path, moderator_keys: Path | None, target: Path) -> list[str]:
    """Write `target` whole or not at all, and say what is in it. The server may be running."""
    sources = {name: folder / name for name in _MEMBERS}
    if moderator_keys:
        sources[MODERATOR_KEYS] = moderator_keys
    try:
        _check_source(folder)
        _check_target(target, folder)
        # In a half-restored folder, they are all that keeps a server from starting.
        if not any(_handed_over(target.parent)):
            clear_leftovers(target.parent, SCRATCH_NAMES)
        with scratch_in(target.parent) as scratch:
            sources[DATABASE] = _snapshot(folder / DATABASE, scratch / DATABASE)
            present = {name: path for name, path in sources.items() if path.exists()}
            draft = scratch / DRAFT
            create_private(draft)
            with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                archive.writestr(MARK, _mark(present))
                for name, path in present.items():
                    archive.write(path, name)
            sync(draft)
            draft.replace(target)
        sync(target.parent)
    except (OSError, sqlite3.Error) as error:
        why = error.strerror if isinstance(error, OSError) else error
        if _is_the_disk(error):
            raise refusal(
                f"Could not back up {folder} to {target}: a disk is full or failing ({why}). "
                "Make room for both, then back up again."
            ) from None
        raise refusal(
            f"Could not back up {folder} to {target} ({why}): check that the one can be read, "
            "and that the other's folder exists, can be written and has room."
        ) from None
    return list(present)


def restore_backup(source: Path, folder: Path) -> list[str]:
    """Fill an empty folder. Nothing is put in it until the whole backup has proved sound."""
    with _open(source) as archive, hold(folder):
        names = [name for name in _MEMBERS if name in archive.namelist()]
        try:
            _take_back(folder)
            clear_leftovers(folder, SCRATCH_NAMES)
            if any(path.name != "lost+found" for path in folder.iterdir()):
                raise refusal(
                    f"{folder} is not empty, and restore overwrites nothing: "
                    "move it aside, or choose an empty folder with --data-dir."
                )
            with scratch_in(folder) as scratch:
                _unpack(archive, names, scratch, source)
                _move_in(names, scratch, folder)
        except OSError as error:
            raise unusable(folder, error.strerror) from None
        except sqlite3.Error as error:
            raise unusable(folder, str(error)) from None
    return names


def _move_in(names: list[str], scratch: Path, folder: Path) -> None:
    """The mark lists what is about to move, for whoever finds this half done."""
    (scratch / MARK).write_bytes(_mark(names))
    for path in (scratch / MARK, scratch, folder):
        sync(path)
    with uninterrupted():
        try:
            for name in names:
                _hand_over(scratch / name, folder)
                sync(folder)
        except OSError:
            _take_back(folder)
            raise


def _handed_over(folder: Path) -> Iterator[tuple[Path, Path]]:
    """Each key that an unfinished restore has moved in, and where it was before."""
    if not (folder / DATABASE).exists():
        for scratch in scratch_folders(folder):
            with suppress(OSError):
                listed = (scratch / MARK).read_bytes().split()
                for name in KEYS:
                    if name.encode() in listed and not (scratch / name).exists():
                        yield folder / name, scratch / name


def _take_back(folder: Path) -> None:
    for key, before in list(_handed_over(folder)):
        with suppress(FileNotFoundError):
            key.rename(before)


def _is_the_disk(error: OSError | sqlite3.Error) -> bool:
    if isinstance(error, OSError):
        return error.errno in _NO_ROOM
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR"))


def _mark(names: Iterable[str]) -> bytes:
    return "\n".join([f"tavolata backup {_FORMAT}", *names, ""]).encode()


def _check_source(folder: Path) -> None:
    try:
        (folder / DATABASE).stat()
    except OSError as error:
        raise refusal(
            f"There is no Tavolata database to back up in {folder} ({error.strerror}): "
            "name the server's folder with --data-dir, as a user who can read it."
        ) from None
    try:
        schema.read_version(folder / DATABASE)
    except Refused as refused:
        # Even to read, SQLite writes beside the database.
        if isinstance(cause := refused.__context__, sqlite3.Error) and _is_the_disk(cause):
            raise cause from None
        raise


def _check_target(target: Path, folder: Path) -> None:
    if target.name.startswith(_MEMBERS) and target.parent.samefile(folder):
        raise refusal(f"{target} is a name that the server uses: name a new file.")
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return
    if target.is_file():
        with suppress(Refused), _open(target):
            return
    raise refusal(f"{target} exists and is not an earlier backup: name a new file.")


def _snapshot(database: Path, copy: Path) -> Path:
    """In one step, so it is one read transaction, which a writer neither waits for nor upsets."""
    create_private(copy)
    with (
        closing(schema.read_only(database, live=True)) as live,
        closing(sqlite3.connect(copy)) as db,
    ):
        live.backup(db)
    if not _is_sound(copy):
        raise schema.damaged(database)
    return copy


def _open(source: Path) -> ZipFile:
    try:
        archive = ZipFile(source)
    except OSError as error:
        raise refusal(f"Cannot read {source}: {error.strerror}.") from None
    except _BROKEN_ZIP:
        raise _not_a_backup(source) from None
    try:
        with archive.open(MARK) as mark:
            marked = _MARKED.match(mark.read(100))
    except (KeyError, OSError, *_BROKEN_ZIP):
        marked = None
    if marked and int(marked[1]) <= _FORMAT and DATABASE in archive.namelist():
        return archive
    archive.close()
    raise _newer(source) if marked and int(marked[1]) > _FORMAT else _not_a_backup(source)


def _unpack(archive: ZipFile, names: list[str], scratch: Path, source: Path) -> None:
    try:
        # A zip file's own list of members has no checksum.
        if archive.read(MARK) != _mark(names) or len(archive.namelist()) != len(names) + 1:
            raise _not_a_backup(source)
        for name in names:
            create_private(scratch / name)
            with archive.open(name) as member, (scratch / name).open("wb") as file:
                shutil.copyfileobj(member, file)
    except _BROKEN_ZIP:
        raise _not_a_backup(source) from None
    if not _is_sound(scratch / DATABASE):
        raise _not_a_backup(source)
    try:
        schema.read_version(scratch / DATABASE)
    except Refused:
        raise _newer(source) from None
    _deal_afresh(scratch / DATABASE)


def _deal_afresh(database: Path) -> None:
    """The seeds in a backup may have been played, and shown, since it was made.

    A game in play can only go on, and its players are told. It fits any version.
    """
    with closing(sqlite3.connect(database)) as db, db:
        db.create_function("new_seed", 0, new_seed)
        db.create_function("new_id", 0, new_id)
        text = "CAST(state AS TEXT)"
        for phase, changes in (
            ("waiting", "'$.deal', json_object('id', new_id(), 'seed', new_seed())"),
            ("playing", "'$.deal.is_restored', json('true')"),
        ):
            db.execute(
                f"UPDATE tables SET state = CAST(json_set({text}, {changes}) AS BLOB) WHERE"
                f" CASE WHEN json_valid({text}) THEN json_extract({text}, '$.phase') = ? END",
                (phase,),
            )


def _is_sound(database: Path) -> bool:
    try:
        with closing(schema.read_only(database, live=False)) as db:
            owner, verdict = (
                db.execute(f"PRAGMA {question}").fetchone()[0]
                for question in ("application_id", "quick_check")
            )
    except sqlite3.Error as error:
        if _is_the_disk(error):
            raise
        return False
    return (owner, verdict) == (schema.APPLICATION_ID, "ok")


def _hand_over(file: Path, folder: Path) -> None:
    """When root restores into a service's folder, the service must be able to read the files."""
    if os.geteuid() == 0:
        owner = folder.stat()
        os.chown(file, owner.st_uid, owner.st_gid)
    sync(file)
    file.rename(folder / file.name)


def _not_a_backup(source: Path) -> Refused:
    return refusal(
        f"{source} is damaged, cut off, or not a Tavolata backup: "
        "use a whole file that tavolata backup wrote."
    )


def _newer(source: Path) -> Refused:
    return refusal(f"{source} was made by a newer Tavolata: upgrade, then restore it.")
