"""Each seat's plaque in its side's colour, and the cards that it holds."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.presentation.tableau.model import Seat
from tui.art.canvas import Sprite
from tui.art.cards import CardSize
from tui.art.palette import Colour, Pen
from tui.felt.hand_table.centre import side_mark
from tui.felt.hand_table.plan import Plan
from tui.felt.hand_table.rows import Pack, in_rows, pieces_of, strip
from tui.felt.lettering import line
from tui.felt.plaques import Glow, Plaque, plaque_sprite
from tui.felt.ring import seated
from tui.felt.stage import Arrangement, Piece, Stage

_BACKS = Pen(Colour.WINE, Colour.FELT)
_MOST_ON_A_PLAQUE = 3


def plaques_of(seats: Sequence[Seat], eye: int | None) -> tuple[Plaque, ...]:
    """As a list has them, where a side has only its sign."""
    return tuple(
        Plaque(
            _score(seat, in_full=False)[0].strip(),
            glow=Glow.WINS if seat.has_won else Glow.DUE if number == eye else Glow.PLAIN,
            dealer=seat.is_dealer,
            note=seat.note,
        )
        for number, seat in enumerate(seats)
    )


def arranged(
    stage: Stage, plan: Plan, seats: Sequence[Seat], plaques: Sequence[Plaque], pack: Pack
) -> Arrangement:
    places = plan.places
    if not plan.cards:
        return seated(stage, places, tuple(plaques))

    def tile(number: int) -> Sprite:
        seat, box = seats[number], places.boxes[number]
        holds = line(_score(seat, in_full=box.height > 1))
        shown = tuple(card for card in seat.cards if card.identity)
        if not plan.cards[number].height and 0 < len(shown) <= _MOST_ON_A_PLAQUE:
            holds = strip(shown, pack)
        plaque, sitter = replace(plaques[number], value="", card=holds), stage.sitters[number]
        return plaque_sprite(sitter, plaque, number in stage.you, box[2:], stage.look, stage.lang)

    tiles = [tile(number) for number in range(len(seats))]
    return Arrangement(places.cloth, places.boxes, tiles, places.boxes, places.centre)


def others_cards(seats: Sequence[Seat], me: int, plan: Plan, pack: Pack) -> Iterator[Piece]:
    """Those that have been shown or, with none, their backs."""
    for number, box in enumerate(plan.cards):
        cards = seats[number].cards
        if number == me or not box.height:
            continue
        if shown := [card for card in cards if card.identity]:
            box = box._replace(width=min(box.width, len(shown) * (CardSize.TINY.width + 1) - 1))
            yield from pieces_of(in_rows(shown, CardSize.TINY, box), pack)
        elif cards and pack.look.paints:
            back = "█▌" if 2 * len(cards) < box.width else "▌"
            yield Piece(box.x, box.y, line((back * len(cards), _BACKS)), sheer=True)


def _score(seat: Seat, *, in_full: bool) -> tuple[str, Pen]:
    assert seat.amount
    return side_mark(seat.side - 1, seat.amount.text if in_full else str(seat.amount.count))
