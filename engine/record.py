"""A finished game as one JSON object: writing it, and reading it however it was saved."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from engine.games.match import AnyGame
from engine.games.protocol import Event, TableTalk
from engine.phrases import Refused, phrase
from engine.shuffle import FairShuffle

__all__ = [
    "FORMAT",
    "Fairness",
    "Record",
    "Unreadable",
    "dump_record",
    "make_record",
    "read_records",
]

FORMAT = 1
LARGEST_RECORD = 16 * 1024 * 1024
"""In bytes of UTF-8."""
_GAP = re.compile(r"[\s\ufeff]*")
"""Between records. Files joined end to end leave their byte order marks there."""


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
    records = [_record(fields) for fields in _objects(_text(data))]
    if not records:
        raise Unreadable(phrase("The file is empty: it holds no record."))
    return records


def _text(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise Unreadable(phrase("The file is cut off, or is not UTF-8 or UTF-16 text.")) from None


def _objects(text: str) -> Iterator[Any]:
    decoder, start = json.JSONDecoder(), 0
    while (gap := _GAP.match(text, start)) and (start := gap.end()) < len(text):
        fields, start = decoder.raw_decode(text, start)
        yield fields


def _record(fields: Any) -> Record:
    return msgspec.convert(fields, Record)
