"""`tavolata verify`: check records against the rules and the shuffle."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from engine import verify as engine
from engine.games import find_game
from engine.games.protocol import Outcome
from engine.phrases import excerpt, phrase
from engine.record import Record, Unreadable, stream_records
from server.commands.output import show

_SOUND, _UNSOUND = 0, 1


def verify(file: Annotated[Path, Parameter(allow_leading_hyphen=True)], /) -> int:
    """Check a record, or one a line, against the rules and the shuffle.

    Exits with 0 if all are sound, 1 if any is not, and 2 if the file cannot be read.

    Parameters
    ----------
    file
        The file, or - for standard input.
    """
    checked = unsound = 0
    verdict = ""
    for checked, record in enumerate(_stream(file), start=1):
        try:
            verdict = _sound(record)
        except engine.Unsound as fault:
            unsound += 1
            show(f"Record {checked} is unsound. {fault.reason}")
    if checked > 1 and unsound:
        show(f"Unsound: {unsound:,} of {checked:,} records.")
    elif checked > 1:
        show(f"Sound: all {checked:,} records follow from their seeds, cuts and rules.")
    elif not unsound:
        show(verdict)
    return _UNSOUND if unsound else _SOUND


def load_records(path: Path) -> list[Record]:
    """Every record in the file, or on standard input for `-`. Raises `Unreadable`."""
    return list(_stream(path))


def _stream(path: Path) -> Iterator[Record]:
    try:
        if str(path) == "-":
            yield from stream_records(sys.stdin.buffer.read)
        else:
            with path.expanduser().open("rb") as file:
                yield from stream_records(file.read)
    except OSError as error:
        reason = phrase(
            "Cannot read {path}: {why}.", path=excerpt(str(path), 200), why=error.strerror
        )
        raise Unreadable(reason) from None


def _who_won(record: Record, outcome: Outcome) -> str:
    *others, last = (excerpt(record.players[seat]) for seat in outcome.winners)
    if others:
        return f"{', '.join(others)} and {last} share {outcome.prize or 'the win'}."
    return f"{last} wins {outcome.prize}." if outcome.prize else f"{last} wins."


def _sound(record: Record) -> str:
    outcome = engine.verify(record)
    cuts = [
        f"Cut {number}: {excerpt(cut, 300)}" for number, cut in enumerate(record.fairness.cuts, 1)
    ]
    return "\n".join(
        [
            f"Sound: {find_game(record.game).title}, {len(record.players)} players. "
            f"{_who_won(record, outcome)}",
            f"Commitment: {record.fairness.commitment}",
            *(cuts or ["Nobody cut the deck."]),
            "The commitment and the cuts should be those that the table showed before the game.",
        ]
    )
