"""`tavolata backup` and `tavolata restore`."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from server.commands.output import show
from server.commands.serve import File, Folder
from server.config import load_config


def backup(
    file: Path, /, *, data_dir: Folder = None, moderator_keys: File = None, config: File = None
) -> None:
    """Copy all that a server keeps into one file, even while it serves.

    The file holds private keys and the cards of games in play: keep it secret.

    Parameters
    ----------
    file
        Where to write it. An earlier backup there is replaced.
    data_dir
        The server's data folder, found as serve finds it.
    moderator_keys
        The moderator keys file, if it is kept outside that folder.
    config
        The server's TOML file.
    """
    from store.backup import make_backup

    found = load_config({"data_dir": data_dir, "moderator_keys": moderator_keys, "config": config})
    with _clearing_up_if_stopped():
        names = make_backup(found.data_dir, found.moderator_keys, file)
    show(f"Backed up {found.data_dir} to {file}: {', '.join(names)}.")


def restore(file: Path, /, *, data_dir: Folder = None, config: File = None) -> None:
    """Put a backup into an empty data folder.

    Parameters
    ----------
    file
        A file that backup wrote.
    data_dir
        An empty folder, or one to make; found as serve finds it.
    config
        The server's TOML file.
    """
    from store.backup import restore_backup

    found = load_config({"data_dir": data_dir, "config": config})
    with _clearing_up_if_stopped():
        names = restore_backup(file, found.data_dir)
    show(f"Restored {file} to {found.data_dir}: {', '.join(names)}.")


@contextmanager
def _clearing_up_if_stopped() -> Iterator[None]:
    """A signal unwinds the block, and only then has its usual effect."""
    from store.scratch import STOP_SIGNALS

    received: list[int] = []

    def stop(number: int, _: object) -> None:
        if not received:
            received.append(number)
            raise SystemExit(128 + number)

    # One that is ignored, as under nohup, stays so.
    heeded = [number for number in STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    usual = {number: signal.signal(number, stop) for number in heeded}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])
