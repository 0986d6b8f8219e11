"""Where everything lies. The cards come first, and the tabellone shrinks to make room for them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from tui.felt.stage import Box
from tui.games.tombola import board
from tui.games.tombola.cards import PRINTED, SQUEEZED, Format
from tui.games.tombola.grid import Style

_MOST = (150, 42)
_BESIDE_FROM = 66
"""The width from which the cards lie beside the tabellone, and not under it."""
_LARGE_FROM = (88, 27)
_BALL, _LARGE_BALL = 6, 10
_PRIZE_LIST = 6


class Layout(NamedTuple):
    call: Box
    board: Box
    board_style: Style
    prizes: Box
    near: Box
    people: Box
    """What the cards leave of the room that they were given."""
    centre: Box
    form: Format = SQUEEZED[-1]
    cards: tuple[Box, ...] = ()
    """Fewer than were asked for, if no more fit."""


@lru_cache(maxsize=512)
def layout(width: int, height: int, cards: int) -> Layout:
    whole = Box(0, 0, width, height).centred(min(width, _MOST[0]), min(height, _MOST[1]))
    plans = list(_beside(whole) if width >= _BESIDE_FROM else _under(whole))
    for forms in (PRINTED, SQUEEZED):
        for plan in plans:
            for form in forms:
                if _room_for(plan.people, form) >= cards:
                    return _dealt(plan, form, cards)
    plan, form = plans[-1], SQUEEZED[-1]
    return _dealt(plan, form, _room_for(plan.people, form))


def _beside(whole: Box) -> Iterator[Layout]:
    is_large = whole.width >= _LARGE_FROM[0] and whole.height >= _LARGE_FROM[1]
    style = board.LARGE if is_large else board.SMALL
    across, down = board.size_of(style)
    spare = whole.height - down
    ball = _LARGE_BALL if is_large and spare >= _LARGE_BALL else min(_BALL, spare)
    gap = int(spare >= ball + 2)
    left = Box(whole.x, whole.y + gap, across + 2, whole.height - gap)
    call, _, numbers, _, rest = _rows(left, ball, gap, down, 1)
    right = Box(left.right, left.y, whole.right - left.right - 1, left.height)
    if rest.height >= _PRIZE_LIST:
        prizes = rest.centred(across, rest.height)._replace(height=_PRIZE_LIST)
        near, _, cards = _rows(right, 1, 1)
    else:
        prizes, near, _, cards = _rows(right, 1, 1, gap)
    call = call.centred(across, ball) if is_large else call
    centre = left._replace(height=numbers.bottom - left.y)
    yield Layout(call, numbers.centred(across, down), style, prizes, near, cards, centre)


def _under(whole: Box) -> Iterator[Layout]:
    across, down = board.size_of(board.SMALL)
    for ball in (_BALL, 1):
        if whole.height >= ball + down + 1:
            call, near, numbers, prizes, cards = _rows(whole, ball, 1, down, 1)
            yield Layout(
                call, numbers.centred(across, down), board.SMALL, prizes, near, cards, whole
            )
    across, down = board.size_of(board.TINY)
    # With no row for them, the header has the prize and the log has who is near.
    for ball, lines in ((_BALL, 1), (2, 1), (1, 1), (1, 0)):
        call, prizes, near, rest = _rows(whole, ball, lines, lines)
        if rest.height >= down:
            tiny = Box(rest.right - across, rest.y + (rest.height > down), across, down)
            cards = rest._replace(width=rest.width - across - 1)
            yield Layout(call, tiny, board.TINY, prizes, near, cards, whole)


def _rows(box: Box, *heights: int) -> Sequence[Box]:
    """The box cut across into these heights, and what is left."""
    boxes, y = [], box.y
    for height in (*heights, box.height):
        boxes.append(Box(box.x, y, box.width, min(height, box.bottom - y)))
        y = boxes[-1].bottom
    return boxes


def _room_for(box: Box, form: Format) -> int:
    width, height = form.size
    return (box.width + 1) // (width + 1) * (box.height // height)


def _dealt(plan: Layout, form: Format, count: int) -> Layout:
    if not count:
        return plan
    room, (width, height) = plan.people, form.size
    rows = ceil(count / ((room.width + 1) // (width + 1)))
    columns = ceil(count / rows)
    across = width + (2 if columns * (width + 2) - 2 <= room.width else 1)
    down = height + (rows * (height + 1) - 1 <= room.height)
    left = room.centred((columns - 1) * across + width, 0).x
    boxes = tuple(
        Box(left + index % columns * across, room.y + index // columns * down, width, height)
        for index in range(count)
    )
    _, rest = _rows(room, boxes[-1].bottom + 1 - room.y)
    return plan._replace(people=rest, form=form, cards=boxes)
