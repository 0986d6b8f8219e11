"""Undoing what chat apps and phones' keyboards do to an amount or a code on its way here."""

import re
import unicodedata
from functools import lru_cache

WRAPPING = " \"'`*_~“”„‘’«»‹›<>()[]{}"
"""Quotation marks, brackets and markdown."""

_NOT_PLAIN = re.compile(r"[^ -~]")


def as_meant(text: str) -> str:
    """In lower case, with plain spaces, dashes, letters and digits, and nothing invisible."""
    return " ".join(_NOT_PLAIN.sub(lambda found: _plain(found[0]), text).lower().split())


@lru_cache(maxsize=1024)
def _plain(char: str) -> str:
    # One character at a time: normalising a whole text can multiply its length by eighteen.
    category = unicodedata.category(char)
    if char.isspace():
        return " "
    if category in {"Cc", "Cf", "Mn", "Me"}:
        return ""
    if category == "Pd" or char == "−":
        return "-"
    styled = unicodedata.normalize("NFKC", char)
    return styled if styled.isascii() else char
