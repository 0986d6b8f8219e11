"""From a terminal's bytes to Textual's events.

Textual's own parser can raise, buffers a paste without limit, obeys in-band resize reports,
takes Alt with a key for the key, and is kept alive for ever by one of its caches.
"""

import re
from collections.abc import Iterator, Sequence

from textual import events

from tui.charsets import Charset
from tui.internals.sequences import (
    ESC,
    SEQUENCE,
    key_of_character,
    keys_of_sequence,
    split_unfinished,
)

PASTE_LIMIT = 4096

_CTRL_C = b"\x03"
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"

_TAIL = re.compile(rb"\[|O[A-DFH]\Z")
_MOUSE = re.compile(rb"\x1b\[<(\d{1,4});(\d{1,4});(\d{1,4})([Mm])")
_LINE = re.compile(rb"[^\r\n ][^\r\n]*[\r\n]")

_MOST_TYPED = 512
_MOST_TYPED_LINES = 4
"""More than this in one packet was not typed ahead: it is a paste that nobody bracketed."""

# Seconds of silence that end something unfinished.
_AFTER_ESCAPE = 0.2
_AFTER_SEQUENCE = 1.0
_AFTER_BARE_PASTE = 0.25
_AFTER_PASTE = 3.0
_WITH_ALT = 0.09
"""A key that follows Escape sooner than this was pressed with Alt: no hand is so quick."""

_WHEEL = (
    events.MouseScrollUp,
    events.MouseScrollDown,
    events.MouseScrollLeft,
    events.MouseScrollRight,
)


class CutPaste(events.Paste):
    """What is left of a paste that was longer than the limit."""


class Packet(events.Event):
    """Input that arrived together, on its way from another thread."""

    def __init__(self, found: Sequence[events.Event]) -> None:
        super().__init__()
        self.found = found


def text_of(event: events.Event) -> str:
    """The character that an event types, if any."""
    return event.character or "" if isinstance(event, events.Key) and event.is_printable else ""


class Keyboard:
    """Has no clock: after `patience` seconds of silence, its owner calls `time_out`."""

    def __init__(self, paste_limit: int = PASTE_LIMIT, charset: Charset | None = None) -> None:
        self._paste_limit = paste_limit
        self._charset = charset or Charset()
        self._held = b""
        self._paste: bytes | None = None
        self._bracketed = self._after_return = False
        self._escaped = False
        """The last thing read was an Escape that nothing followed in time."""
        self._torn = False
        """So the sequence being read has lost its start, and does not count."""
        self._apart = False
        """What is held began with an Escape that came by itself."""

    @property
    def patience(self) -> float | None:
        if self._paste is not None:
            return _AFTER_PASTE if self._bracketed else _AFTER_BARE_PASTE
        if self._held:
            is_begun = self._held.lstrip(ESC)[:1] == b"[" or len(self._held) > 2
            return _AFTER_SEQUENCE if is_begun else _AFTER_ESCAPE
        return None

    def feed(self, data: bytes, silence: float = 0.0) -> list[events.Event]:
        """`silence` is the seconds since the packet before."""
        found: list[events.Event] = []
        if self._paste is not None:
            found += self.time_out() if data == _CTRL_C else []
        elif self._held and not self._held.strip(ESC) and silence >= _WITH_ALT:
            self._apart = data[:1] in b"[O"
            found += [] if self._apart else self.time_out()
        elif self._escaped and silence < _AFTER_SEQUENCE and _TAIL.match(data):
            self._held, self._torn = ESC, True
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
        self._escaped = False
        self._apart &= bool(self._held)
        return found

    def time_out(self) -> list[events.Event]:
        held, self._held = self._held, b""
        were_keys = not held.strip(ESC) or (self._apart and len(held) == 2)
        self._escaped, self._torn, self._apart = held == ESC, False, False
        if self._paste is not None:
            return [self._end_paste()]
        # Anything else is Alt with a key, or a sequence that broke off.
        return list(self._characters(held)) if were_keys else []

    def _read_paste(self, data: bytes, found: list[events.Event]) -> bytes:
        """Take what belongs to the paste, and return the rest."""
        assert self._paste is not None
        text, end, rest = data.partition(_PASTE_END) if self._bracketed else (data, b"", b"")
        if not end and ESC in text[-len(_PASTE_END) :]:
            start = text.rindex(ESC)
            if _PASTE_END.startswith(text[start:]):
                text, self._held = text[:start], text[start:]
        self._paste += text[: self._paste_limit + 1 - len(self._paste)]
        if end:
            found.append(self._end_paste())
        return rest

    def _end_paste(self) -> events.Paste:
        pasted, self._paste = self._paste or b"", None
        cut = len(pasted) > self._paste_limit
        text = self._charset.decode(SEQUENCE.sub(b"", pasted[: self._paste_limit]))
        self._charset.break_off()
        return CutPaste(text) if cut else events.Paste(text)

    def _read_keys(self, data: bytes) -> Iterator[events.Event]:
        data, self._held = split_unfinished(data)
        start = 0
        for sequence in SEQUENCE.finditer(data):
            yield from self._characters(data[start : sequence.start()])
            if not self._torn:
                yield from _mouse(sequence[0]) or keys_of_sequence(sequence[0])
            start, self._after_return, self._torn = sequence.end(), False, False
        yield from self._characters(data[start:])

    def _characters(self, data: bytes) -> Iterator[events.Event]:
        for character in self._charset.decode(data):
            after_return, self._after_return = self._after_return, character == "\r"
            if not (after_return and character in "\n\0") and (key := key_of_character(character)):
                yield key


def _was_pasted(data: bytes) -> bool:
    if len(data) > PASTE_LIMIT:
        return True
    text = SEQUENCE.sub(b"", data)
    return len(text) > _MOST_TYPED or len(_LINE.findall(text)) > _MOST_TYPED_LINES


def _mouse(sequence: bytes) -> list[events.Event]:
    if report := _MOUSE.fullmatch(sequence):
        code, column, row = map(int, report.groups()[:3])
        released = report[4] == b"m"
    elif sequence.startswith(b"\x1b[M") and len(sequence) == 6:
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
