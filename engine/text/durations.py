"""Lengths of time, as people type them."""

import re

NUMBER = r"(?:0[.,][0-9]{1,9}|[0-9]{1,15}(?:[.,][0-9]{1,2})?)"
"""1.000 could be one or a thousand, so it is neither."""
UNITS = {
    unit: seconds
    for names, italian, seconds in (
        ("s sec second", "secondo secondi", 1),
        ("m min minute", "minuto minuti", 60),
        ("h hr hour", "ora ore", 3600),
        ("d day", "g giorno giorni", 86_400),
        ("w week", "settimana settimane", 7 * 86_400),
        ("month", "mese mesi", 30 * 86_400),
        ("y year", "anno anni", 365 * 86_400),
    )
    for name in names.split()
    for unit in (name, name + "s" * (len(name) > 1), *italian.split())
}

# Atomic: 0.5 is a number in two ways, and each part would double the ways to fail.
_PART = rf"((?>{NUMBER})) ?([a-z]++)"
_LONGEST = 100 * UNITS["y"]


def seconds_in(typed: str) -> float | None:
    """`0.5s`, `1h30m` or `2 hours`. A unit is needed."""
    text = " ".join(typed.lower().split())
    if not re.fullmatch(rf"{_PART}(?:(?:,? | and | e )?{_PART})*", text):
        return None
    parts = re.findall(_PART, text)
    if any(unit not in UNITS for _, unit in parts):
        return None
    return sum(float(number.replace(",", ".")) * UNITS[unit] for number, unit in parts)


def read_duration(typed: str) -> int | None:
    """In whole seconds, from one to a century's."""
    seconds = round(seconds_in(typed) or 0)
    return seconds if 1 <= seconds <= _LONGEST else None


def write_duration(seconds: float, most_parts: int = 4) -> str:
    """As `read_duration` reads it. What lies beyond the largest few units is left off."""
    rest, parts = max(0, round(seconds)), list[tuple[int, str]]()
    for unit in "dhms":
        count, rest = divmod(rest, UNITS[unit])
        if count or parts:
            parts.append((count, unit))
    return "".join(f"{count}{unit}" for count, unit in parts[:most_parts] if count) or "0s"
