"""Keeping a second server out of a data folder. It needs Linux or macOS."""

import fcntl
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.phrases import refusal
from store.folder import DATABASE, SCRATCH_NAMES, unusable
from store.scratch import clear_leftovers, scratch_folders


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Hold the folder for a server, which must not make new keys in a half-restored one."""
    with hold(folder):
        if scratch_folders(folder) and not (folder / DATABASE).exists():
            raise refusal(
                f"A restore into {folder} was cut short: run tavolata restore again, "
                "or choose another folder with --data-dir."
            )
        clear_leftovers(folder, SCRATCH_NAMES)
        yield


@contextmanager
def hold(folder: Path) -> Iterator[None]:
    """Make the folder if need be, and keep every other server out of it.

    The lock is on the folder itself, so a refused server writes nothing, and the kernel lets go
    of it however the process ends.
    """
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY)
    except FileExistsError:
        raise unusable(folder, "it is a file") from None
    except OSError as error:
        raise unusable(folder, error.strerror) from None
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise refusal(
                f"Another Tavolata server is already using {folder}: "
                "stop it, or give this one its own --data-dir and --port."
            ) from None
        if not os.access(folder, os.W_OK | os.X_OK):
            raise unusable(folder, "no permission")
        _make_private(folder)
        yield
    finally:
        os.close(handle)


def _make_private(folder: Path) -> None:
    """Only an empty folder of our own: one that holds other things has other users."""
    found = folder.stat()
    if found.st_uid == os.geteuid() and not any(folder.iterdir()):
        folder.chmod(stat.S_IMODE(found.st_mode) & ~0o077)
