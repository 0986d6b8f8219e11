"""A finished game as one JSON object: writing it, and reading it however it was saved."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.encodings import decoder_for
from engine.games import AnyGame, find_game
from engine.games.protocol import Event, TableTalk
from engine.phrases import Phrase, Refused, excerpt, phrase
from engine.shuffle import FairShuffle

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
    return list(stream_records(io.BytesIO(data).read))


def stream_records(read: Callable[[int], bytes]) -> Iterator[Record]:
    """The same from a binary file's `read`, one at a time: the file may be of any length."""
    found = False
    for value in _values(_text_reader(read)):
        for fields in value if isinstance(value, list) else (value,):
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


def _values(read_text: Callable[[int], str]) -> Iterator[Any]:
    """JSON values in a row, holding little more than one of them at a time."""
    text, start, lines_dropped = "", 0, 0
    while True:
        if parsed := _parse(text, start, lines_dropped):
            value, end = parsed
            _check_size(text[start:end])
            start = end
            yield value
            continue
        lines_dropped += text.count("\n", 0, start)
        text, start = text[start:], 0
        _check_size(text)
        # Doubling keeps a long record from being parsed over and over.
        more = read_text(max(_CHUNK, len(text)))
        if not more and _GAP.fullmatch(text):
            return
        if not more:
            raise Unreadable(phrase("The record is cut off before its end: save it again."))
        text += more


def _parse(text: str, start: int, lines_dropped: int) -> tuple[Any, int] | None:
    """The next value and where it ends, or nothing if the text stops short of that."""
    gap = _GAP.match(text, start)
    assert gap
    try:
        if text[gap.end() : gap.end() + 1] not in "{[":
            raise Unreadable(_broken(lines_dropped, json.JSONDecodeError("", text, gap.end())))
        return json.JSONDecoder().raw_decode(text, gap.end())
    except RecursionError:
        raise Unreadable(phrase("The file is nested too deeply to be a record.")) from None
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or _STUMP.fullmatch(text, error.pos):
            return None
        raise Unreadable(_broken(lines_dropped, error)) from None
    except ValueError:
        raise Unreadable(phrase("The file holds a number too long to be in a record.")) from None


def _broken(lines_dropped: int, error: json.JSONDecodeError) -> Phrase:
    return phrase(
        "This is not a record, or it is cut off: its JSON breaks at line {line}, column {column}.",
        line=lines_dropped + error.lineno,
        column=error.colno,
    )


def _check_size(text: str) -> None:
    if len(text.encode()) > LARGEST_RECORD:
        raise Unreadable(phrase("The record is too large: the limit is 16 MiB."))


def _record(fields: Any) -> Record:
    version = fields.get("format") if isinstance(fields, dict) else None
    if isinstance(version, int) and version != FORMAT:
        raise Unreadable(
            phrase(
                "The record is in format {format}, and this Tavolata reads format {known}: "
                "use a newer version.",
                format=excerpt(str(version)),
                known=FORMAT,
            )
        )
    try:
        record = msgspec.convert(fields, Record, strict=False)
        # JSON can spell half a character, which can be neither hashed nor printed.
        msgspec.json.encode((record.players, record.fairness, record.id))
        game = find_game(record.game)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        reason = phrase("This is not a record: {why}.", why=excerpt(str(error), 120))
        raise Unreadable(reason) from None
    except Refused as refusal:
        raise Unreadable(refusal.reason) from None
    return replace(record, game=game.name)
