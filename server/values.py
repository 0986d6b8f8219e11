"""Reading one setting, as typed in a flag or a variable or as TOML gives it.

Each reader raises `ValueError` with the end of a sentence that begins "... must be".
"""

import ipaddress
import math
import os
import re
from pathlib import Path
from typing import NamedTuple

from engine.text.durations import NUMBER, seconds_in

_LAST_PORT = 65535
_LARGEST = 10**10
_NAME = re.compile(r"(?!-)[\w-]{1,63}(\.(?!-)[\w-]{1,63})*\.?", re.ASCII)
_RAW_BYTES = re.compile("[\udc80-\udcff]+")
"""How Python holds the bytes of a flag or a file's name that the locale cannot read."""


class Address(NamedTuple):
    host: str
    port: int | None = None


def as_typed(text: str) -> str:
    """Bytes that the locale cannot read, taken for UTF-8."""
    return _RAW_BYTES.sub(lambda raw: os.fsencode(raw[0]).decode(errors="replace"), text)


def port(value: object) -> int:
    """0 asks the system for any free one."""
    return _whole(value, 0, _LAST_PORT, f"a port number, up to {_LAST_PORT}")


def optional_port(value: object) -> int | None:
    return None if value is False or _text(value).lower() == "off" else port(value)


def count(value: object) -> int:
    return _whole(value, 1, _LARGEST, "a whole number from 1 up, with no separators")


def rate(value: object) -> float:
    text = _text(value)
    if not re.fullmatch(NUMBER, text) or not (number := float(text.replace(",", "."))):
        raise ValueError("a number above 0")
    return number


def seconds(value: object) -> float:
    return _span(value, "s", 'a number of seconds above 0, or a time such as "90s", "5m" or "48h"')


def lifetime(value: object) -> float:
    """A bare number is refused: 30 seconds taken for 30 days would erase everything."""
    if _text(value).lower() == "forever":
        return math.inf
    return _span(value, "", 'a time with its unit, such as "90d" or "1y", or "forever"')


def language(value: object) -> str:
    code = re.split(r"[-_.]", _text(value).lower())[0]
    if code not in ("en", "it"):
        raise ValueError("en or it")
    return code


def path(value: object) -> Path:
    if not isinstance(value, str) or not value.strip():
        raise ValueError("a path, in quotes if it is in a file")
    if not _RAW_BYTES.sub("", value).isprintable():
        raise ValueError("a path; between double quotes a backslash is an escape, so use 'single'")
    try:
        os.fsencode(value)
    except UnicodeEncodeError:
        # The locale cannot spell it, so it gets the name that it has in any UTF-8 locale.
        value = os.fsdecode(value.encode(errors="surrogateescape"))
    try:
        return Path(value).expanduser()
    except RuntimeError:
        raise ValueError("a path; that ~ names no user") from None


def interface(value: object) -> str:
    """Empty for every interface."""
    text = _text(value)
    if text in ("", "*"):
        return ""
    if host := _host(text):
        return host
    raise ValueError("an address of this machine, with no port, such as 127.0.0.1")


def address(value: object) -> Address:
    """HOST, HOST:PORT, an IPv6 address, or [IPv6]:PORT."""
    text = re.sub(r"(?i)^ssh://", "", _text(value)).removesuffix("/")
    if host := _host(text):
        return Address(host)
    name, _, number = text.rpartition(":")
    if (host := _host(name)) and (":" not in name or name.startswith("[")):
        return Address(host, _whole(number, 1, _LAST_PORT, "HOST:PORT with a port from 1 to 65535"))
    raise ValueError("HOST or HOST:PORT, such as play.example.org or [2001:db8::1]:2222")


def _host(text: str) -> str | None:
    """It ends up in a line that people paste into a shell, so nothing else may pass."""
    try:
        bare = text[1:-1] if text.startswith("[") and text.endswith("]") else text
        zone = bare.partition("%")[2]
        return str(ipaddress.ip_address(bare)) if not zone or _NAME.fullmatch(zone) else None
    except ValueError:
        pass
    try:
        name = text.encode("idna").decode()
    except UnicodeError:
        return None
    return name if _NAME.fullmatch(name) and not name.replace(".", "").isdigit() else None


def _text(value: object) -> str:
    return as_typed(str(value)).strip() if type(value) in (str, int, float) else "?"


def _whole(value: object, least: int, most: int, wanted: str) -> int:
    # Not even 2.0: TOML reads an Italian's 2.000 as that.
    text = _text(value)
    if not re.fullmatch(r"[0-9]{1,15}", text) or not least <= int(text) <= most:
        raise ValueError(wanted)
    return int(text)


def _span(value: object, bare_unit: str, wanted: str) -> float:
    text = _text(value)
    span = seconds_in(text + bare_unit if re.fullmatch(NUMBER, text) else text) or 0
    if not 0 < span <= _LARGEST:
        raise ValueError(wanted)
    return span
