"""Buttons on the felt. The arrows choose one, and Space presses it."""

from functools import lru_cache
from typing import NamedTuple

from engine.games.protocol import Move
from engine.presentation.words.lines import KeyHint
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.palette import Colour, Look, Pen
from tui.art.text import fit, width_of
from tui.felt.lettering import LIT, PLAIN, slab, stacked
from tui.felt.stage import Box, ClickTarget

_UNLIT = Pen(Colour.BLACK, Colour.STOCK, standout=True)
_UNLIT_FLAT = Pen(Colour.CREAM, Colour.BLUE, bold=True, standout=True)
"""With no margin, a button the colour of the cards would run into them."""
_WIDEST_COLUMN, _LEAST_COLUMN = 18, 15


class FeltButton(NamedTuple):
    label: str
    does: Move | str
    """A move, or the name of an action."""
    key: str = ""
    lit: bool = False


class ButtonRow(NamedTuple):
    sprite: Sprite
    targets: tuple[ClickTarget, ...]
    """From the sprite's corner."""

    def targets_at(self, x: int, y: int) -> list[ClickTarget]:
        return [ClickTarget(box.moved(x, y), does) for box, does in self.targets]


@lru_cache(maxsize=512)
def button(
    rows: tuple[str, ...], width: int, look: Look, *, lit: bool = True, tall: bool = True
) -> Sprite:
    """A `tall` one has half a row of margin above and below."""
    pen = LIT if lit else _UNLIT if tall else _UNLIT_FLAT
    face = slab((fit(row, width, look) for row in rows), width, pen, look)
    return face if tall else face.rows(1, -1)


@lru_cache(maxsize=1024)
def button_row(buttons: tuple[FeltButton, ...], most: int, look: Look, *, tall: bool) -> ButtonRow:
    """At most `most` wide. The key gives way first, then the last buttons."""
    keyed = [f"[{each.key}] {each.label}" if each.key else each.label for each in buttons]
    bare = [each.label for each in buttons]
    ways = [
        [f"  {text}  " for text in keyed],
        [f" {text} " for text in keyed],
        *([f" {text} " for text in bare[:count]] for count in range(len(bare), 0, -1)),
    ]
    texts = next((way for way in ways if width_of(" ".join(way)) <= most), ways[-1])
    canvas = Canvas(blank(min(most, width_of(" ".join(texts))), 3 if tall else 1, PLAIN))
    x, targets = 0, []
    for each, text in zip(buttons, texts, strict=False):
        if each.lit and len(buttons) > 1:
            text = text.replace(f" {text.strip()} ", _pointed(text.strip(), each))
        face = button((text,), min(most, width_of(text)), look, lit=each.lit, tall=tall)
        canvas.place(x, 0, face)
        targets.append(ClickTarget(Box(x, 0, face.width, face.height), each.does))
        x += face.width + 1
    return ButtonRow(canvas.sprite(), tuple(targets))


@lru_cache(maxsize=256)
def button_column(
    buttons: tuple[FeltButton, ...], most: int, look: Look, *, tall: bool
) -> ButtonRow:
    """One under the other. A button that is alone has its key on a second row."""
    width = min(most, max(_LEAST_COLUMN, most - 2), _WIDEST_COLUMN)
    faces, targets = [], list[ClickTarget]()
    for each in buttons:
        keyed = f"[{each.key}] {each.label}" if each.key else each.label
        text = keyed if width_of(keyed) < width else each.label
        text = _pointed(text, each).rstrip() if each.lit else text
        rows = (each.label, f"[{each.key}]") if len(buttons) == 1 else (text,)
        faces.append(face := button(rows, width, look, lit=each.lit, tall=tall))
        targets.append(
            ClickTarget(Box(0, len(targets) * face.height, width, face.height), each.does)
        )
    return ButtonRow(stacked(faces), tuple(targets))


def _pointed(text: str, button: FeltButton) -> str:
    """With no colour, nothing else tells which of several is selected."""
    return f"▶{text}{' ' if button.key else '◀'}"


def buttons_for(offered: tuple[KeyHint, ...], *actions: str) -> tuple[FeltButton, ...]:
    """Those of these actions that are on offer. The one that Space presses is lit."""
    hints = {hint.action: hint for hint in offered}
    found = [hints[action] for action in actions if action in hints]
    return tuple(FeltButton(hint.label, hint.action, hint.key, hint.rank == 0) for hint in found)
