"""Which of some names a person means, and names that could be taken for each other."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.phrases import Refused, phrase
from engine.text.cleaning import BOT_MARK, clean_line, shorten
from engine.text.lookalikes import MOST_JUDGED, outlines
from engine.text.widths import MARKS_ON_A_LETTER

_WORDS_IN_A_NAME = 10


def look_alike(one: str, other: str) -> bool:
    """Whether two names could be mistaken for each other, however they are shown."""
    return not outlines(one).isdisjoint(outlines(other))


def unlike(name: str, taken: Iterable[str], most_columns: int) -> str:
    """The name, with a number after it if that is what it takes to stand apart."""
    used = {outline for other in taken for outline in outlines(other)}
    room = min(most_columns, MOST_JUDGED // (1 + MARKS_ON_A_LETTER))
    candidate, number = name, 1
    while not used.isdisjoint(outlines(candidate)):
        number += 1
        candidate = f"{shorten(name, room - len(str(number)) - 1)} {number}"
    return candidate


def find_name(typed: str, names: Iterable[str]) -> str:
    """The one name meant, in any case, with or without accents or a bot's mark."""
    wanted = clean_line(typed)
    if (found := _roll(tuple(names)).find(wanted)) is None:
        raise _nobody_called(wanted)
    return found


def leading_names(typed: str, names: Sequence[str], most: int) -> tuple[list[str], str]:
    """Up to so many names from the start of the text, each the longest that fits, and the rest."""
    roll, words, found = _roll(tuple(names)), clean_line(typed).split() or [""], list[str]()
    while words and len(found) < most:
        name, count = roll.longest_at_start(words[:_WORDS_IN_A_NAME])
        found.append(name)
        del words[:count]
    return found, " ".join(words)


class _Roll:
    """Names indexed by their outlines, so that a search costs the same among 2 or 200."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = frozenset(names)
        self._ranked: dict[str, tuple[int, str]] = {}
        # A person comes before a bot whose mark was left off.
        forms = [(name, name) for name in names]
        forms += [(name.removesuffix(BOT_MARK), name) for name in names if name.endswith(BOT_MARK)]
        for rank, (form, name) in enumerate(forms):
            for outline in outlines(form):
                self._ranked.setdefault(outline, (rank, name))
        self._sorted = sorted(self._ranked)

    def find(self, wanted: str) -> str | None:
        if wanted in self._names:
            return wanted
        found = [self._ranked[each] for each in outlines(wanted) if each in self._ranked]
        return min(found)[1] if found else None

    def longest_at_start(self, words: Sequence[str]) -> tuple[str, int]:
        """The name, and how many of the words it takes."""
        longest = None
        for count in range(1, len(words) + 1):
            start = " ".join(words[:count])
            if not any(map(self._begins_a_name, outlines(start))):
                break
            if (name := self.find(start)) is not None:
                longest = name, count
        if longest is None:
            raise _nobody_called(words[0])
        return longest

    def _begins_a_name(self, outline: str) -> bool:
        at = bisect_left(self._sorted, outline)
        return at < len(self._sorted) and self._sorted[at].startswith(outline)


_roll = lru_cache(maxsize=64)(_Roll)


def _nobody_called(wanted: str) -> Refused:
    return Refused(phrase("Nobody here is called {name}.", name=shorten(wanted, 40)))


_LONGEST = 100
"""Characters. More is no name, and not worth comparing."""


def answers_to(name: str, typed: str) -> bool:
    """Whether it is that name, or some of its words."""
    typed, words = typed[:_LONGEST], name.split()
    parts = typed.split()
    return look_alike(name, typed) or (
        0 < len(parts) < len(words)
        and all(any(look_alike(word, part) for word in words) for part in parts)
    )


def find_meant(typed: str, names: Iterable[str]) -> str:
    """That very name, or else the only person's name of which it is a part."""
    names = list(names)
    try:
        return find_name(typed, names)
    except Refused:
        part = clean_line(typed[:_LONGEST])
        found = [name for name in names if not name.endswith(BOT_MARK) and answers_to(name, part)]
        if not found:
            raise
    if len(found) > 1:
        raise Refused(
            phrase("That could be {one} or {other}: say which.", one=found[0], other=found[1])
        )
    return found[0]
