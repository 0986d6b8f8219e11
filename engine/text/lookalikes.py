"""What a name looks like from across the room, in each of the ways that it can be shown."""

import re
import unicodedata
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data

from engine.text.sequences import taken_apart
from engine.text.seven_bit import seven_bit
from engine.text.widths import columns_of

MOST_JUDGED = 160
"""Characters. No screen shows more of a name, and the work must not grow with what is typed."""

_SMALL_CAPITAL = re.compile(r"LATIN LETTER SMALL CAPITAL (\w)")
_SAME_STROKES = str.maketrans("I1|0", "lllo")
_TWO_STROKES = str.maketrans({"m": "rn", "w": "vv"})


def outlines(name: str) -> frozenset[str]:
    """Two names can be mistaken for each other if they share one.

    The outline of two words is that of the first and then that of the second.
    """
    return _outlines(taken_apart(name[:MOST_JUDGED]))


def showings(name: str) -> set[str]:
    """The name with all its punctuation: as the eye takes it, and as ASCII mode draws it."""
    return {"".join(map(_as_seen, name)), "".join(map(_in_ascii, name))}


def is_letter(char: str) -> bool:
    """Or a digit. Planes 2 and 3 hold nothing but ideographs, some newer than this Python."""
    return (char.isalnum() or "\U00020000" <= char <= "\U0003fffd") and columns_of(char) > 0


def twins(char: str) -> list[str]:
    """What Unicode says that it can be taken for."""
    # The data wraps right-to-left letters in direction marks.
    found = confusables_data.get(char) or confusables_data.get(f"\u200e{char}\u200e", [])
    return [twin["c"].strip("\u200e") for twin in found]


@lru_cache(maxsize=8192)
def _outlines(name: str) -> frozenset[str]:
    return frozenset(map("".join, zip(*map(_strokes, name), strict=True))) or frozenset({""})


@lru_cache(maxsize=8192)
def _strokes(char: str) -> tuple[str, ...]:
    """Each showing in two cases, because a capital I passes both for a small l and a small i."""
    shown = _in_ascii(char)
    small = "".join(map(_as_seen, char.casefold()))
    return tuple(map(_outline, (_as_seen(char), small, shown, shown.lower())))


def _outline(text: str) -> str:
    letters = text.translate(_SAME_STROKES).lower()
    return "".join(filter(_counts, letters)).translate(_TWO_STROKES)


def _counts(char: str) -> bool:
    # Hangul comes apart into letters of no width, which count all the same.
    return char.isalnum() or is_letter(char) or unicodedata.category(char) == "Mc"


def _in_ascii(char: str) -> str:
    """A letter with no stand-in is left as it is: ???? is not a name that anyone could pose as."""
    if not columns_of(char):
        return ""
    shown = seven_bit(char)
    return _as_seen(char) if shown == "?" else shown


@lru_cache(maxsize=8192)
def _as_seen(char: str) -> str:
    return "".join(map(_latin, _plain(char))) if columns_of(char) else ""


def _plain(text: str) -> str:
    """Without Latin accents, and with styled letters as ordinary ones."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def _latin(char: str) -> str:
    if char.isascii():
        return char
    if small_capital := _SMALL_CAPITAL.fullmatch(unicodedata.name(char, "")):
        return small_capital[1].lower()
    plain = [twin for twin in map(_plain, twins(char)) if twin.isascii()]
    return next((twin for twin in plain if twin.isalnum() or twin in "()[]{}<>"), char)
