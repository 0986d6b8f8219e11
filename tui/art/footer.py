"""The footer of every screen: the keys that work now, and where each can be clicked."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.presentation.words.lines import KeyHint
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.palette import Colour, Pen
from tui.art.text import width_of

_NARROW = 60
_GAP = 2
_PLAIN_KEYS = ("←→", "?")
"""These can be understood without their labels."""
_KEY = Pen(Colour.GOLD, Colour.NIGHT, bold=True)
_LABEL = Pen(Colour.MUTED, Colour.NIGHT)
_IDLE = Pen(Colour.BROWN, Colour.NIGHT)


class _Placed(NamedTuple):
    x: int
    y: int
    hint: KeyHint


class Footer(NamedTuple):
    sprite: Sprite
    placed: tuple[_Placed, ...]

    def action_at(self, column: int, row: int = 0) -> str | None:
        for x, y, hint in self.placed:
            if y == row and x <= column < x + _width(hint):
                return hint.action or None
        return None


@lru_cache(maxsize=1024)
def footer(width: int, hints: tuple[KeyHint, ...]) -> Footer:
    """One row: the hints in their order, less those of high rank for which there is no room."""
    if width < _NARROW:
        hints = tuple(
            hint._replace(key=hint.key.replace("ctrl+", "^"), label=hint.short or hint.label)
            for hint in hints
        )
    kept, spare = dict[KeyHint, KeyHint](), width
    for hint in sorted(hints, key=lambda hint: hint.rank):
        ways = (hint, hint._replace(label="")) if hint.key in _PLAIN_KEYS else (hint,)
        if way := next((way for way in ways if _width(way) + _GAP <= spare + 1), None):
            kept[hint] = way
            spare -= _width(way) + _GAP
    gap = _GAP + (spare >= len(kept))
    return _painted(width, _flow((kept[hint] for hint in hints if hint in kept), width, gap))


@lru_cache(maxsize=256)
def page_footer(width: int, hints: tuple[KeyHint, ...], *, may_wrap: bool) -> Footer:
    """Every hint, on as many rows as that takes; or one row that keeps the last, the way out."""
    if may_wrap or not hints:
        return _painted(width, _flow(hints, width - 1, _GAP))
    return footer(width, (*hints[:-1], hints[-1]._replace(rank=-1)))


def _flow(hints: Iterable[KeyHint], end: int, gap: int) -> Iterator[_Placed]:
    x, y = 1, 0
    for hint in hints:
        if x > 1 and x + _width(hint) > end:
            x, y = 1, y + 1
        yield _Placed(x, y, hint)
        x += _width(hint) + gap


def _painted(width: int, flow: Iterable[_Placed]) -> Footer:
    placed = tuple(flow)
    canvas = Canvas(blank(width, placed[-1].y + 1 if placed else 1, _LABEL))
    for x, y, hint in placed:
        key, label = (_KEY, _LABEL) if hint.action else (_IDLE, _IDLE)
        canvas.write(canvas.write(x, y, hint.key, key), y, f" {hint.label}", label)
    return Footer(canvas.sprite(), placed)


def _width(hint: KeyHint) -> int:
    return width_of(f"{hint.key} {hint.label}".rstrip())
