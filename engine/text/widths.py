"""How many of a terminal's columns text takes: the one rule, for the hub and for every screen."""

import unicodedata
from functools import lru_cache

from wcwidth import wcwidth

from engine.text.sequences import GLUE

MARKS_ON_A_LETTER = 5
"""With those of the letter's own script, of which Burmese and Tibetan need this many."""

_FLAG_LETTERS = range(0x1F1E6, 0x1F200)


@lru_cache(maxsize=8192)
def columns_of(char: str) -> int:
    """0, 1 or 2. The tables are wcwidth's, which know characters that this Python does not."""
    # A vowel sign such as the ि of किरण stands beside its letter, and half a flag is one column.
    if unicodedata.category(char) == "Mc" or ord(char) in _FLAG_LETTERS:
        return 1
    return 0 if ord(char) in GLUE else max(0, wcwidth(char))


def columns(text: str) -> int:
    return len(text) if text.isascii() else sum(map(columns_of, text))


def is_mark(char: str) -> bool:
    """Whether it belongs to the letter before it."""
    return not columns_of(char) or unicodedata.category(char) == "Mc"


def head(text: str, most_columns: int) -> str:
    """As much of the text as fits. A letter is not parted from its marks."""
    for end, char in enumerate(text):
        most_columns -= columns_of(char)
        if most_columns < 0:
            while end and is_mark(text[end]):
                end -= 1
            return text[:end]
    return text
