"""A tableau cut into parts, and each beat as the parts that it changes.

Both are made once, as a spectator has them. A page with a hand lays its own seats over that.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from engine.games.match import Beat
from engine.hub import News, TableView
from engine.presentation.narration.overview import names_at
from engine.presentation.sharing import once_for_all
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import Motion, Part, Seat, Tableau, seat_spot
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Kind, Line

Parts = Mapping[str, object]
"""What a page shows, by name. None takes a part away."""
Events = tuple[News | Beat, ...]

BARE: Parts = {}
_KINDS = {kind: kind.name.lower() for kind in Kind}


def _as_text(value: object) -> str:
    """A `CopyLine`, or any other kind of line."""
    if not isinstance(value, str):
        raise NotImplementedError(f"A page cannot be sent a {type(value).__name__}")
    return str(value)


encode = msgspec.json.Encoder(enc_hook=_as_text).encode


class Sentence(Part, frozen=True):
    text: str
    kind: str
    speaker: str = ""
    is_payment: bool = False


class Step(Part, frozen=True):
    seconds: float
    motions: tuple[Motion, ...]
    lines: tuple[Sentence, ...]
    parts: dict[str, object]


class Steps(NamedTuple):
    each: list[Step]
    encoded: msgspec.Raw
    felt: Parts
    """After the last."""


class _Telling(NamedTuple):
    """One beat. Its step has yet to be given what it changes on the felt."""

    step: Step
    seats: tuple[Seat, ...]
    felt: Parts


def beats_in(events: Events) -> list[Beat]:
    return [event for event in events if type(event) is Beat]


def sentences(lines: Iterable[Line], *, is_payment: bool = False) -> list[Sentence]:
    """Those that tell of one event."""
    return [
        Sentence(each.text, _KINDS[each.kind], each.speaker, is_payment and each.kind is Kind.GAME)
        for each in lines
    ]


def changes(before: Parts, after: Parts) -> dict[str, object]:
    if before is after:
        return {}
    changed = {
        name: part
        for name, part in after.items()
        if (old := before.get(name)) is not part and old != part
    }
    if before.keys() != after.keys():
        changed |= dict.fromkeys(sorted(before.keys() - after.keys()))
    return changed


@once_for_all
def steps_of(
    felt: Parts, events: Events, public: Events, table: TableView, lang: Language
) -> Steps:
    """From this felt on, without anyone's own grids. `public` are a spectator's events."""
    tableau, steps = tableau_of(table.game), []
    for beat, (step, seats, after) in zip(
        beats_in(events), _told_to_all(public, table, lang), strict=True
    ):
        if events is not public:
            own = tableau.own_seats(beat.event, beat.view, seats, lang)
            if own is None:
                step, _, after = _telling(beat, table, lang)
            else:
                after = {**after, **{seat_spot(number): own[number] for number in own}}
        steps.append(replace(step, parts=changes(felt, after) | step.parts))
        felt = after
    return Steps(steps, msgspec.Raw(encode(steps)), felt)


@once_for_all
def _told_to_all(events: Events, table: TableView, lang: Language) -> list[_Telling]:
    return [_telling(beat, table, lang) for beat in beats_in(events)]


def _telling(beat: Beat, table: TableView, lang: Language) -> _Telling:
    tableau, words, names = tableau_of(table.game), words_of(table.game), names_at(table)
    event, view = beat.event, beat.view
    motions = *tableau.motions(event, view, lang), *tableau.spoken(event, view, names, lang)
    lines = words.narrate(event, view, names, lang)
    told = sentences(lines, is_payment=tableau.is_payment(event, motions))
    parts: dict[str, object] = {"meanwhile": words.meanwhile(event, names, lang)}
    laid = tableau.lay(view, names, lang)
    step = Step(round(beat.seconds, 2), motions, tuple(told), parts)
    return _Telling(step, laid.seats, parts_of(laid))


@once_for_all
def felt_at(table: TableView, view: object, lang: Language) -> Parts:
    return parts_of(tableau_of(table.game).lay(view, names_at(table), lang))


def parts_of(tableau: Tableau) -> Parts:
    parts: dict[str, object] = {
        seat_spot(number): _without_status(seat) if seat.status else seat
        for number, seat in enumerate(tableau.seats)
    }
    return parts | {
        "piles": tableau.piles,
        "centre": tableau.centre,
        "board": tableau.board,
        "prizes": tableau.prizes,
        "headline": tableau.headline,
        "verdict": tableau.verdict,
    }


@lru_cache(maxsize=2048)
def _without_status(seat: Seat) -> Seat:
    return replace(seat, status=None)
