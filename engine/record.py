"""A finished game as one JSON object: writing it, and reading it however it was saved."""

import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.games import AnyGame, find_any_game
from engine.games.protocol import Event, TableTalk
from engine.phrases import Refused, excerpt, phrase
from engine.shuffle import FairShuffle
from engine.text.encodings import decoder_for

__all__ = [
    "FORMAT",
    "Fairness",
    "Record",
    "Unreadable",
    "dump_record",
    "make_record",
    "read_records",
    "stream_records",
]

FORMAT = 1
LARGEST_RECORD = 16 * 1024 * 1024
"""In bytes of UTF-8."""
_CHUNK = 1024 * 1024
_STUMP = re.compile(r"[\w\\.+-]{0,12}")
"""What the end of the text leaves of a word, a number or an escape."""
_GAP = re.compile(r"[\s\ufeff\x1a]*")
"""Between records. Files joined end to end leave their byte order marks and Ctrl+Z there."""
_CUT_OFF = phrase("The record is cut off before its end: save it again.")


class Unreadable(Refused):
    """Not a record, or not one that this version can read."""


class Fairness(Struct, frozen=True):
    commitment: str
    seed: str
    cuts: tuple[str, ...] = ()


class Record(Struct, frozen=True, omit_defaults=True):
    """Whatever was read from a file is untrusted, the names above all."""

    format: int
    game: str
    players: tuple[str, ...]
    rules: dict[str, Any]
    fairness: Fairness
    events: tuple[dict[str, Any], ...]
    id: str | None = None
    bots: tuple[int, ...] = ()
    """The seats that bots held."""


def make_record(
    *,
    game: AnyGame | str,
    players: Sequence[str],
    rules: Struct,
    shuffle: FairShuffle,
    events: Iterable[Event],
    id: str | None = None,  # noqa: A002
    bots: Iterable[int] = (),
) -> Record:
    """The record of a game that has ended. It reveals the seed."""
    kept = [event for event in events if not isinstance(event, TableTalk)]
    return Record(
        FORMAT,
        game if isinstance(game, str) else game.name,
        tuple(players),
        as_json(rules),
        Fairness(shuffle.commitment, shuffle.seed, shuffle.cuts),
        tuple(as_json(kept)),
        id,
        tuple(bots),
    )


def as_json(value: object) -> Any:
    """Exactly what a reader of the record would get: lists, not tuples; text, not enums."""
    return msgspec.json.decode(msgspec.json.encode(value))


def dump_record(record: Record) -> bytes:
    """One line of JSON, without the newline.

    It is all ASCII, so a shell that guesses the wrong code page cannot garble a name or a cut.
    """
    return json.dumps(msgspec.to_builtins(record), separators=(",", ":")).encode()


def read_records(data: bytes) -> list[Record]:
    """Every record in a file: one or several, compact or indented. Raises `Unreadable`."""
    return list(stream_records(io.BytesIO(data).read))


def stream_records(read: Callable[[int], bytes]) -> Iterator[Record]:
    """The same from a binary file's `read`, one at a time: the file may be of any length."""
    found = False
    for fields in _values(_Text(_text_reader(read))):
        found = True
        yield _record(fields)
    if not found:
        raise Unreadable(phrase("The file is empty: it holds no record."))


def _text_reader(read: Callable[[int], bytes]) -> Callable[[int], str]:
    head = read(4)
    decode = decoder_for(head)

    def read_text(size: int) -> str:
        nonlocal head
        data, head = head + read(size), b""
        return decode(data)

    return read_text


