"""A tableau cut into parts, and each beat as the parts that it changes.

Both are made once for all who share a view and a language.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from engine.games import AnyGame
from engine.games.match import Beat
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import Motion, Part, Seat, seat_spot
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Kind, Line, Names

Parts = Mapping[str, object]
"""What a page shows, by name. None takes a part away."""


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
    parts: Parts


class TableauParts:
    """Compared by identity, so that it costs nothing as a cache key."""

    __slots__ = ("parts",)

    def __init__(self, parts: Parts) -> None:
        self.parts = parts


BARE = TableauParts({})


def sentences(
    lines: Iterable[Line], event: object, game: AnyGame | None, lang: Language
) -> Iterator[Sentence]:
    """Those that tell of one event."""
    pays = False
    if game and isinstance(event, Beat):
        pays = tableau_of(game).is_payment(event.event, event.view, lang)
    for line in lines:
        is_payment = pays and line.kind is Kind.GAME
        yield Sentence(line.text, line.kind.name.lower(), line.speaker, is_payment)


def changes(before: Parts, after: Parts) -> dict[str, object]:
    changed = {
        name: part
        for name, part in after.items()
        if (old := before.get(name)) is not part and old != part
    }
    if gone := before.keys() - after.keys():
        changed |= dict.fromkeys(sorted(gone))
    return changed


@lru_cache(maxsize=2048)
def felt_of(game: AnyGame, view: object, names: Names, lang: Language) -> TableauParts:
    tableau = tableau_of(game).lay(view, names, lang)
    return TableauParts(
        {
            **{seat_spot(number): _as_sent(seat) for number, seat in enumerate(tableau.seats)},
            "piles": tableau.piles,
            "centre": tableau.centre,
            "board": tableau.board,
            "prizes": tableau.prizes,
            "headline": tableau.headline,
            "verdict": tableau.verdict,
        }
    )


@lru_cache(maxsize=2048)
def _as_sent(seat: Seat) -> Seat:
    return replace(seat, status=None)


@lru_cache(maxsize=512)
def step(
    before: TableauParts,
    after: TableauParts,
    mine: tuple[tuple[str, object], ...],
    game: AnyGame,
    beat: Beat,
    names: Names,
    lines: tuple[Line, ...],
    lang: Language,
) -> msgspec.Raw:
    """`mine` are the changes that one viewer alone is sent. Most games have none."""
    tableau, event, view = tableau_of(game), beat.event, beat.view
    motions = *tableau.motions(event, view, lang), *tableau.spoken(event, view, names, lang)
    parts = changes(before.parts, after.parts) | dict(mine)
    parts["meanwhile"] = words_of(game).meanwhile(beat.event, names, lang)
    told = tuple(sentences(lines, beat, game, lang))
    return msgspec.Raw(encode(Step(round(beat.seconds, 2), motions, told, parts)))
