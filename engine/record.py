"""A finished game as one JSON object: writing it, and reading it however it was saved."""

import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any

import ijson
import msgspec
from msgspec import Struct

from engine.games import AnyGame, find_game
from engine.games.protocol import Event, TableTalk
from engine.phrases import Refused, excerpt, phrase
from engine.shuffle import FairShuffle
from engine.text.encodings import decode_pieces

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
_DEEPEST = 500
_BAD_JSON = (ijson.JSONError, ValueError, ArithmeticError, SystemError)
"""The last two are what ijson makes of a number that is absurdly long."""
_JOINS = re.compile(r"[\ufeff\x1a](?=[\s\ufeff]{0,9}(?:[{\[]|\Z))")
"""Files joined end to end leave their byte order marks and Ctrl+Z between records."""
_PIECES = re.compile(r'(?<=\n)|(?=\{")')
"""A line or an object at a time, so that a fault can be placed."""
_KINDS = {
    "format": phrase("the number {format}", format=FORMAT),
    "game": phrase("the name of a game"),
    "players": phrase("a list of names"),
    "rules": phrase("an object with the settings"),
    "fairness": phrase("an object with a commitment, a seed and a list of cuts, all as text"),
    "events": phrase("a list of objects"),
    "id": phrase("a piece of text"),
    "bots": phrase("a list of seat numbers"),
}
"""What each field of a record should be."""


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
    reader, found = _Reader(), False
    for text in decode_pieces(iter(lambda: read(_CHUNK), b"")):
        for piece in filter(None, _PIECES.split(_JOINS.sub("", text))):
            for fields in reader.feed(piece):
                found = True
                yield _record(fields)
    reader.close()
    if not found:
        raise Unreadable(phrase("The file is empty: it holds no record."))


class _Reader:
    """JSON values in a row. A list among them gives its items, and is never held whole."""

    def __init__(self) -> None:
        self._tokens = ijson.sendable_list()
        # With use_float, it would refuse any whole number of more than 64 bits.
        self._parser = ijson.basic_parse_coro(self._tokens, multiple_values=True)
        self._builder, self._size, self._depth, self._in_list = ijson.ObjectBuilder(), 0, 0, False
        self._line, self._last = 1, ""

    def feed(self, piece: str) -> Iterator[Any]:
        self._size += len(data := piece.encode())
        if self._size > LARGEST_RECORD:
            raise Unreadable(phrase("The record is too large: the limit is 16 MiB."))
        self._last = piece.strip() or self._last
        try:
            self._parser.send(data)
        except _BAD_JSON:
            raise self._broken() from None
        self._line += piece.count("\n")
        for kind, value in self._tokens:
            if not self._depth and kind == ("end_array" if self._in_list else "start_array"):
                self._in_list = not self._in_list
                continue
            self._builder.event(kind, float(value) if type(value) is Decimal else value)
            self._depth += kind.startswith("start") - kind.startswith("end")
            if self._depth > _DEEPEST:
                raise Unreadable(phrase("The file is nested too deeply to be a record."))
            if not self._depth:
                yield self._builder.value
                self._builder, self._size = ijson.ObjectBuilder(), 0
        self._tokens.clear()

    def close(self) -> None:
        if self._depth or self._in_list:
            raise Unreadable(phrase("The record is cut off before its end: save it again."))
        try:
            self._parser.close()
        except _BAD_JSON:
            if self._last:
                raise self._broken() from None

    def _broken(self) -> Unreadable:
        reason = phrase(
            "This is not a record, or it is cut off: its JSON breaks at line {line}, in “{text}”.",
            line=self._line,
            text=excerpt(self._last, 60),
        )
        return Unreadable(reason)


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
        raise _wrong_field("format", version)


def _record(fields: Any) -> Record:
    if not isinstance(fields, dict):
        raise Unreadable(
            phrase("This is not a record: it should be a JSON object, with fields such as “game”.")
        )
    if "format" in fields:
        _check_format(fields["format"])
    read = {}
    for field in msgspec.structs.fields(Record):
        if field.name in fields:
            read[field.name] = _converted(field.name, fields[field.name], field.type)
        elif field.required:
            raise Unreadable(phrase("This is not a record: it has no “{field}”.", field=field.name))
    try:
        read["game"] = find_game(read["game"]).name
    except Refused as refusal:
        raise Unreadable(refusal.reason) from None
    return Record(**read)


def _converted(name: str, value: object, kind: Any) -> Any:
    try:
        # JSON can spell half a character, which can be neither hashed nor printed.
        msgspec.json.encode(value)
        return msgspec.convert(value, kind, strict=False)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        item = re.search(r"at `\$\[(\d+)]`$", str(error))
        raise _wrong_field(name, value, int(item[1]) if item else None) from None


def _wrong_field(name: str, value: Any, index: int | None = None) -> Unreadable:
    found = excerpt(json.dumps(value if index is None else value[index]), 60)
    told = {"field": name, "kind": _KINDS[name], "found": found}
    if index is None:
        reason = phrase("This is not a record: “{field}” should be {kind}, not {found}.", **told)
    else:
        reason = phrase(
            "This is not a record: “{field}” should be {kind}, but {part} is {found}.",
            part=f"{name}[{index}]",
            **told,
        )
    return Unreadable(reason)
