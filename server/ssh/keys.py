"""The server's own key, and the file that says who moderates."""

import asyncio
import logging
import os
import re
from pathlib import Path
from typing import NamedTuple

import asyncssh
from asyncssh import SSHKey

from engine.phrases import Refused, excerpt, phrase
from engine.text.encodings import decode
from store.folder import HOST_KEY, MODERATOR_KEYS, OPERATOR_KEY
from store.scratch import scratch_in

_log = logging.getLogger("tavolata.ssh")

_LONGEST_FILE = 1024 * 1024
_LONGEST_NAME = 40
_WATCH_SECONDS = 1.0
# Options come first, and a quoted one may hold anything, even what looks like a key.
_KEY_LINE = re.compile(
    r'(?:(?P<options>(?:[^\s"]|"(?:\\.|[^"\\])*")+)\s+)??'
    r"(?P<kind>(?:ssh|ecdsa|sk)-\S+)\s+(?P<data>[A-Za-z0-9+/]+=*)(?:\s+(?P<name>.*))?"
)
_QUOTED = re.compile(r'"(?:\\.|[^"\\])*"')


class KeyOptions(NamedTuple):
    """Those of authorized_keys that are enforced."""

    pty: bool = True
    touch: bool = True


class _Listed(NamedTuple):
    name: str
    options: KeyOptions


def fingerprint_of(key: SSHKey) -> str:
    """As `ssh-keygen -l` prints it."""
    return key.get_fingerprint("sha256")


def load_host_key(data_dir: Path) -> SSHKey:
    """Made on the first start. A new one would alarm every player, so it is never replaced."""
    return _load_or_make(data_dir / HOST_KEY, "tavolata")


def ensure_operator_key(data_dir: Path) -> Path | None:
    """With no `MODERATOR_KEYS` file in the folder, make a key and a file that lists it.

    Returns the private key's path, for as long as it is there and listed.
    """
    private, listed = data_dir / OPERATOR_KEY, data_dir / MODERATOR_KEYS
    if not os.path.lexists(listed):
        _create(listed, _load_or_make(private, "operator").export_public_key())
    try:
        key = _read_private(private)
        names, _ = read_keys(listed.read_bytes())
    except (OSError, ValueError):
        return None
    return private if fingerprint_of(key) in names else None


class ModeratorKeys:
    """The file is read on every question, so an edit counts at once. No file means nobody."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[str] = []
        """What was wrong with the file when it last changed. Each has been logged."""
        self._keys: dict[str, _Listed] = {}
        self._content: bytes | str | None = None
        self._refresh()

    def __len__(self) -> int:
        self._refresh()
        return len(self._keys)

    def name_of(self, fingerprint: str) -> str | None:
        """The key's comment, or the start of its fingerprint. None if it is not listed."""
        self._refresh()
        return self._keys[fingerprint].name if fingerprint in self._keys else None

    def options_of(self, fingerprint: str) -> KeyOptions:
        """Of a key that `name_of` has just found."""
        return self._keys[fingerprint].options

    async def removal_of(self, fingerprint: str) -> None:
        """Return once the key is no longer listed."""
        while self.name_of(fingerprint) is not None:  # noqa: ASYNC110 (a file sets no event)
            await asyncio.sleep(_WATCH_SECONDS)

    def _refresh(self) -> None:
        content = self._read()
        if content == self._content:
            return
        self._content = content
        self._keys, self.problems = (
            _read_file(content) if isinstance(content, bytes) else ({}, [content])
        )
        for problem in self.problems:
            _log.warning("moderator keys file=%s problem=%r", self.path, problem)
        _log.info("moderator keys read file=%s keys=%d", self.path, len(self._keys))

    def _read(self) -> bytes | str:
        """The file, or why there is none to read."""
        try:
            with self.path.open("rb") as file:
                content = file.read(_LONGEST_FILE + 1)
        except OSError as error:
            return f"it cannot be read ({error.strerror}), so nobody can moderate"
        return content if len(content) <= _LONGEST_FILE else "it is too long to be a list of keys"


