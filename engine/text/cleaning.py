"""A player's text, cleaned once, where it enters the hub."""

import re
import unicodedata

from engine.phrases import Refused, phrase
from engine.text.lookalikes import MOST_JUDGED, is_letter, outlines, showings, twins
from engine.text.sequences import SEQUENCE, taken_apart
from engine.text.widths import MARKS_ON_A_LETTER, columns, head, is_mark

BOT_MARK = " (bot)"

_ACCENTS_ON_A_LETTER = 2
_ESCAPES = re.compile(r"(\x1b\[|\x9b)[0-?]*[ -/]*[@-~]")
# Letters and marks that draw nothing, or that terminals measure in different ways; then the code
# points that are set aside for more of the same, or for nothing.
_TROUBLESOME = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u20e3\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001f3fb-\U0001f3ff"
    "\u2065\ufdd0-\ufdef\ufff0-\ufff8\ufffe\uffff\U0001fffe\U0001ffff\U0002fffe\U0002ffff"
    "\U0003fffe-\U0010ffff]"
)
_HANGUL_PARTS = re.compile("[\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff]")
_PLACEHOLDER = "\ufffc"


def _outlines_of_all(words: str) -> frozenset[str]:
    return frozenset(outline for word in words.split() for outline in outlines(word))


# Such a word anywhere in a name would pose as staff, as a bot or as the table's own voice.
_RESERVED_WORDS = _outlines_of_all(
    "mod moderator moderatore moderatrice admin administrator amministratore bot"
)
_RESERVED_NAMES = _outlines_of_all(
    "tavolata server system sistema table tavolo you tu pot piatto announcement annuncio"
)
# In brackets these are the table's own tags. A longer word is one too, once it is cut short.
_TAGS = _RESERVED_NAMES | _outlines_of_all("host dealer mazziere")
_SHORT_BOT_MARK = re.compile(r"\( ?b ?(?:\)|$)", re.IGNORECASE)
_TAG_STARTS = tuple(_outlines_of_all("bot chat moderat admin"))
_BRACKETED = re.compile(r"[(\[{<]([^()\[\]{}<>]*)")


def clean_line(typed: str) -> str:
    """One line of visible text: no controls, direction marks, surrogates or piles of accents."""
    if typed.isascii() and typed.isprintable():
        return " ".join(typed.split())
    kept: list[str] = []
    marks = 0
    spaced = " ".join(_TROUBLESOME.sub("", _ESCAPES.sub("", typed)).split())
    for char in taken_apart(spaced):
        # What this Python calls unassigned may be a newer letter or emoji, so that stays.
        if unicodedata.category(char) in {"Cc", "Cf", "Cs", "Co"}:
            continue
        marks = marks + 1 if is_mark(char) else 0
        # Normalising a pile takes time by the square of its height.
        if marks <= 2 * MARKS_ON_A_LETTER:
            kept.append(char)
    line = _without_piles(unicodedata.normalize("NFC", "".join(kept)))
    return unicodedata.normalize("NFC", " ".join(line.split()))


def clean_words(typed: str, most_characters: int | None = None) -> str:
    """A clean line that must say something, and all of it."""
    text, most = clean_line(typed), most_characters
    if not text:
        raise Refused(phrase("Type a few words first."))
    if most is not None and len(text) > most:
        raise Refused(phrase("That is too long: {most} characters at most.", most=most))
    return text


def clean_name(typed: str, most_columns: int) -> str:
    """It keeps its emoji whole, and is judged as a terminal shows it."""
    whole = _with_sequences(typed)
    name = taken_apart(whole)
    if not any(map(is_letter, name)):
        raise Refused(phrase("A name needs at least one letter or digit."))
    if columns(name) > most_columns:
        raise Refused(phrase("That name is too long: {most} letters at most.", most=most_columns))
    shown = {name, *showings(name)}
    # A colon ends the name in a chat line.
    if ":" in "".join(shown) or any(_passes_for_a_colon(char) for char in name):
        raise Refused(phrase("A name cannot contain a colon."))
    if any(map(_is_reserved, shown)):
        raise Refused(
            phrase("That name could be taken for a moderator, a bot or the table itself.")
        )
    return whole


def suggest_name(user: str, most_columns: int) -> str | None:
    """The name that an SSH user name suggests, if any."""
    name = shorten(clean_line(user[: 10 * MOST_JUDGED]), most_columns)
    try:
        return clean_name(name[:1].upper() + name[1:], most_columns)
    except Refused:
        return None


def shorten(text: str, most_columns: int) -> str:
    kept = head(text, most_columns)
    return text if kept == text else kept.rstrip()


def _with_sequences(typed: str) -> str:
    typed = typed.replace(_PLACEHOLDER, "")
    sequences = SEQUENCE.finditer(typed)
    line = clean_line(SEQUENCE.sub(_PLACEHOLDER, typed))
    return re.sub(_PLACEHOLDER, lambda _: next(sequences)[0], line)


def _without_piles(text: str) -> str:
    kept: list[str] = []
    letter, marks, accents = " ", "", 0
    for char in text:
        if not is_mark(char):
            letter, marks, accents = char, "", 0
        elif letter == " " or len(marks) == MARKS_ON_A_LETTER:
            continue
        elif _is_written_with(char, letter):
            if char in marks:
                continue
            marks += char
        # A letter of no width, such as a Hangul vowel, is no accent.
        elif accents == _ACCENTS_ON_A_LETTER or char.isalpha():
            continue
        elif unicodedata.category(char) == "Mc" and letter < "\u0900":
            # Nor does a vowel sign belong on a letter of a script that has none.
            continue
        else:
            marks, accents = marks + char, accents + 1
        kept.append(char)
    return "".join(kept)


def _is_written_with(mark: str, letter: str) -> bool:
    """Whether they are of one script. From Hebrew on, Unicode keeps a script's marks beside it."""
    if _HANGUL_PARTS.match(mark):
        return bool(_HANGUL_PARTS.match(letter))
    return letter >= "\u0590" and ord(mark) >> 8 == ord(letter) >> 8


def _passes_for_a_colon(char: str) -> bool:
    # The visarga of Indic names has two dots, but is part of its letter.
    return ":" in twins(char) and not is_mark(char)


def _is_reserved(name: str) -> bool:
    words = [name, *re.split(r"[\W_]+", name), *re.split(r"[\W\d_]+", name)]
    tags = {outline for tag in _BRACKETED.findall(name) for outline in outlines(tag)}
    return (
        not _RESERVED_NAMES.isdisjoint(outlines(name))
        or any(not _RESERVED_WORDS.isdisjoint(outlines(word)) for word in words)
        or any(tag in _TAGS or tag.startswith(_TAG_STARTS) for tag in tags)
        or _SHORT_BOT_MARK.search(name) is not None
    )
