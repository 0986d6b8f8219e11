"""The people at a table, as their plaques tell of them, and what they say."""

from collections.abc import Sequence
from functools import lru_cache

from engine.hub import Presence, SeatView
from engine.phrases import phrase
from engine.presentation.narration.levels import LEVELS
from engine.presentation.words.language import Language
from engine.text.cleaning import BOT_MARK
from tui.art.palette import Colour, Pen
from tui.art.text import fit, width_of
from tui.felt.lettering import line
from tui.felt.stage import Box, Piece, Sitter, Stage, Tag

_ABSENCES = {
    Presence.AWAY: (phrase("away"), "z"),
    Presence.DROPPED: (phrase("offline"), "!"),
    Presence.GONE: (phrase("gone"), "x"),
}
_LEAST_BUBBLE = 8
_AROUND_WORDS = 3
_NO_ROOM = Box(0, 0, 0, 0), ""
BUBBLE = Pen(Colour.BLACK, Colour.SKY, standout=True)


@lru_cache(maxsize=1024)
def sitters_of(
    seats: tuple[SeatView, ...], host: str | None, stands_in: bool, lang: Language
) -> tuple[Sitter, ...]:
    role = Tag(lang.tr("stands in"), vital=True) if stands_in else Tag(lang.tr("host"))

    def sitter(seat: SeatView) -> Sitter:
        word, sign = _ABSENCES.get(seat.presence, (None, ""))
        name, bot = seat.name.removesuffix(BOT_MARK), seat.presence is Presence.BOT
        absence = Tag(lang.say(word), sign, vital=True) if word else None
        level = Tag(lang.say(LEVELS[seat.level])) if seat.level else None
        return Sitter(name, bot, role if seat.name == host else level, absence)

    return tuple(map(sitter, seats))


@lru_cache(maxsize=1024)
def bubbles(
    said: tuple[tuple[int, str], ...],
    seats: tuple[Box, ...],
    keep_clear: tuple[Box, ...],
    stage: Stage,
) -> tuple[Piece, ...]:
    """Each points at its speaker, and covers no name and no other. The log has the whole line."""
    pieces, taken, felt = [], [*keep_clear], Box(0, 0, stage.width, stage.height)
    for seat, words in said:
        box, needs = seats[seat], width_of(words) + _AROUND_WORDS
        if seats.count(box) > 1:  # Seats that have no room share one box.
            continue
        least = min(needs, _LEAST_BUBBLE)
        near = tuple([each for each in taken if each.y <= box.bottom and box.y <= each.bottom])
        rooms = [each for each in _rooms(box, seats, near, felt) if each[0].width >= least]
        if not rooms and box.height == 1:  # The end of the speaker's own line.
            name = width_of(stage.names[seat]) + 2
            rooms = [(Box(box.x + name, box.y, box.width - name, 1), "◀")]
        room, pointer = max(rooms, key=lambda each: min(each[0].width, needs), default=_NO_ROOM)
        if room.width < least:
            continue
        words = fit(words, room.width - _AROUND_WORDS, stage.look)
        size = width_of(words) + _AROUND_WORDS
        x = room.right - size if room.x < box.x or room.overlaps(box) else room.x
        sprite = line((f" {words} {pointer}" if x < box.x else f"{pointer} {words} ", BUBBLE))
        pieces.append(Piece(x, room.y, sprite))
        taken.append(Box(x - 1, room.y, size + 2, 1))
    return tuple(pieces)


@lru_cache(maxsize=2048)
def _rooms(
    box: Box, seats: tuple[Box, ...], others: tuple[Box, ...], felt: Box
) -> Sequence[tuple[Box, str]]:
    """The free runs of cells round a plaque, the best first, and the way back to it."""
    taken = (*seats, *others)
    y, rows = box.middle[1], [seat.y for seat in seats]
    beside = [(_run(box.right, y, taken, felt), "◀"), (_run(box.x - 1, y, taken, felt), "▶")]
    if box.height == 1:
        return beside
    neighbours, across = [seat for seat in seats if seat.y == box.y and seat != box], []
    for row, pointer in ((box.bottom, "▲"), (box.y - 1, "▼")):
        run = _run(box.middle[0], row, [*taken, *(n._replace(y=row) for n in neighbours)], felt)
        # One end or the other is at the plaque, for the pointer.
        left, right = max(run.x, box.x), min(run.right, box.right)
        across += [(Box(left, row, run.right - left, 1), pointer)]
        across += [(Box(run.x, row, right - run.x, 1), pointer)]
    # On the rail, a bubble covers no card.
    return across + beside if min(rows) < box.y < max(rows) else beside + across


def _run(x: int, y: int, taken: Sequence[Box], felt: Box) -> Box:
    """The free cells of a row, on both sides of this one."""
    row = [box for box in taken if box.y <= y < box.bottom]
    if not felt.holds(x, y) or any(b.holds(x, y) for b in row):
        return Box(x, y, 0, 1)
    left = max((box.right for box in row if box.right <= x), default=0)
    right = min((box.x for box in row if box.x > x), default=felt.width)
    return Box(left, y, right - left, 1)
