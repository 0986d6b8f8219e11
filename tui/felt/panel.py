"""Lines in the middle of the felt, of which the least important go when there is no room."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.art.canvas import Sprite
from tui.art.palette import Colour, Pen
from tui.art.text import width_of
from tui.felt.buttons import ButtonRow
from tui.felt.lettering import PLAIN, paragraphs
from tui.felt.stage import Box, ClickTarget, Piece

WIDEST = 72


class PanelRow(NamedTuple):
    rank: int
    """The higher it is, the sooner this is left out."""
    content: str | Sprite | ButtonRow = ""
    pen: Pen = PLAIN
    does: str = ""
    """The action that a click on it stands for."""
    spot: str = ""
    """A name by which to find where it was put."""


class Panel(NamedTuple):
    pieces: tuple[Piece, ...]
    targets: list[ClickTarget]
    spots: dict[str, Box]


def panel(box: Box, entries: Sequence[PanelRow], least: int = 0, *, flush: bool = False) -> Panel:
    """In the middle of the box, as if it were at `least` so many rows high; or `flush` left."""
    width = min(box.width, WIDEST)
    sprites = [_sprite(entry, width, flush) for entry in entries]
    kept: set[int] = set()
    height = 0
    for rank in sorted({entry.rank for entry in entries}):
        together = [index for index, entry in enumerate(entries) if entry.rank == rank]
        needs = sum(sprites[index].height for index in together)
        if height + needs <= box.height or not kept:
            kept.update(together)
            height += needs
    pieces, targets, spots = [], [], {}
    y = max(box.y, box.centred(width, max(height, least)).y)
    for index in sorted(kept):
        (_, content, _, does, spot), sprite = entries[index], sprites[index]
        at = Box(box.x if flush else box.centred(sprite.width, 1).x, y, sprite.width, sprite.height)
        if content and at.bottom <= box.bottom:
            pieces.append(Piece(at.x, y, sprite))
            if isinstance(content, ButtonRow):
                targets += content.targets_at(at.x, y)
            elif does:
                targets.append(ClickTarget(at, does))
            elif spot:
                spots[spot] = at
        y = at.bottom
    return Panel(tuple(pieces), targets, spots)


def _sprite(entry: PanelRow, width: int, flush: bool) -> Sprite:
    if isinstance(entry.content, str):
        if flush:
            width = min(width, width_of(entry.content) + 2 * (entry.pen.paper is not Colour.FELT))
        return paragraphs(width, (entry.content, entry.pen))
    return entry.content.sprite if isinstance(entry.content, ButtonRow) else entry.content
