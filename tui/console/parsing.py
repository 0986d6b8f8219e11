"""A typed line parsed into a call: which command, on whom, for how long."""

import re
from collections.abc import Callable, Collection
from enum import Enum
from typing import NamedTuple

from engine.phrases import Refused, excerpt, phrase
from engine.text.durations import read_duration

_QUOTED = re.compile(r"""(?:"([^"]*)"|'(.*)'|“(.*)”|‘(.*)’|«(.*)»)(?: (.*))?""")
# A phone's keyboard turns two hyphens into a dash.
_FLAG = re.compile(r"(?<!\S)(?:--|[–—])([A-Za-z]\S*)")
_FOREVER = ("forever", "permanent", "permanently", "for good", "sempre", "per sempre")
_SWITCH = {"": True, "on": True, "off": False}
_LONGEST_DURATION = 8
"""In words."""
_LONGEST_WHO = 300
"""In characters, with a duration. Each way to read it is compared with every player's name."""
_USUAL_COUNT, _MOST_COUNT = 200, 5000


class WrongCall(Refused):
    """The line itself is at fault, whatever the state of the server."""


class Takes(Enum):
    """What follows a command's name, as help shows it."""

    NOTHING = ""
    WHO = "WHO"
    TERM = "WHO [DURATION]"
    CODE = "CODE"
    CODE_AND_NAME = "CODE NAME"
    TEXT = "TEXT"
    SWITCH = "[off]"
    COUNT = "[N]"
    TOPIC = "[COMMAND]"


class CommandCall(NamedTuple):
    name: str
    target: str = ""
    """A player, a table's code, or words."""
    seconds: int | None = None
    on: bool = True
    most: int = _USUAL_COUNT
    flags: frozenset[str] = frozenset()


def first_word(line: str) -> tuple[str, str]:
    """The command's name and the rest. A file saved on Windows begins with a byte call mark."""
    word, _, rest = " ".join(line.replace("\ufeff", "").split()).removeprefix("/").partition(" ")
    return word.lower(), rest


def parse_arguments(
    name: str, rest: str, takes: Takes, known_flags: Collection[str], knows: Callable[[str], bool]
) -> CommandCall | None:
    """None if it is not what the command takes. `knows` says whether text means any player."""
    if takes is Takes.TEXT:
        return CommandCall(name, rest) if rest else None
    flags = frozenset(flag.lower() for flag in _FLAG.findall(rest))
    if takes is Takes.CODE and ("@" in rest or "://" in rest):
        # The dashes in a pasted invitation are not meant for us.
        return CommandCall(name, rest, flags=flags.intersection(known_flags))
    if takes in (Takes.WHO, Takes.TERM) and len(rest) > _LONGEST_WHO:
        return None
    rest = " ".join(_FLAG.sub("", rest).split())
    call = CommandCall(name, _unquoted(rest), flags=flags)
    if not flags.issubset(known_flags):
        return None
    match takes:
        case Takes.NOTHING:
            return None if rest else call
        case Takes.SWITCH:
            return call._replace(on=_SWITCH[rest.lower()]) if rest.lower() in _SWITCH else None
        case Takes.COUNT if rest:
            count = int(rest) if re.fullmatch("[0-9]{1,9}", rest) else 0
            return call._replace(most=min(count, _MOST_COUNT)) if count else None
        case Takes.COUNT | Takes.TOPIC:
            return call
        case Takes.CODE_AND_NAME if " " not in rest:
            return None
        case Takes.TERM if call.target:
            who, seconds = _who_and_term(rest, knows)
            return call._replace(target=who, seconds=seconds) if who else None
    return call if call.target else None


def _unquoted(text: str) -> str:
    name, after = _split_quoted(text) or (text, "")
    return text if after else name


def _split_quoted(text: str) -> tuple[str, str] | None:
    found = _QUOTED.fullmatch(text)
    return ("".join(filter(None, found.groups()[:-1])).strip(), found[6] or "") if found else None


def _who_and_term(text: str, knows: Callable[[str], bool]) -> tuple[str, int | None]:
    """A shell eats quotes, so only the names of real players can say where a name ends."""
    if quoted := _split_quoted(text):
        return quoted[0], _term(quoted[1])
    words = text.split()
    cuts = range(max(1, len(words) - _LONGEST_DURATION), len(words) + 1)
    splits = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in cuts]
    sound = [(who, term) for who, term in splits if _is_term(term)]
    known = [(who, term) for who, term in sound if knows(who)]
    if len(known) > 1:
        raise WrongCall(
            phrase(
                "That could mean {one} or {other}: put the name or the id in double quotes.",
                one=excerpt(known[0][0]),
                other=excerpt(known[1][0]),
            )
        )
    # With no sound reading of a known name, what follows a known name must be what is wrong.
    who, term = (known or [each for each in reversed(splits) if knows(each[0])] or sound)[0]
    return who, _term(term)


def _is_term(text: str) -> bool:
    return text.lower() in ("", *_FOREVER) or _seconds(text) is not None


def _seconds(text: str) -> int | None:
    return read_duration(re.sub("(?i)^(for|per) ", "", _unquoted(text)))


def _term(text: str) -> int | None:
    if not _is_term(text):
        raise WrongCall(
            phrase(
                "“{text}” is not a length of time. Give it a unit, as in 90s, 30m, 1h30m or 7d.",
                text=excerpt(text),
            )
        )
    return _seconds(text)
