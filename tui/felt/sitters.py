"""The people at a table, as their plaques tell of them, and their reactions."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.hub.views import Presence, SeatView
from engine.phrases import phrase
from engine.text import BOT_MARK
from tui.art.palette import Colour, Pen
from tui.art.text import width_of
from tui.felt.lettering import line
from tui.felt.scene import Box, Piece, Sitter, Tag
from tui.language import Language

_ABSENCES = {
    Presence.AWAY: (phrase("away"), "z"),
    Presence.DROPPED: (phrase("offline"), "!"),
    Presence.GONE: (phrase("gone"), "x"),
}
_NAME_KEPT = 8
_BUBBLE = Pen(Colour.BLACK, Colour.STOCK, standout=True)


@lru_cache(maxsize=1024)
def sitters_of(seats: tuple[SeatView, ...], host: str | None, lang: Language) -> tuple[Sitter, ...]:
    def sitter(seat: SeatView) -> Sitter:
        word, sign = _ABSENCES.get(seat.presence, (None, ""))
        name, bot = seat.name.removesuffix(BOT_MARK), seat.presence is Presence.BOT
        absence = Tag(lang.say(word), sign, vital=True) if word else None
        return Sitter(name, bot, seat.name == host, absence)

    return tuple(map(sitter, seats))


def bubbles(reactions: Iterable[tuple[int, str]], seats: Sequence[Box], width: int) -> list[Piece]:
    """Each seat's reaction: at the edge of a framed plaque, or over the end of a line."""
    pieces, lowest = [], max((box.y for box in seats), default=0)
    for seat, words in reactions:
        box, text = seats[seat], f" {words} "
        size = width_of(text)
        if box.height == 1:
            x, y = box.right - min(size, box.width - _NAME_KEPT), box.y
        else:
            x, y = box.centred(size, 1).x, box.y - 1 if box.y == lowest > 0 else box.bottom - 1
        pieces.append(Piece(max(0, min(x, width - size)), y, line((text, _BUBBLE))))
    return pieces
