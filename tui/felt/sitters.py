"""The people at a table, as their plaques tell of them, and what they say."""

from functools import lru_cache

from engine.hub import Presence, SeatView
from engine.phrases import phrase
from engine.presentation.words.language import Language
from engine.text.cleaning import BOT_MARK
from tui.art.palette import Colour, Pen
from tui.art.text import centre, width_of, wrap
from tui.felt.lettering import line, stacked
from tui.felt.stage import Box, Piece, Point, Sitter, Tag

_ABSENCES = {
    Presence.AWAY: (phrase("away"), "z"),
    Presence.DROPPED: (phrase("offline"), "!"),
    Presence.GONE: (phrase("gone"), "x"),
}
_NAME_KEPT = 8
BUBBLE = Pen(Colour.BLACK, Colour.SKY, standout=True)


@lru_cache(maxsize=1024)
def sitters_of(seats: tuple[SeatView, ...], host: str | None, lang: Language) -> tuple[Sitter, ...]:
    def sitter(seat: SeatView) -> Sitter:
        word, sign = _ABSENCES.get(seat.presence, (None, ""))
        name, bot = seat.name.removesuffix(BOT_MARK), seat.presence is Presence.BOT
        absence = Tag(lang.say(word), sign, vital=True) if word else None
        return Sitter(name, bot, seat.name == host, absence)

    return tuple(map(sitter, seats))


@lru_cache(maxsize=256)
def bubbles(
    said: tuple[tuple[int, str], ...],
    seats: tuple[Box, ...],
    width: int,
    keep_clear: tuple[Box, ...],
) -> tuple[Piece, ...]:
    """Each seat's words: next to a framed plaque, or beside a line."""
    pieces = []
    for seat, words in said:
        box = seats[seat]
        room = width - box.right - 1
        rows = wrap(words, room if box.height == 1 and room > _NAME_KEPT else width)
        size = max(map(width_of, rows)) + 2
        if box.height == 1:
            x, y = _beside(box, size, seats, width), max(0, box.y + 1 - len(rows))
        else:
            x, y = _next_to(box, size, seats, width)
        bubble = stacked(line((centre(row, size), BUBBLE)) for row in rows)
        covers = Box(max(0, min(x, width - size)), y, size, len(rows))
        if not any(map(covers.overlaps, keep_clear)):
            pieces.append(Piece(covers.x, y, bubble))
    return tuple(pieces)


def _next_to(box: Box, size: int, seats: tuple[Box, ...], width: int) -> Point:
    """On the rail, where it covers no words. Failing that, at the plaque's inner edge."""
    rows, middle = [seat.y for seat in seats], box.centred(size, 1).x
    places = [(box.right, box.y + 1), (box.x - size, box.y + 1)]
    if min(rows) < box.y < max(rows):
        places = [(max(0, min(middle, width - size)), y) for y in (box.bottom, box.y - 1)]
    for x, y in places:
        if 0 <= x <= width - size and not any(map(Box(x, y, size, 1).overlaps, seats)):
            return x, y
    return middle, box.y - 1 if box.y == max(rows) > 0 else box.bottom - 1


def _beside(box: Box, size: int, seats: tuple[Box, ...], width: int) -> int:
    """The column where it covers no seat or, if there is none, the end of its own."""
    row = [seat for seat in seats if seat.y == box.y]
    # A line ends in a space, which may be covered.
    for x in (box.right, box.right - 1, box.x - size):
        if 0 <= x <= width - size and all(x >= s.right - 1 or x + size <= s.x for s in row):
            return x
    return box.right - min(size, box.width - _NAME_KEPT)
