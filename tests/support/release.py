"""A newcomer's machine: a clone, an empty home, and a package index that needs no network."""

import shlex
import shutil
import sys
import zipfile
from importlib.metadata import distribution

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.ssh import HOST, ROOT, Server, free_port

_CLONED = (
    "engine",
    "server",
    "store",
    "tui",
    "web",
    "package-lock.json",
    "Makefile",
    "README.md",
    "constraints.txt",
    "pyproject.toml",
)


def needed_by(requirements):
    """The installed distributions that these requirements bring in, by name."""
    found, seen, waiting = {}, set(), [Requirement(text) for text in requirements]
    while waiting:
        wanted = waiting.pop()
        name, extras = canonicalize_name(wanted.name), frozenset({"", *wanted.extras})
        if (name, extras) not in seen:
            seen.add((name, extras))
            found[name] = distribution(name)
            waiting += [
                each
                for each in map(Requirement, found[name].requires or ())
                if not each.marker or any(each.marker.evaluate({"extra": x}) for x in extras)
            ]
    return found


def pack(installed, folder):
    """Turn an installed distribution back into a wheel."""
    tag = installed.read_text("WHEEL").split("Tag: ")[-1].split()[0]
    name = canonicalize_name(installed.name).replace("-", "_")
    with zipfile.ZipFile(folder / f"{name}-{installed.version}-{tag}.whl", "w") as wheel:
        for file in installed.files:
            if file.parts[0] != ".." and file.suffix != ".pyc":
                wheel.writestr(file.as_posix(), file.read_binary())


class Machine(Server):
    """Its `ssh` and its server keep to loopback and to free ports."""

    def __init__(self, folder, project):
        super().__init__(folder)
        self.port, self.web_port = free_port(), free_port()
        self.clone, self._index, self._bin = (self.folder / x for x in ("clone", "index", "bin"))
        for made in (self.clone, self._index, self._bin):
            made.mkdir()
        for name in _CLONED:
            if (ROOT / name).is_dir():
                ignore = shutil.ignore_patterns("__pycache__")
                shutil.copytree(ROOT / name, self.clone / name, ignore=ignore)
            else:
                shutil.copy(ROOT / name, self.clone)
        wanted = [*project["dependencies"], *project["optional-dependencies"]["live"]]
        for installed in needed_by([*wanted, "hatchling", "editables"]).values():
            pack(installed, self._index)
        # OpenSSH does not take its home folder from HOME.
        self._command("ssh", shutil.which("ssh"), "-4", *self.ssh_options())
        self._command("python3", sys.executable)

    def environment(self, **more):
        usual = super().environment(
            TAVOLATA_HOST=HOST,
            TAVOLATA_PORT=str(self.port),
            TAVOLATA_WEB_PORT=str(self.web_port),
            PIP_CONFIG_FILE="/dev/null",
            PIP_NO_INDEX="1",
            PIP_FIND_LINKS=str(self._index),
            PIP_COMPILE="0",
        )
        return usual | {"PATH": f"{self._bin}:{usual['PATH']}", **more}

    def shell(self, line, folder=None):
        """The arguments that run a line in the clone, or in another folder."""
        return ["sh", "-c", f"cd {shlex.quote(str(folder or self.clone))} && exec {line}"]

    def _command(self, name, *argv):
        (self._bin / name).write_text(f'#!/bin/sh\nexec {shlex.join(argv)} "$@"\n')
        (self._bin / name).chmod(0o755)
