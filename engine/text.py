"""A player's text, cleaned once, where it enters the hub."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data

from engine.phrases import Refused, phrase

BOT_MARK = " (bot)"

_MARKS_ON_A_LETTER = 2
# Letters and marks that draw nothing, or that terminals measure in different ways.
_TROUBLESOME = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u20e3\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001f3fb-\U0001f3ff\U000e0100-\U000e01ef]"
)
_FLAG_LETTERS = {0x1F1E6 + letter: ord("A") + letter for letter in range(26)}
_SMALL_CAPITAL = re.compile(r"LATIN LETTER SMALL CAPITAL (\w)")
# Such a word anywhere in a name would pose as staff, as a bot or as the table's own voice.
_RESERVED_WORDS = "mod moderator moderatore moderatrice admin administrator amministratore bot"
_RESERVED_NAMES = (
    "tavolata server system sistema table tavolo you tu pot piatto announcement annuncio"
)


def clean_line(typed: str) -> str:
    """One line of visible text: no controls, direction marks, surrogates or piles of accents."""
    kept: list[str] = []
    marks = _MARKS_ON_A_LETTER
    for char in unicodedata.normalize("NFC", _TROUBLESOME.sub("", _without_escapes(typed))):
        category = unicodedata.category(char)
        if char.isspace():
            kept.append(" ")
            marks = _MARKS_ON_A_LETTER
        elif category[0] == "M":
            marks += 1
            if marks <= _MARKS_ON_A_LETTER:
                kept.append(char)
        elif category[0] != "C":
            kept.append(char)
            marks = 0
    line = " ".join("".join(kept).translate(_FLAG_LETTERS).split())
    return unicodedata.normalize("NFC", line)


def clean_words(typed: str, most_characters: int | None = None) -> str:
    """A clean line that must say something, and all of it."""
    text, most = clean_line(typed), most_characters
    if not text:
        raise Refused(phrase("Type a few words first."))
    if most is not None and len(text) > most:
        raise Refused(phrase("That is too long: {most} characters at most.", most=most))
    return text


def clean_name(typed: str, most_columns: int) -> str:
    name = clean_line(typed)
    if not any(char.isalnum() for char in name):
        raise Refused(phrase("A name needs at least one letter or digit."))
    if columns(name) > most_columns:
        raise Refused(phrase("That name is too long: {most} letters at most.", most=most_columns))
    # A colon ends the name in a chat line.
    if any(_plain(char) == ":" or ":" in _lookalikes(char) for char in name):
        raise Refused(phrase("A name cannot contain a colon."))
    if _is_reserved(name):
        raise Refused(
            phrase("That name could be taken for a moderator, a bot or the table itself.")
        )
    return name


def suggest_name(user: str, most_columns: int) -> str | None:
    """The name that an SSH user name suggests, if any."""
    name = shorten(clean_line(user), most_columns)
    try:
        return clean_name(name[:1].upper() + name[1:], most_columns)
    except Refused:
        return None


def columns(text: str) -> int:
    return sum(_columns_of(char) for char in text)


def shorten(text: str, most_columns: int) -> str:
    used = 0
    for position, char in enumerate(text):
        used += _columns_of(char)
        if used > most_columns:
            return text[:position].rstrip()
    return text


def look_alike(one: str, other: str) -> bool:
    """Whether two names could be mistaken for each other."""
    return not _outlines(one).isdisjoint(_outlines(other))


def unlike(name: str, taken: Iterable[str], most_columns: int) -> str:
    """The name, with a number after it if that is what it takes to stand apart."""
    outlines = {outline for other in taken for outline in _outlines(other)}
    candidate, number = name, 1
    while not outlines.isdisjoint(_outlines(candidate)):
        number += 1
        candidate = f"{shorten(name, most_columns - len(str(number)) - 1)} {number}"
    return candidate


def find_name(typed: str, names: Iterable[str]) -> str:
    """The one name meant, in any case, with or without accents or a bot's mark."""
    wanted, names = clean_line(typed), list(names)
    for found in (
        [name for name in names if name == wanted],
        [name for name in names if look_alike(name, wanted)],
        [name for name in names if look_alike(name.removesuffix(BOT_MARK), wanted)],
    ):
        if found:
            return found[0]
    raise Refused(phrase("Nobody here is called {name}.", name=shorten(wanted, 40)))


def _without_escapes(text: str) -> str:
    return re.sub(r"(\x1b\[|\x9b)[0-?]*[ -/]*[@-~]", "", text)


def _columns_of(char: str) -> int:
    if unicodedata.category(char) in {"Mn", "Me"}:
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


def _is_reserved(name: str) -> bool:
    words = [name, *re.split(r"[\W_]+", name), *re.split(r"[\W\d_]+", name)]
    return any(look_alike(name, reserved) for reserved in _RESERVED_NAMES.split()) or any(
        look_alike(word, reserved) for word in words for reserved in _RESERVED_WORDS.split()
    )


@lru_cache(maxsize=8192)
def _outlines(name: str) -> frozenset[str]:
    """What a name looks like from across the room.

    There are two, because a capital I passes both for a small l and for a small i.
    """
    return frozenset({_outline(name), _outline(name.lower())})


def _outline(name: str) -> str:
    letters = "".join(_latin(char) for char in _plain(name))
    letters = letters.translate(str.maketrans("I1|0", "lllo")).lower()
    return "".join(filter(str.isalnum, letters)).replace("rn", "m").replace("vv", "w")


def _plain(text: str) -> str:
    """Without Latin accents, and with styled letters as ordinary ones."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def _latin(char: str) -> str:
    if char.isascii():
        return char
    if small_capital := _SMALL_CAPITAL.fullmatch(unicodedata.name(char, "")):
        return small_capital[1].lower()
    twins = (_plain(twin) for twin in _lookalikes(char))
    return next((twin for twin in twins if twin.isascii() and twin.isalnum()), char)


def _lookalikes(char: str) -> list[str]:
    # The data wraps right-to-left letters in direction marks.
    twins = confusables_data.get(char) or confusables_data.get(f"\u200e{char}\u200e", [])
    return [twin["c"].strip("\u200e") for twin in twins]
