"""`tavolata backup` and `tavolata restore`."""

from pathlib import Path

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
    from server.store.backup import make_backup

    found = load_config({"data_dir": data_dir, "moderator_keys": moderator_keys, "config": config})
    names = make_backup(found.data_dir, found.moderator_keys, file)
    print(f"Backed up {found.data_dir} to {file}: {', '.join(names)}.")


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
    from server.store.backup import restore_backup

    found = load_config({"data_dir": data_dir, "config": config})
    names = restore_backup(file, found.data_dir)
    print(f"Restored {file} to {found.data_dir}: {', '.join(names)}.")
