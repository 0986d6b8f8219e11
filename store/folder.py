"""The data folder: what is in it, and who holds it."""

import os
from pathlib import Path

from platformdirs import user_data_path

from engine.phrases import Refused, refusal

DATABASE = "tavolata.db"
HOST_KEY = "ssh_host_ed25519_key"
OPERATOR_KEY = "operator_key"
MODERATOR_KEYS = "moderator_keys"
KEYS = (HOST_KEY, MODERATOR_KEYS, OPERATOR_KEY)
MARK, DRAFT = "FORMAT", "backup"
SCRATCH_NAMES = (*KEYS, DATABASE, MARK, DRAFT)
"""All that is ever written in a scratch folder."""


def usual_folder() -> Path:
    return user_data_path("tavolata", appauthor=False)


def unusable(folder: Path, why: str | None) -> Refused:
    return refusal(
        f"Cannot write to the data folder {folder} ({str(why).lower()}): "
        "mend that, or choose another folder with --data-dir."
    )


def create_private(path: Path) -> None:
    """An empty file that only its owner can read, unless it is there already."""
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))


def sync(path: Path) -> None:
    """Put a file, or a folder's list of names, on the disk itself."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
