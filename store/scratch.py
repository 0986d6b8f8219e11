"""Hidden folders for work in progress, which hold keys and so must not outlive the work."""

import fcntl
import os
import shutil
import signal
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_PREFIX = ".tavolata-"
_PATTERN = _PREFIX + "[a-z0-9_]" * 8


@contextmanager
def scratch_in(parent: Path) -> Iterator[Path]:
    """A private folder, locked while in use. The kernel unlocks it however the process ends."""
    while True:
        folder = Path(mkdtemp(prefix=_PREFIX, dir=parent))
        try:
            with _locked(folder, wait=True):
                if folder.exists():  # Or it was taken for a leftover, just before the lock.
                    yield folder
                    return
        finally:
            with uninterrupted():
                shutil.rmtree(folder, ignore_errors=True)


def scratch_folders(parent: Path) -> list[Path]:
    return [path for path in parent.glob(_PATTERN) if path.is_dir() and not path.is_symlink()]


def clear_leftovers(parent: Path, names: Collection[str]) -> None:
    """Remove those whose process was killed, if they hold nothing but such names."""
    for folder in scratch_folders(parent):
        with suppress(OSError), _locked(folder, wait=False):
            if all(path.name.startswith(tuple(names)) for path in folder.iterdir()):
                shutil.rmtree(folder)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A request to stop waits for the end of the block."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _locked(folder: Path, *, wait: bool) -> Iterator[None]:
    handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except OSError:
            # A network disk may have no locks. Then work goes on, and nothing is cleared.
            if not wait:
                raise
        yield
    finally:
        os.close(handle)
