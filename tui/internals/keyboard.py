"""From a terminal's bytes to Textual's events.

Textual's own parser can raise, buffers a paste without limit, obeys in-band resize reports,
swallows an Escape that a key follows, and is kept alive for ever by one of its caches.
"""

import codecs
import re
from collections.abc import Iterator

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual.keys import KEY_NAME_REPLACEMENTS, _character_to_key

PASTE_LIMIT = 4096

_ESC = b"\x1b"
_CTRL_C = b"\x03"
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"

_SEQUENCE = re.compile(
    rb"\x1b(?:\[M[^\x1b]{3}|\[\[[A-E]|\[(?![M\[])[0-?]{0,64}[ -/]{0,4}[@-~]|O[A-FHMP-Sa-dj-y])"
)
_UNFINISHED = re.compile(rb"\x1b(?:\[M[^\x1b]{0,2}|\[\[|\[[0-?]{0,64}[ -/]{0,4}|O)?\Z")
_MOUSE = re.compile(rb"\x1b\[<(\d{1,4});(\d{1,4});(\d{1,4})([Mm])")
_LINE = re.compile(rb"[^\r\n ][^\r\n]*[\r\n]")

_MOST_TYPED = 512
_MOST_TYPED_LINES = 4
"""More than this in one packet was not typed ahead: it is a paste that nobody bracketed."""

# Seconds of silence that end something unfinished.
_AFTER_ESCAPE = 0.05
_AFTER_SEQUENCE = 1.0
_AFTER_BARE_PASTE = 0.25
_AFTER_PASTE = 3.0

_WHEEL = (
    events.MouseScrollUp,
    events.MouseScrollDown,
    events.MouseScrollLeft,
    events.MouseScrollRight,
)


class CutPaste(events.Paste):
    """What is left of a paste that was longer than the limit."""


class Keyboard:
    """Has no clock: after `patience` seconds of silence, its owner calls `time_out`."""

    def __init__(self, paste_limit: int = PASTE_LIMIT) -> None:
        self._paste_limit = paste_limit
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._held = b""
        self._paste: bytes | None = None
        self._bracketed = False
        self._after_return = False

    @property
    def patience(self) -> float | None:
        if self._paste is not None:
            return _AFTER_PASTE if self._bracketed else _AFTER_BARE_PASTE
        if self._held:
            return _AFTER_ESCAPE if len(self._held) <= 2 else _AFTER_SEQUENCE
        return None

    def feed(self, data: bytes) -> list[events.Event]:
        found: list[events.Event] = []
        if data == _CTRL_C and self._paste is not None:
            found += self.time_out()
        data, self._held = self._held + data, b""
        while data:
            if self._paste is not None:
                data = self._read_paste(data, found)
                continue
            typed, bracket, data = data.partition(_PASTE_START)
            if _was_pasted(typed) or len(found) > _MOST_TYPED:
                self._paste, self._bracketed, data = b"", False, typed + bracket + data
                continue
            found += self._read_keys(typed)
            if bracket:
                found += self.time_out()
                self._paste, self._bracketed = b"", True
        return found

    def time_out(self) -> list[events.Event]:
        held, self._held = self._held, b""
        if self._paste is not None:
            return [self._end_paste()]
        # Escape, perhaps with a key after it; anything longer is a sequence that broke off.
        return list(self._characters(held)) if len(held) <= 2 else []

    def _read_paste(self, data: bytes, found: list[events.Event]) -> bytes:
        """Take what belongs to the paste, and return the rest."""
        assert self._paste is not None
        text, end, rest = data.partition(_PASTE_END) if self._bracketed else (data, b"", b"")
        if not end and _ESC in text[-len(_PASTE_END) :]:
            start = text.rindex(_ESC)
            if _PASTE_END.startswith(text[start:]):
                text, self._held = text[:start], text[start:]
        self._paste += text[: self._paste_limit + 1 - len(self._paste)]
        if end:
            found.append(self._end_paste())
        return rest

    def _end_paste(self) -> events.Paste:
        pasted, self._paste = self._paste or b"", None
        cut = len(pasted) > self._paste_limit
        pasted = _SEQUENCE.sub(b"", pasted[: self._paste_limit])
        text, _ = codecs.utf_8_decode(pasted, "replace", not cut)
        return CutPaste(text) if cut else events.Paste(text)

    def _read_keys(self, data: bytes) -> Iterator[events.Event]:
        if unfinished := _UNFINISHED.search(data):
            data, self._held = data[: unfinished.start()], unfinished[0]
        start = 0
        for sequence in _SEQUENCE.finditer(data):
            yield from self._characters(data[start : sequence.start()])
            yield from _mouse(sequence[0]) or _named_keys(sequence[0].decode("latin-1"))
            start, self._after_return = sequence.end(), False
        yield from self._characters(data[start:])

    def _characters(self, data: bytes) -> Iterator[events.Event]:
        for character in self._decoder.decode(data):
            after_return, self._after_return = self._after_return, character == "\r"
            if after_return and character in "\n\0":
                continue
            if character in "\r\n":
                yield events.Key("enter", "\r")
            elif character in ANSI_SEQUENCES_KEYS and character.isascii():
                yield from _named_keys(character)
            elif character.isalnum():
                yield events.Key(character, character)
            elif character.isprintable():
                name = _character_to_key(character)
                yield events.Key(KEY_NAME_REPLACEMENTS.get(name, name), character)


def _was_pasted(data: bytes) -> bool:
    if len(data) > PASTE_LIMIT:
        return True
    text = _SEQUENCE.sub(b"", data)
    return len(text) > _MOST_TYPED or len(_LINE.findall(text)) > _MOST_TYPED_LINES


def _named_keys(sequence: str) -> list[events.Event]:
    """Nothing for a sequence that is no key, such as a report of the window's size."""
    known = ANSI_SEQUENCES_KEYS.get(sequence)
    if isinstance(known, str):  # The numeric keypad.
        return [events.Key(_character_to_key(known), known)]
    character = sequence if len(sequence) == 1 else None
    return [events.Key(key.value, character) for key in known] if isinstance(known, tuple) else []


def _mouse(sequence: bytes) -> list[events.Event]:
    if report := _MOUSE.fullmatch(sequence):
        code, column, row = map(int, report.groups()[:3])
        released = report[4] == b"m"
    elif sequence.startswith(b"\x1b[M"):
        # The old style: three raw bytes, which past column 95 are not UTF-8.
        code, column, row = (byte - 32 for byte in sequence[3:])
        released = code & 67 == 3
        code -= 3 * released  # It does not say which button came up.
    else:
        return []
    if column < 1 or row < 1 or not 0 <= code < 128 or code & 32:
        return []
    kind: type[events.MouseEvent] = events.MouseUp if released else events.MouseDown
    kind, button = (_WHEEL[code & 3], 0) if code & 64 else (kind, code % 4 + 1)
    shift, meta, ctrl = bool(code & 4), bool(code & 8), bool(code & 16)
    return [kind(None, column - 1, row - 1, 0, 0, button, shift, meta, ctrl)]
