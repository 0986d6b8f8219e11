"""The server's settings. A flag beats a variable, which beats the file, which beats the default."""

import difflib
import json
import math
import os
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, field, inspect

from engine.hub import Limits, Times
from engine.phrases import excerpt, refusal
from server import values
from server.gateway.limits import GatewayLimits
from server.ssh.limits import SshLimits
from server.web import settings as web
from server.web.forwarded import Network
from server.web.limits import WebLimits
from store.folder import usual_folder

_S = TypeVar("_S", bound=Struct)
_Reader = Callable[[object], object]

_DAY = 24 * 3600
_LARGEST_FILE = 256 * 1024


class Keep(Struct, frozen=True):
    """How long, in seconds."""

    games: float = math.inf
    profiles: float = 730 * _DAY
    """From the last visit: someone who plays only at Christmas may miss one."""
    audit: float = 365 * _DAY


class Config(Struct, frozen=True):
    host: str = ""
    """Empty for every interface."""
    port: int = 2222
    data_dir: Path = field(default_factory=usual_folder)
    public_address: values.Address | None = None
    moderator_keys: Path | None = None
    lang: str = "en"
    metrics_port: int | None = None
    web_port: web.Port = "auto"
    web_host: str | None = None
    """None for the same as `host`."""
    web_url: str = ""
    trusted_proxy: tuple[Network, ...] = ()
    limits: Limits = Limits()
    gateway_limits: GatewayLimits = GatewayLimits()
    ssh_limits: SshLimits = SshLimits()
    web_limits: WebLimits = WebLimits()
    times: Times = Times()
    keep: Keep = Keep()


def _limit_readers(kind: type[Struct]) -> Iterator[tuple[str, _Reader]]:
    described = inspect.type_info(kind)
    assert isinstance(described, inspect.StructType)
    for each in described.fields:
        whole = each.type.types[0] if isinstance(each.type, inspect.UnionType) else each.type
        if isinstance(whole, inspect.IntType):
            yield each.name, values.count
        else:
            yield each.name, values.rate if "_per_" in each.name else values.seconds


SETTINGS: Mapping[str, _Reader] = {
    "host": values.interface,
    "port": values.port,
    "data_dir": values.path,
    "public_address": values.address,
    "moderator_keys": values.path,
    "lang": values.language,
    "metrics_port": values.optional_port,
    "web_port": web.port,
    "web_host": values.interface,
    "web_url": web.url,
    "trusted_proxy": web.networks,
    **{f"limits.{name}": read for name, read in _limit_readers(Limits)},
    **{f"limits.{name}": read for name, read in _limit_readers(GatewayLimits)},
    **{f"limits.{name}": read for name, read in _limit_readers(SshLimits)},
    **{f"limits.{name}": read for name, read in _limit_readers(WebLimits)},
    **{f"times.{name}": values.seconds for name in Times.__struct_fields__},
    **{f"keep.{name}": values.lifetime for name in Keep.__struct_fields__},
}
"""Every key of the file, and how its value is read."""
_TABLES = {key.partition(".")[0] for key in SETTINGS if "." in key}


class _Given(NamedTuple):
    key: str
    value: object
    source: str
    """How to name it to whoever gave it."""
    folder: Path = Path()
    """What a relative path starts from."""


def load_config(
    flags: Mapping[str, str | None], environment: Mapping[str, str] = os.environ
) -> Config:
    """`flags` are by key, `config` included, and None where not given. Raises `Refused`."""
    typed = {key: text for key, text in flags.items() if text is not None}
    file = typed.pop("config", None)
    if file is None:
        file = environment.get("TAVOLATA_CONFIG") or None
    strongest = {
        given.key: given
        for given in (
            *([] if file is None else _from_file(file)),
            *_from_environment(environment),
            *(_Given(key, text, f"--{key.replace('_', '-')}") for key, text in typed.items()),
        )
    }
    read: dict[str, Any] = {key: _read(given, SETTINGS[key]) for key, given in strongest.items()}
    return Config(
        **{key: value for key, value in read.items() if "." not in key},
        limits=_table(Limits, "limits", read),
        gateway_limits=_table(GatewayLimits, "limits", read),
        ssh_limits=_table(SshLimits, "limits", read),
        web_limits=_table(WebLimits, "limits", read),
        times=_table(Times, "times", read),
        keep=_table(Keep, "keep", read),
    )


