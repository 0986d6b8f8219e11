"""Where everyone sits: round the table, or in a list when the window is too small for that."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.presentation.words.language import Language
from tui.art.canvas import Sprite
from tui.art.cards import CardSize
from tui.art.palette import Look
from tui.art.text import centre, width_of
from tui.felt.cloth import bare_cloth, railed_cloth
from tui.felt.lettering import QUIET, line
from tui.felt.plaques import Plaque, plaque_sprite, tags_of
from tui.felt.stage import Arrangement, Box, ClickTarget, Piece, Point, Sitter, Stage

_LARGEST = (150, 46)
"""Beyond this a table gains nothing, and the eye has too far to go."""
_LEAST_CENTRE = (34, 10)
_SHAPES = ((24, 4), (20, 4), (20, 3), (17, 3), (24, 1), (21, 1), (19, 1))
"""Plaques, the most generous first."""
_BESIDE_LIST = 15
_WIDEST_LIST = 32
_ROWS_OVER_PANEL = 4
"""More people than this are listed in two columns, unless the window is tall."""
_AIRY = 8
_SEAT_WIDTH, _WITH_A_TAG, BESIDE_A_VALUE = 15, 22, 8
"""Along the top."""
_STRIP = (6, 4)
"""The felt in front of the seats, where their cards lie on a large table."""
_LEAST_WITHIN = (57, 18)


class Seating(NamedTuple):
    cloth: Sprite
    boxes: tuple[Box, ...]
    """By seat. Seats that a list has no room for all have the box of its "more" line."""
    centre: Box
    """The felt between the seats."""
    listed: bool = False
    hidden: frozenset[int] = frozenset()
    cards: tuple[Box, ...] = ()
    """By seat, where its card lies on the felt, if it does."""

    @property
    def size(self) -> tuple[int, int]:
        """Of a plaque."""
        return next((box[2:] for box in self.boxes if box.width), (_SEAT_WIDTH, 1))

    @property
    def clear(self) -> Box:
        """What the seats' cards leave of the centre."""
        return _inside(self.centre) if self.cards else self.centre

    def before(self, seat: int, reach: int = 1) -> Point:
        """Where things set off from a seat, and arrive: `reach` rows in from its plaque."""
        box, centre = self.boxes[seat], self.centre
        x, y = box.middle
        if self.cards:
            return self.cards[seat].middle
        if self.listed:
            return x + 5 - 3 * reach, y
        if box.right <= centre.x and centre.y - 2 <= y < centre.bottom + 3:
            return box.right + 2 * reach, y
        if box.x >= centre.right and centre.y - 2 <= y < centre.bottom + 3:
            return box.x - 2 * reach, y
        return x, box.bottom + reach if y < centre.y else box.y - reach


def seating(
    stage: Stage,
    focus: int | None = None,
    rows: int = 0,
    order: Iterable[int] = (),
    *,
    lays_cards: bool = False,
) -> Seating:
    """The ring if it fits. If not, a list in this `order` that keeps me and `focus` in view.

    A list leaves a strip for one card beside it. Or it leaves at least so many `rows` below it,
    and then it keeps the host in view too.
    """
    width, height, seats = stage.width, stage.height, len(stage.sitters)
    if ring := _ring(width, height, seats, stage.me, stage.look, lays_cards):
        return ring
    order = tuple(order) or range(seats)
    if not rows:
        return _list(width, height, seats, in_view(order, height, stage.me, focus), 0)
    columns = 1 if seats <= max(_ROWS_OVER_PANEL, height - max(rows, _AIRY)) else 2
    shown = in_view(order, columns * (height - rows), stage.me, focus)
    for host in (seat for seat in range(seats) if stage.sitters[seat].role and seat not in shown):
        gives_way = next(seat for seat in shown if seat not in (stage.me, focus))
        shown = tuple(sorted({*shown, host} - {gives_way}))
    return _list(width, height, seats, shown, columns)


