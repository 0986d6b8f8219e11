"""The encoding that a client's locale declares, for what it types and what it is sent."""

import codecs
import locale
import unicodedata
from collections.abc import Mapping
from contextlib import suppress

_SEQUENCE = "\x1b[~+\\"
_SPELLED = {"€": "EUR", "×": "x", "→": "->", "←": "<-", "·": "-"}
_SPELLED |= dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’", "'") | dict.fromkeys("–—−", "-")


def locale_of(env: Mapping[str, str]) -> str:
    """The one that rules characters, in lower case."""
    return (env.get("LC_ALL") or env.get("LC_CTYPE") or env.get("LANG") or "").strip().lower()


class Charset:
    """One client's. UTF-8, unless its locale declares another."""

    def __init__(self, env: Mapping[str, str] | None = None) -> None:
        self._codec = _codec_of(locale_of(env or {}))
        self._decoder = codecs.getincrementaldecoder(self._codec)("replace")

    def decode(self, data: bytes) -> str:
        """The next part of a stream. Half a character is kept for the part after it."""
        return self._decoder.decode(data)

    def break_off(self) -> None:
        """Forget half a character."""
        self._decoder.reset()

    def encode(self, text: str) -> bytes:
        """What the encoding lacks is spelled in what it has."""
        try:
            return text.encode(self._codec)
        except UnicodeEncodeError:
            return b"".join(map(self._spell, unicodedata.normalize("NFC", text)))

    def _spell(self, character: str) -> bytes:
        bare = _SPELLED.get(character) or unicodedata.normalize("NFKD", character)
        return character.encode(self._codec, "ignore") or bare.encode(self._codec, "ignore") or b"?"


def _codec_of(name: str) -> str:
    if "." in name or name.endswith("@euro"):
        codec = locale.normalize(name).partition("@")[0].rpartition(".")[2][:20]
        # Python also has codecs such as utf-16, in which no terminal's sequences survive.
        with suppress(LookupError, ValueError):
            if _SEQUENCE.encode(codec, "replace") == _SEQUENCE.encode():
                return codec
    return "utf-8"