def _table(kind: type[_S], table: str, read: Mapping[str, object]) -> _S:
    keys = {name: f"{table}.{name}" for name in kind.__struct_fields__}
    return kind(**{name: read[key] for name, key in keys.items() if key in read})


def _read(given: _Given, reader: _Reader) -> object:
    try:
        value = reader(given.value)
    except ValueError as wanted:
        shown = excerpt(str(given.value), 60)
        raise refusal(f"{given.source} cannot be “{shown}”: it must be {wanted}.") from None
    return (given.folder / value).absolute() if isinstance(value, Path) else value


def _from_environment(environment: Mapping[str, str]) -> Iterator[_Given]:
    keys = {key.replace(".", "_").upper(): key for key in SETTINGS}
    for name in environment:
        stem = name.removeprefix("TAVOLATA_")
        # Only a near miss: a container platform sets variables of its own under a service's name.
        unknown = stem != name and stem not in (*keys, "CONFIG") and not stem.startswith("SERVICE_")
        if unknown and (meant := _closest(stem, [*keys, "CONFIG"], cutoff=0.75)):
            raise refusal(f"{excerpt(name, 60)} is not a setting. Did you mean TAVOLATA_{meant}?")
    for stem, key in keys.items():
        name = f"TAVOLATA_{stem}"
        # A compose file or a unit passes an empty variable to mean none.
        if environment.get(name, "").strip():
            yield _Given(key, environment[name], name)


def _from_file(name: str) -> Iterator[_Given]:
    path = _read(_Given("config", name, "--config"), values.path)
    assert isinstance(path, Path)
    seen = set()
    for written, value in _entries(_parse(path)):
        key = _tidy(written)
        if key not in SETTINGS:
            raise refusal(f"{path}: “{excerpt(written, 60)}” is not a setting. {_mend(key)}")
        if key in seen:
            raise refusal(f"{path}: {key} is set twice, in two spellings: keep one.")
        seen.add(key)
        yield _Given(key, value, f"{path}: {written}", path.parent)


def _entries(document: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    for name, value in document.items():
        if isinstance(value, dict) and _tidy(name) not in SETTINGS:
            yield from ((f"{name}.{key}", inner) for key, inner in value.items())
        else:
            yield name, value


def _tidy(key: str) -> str:
    return key.lower().replace("-", "_")


def _mend(key: str) -> str:
    if key in _TABLES:
        return f"It is a table: write [{key}] on a line of its own, above its settings."
    if key == "config":
        return "One file cannot name another."
    table, _, name = key.rpartition(".")
    homes = {each.rpartition(".")[2]: each.rpartition(".")[0] for each in SETTINGS}
    meant = _closest(name, homes) or _closest(name, (n for n in homes if name in n), cutoff=0)
    if meant is None:
        return "Remove it, or find the right name in docs/configuration.md."
    if homes[meant] == table:
        return f"Did you mean {meant}?"
    place = f"under [{homes[meant]}]" if homes[meant] else "at the top, above every [table]"
    return f"Did you mean {meant}, {place}?"


def _closest(name: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    return next(iter(difflib.get_close_matches(name, list(names), 1, cutoff)), None)


def _parse(path: Path) -> dict[str, Any]:
    text = _text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.search(r"at line (\d+)", str(error))
        lines = text.rstrip("\n").split("\n")
        line = lines[min(int(found[1]), len(lines)) - 1] if found else lines[-1]
        raise refusal(
            f"{path} is not valid TOML: {error}, in “{excerpt(line, 60)}”. "
            'Write each setting once, as key = 2222 or key = "text", with straight quotes.'
        ) from None


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise refusal(f"Cannot read the config file {path}: {error.strerror}.") from None
    if len(data) > _LARGEST_FILE:
        raise refusal(f"{path} is too large to be a config file: check the path.")
    try:
        # It knows a byte order mark, and UTF-16 without one.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refusal(f"{path}, line {line}, is not UTF-8 text: save the file as UTF-8.") from None
    # Web pages indent with no-break spaces, and some editors end a file with Ctrl+Z.
    return re.sub(r"\r+\n?", "\n", text).replace("\xa0", " ").replace("\ufeff", "").rstrip("\x1a")