def along_the_top(
    stage: Stage, plaques: Sequence[Plaque], focus: int | None, most_rows: int
) -> Seating:
    """For a cramped stage: as many as fit, and always me and `focus`. An amount is never cut."""
    seats, width, me = len(stage.sitters), stage.width, stage.me
    is_tagged = any(sitter.absence for sitter in stage.sitters)
    for_names = max(2, width // (_WITH_A_TAG if is_tagged else _SEAT_WIDTH))
    widest = max((width_of(plaque.brief or plaque.value) for plaque in plaques), default=0)
    columns = max(1, min(seats, for_names, width // (widest + BESIDE_A_VALUE)))
    rows = min(most_rows, -(-seats // columns))
    if rows * columns >= min(seats, 3):
        shown = in_view(range(seats), rows * columns, me, focus)
    else:
        shown = (me, (me + 1) % seats if focus is None or focus == me else focus)[: rows * columns]
    return _top(width, stage.height, seats, shown, rows, columns)


def seated(
    stage: Stage,
    places: Seating,
    plaques: tuple[Plaque, ...],
    pieces: Sequence[Piece] = (),
    targets: Sequence[ClickTarget] = (),
) -> Arrangement:
    """Everyone's plaque in its place, and these pieces between them."""
    boxes, size, look, lang = places.boxes, places.size, stage.look, stage.lang
    has_legend = size[1] == 1 and not places.listed
    form = size, look, lang, has_legend
    tiles = list(_tiles(stage.sitters, plaques, *form))
    for seat in stage.you:
        tiles[seat] = plaque_sprite(stage.sitters[seat], plaques[seat], True, *form)
    if places.hidden:
        shown = [seat for seat in range(len(boxes)) if seat not in places.hidden]
        rest = [box for box in (boxes[min(places.hidden)],) if box.width]
        tiles = [
            *(tiles[seat] for seat in shown),
            *[more(len(places.hidden), size[0], lang)] * len(rest),
        ]
        boxes = (*(boxes[seat] for seat in shown), *rest)
    elif has_legend:
        pieces = *_legend(stage, places.centre, any(each.dealer for each in plaques)), *pieces
    return Arrangement(places.cloth, boxes, tiles, places.boxes, places.centre, pieces, targets)


def in_view(order: Sequence[int], rows: int, me: int, focus: int | None) -> tuple[int, ...]:
    """The seats that a list of so many rows shows. If not all, one row is left for `more`.

    It turns pages rather than scrolling, so that names keep still.
    """
    if len(order) <= rows:
        return tuple(order)
    others, page = [seat for seat in order if seat != me], rows - 2
    at = others.index(focus) if focus in others else min(order.index(me), len(others) - 1)
    first = min(at // page * page, len(others) - page)
    kept = {me, *others[first : first + page]}
    return tuple(seat for seat in order if seat in kept)


def more(seats: int, width: int, lang: Language) -> Sprite:
    """The last line of a list that cannot show everyone."""
    return line((centre(lang.trn("and {n} more", "and {n} more", seats), width), QUIET))


@lru_cache(maxsize=512)
def _tiles(
    sitters: tuple[Sitter, ...],
    plaques: tuple[Plaque, ...],
    size: tuple[int, int],
    look: Look,
    lang: Language,
    legend: bool,
) -> tuple[Sprite, ...]:
    return tuple(
        plaque_sprite(sitter, plaque, False, size, look, lang, legend)
        for sitter, plaque in zip(sitters, plaques, strict=True)
    )


@lru_cache(maxsize=1024)
def _legend(stage: Stage, centre: Box, dealer: bool) -> tuple[Piece, ...]:
    """What the signs on one-line plaques stand for, in the row below the centre."""
    absences = dict.fromkeys(sitter.absence for sitter in stage.sitters if sitter.absence)
    usual = tags_of(Sitter(""), dealer, False, stage.look, stage.lang)
    text = ""
    for tag in (*absences, *reversed(usual)):
        longer = f"{text}  {tag.sign} {tag.word}".lstrip()
        text = longer if width_of(longer) <= centre.width else text
    x = centre.x + (centre.width - width_of(text)) // 2
    return (Piece(x, centre.bottom, line((text, QUIET))),) if text else ()


@lru_cache(maxsize=1024)
def _list(width: int, height: int, seats: int, shown: tuple[int, ...], columns: int) -> Seating:
    """In so many columns over a panel or, with none, down the left."""
    hidden = frozenset(range(seats)).difference(shown)
    rows = lines = len(shown) + bool(hidden)
    if columns:
        rows, across = -(-lines // columns), min(width // columns, _WIDEST_LIST + 8)
        x, y, step = (width - columns * across) // 2, 0, 1
        clear = Box(0, rows, width, height - rows)
    else:
        across = min(width - _BESIDE_LIST - 1, _WIDEST_LIST)
        step = 2 if 2 * rows <= height else 1
        x, y = 1, (height - step * (rows - 1)) // 2
        beside = min(across + 2, width - _BESIDE_LIST)
        clear = Box(beside, 0, width - beside, height - 1)
    line_of = {seat: index for index, seat in enumerate(shown)}
    places = (divmod(line_of.get(seat, lines - 1), rows) for seat in range(seats))
    boxes = tuple(Box(x + across * column, y + step * row, across, 1) for column, row in places)
    return Seating(bare_cloth(width, height), boxes, clear, True, hidden)


@lru_cache(maxsize=1024)
def _top(
    width: int, height: int, seats: int, shown: tuple[int, ...], rows: int, columns: int
) -> Seating:
    """Row by row. With no cell to count the rest in, they have no box."""
    cells = min(seats, rows * columns)
    columns = min(columns, -(-cells // rows)) if rows else columns
    across = min(width // columns, 2 * _SEAT_WIDTH)
    left = (width - across * columns) // 2
    cell = [Box(left + n % columns * across, n // columns, across, 1) for n in range(cells)]
    box_of = dict(zip(shown, cell, strict=False))
    rest = cell[-1] if cells > len(shown) else Box(0, 0, 0, 0)
    boxes = tuple(box_of.get(seat, rest) for seat in range(seats))
    clear = Box(0, rows, width, height - rows)
    return Seating(
        bare_cloth(width, height), boxes, clear, True, frozenset(range(seats)).difference(shown)
    )


def _cards(seats: Sequence[Box], centre: Box) -> tuple[Box, ...]:
    """On a large table each seat's card lies in front of it, unless two would touch."""
    (width, height), cards = CardSize.SMALL.value, list[Box]()
    for x, y, _, _ in (seat.centred(width, height) for seat in seats):
        x = max(centre.x, min(x, centre.right - width))
        y = max(centre.y, min(y, centre.bottom - height))
        if any(map(Box(x - 1, y, width + 2, height).overlaps, cards)):
            return ()
        cards.append(Box(x, y, width, height))
    _, _, across, down = _inside(centre)
    return tuple(cards) if across >= _LEAST_WITHIN[0] and down >= _LEAST_WITHIN[1] else ()


def _inside(centre: Box) -> Box:
    return centre.centred(centre.width - 2 * _STRIP[0], centre.height - 2 * _STRIP[1])


@lru_cache(maxsize=2048)
def _ring(
    width: int, height: int, seats: int, me: int, look: Look, lays_cards: bool
) -> Seating | None:
    room = Box(0, 0, width, height).within(*_LARGEST)
    for across, down in _SHAPES:
        roomy = room.width >= 4.5 * across and room.height >= 7 * down - 4
        clear = room.centred(room.width - 2 * across - 2, room.height - 2 * down)
        table, centre = _table(room, clear, down)
        fits = centre.width >= _LEAST_CENTRE[0] and centre.height >= _LEAST_CENTRE[1]
        sides = _sides(seats, (room.width + 1) // (across + 1), clear.height // down, down == 1)
        if fits and sides and (roomy or across < 20):
            if not sides[1]:
                centre = centre.centred(max(centre.width, room.width - 20), centre.height)
            boxes = _round(room, across, down, *sides)
            cloth = railed_cloth(width, height, table, min(table.height, table.width // 7), look)
            by_seat = tuple(boxes[(seat - me) % seats] for seat in range(seats))
            return Seating(
                cloth, by_seat, centre, cards=_cards(by_seat, centre) if lays_cards else ()
            )
    return None


def _table(room: Box, clear: Box, down: int) -> tuple[Box, Box]:
    """The rail, and the clear felt within. Framed plaques lie on the rail; lines would hide it."""
    if down > 1:
        return room.centred(room.width - 6, room.height - 2), clear
    rim = max(3, clear.width // 12)
    return clear, Box(clear.x + rim, clear.y + 2, clear.width - 2 * rim, clear.height - 5)


def _sides(seats: int, in_row: int, in_column: int, lines: bool) -> tuple[int, int, int] | None:
    """How many sit along the bottom, down each side, and along the top."""
    share = seats / (2 * (in_row + in_column) or 1)

    def uneven(sides: tuple[int, int, int]) -> float:
        bottom, side, top = sides
        ends = (bottom - share * in_row) ** 2 + (top - share * in_row) ** 2
        # With an even number along the bottom, I could not sit in the middle.
        # Lines read best with a row between them.
        ends += 100 * (lines and 2 * side > in_column + 1)
        return ends + 2 * (side - share * in_column) ** 2 + 8 * (bottom % 2 == 0) + bottom / 100

    ways = [
        (bottom, side, top)
        for bottom in range(1, in_row + 1)
        for side in range(in_column + 1)
        if (seats > 1) <= (top := max(seats, 1) - bottom - 2 * side) <= in_row
    ]
    return min(ways, key=uneven, default=None)


def _round(room: Box, across: int, down: int, bottom: int, side: int, top: int) -> list[Box]:
    """Counter-clockwise, from the middle of the bottom."""
    rows = _spaced(room.y + down, room.height - 2 * down, down, side, 0)
    corners = [
        *((x, room.bottom - down) for x in _spaced(room.x, room.width, across, bottom, 1)),
        *((room.right - across, y) for y in reversed(rows)),
        *((x, room.y) for x in reversed(_spaced(room.x, room.width, across, top, 1))),
        *((room.x, y) for y in rows),
    ]
    boxes, me = [Box(x, y, across, down) for x, y in corners], (bottom - 1) // 2
    return boxes[me:] + boxes[:me]


def _spaced(start: int, length: int, each: int, count: int, least_gap: int) -> list[int]:
    """Where so many things begin, at equal steps about the middle of a stretch."""
    spare = length - count * each
    gap = max(least_gap, spare // (count + 3) if least_gap else (spare + 1) // max(1, count))
    first = start + (spare - gap * (count - 1)) // 2
    return [first + index * (each + gap) for index in range(count)]
