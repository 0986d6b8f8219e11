"""What an address opens: the lobby, an invitation, a secret or the television."""

import re
from dataclasses import dataclass
from enum import Enum
from urllib.parse import unquote

from engine.hub import Door, Preview, opens_a_table, tidy_code
from engine.phrases import Phrase, phrase

NOTHING_HERE = phrase("There is nothing at this address. Check the link, or ask for a new one.")

_LONGEST_PATH = 200
_WORD = re.compile(r"[a-z0-9]+([.-][a-z0-9]+)?")


class Target(Enum):
    LOBBY = "lobby"
    INVITATION = "invitation"
    SECRET = "secret"
    TELEVISION = "television"


@dataclass(frozen=True)
class Destination:
    target: Target = Target.LOBBY
    word: str = ""
    """The code or the secret, tidied."""
    preview: Preview | None = None
    """Where the word leads."""
    refusal: Phrase | None = None
    """Why it does not open. Such a page has nothing to open a socket for."""
    again: bool = False
    """The page was open already, and has come back after a restart or a long absence."""
    scripted: bool = False
    """No page at all: a client that sends commands."""

    @property
    def door(self) -> Door:
        return Door.TV if self.target is Target.TELEVISION else Door.WEB


def destination_at(path: str) -> Destination | None:
    """None if nothing is there. A link may have picked up capitals or a full stop on its way."""
    if len(path) > _LONGEST_PATH:
        return None
    words = [word for part in path.split("/") if (word := tidy_code(unquote(part)))]
    if not all(map(_WORD.fullmatch, words)):
        return None
    match words:
        case []:
            return Destination()
        case [word] if opens_a_table(word):
            return Destination(Target.SECRET if "." in word else Target.INVITATION, word)
        case ["tv", word] if opens_a_table(word) and "." not in word:
            return Destination(Target.TELEVISION, word)
    return None
