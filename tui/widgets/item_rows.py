"""Things to do, one to a row, with a highlight that scrolls them."""

from collections.abc import Sequence
from functools import lru_cache

from engine.presentation.session.dialog_kinds import Item
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.palette import Colour, Look, Pen
from tui.art.text import fit, width_of

LEAPS = {"pageup": -10, "pagedown": 10, "home": -9999, "end": 9999}
"""How many rows each of these keys moves the highlight."""
WHEEL = 2

_LIT = Pen(Colour.BLACK, Colour.GOLD)
_MORE = Pen(Colour.GOLD, Colour.PANEL)

_Face = tuple[str, str, str, bool]
"""An item's key, label and detail, and whether it is a heading."""


class ItemRows:
    def __init__(self) -> None:
        self.items: Sequence[Item] = ()
        self._faces: tuple[_Face, ...] = ()
        self._live: list[int] = []
        self._at = self._top = 0

    @property
    def lit(self) -> Item | None:
        """None if there is nothing to choose."""
        return self.items[self._at] if self._live else None

    def offer(self, items: Sequence[Item]) -> bool:
        """Whether they look different.

        The highlight follows its item, so that Enter never lands on a newcomer's line.
        """
        usual = next((item.label for item in items if item.is_usual), None)
        was = self.items[self._at].label if self.items else usual
        faces = tuple((item.key, item.label, item.detail, item.act is None) for item in items)
        self.items, self._live = items, [index for index, item in enumerate(items) if item.act]
        if faces == self._faces:
            return False
        self._faces = faces
        self._at = min(
            self._live, key=lambda i: (items[i].label != was, abs(i - self._at)), default=0
        )
        return True

    def step(self, step: int) -> bool:
        """False, and no move, at either end."""
        place = self._live.index(self._at) + step if self._live else -1
        if is_within := 0 <= place < len(self._live):
            self._at = self._live[place]
        return is_within

    def enter(self, step: int) -> None:
        """Come in from above, with a step down, or from below."""
        if self._live:
            self._at = self._live[min(0, step)]

    def leap(self, rows: int) -> None:
        self._at = min(self._live, key=lambda i: abs(i - self._at - rows), default=0)

    def point_at(self, y: int) -> Item | None:
        """Light what this row of the sprite offers, if anything."""
        if self._top + y not in self._live:
            return None
        self._at = self._top + y
        return self.lit

    def sprite(self, width: int, height: int, look: Look, *, has_focus: bool) -> Sprite:
        # One line beyond the highlight stays in sight, so a heading does and so does "more".
        top = min(max(self._top, self._at + 2 - height), self._at - (height > 2))
        top = self._top = max(0, min(top, len(self.items) - height))
        indent = 4 if any(item.key for item in self.items) else 1
        lit = self._at - top if has_focus else None
        more = top > 0, top + height < len(self.items)
        return _sprite(self._faces[top : top + height], width, height, indent, lit, more, look)


@lru_cache(maxsize=128)
def _sprite(
    faces: tuple[_Face, ...],
    width: int,
    height: int,
    indent: int,
    lit: int | None,
    more: tuple[bool, bool],
    look: Look,
) -> Sprite:
    canvas = Canvas(blank(width, height, Pen(Colour.CREAM, Colour.PANEL)))
    for y, face in enumerate(faces):
        _draw(canvas, y, face, indent, y == lit, look)
    if more[0]:
        canvas.write(width - 1, 0, "▲", _MORE)
    if more[1]:
        canvas.write(width - 1, height - 1, "▼", _MORE)
    return canvas.sprite()


def _draw(canvas: Canvas, y: int, face: _Face, indent: int, lit: bool, look: Look) -> None:
    def pen(ink: Colour, bold: bool = False) -> Pen:
        return _LIT if lit else Pen(ink, Colour.PANEL, bold)

    (key, label, detail, is_heading), end = face, canvas.width - 1
    if is_heading:
        canvas.write(1, y, fit(label, end - 1, look), pen(Colour.SKY))
        return
    canvas.write(0, y, " " * canvas.width, pen(Colour.CREAM))
    canvas.write(1, y, key, pen(Colour.GOLD, bold=True))
    after = canvas.write(indent, y, fit(label, end - indent, look), pen(Colour.CREAM))
    detail = fit(detail, end - after - 2, look)
    canvas.write(end - width_of(detail), y, detail, pen(Colour.MUTED))