def read_keys(content: bytes) -> tuple[dict[str, str], list[str]]:
    """Names by fingerprint from an authorized_keys file, and its faults. None quotes the file."""
    keys, problems = _read_file(content)
    return {fingerprint: key.name for fingerprint, key in keys.items()}, problems


def _read_file(content: bytes) -> tuple[dict[str, _Listed], list[str]]:
    keys: dict[str, _Listed] = {}
    problems = []
    in_block = False
    for number, raw in enumerate(re.split(r"\r\n?|\n", decode(content)), 1):
        # Files that were joined with `cat` have a byte order mark in the middle.
        line = raw.replace("\ufeff", "").strip().strip("\x1a")
        problem = None
        if edge := re.match("-{4,5} ?(BEGIN|END) ", line):
            in_block = edge[1] == "BEGIN"
            problem = _explain_block(line) if in_block else None
        elif line and line[0] != "#" and (not in_block or _KEY_LINE.fullmatch(line)):
            problem = _read_line(line, keys)
        if problem:
            problems.append(f"line {number} {problem}")
    return keys, problems


def _read_line(line: str, keys: dict[str, _Listed]) -> str | None:
    found = _KEY_LINE.fullmatch(line)
    if found is None:
        return "is not a public key: put the one line of a .pub file there"
    try:
        key = asyncssh.import_public_key(f"{found['kind']} {found['data']}")
    except ValueError:
        return "holds a damaged key: copy the whole line of the .pub file again"
    in_order = re.split("[,=]", _QUOTED.sub("", found["options"] or "").lower())
    options = set(in_order)
    if options & {"cert-authority", "@cert-authority", "@revoked"}:
        return "is not a moderator's own key, and does not count"
    # To count such a key would give it more than the file says.
    if unenforced := options & {"from", "expiry-time", "command", "verify-required"}:
        return f"does not count: Tavolata cannot enforce the option {min(unenforced)}, so remove it"
    fingerprint = fingerprint_of(key)
    name = " ".join((found["name"] or "").split())
    name = excerpt(name, _LONGEST_NAME) or fingerprint[:15]
    keys.setdefault(fingerprint, _Listed(name, _enforced(in_order)))
    return None


def _enforced(options: list[str]) -> KeyOptions:
    """As in sshd, a later option overrides an earlier one."""
    pty = touch = True
    for option in options:
        if option in ("pty", "no-pty", "restrict"):
            pty = option == "pty"
        elif option in ("touch-required", "no-touch-required"):
            touch = option == "touch-required"
    return KeyOptions(pty, touch)


def _explain_block(first_line: str) -> str:
    if "PRIVATE" in first_line:
        return "starts a private key: remove it, and put the line of its .pub file there"
    return "starts a key in another format: convert it with ssh-keygen -i"


def _read_private(path: Path) -> SSHKey:
    """Given the path itself, asyncssh fails on one that the locale cannot spell."""
    return asyncssh.import_private_key(path.read_bytes())


def _load_or_make(path: Path, comment: str) -> SSHKey:
    if not os.path.lexists(path):
        _create(path, asyncssh.generate_private_key("ssh-ed25519", comment).export_private_key())
    try:
        return _read_private(path)
    except OSError as error:
        raise Refused(
            phrase(
                "Cannot read the key {path} ({cause}): give it to the user who runs the server.",
                path=str(path),
                cause=error.strerror,
            )
        ) from None
    except ValueError:
        raise Refused(
            phrase(
                "The key {path} is damaged or has a passphrase: restore it from a backup,"
                " or delete it to have a new one made.",
                path=str(path),
            )
        ) from None


def _create(path: Path, content: bytes) -> None:
    """Whole or not at all, and readable by its owner alone."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with scratch_in(path.parent) as folder:
            draft = folder / path.name
            draft.touch(0o600)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.rename(path)
    except OSError as error:
        raise Refused(
            phrase(
                "Cannot write {path} ({cause}): choose another folder with --data-dir.",
                path=str(path),
                cause=error.strerror,
            )
        ) from None