class _Text:
    """JSON that is read a value at a time, holding little more than one of them."""

    def __init__(self, read_text: Callable[[int], str]) -> None:
        self._read_text = read_text
        self._text, self._start = "", 0
        self._line = self._column = 0
        """How far into the file the text that is held begins."""

    def peek(self) -> str:
        """The next character after a gap, or nothing at the end."""
        while True:
            gap = _GAP.match(self._text, self._start)
            assert gap
            if gap.end() < len(self._text):
                self._start = gap.end()
                return self._text[self._start]
            if not self._read_more():
                return ""

    def take(self, mark: str) -> bool:
        """Pass over this character, if it comes next."""
        found = self.peek() == mark
        self._start += found
        return found

    def value(self) -> Any:
        if self.peek() not in ("{", "["):
            raise self.unexpected()
        while not (parsed := self._parse()):
            if not self._read_more():
                raise Unreadable(_CUT_OFF)
        value, end = parsed
        _check_size(self._text[self._start : end])
        self._start = end
        return value

    def unexpected(self) -> Unreadable:
        return self._broken(self._start) if self.peek() else Unreadable(_CUT_OFF)

    def _parse(self) -> tuple[Any, int] | None:
        """The next value and where it ends, or nothing if the text stops short of that."""
        try:
            return json.JSONDecoder().raw_decode(self._text, self._start)
        except RecursionError:
            raise Unreadable(phrase("The file is nested too deeply to be a record.")) from None
        except json.JSONDecodeError as error:
            if error.msg.startswith("Unterminated") or _STUMP.fullmatch(self._text, error.pos):
                return None
            raise self._broken(error.pos) from None
        except ValueError:
            reason = phrase("The file holds a number too long to be in a record.")
            raise Unreadable(reason) from None

    def _read_more(self) -> bool:
        self._line, self._column = self._place(self._start)
        self._text, self._start = self._text[self._start :], 0
        _check_size(self._text)
        # Doubling keeps a long record from being parsed over and over.
        more = self._read_text(max(_CHUNK, len(self._text)))
        self._text += more
        return bool(more)

    def _place(self, index: int) -> tuple[int, int]:
        """Line and column, counted from 0."""
        if lines := self._text.count("\n", 0, index):
            return self._line + lines, index - self._text.rindex("\n", 0, index) - 1
        return self._line, self._column + index

    def _broken(self, index: int) -> Unreadable:
        line, column = self._place(index)
        reason = phrase(
            "This is not a record, or it is cut off: "
            "its JSON breaks at line {line}, column {column}.",
            line=line + 1,
            column=column + 1,
        )
        return Unreadable(reason)


def _values(text: _Text) -> Iterator[Any]:
    """Values in a row. A list among them gives its items, and is never held whole."""
    while text.peek():
        if not text.take("["):
            yield text.value()
        elif not text.take("]"):
            yield text.value()
            while text.take(","):
                yield text.value()
            if not text.take("]"):
                raise text.unexpected()


def _check_size(text: str) -> None:
    if len(text.encode()) > LARGEST_RECORD:
        raise Unreadable(phrase("The record is too large: the limit is 16 MiB."))


def _check_format(version: object) -> None:
    """Before the other fields, which another format may have changed."""
    try:
        number = msgspec.convert(version, int | float, strict=False)
    except msgspec.ValidationError:
        number = 0
    if FORMAT < number < math.inf:
        raise Unreadable(
            phrase(
                "The record is in format {format}, and this Tavolata reads format {known}: "
                "use a newer version.",
                format=excerpt(str(version)),
                known=FORMAT,
            )
        )
    if number != FORMAT:
        raise _not_a_record(f"Expected {FORMAT} - at `$.format`")


def _not_a_record(why: str) -> Unreadable:
    return Unreadable(phrase("This is not a record: {why}.", why=excerpt(why, 120)))


def _record(fields: Any) -> Record:
    if isinstance(fields, dict) and "format" in fields:
        _check_format(fields["format"])
    try:
        record = msgspec.convert(fields, Record, strict=False)
        # JSON can spell half a character, which can be neither hashed nor printed.
        msgspec.json.encode((record.players, record.fairness, record.id))
        game = find_any_game(record.game)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise _not_a_record(str(error)) from None
    except Refused as refusal:
        raise Unreadable(refusal.reason) from None
    return replace(record, game=game.name)
