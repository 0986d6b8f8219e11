"""How a window is shared out, and the status line."""

from functools import lru_cache
from typing import NamedTuple

from tui.art.canvas import Canvas, Sprite, blank
from tui.art.collage import Area
from tui.art.palette import Colour, Look, Pen
from tui.art.text import fit, width_of, wrap
from tui.felt.lettering import LIT, line, stacked

SMALLEST = (30, 8)
_SIDE_CHAT_FROM = (120, 30)
_CLOCK = 7
_STATUS_ROWS = 3
_SHORT = 20
"""Under this many rows, the log shrinks with the window."""
_MOST_FRAMED = 14
"""With more seats than this in a small window, the log gives up a row to the felt."""

_ROOM = Pen(Colour.MUTED, Colour.NIGHT)
CALM = Pen(Colour.CREAM, Colour.PANEL)
URGENT = LIT


class Window(NamedTuple):
    width: int
    height: int
    felt_width: int
    """The rest is the chat's."""
    felt_height: int
    log_height: int


def share_out(width: int, height: int, seats: int, notices: int = 0) -> Window:
    """In a short window, each of so many `notices` has a row more of the log."""
    side = min(max(32, width // 4), 60) if _at_least(width, height, _SIDE_CHAT_FROM) else 0
    crowded = seats > _MOST_FRAMED and 24 <= height < 30
    log = min(max(4, height // 8), 10) - crowded
    if height < _SHORT:
        log = min((height - 5) // 3 + notices, 4, height - 6)
    return Window(width, height, width - side, height - log - 3, log)


@lru_cache(maxsize=2048)
def areas(
    window: Window, tiles: tuple[Area, ...], log: int, status: int, typing: int
) -> tuple[Area, ...]:
    """The felt and its tiles, then header, chat, log, status, typing line and footer."""
    width, height, felt_width, _, _ = window
    foot = height - 1 - typing - status
    side = width - felt_width
    return (
        (0, 1, felt_width, foot - log - 1),
        *((x, y + 1, across, down) for x, y, across, down in tiles),
        (0, 0, width, 1),
        (felt_width, 1, side, foot - 1 if side else 0),
        (0, foot - log, felt_width, log),
        (0, foot, width, status),
        (0, foot + status, width, typing),
        (0, height - 1, width, 1),
    )


def too_small(width: int, height: int) -> bool:
    return not _at_least(width, height, SMALLEST)


def _at_least(width: int, height: int, least: tuple[int, int]) -> bool:
    return width >= least[0] and height >= least[1]


@lru_cache(maxsize=2048)
def status_line(
    width: int, rows_free: int, text: str, clock: str | None, pen: Pen, look: Look
) -> Sprite:
    """One row, and more from the log's if it must. Unless the clock is None, it has room kept."""
    most = max(1, min(_STATUS_ROWS, rows_free))
    room = width - 2 - (_CLOCK if clock is not None else 0)
    while True:
        *rows, last = wrap(text, width - 2)
        rows += wrap(last, room)
        if len(rows) <= most or ". " not in text:
            break
        text = text[: text.rindex(". ") + 1]  # Whole sentences go before one is cut.
    if len(rows) > most:
        rows[most - 1 :] = [fit(" ".join(rows[most - 1 :]), room, look)]
    ends = [*[""] * (len(rows) - 1), f"{clock or ''} "]
    return stacked(
        line((f" {row}{' ' * (width - 1 - width_of(row + end))}{end}", pen))
        for row, end in zip(rows, ends, strict=True)
    )


@lru_cache(maxsize=16)
def note(width: int, height: int, text: str) -> Sprite:
    """A window with nothing in it but a sentence."""
    canvas = Canvas(blank(width, height, _ROOM))
    for y, row in enumerate(wrap(text, max(2, width))):
        canvas.write(0, y, row, _ROOM)
    return canvas.sprite()
