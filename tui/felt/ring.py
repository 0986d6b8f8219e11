"""Where everyone sits: round the table, or in a list when the window is too small for that."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.presentation.words.language import Language
from tui.art.canvas import Sprite
from tui.art.palette import Look
from tui.art.text import centre, width_of
from tui.felt.cloth import bare_cloth, railed_cloth
from tui.felt.lettering import QUIET, line
from tui.felt.plaques import Plaque, plaque_sprite, tags_of
from tui.felt.scene import Box, Piece, Point, Sitter, Spread, Stage, Target

_LARGEST = (150, 46)
"""Beyond this a table gains nothing, and the eye has too far to go."""
_LEAST_CENTRE = (34, 10)
_SHAPES = ((24, 4), (20, 4), (20, 3), (17, 3), (24, 1), (21, 1), (19, 1))
"""Plaques, the most generous first."""
_BESIDE_LIST = 15
_WIDEST_LIST = 32
_ROWS_OVER_PANEL = 4
"""More people than this are listed in two columns, unless the window is tall."""
_LEAST_PANEL = 8


class Seating(NamedTuple):
    cloth: Sprite
    boxes: tuple[Box, ...]
    """By seat. Seats that a list has no room for all have the box of its "more" line."""
    centre: Box
    """Clear felt."""
    listed: bool = False
    hidden: frozenset[int] = frozenset()

    def before(self, seat: int, reach: int = 1) -> Point:
        """Where things set off from a seat, and arrive: `reach` rows in from its plaque."""
        box, centre = self.boxes[seat], self.centre
        x, y = box.middle
        if self.listed:
            return x + 5 - 3 * reach, y
        if box.right <= centre.x and centre.y - 2 <= y < centre.bottom + 3:
            return box.right + 2 * reach, y
        if box.x >= centre.right and centre.y - 2 <= y < centre.bottom + 3:
            return box.x - 2 * reach, y
        return x, box.bottom + reach if y < centre.y else box.y - reach


def seating(
    stage: Stage, focus: int | None = None, *, panel: bool = False, rows: int = _LEAST_PANEL
) -> Seating:
    """The ring if it fits. If not, a list that keeps me and `focus` in view.

    A list leaves a strip for one card beside it; or, for a `panel`, the whole width below it,
    at least so many `rows` high, and then it keeps the host in view too.
    """
    width, height, seats = stage.width, stage.height, len(stage.sitters)
    if ring := _ring(width, height, seats, stage.me, stage.look):
        return ring
    if not panel:
        return _list(width, height, seats, in_view(range(seats), height, stage.me, focus), 0)
    columns = 1 if seats <= max(_ROWS_OVER_PANEL, height - rows - 2) else 2
    shown = in_view(range(seats), columns * (height - rows), stage.me, focus)
    for host in (seat for seat in range(seats) if stage.sitters[seat].host and seat not in shown):
        gives_way = next(seat for seat in shown if seat not in (stage.me, focus))
        shown = tuple(sorted({*shown, host} - {gives_way}))
    return _list(width, height, seats, shown, columns)


def seated(
    stage: Stage,
    places: Seating,
    plaques: tuple[Plaque, ...],
    pieces: Iterable[Piece] = (),
    targets: Sequence[Target] = (),
    hint: str = "",
) -> Spread:
    """Everyone's plaque in its place, with the game's own pieces."""
    boxes, look, lang = places.boxes, stage.look, stage.lang
    size = boxes[0][2:] if boxes else (0, 0)
    legend = size[1] == 1 and not places.listed
    form = size, look, lang, legend
    tiles = list(_tiles(stage.sitters, plaques, *form))
    for seat in stage.you:
        tiles[seat] = plaque_sprite(stage.sitters[seat], plaques[seat], True, *form)
    if places.hidden:
        shown = [seat for seat in range(len(boxes)) if seat not in places.hidden]
        tiles = [*(tiles[seat] for seat in shown), more(len(places.hidden), size[0], lang)]
        boxes = (*(boxes[seat] for seat in shown), boxes[min(places.hidden)])
    elif legend:
        pieces = (*_legend(stage, places.centre, any(each.dealer for each in plaques)), *pieces)
    loose = tuple(pieces), targets, hint
    return Spread(places.cloth, boxes, tiles, places.boxes, places.centre, *loose, plaques=plaques)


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


@lru_cache(maxsize=2048)
def _ring(width: int, height: int, seats: int, me: int, look: Look) -> Seating | None:
    room = Box(0, 0, width, height).centred(min(width, _LARGEST[0]), min(height, _LARGEST[1]))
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
            return Seating(cloth, by_seat, centre)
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
