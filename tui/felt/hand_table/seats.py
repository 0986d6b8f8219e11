"""Each seat's plaque in its side's colour, and the cards that it holds."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.presentation.tableau.model import Card, Seat
from tui.art.canvas import Sprite
from tui.art.cards import CardSize
from tui.art.palette import Colour, Pen
from tui.felt.hand_table.centre import side_mark
from tui.felt.hand_table.plan import Plan
from tui.felt.hand_table.rows import Pack, in_rows, pieces_of, strip
from tui.felt.lettering import line
from tui.felt.plaques import Glow, Plaque, plaque_sprite
from tui.felt.ring import seated
from tui.felt.stage import Arrangement, Box, Piece, Stage

_BACKS = Pen(Colour.WINE, Colour.FELT)
_MOST_ON_A_PLAQUE = 3


def plaques_of(seats: Sequence[Seat], eye: int | None) -> tuple[Plaque, ...]:
    return tuple([_plaque(seat, number == eye) for number, seat in enumerate(seats)])


@lru_cache(maxsize=1024)
def _plaque(seat: Seat, has_the_eye: bool) -> Plaque:
    """As a list has it, where a side has only its sign."""
    return Plaque(
        _score(seat, in_full=False)[0].strip(),
        glow=Glow.WINS if seat.has_won else Glow.DUE if has_the_eye else Glow.PLAIN,
        dealer=seat.is_dealer,
        note=seat.note,
    )


def arranged(
    stage: Stage, plan: Plan, seats: Sequence[Seat], plaques: Sequence[Plaque], pack: Pack
) -> Arrangement:
    places, tiles = plan.places, []
    if not plan.cards:
        return seated(stage, places, tuple(plaques))
    for number, (seat, box) in enumerate(zip(seats, places.boxes, strict=True)):
        holds = _holding(seat, box.height > 1, not plan.cards[number].height, pack)
        plaque, sitter = replace(plaques[number], value="", card=holds), stage.sitters[number]
        tiles.append(
            plaque_sprite(sitter, plaque, number in stage.you, box[2:], stage.look, stage.lang)
        )
    return Arrangement(places.cloth, places.boxes, tiles, places.boxes, places.centre)


@lru_cache(maxsize=1024)
def _holding(seat: Seat, is_tall: bool, shows_cards: bool, pack: Pack) -> Sprite:
    shown = tuple(card for card in seat.cards if card.identity)
    if shows_cards and 0 < len(shown) <= _MOST_ON_A_PLAQUE:
        return strip(shown, pack)
    return line(_score(seat, in_full=is_tall))


def others_cards(seats: Sequence[Seat], me: int, plan: Plan, pack: Pack) -> Iterator[Piece]:
    for number, box in enumerate(plan.cards):
        if number != me and box.height:
            yield from _held(seats[number].cards, box, pack)


@lru_cache(maxsize=1024)
def _held(cards: tuple[Card, ...], box: Box, pack: Pack) -> Sequence[Piece]:
    """Those that have been shown or, with none, their backs."""
    if shown := tuple(card for card in cards if card.identity):
        box = box._replace(width=min(box.width, len(shown) * (CardSize.TINY.width + 1) - 1))
        return list(pieces_of(in_rows(shown, CardSize.TINY, box), pack))
    if not (cards and pack.look.paints):
        return []
    back = "█▌" if 2 * len(cards) < box.width else "▌"
    return [Piece(box.x, box.y, line((back * len(cards), _BACKS)), sheer=True)]


def _score(seat: Seat, *, in_full: bool) -> tuple[str, Pen]:
    assert seat.amount
    return side_mark(seat.side - 1, seat.amount.text if in_full else str(seat.amount.count))
