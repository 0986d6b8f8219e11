"""Where the seats, the middle and my hand go, and how large the cards are."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from tui.art.cards import HELD, AnySize, CardSize
from tui.art.palette import Look
from tui.felt.cloth import railed_cloth
from tui.felt.plaques import Plaque
from tui.felt.ring import Seating, along_the_top
from tui.felt.stage import Box, Stage

_TINY, _SMALL, _MEDIUM, _LARGE = CardSize
_LEAST_STEP: dict[AnySize, int] = {_TINY: 3, _SMALL: 4, HELD: 6, _MEDIUM: 8, _LARGE: 11}
"""Columns from one card to the next, for both to be read."""
_SIZES: tuple[tuple[AnySize, AnySize], ...] = (
    (_LARGE, _MEDIUM),
    (_MEDIUM, _MEDIUM),
    (_MEDIUM, HELD),
    (HELD, HELD),
    (HELD, _SMALL),
    (_SMALL, _SMALL),
    (_SMALL, _TINY),
    (_TINY, _TINY),
)
"""Of the cards in my hand and of those in the middle, the most generous first."""
_LARGEST = (132, 42)
_LEAST_RING = 70
_PLAQUE = (17, 3)
_ROUND_THE_CARDS = 7
"""Rows: the top plaque, two by which a trick is staggered, the hand's numbers, and my plaque."""
_MY_PLAQUE, _RAIL = 26, 7
_NOWHERE = Box(0, 0, 0, 0)


class Plan(Struct, frozen=True, cache_hash=True):
    """A box with no height has no room."""

    places: Seating
    middle: Box
    size: AnySize
    """Of the cards in the middle."""
    hand: Box
    hand_size: AnySize
    numbers: Box
    """The row over the hand, into which a chosen card rises."""
    button: Box
    stock: Box
    sides: Box = _NOWHERE
    cards: tuple[Box, ...] = ()
    """By seat, where the cards that it holds are seen. Only round a table."""


def plan_of(stage: Stage, me: int, most: int, plaques: Sequence[Plaque], eye: int | None) -> Plan:
    """For hands of so many cards at `most`."""
    ring = _ring(stage.width, stage.height, len(plaques), me, most, stage.look)
    if ring:
        return ring
    rows = max(1, min(3, (stage.height - 4) // 2))
    return _listed(along_the_top(stage, plaques, eye, rows), most)


def fits(count: int, size: AnySize, width: int) -> bool:
    """In one row. The last of some tiny cards can do without its margin."""
    return (count - 1) * _LEAST_STEP[size] + size.width - (size is _TINY) <= width


@lru_cache(maxsize=1024)
def _ring(width: int, height: int, seats: int, me: int, most: int, look: Look) -> Plan | None:
    room, (across, down) = Box(0, 0, width, height).within(*_LARGEST), _PLAQUE
    between = room.width - 2 * (across if seats > 2 else _RAIL + 6)
    for hand_size, size in _SIZES[:5] if width >= _LEAST_RING else ():
        spare = room.height - _ROUND_THE_CARDS - hand_size.height - size.height
        if spare >= 0 and fits(most, hand_size, room.width) and fits(seats, size, between):
            break
    else:
        return None
    is_framed = spare >= down - 1
    top, foot = room.split(down if is_framed else 1)
    top, hand = top.split(hand_size.height)
    top, numbers = top.split(1)
    # With room, the stock is larger, and the middle keeps clear of the corners.
    is_tall = spare >= HELD.height + down - 2
    corner = (room.width - across) // 2 - _RAIL
    stock = Box(room.x + _RAIL + is_tall, room.y + 2, corner, (HELD if is_tall else _SMALL).height)
    middle = top.split(top.bottom - (stock.bottom if is_tall else top.y + down))[1]
    middle = middle.within(between, room.height)
    corner = corner if is_tall else min(corner, room.width // 2 - _RAIL - size.width - 2)
    sides = Box(room.right - _RAIL - is_tall - corner + 1, stock.y, corner - 1, stock.height)
    mine = foot.centred(across if is_framed else _MY_PLAQUE, foot.height)
    if not is_framed:
        mine = mine._replace(x=room.middle[0] - mine.width - 4)
    boxes, cards = [mine], [hand]
    for place in range(1, seats):
        if 2 * place == seats:
            boxes.append(box := top.centred(across, down)._replace(y=top.y))
            cards.append(Box(box.right + 1, box.y, room.right - box.right - 1, 1))
            continue
        on_a_side, from_the_top = (seats - 1) // 2, (abs(2 * place - seats) - 1) // 2
        step = down + (middle.height > 9)
        y = max(stock.bottom, middle.middle[1] - on_a_side * step // 2) + from_the_top * step
        boxes.append(box := Box(room.right - across if 2 * place < seats else room.x, y, *_PLAQUE))
        rows = min(2 if on_a_side == 1 else step - down, numbers.y - box.bottom)
        cards.append(Box(box.x + 1, box.bottom, across - 2, max(0, rows)))
    table = room.centred(room.width - 6, room.height - 1)._replace(y=room.y + 1)
    table = table._replace(height=table.height - is_framed)
    cloth = railed_cloth(width, height, table, min(table.height, table.width // 10), look)
    by_seat = [(seat - me) % seats for seat in range(seats)]
    centre = middle._replace(height=foot.y - middle.y).within(room.width - 2 * across, height)
    return Plan(
        Seating(cloth, tuple(boxes[place] for place in by_seat), centre),
        middle,
        size,
        hand,
        hand_size,
        numbers,
        foot._replace(x=mine.right + 1, width=room.right - mine.right - 2),
        stock,
        sides,
        tuple(cards[place] for place in by_seat),
    )


@lru_cache(maxsize=1024)
def _listed(places: Seating, most: int) -> Plan:
    """Rows that the cards leave go to the hand's numbers, the button and the middle, in turn."""
    room = places.centre
    for hand_size, size in _SIZES[2:]:
        in_one = fits(most, hand_size, room.width - 3 * (hand_size is _TINY))
        rows = hand_size.height * (1 if in_one else 2)
        spare = room.height - rows - size.height
        has_margin = spare >= min(2, size.height // 2)
        if has_margin and (in_one or fits((most + 1) // 2, hand_size, room.width)):
            break
    top, button = room.split(int(spare > 2))
    top, hand = top.split(rows if spare >= 0 else min(1, top.height))
    # Tiny cards in the middle have more need of a second row.
    top, numbers = top.split(int(spare > (hand_size is _TINY) and rows == hand_size.height))
    stock = Box(top.x + (top.height > 1), top.y, 7, top.height)
    middle = top._replace(x=stock.right, width=top.right - stock.right)
    return Plan(places, middle, size, hand, hand_size, numbers, button, stock)
