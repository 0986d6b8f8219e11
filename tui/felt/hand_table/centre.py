"""What lies between the seats: a trick or the loose cards, the stock, and the sides' scores."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import cos, sin, tau

from engine.games.common import round_from
from engine.presentation.tableau.model import Card, Pile, Seat, Side
from engine.presentation.words.lines import Names
from tui.art.canvas import Sprite
from tui.art.cards import HELD, AnySize, CardSize
from tui.art.palette import Colour, Look, Pen
from tui.art.text import fit, width_of
from tui.felt.hand_table.plan import Plan
from tui.felt.hand_table.rows import Pack, Placed, in_rows, largest, pieces_of, sprite_of, step_of
from tui.felt.lettering import GILT, PLAIN, QUIET, line
from tui.felt.plaques import shortened
from tui.felt.stage import Box, Piece

_SIDES = (("●", Colour.SKY), ("■", Colour.ROSE), ("▲", Colour.CREAM))
"""Each has a sign, for where there is no colour."""
_MOST_STAGGER, _WIDEST_NAME, _LEAST_NAMES = 4, 9, 6


def side_mark(side: int, text: str) -> tuple[str, Pen]:
    sign, colour = _SIDES[side]
    return f" {sign} {text} ", Pen(Colour.BLACK, colour)


@lru_cache(maxsize=1024)
def trick_places(seats: int, me: int, lead: int, plan: Plan) -> tuple[AnySize, Sequence[Box]]:
    """By seat. Round a table each card lies towards its player, and in a list they go in turn."""
    box = plan.middle
    size = largest(seats, plan.size, box._replace(height=min(box.height, plan.size.height)))
    if plan.cards:
        turned = [(seat - me) % seats / seats * tau for seat in range(seats)]
        order = sorted(range(seats), key=lambda n: (round(sin(turned[n]), 3), _inward(turned[n])))
        stagger = min(box.height - size.height, _MOST_STAGGER)
        # Beside the top card, the first rows are for the stock and the scores.
        least = [0 if cos(angle) < -0.99 else 1 + seats % 2 for angle in turned]
        drops = [max(round(stagger * _level(a)), n) for a, n in zip(turned, least, strict=True)]
    else:
        order, stagger = list(round_from(lead, seats)), int(box.height > size.height)
        drops = [0] * seats
    step = step_of(seats, size, box.width)
    if not plan.cards:  # Names go under them.
        step = max(step, min(box.width // seats, _WIDEST_NAME + 1))
    elif seats * (size.width + 3) <= box.width:
        step += 2
    left, top, _, _ = box.centred(
        step * (seats - 1) + (size.width if plan.cards else step), size.height + stagger
    )
    xs = [max(left, box.x) + order.index(seat) * step for seat in range(seats)]
    return size, [
        Box(x, top + drop, min(step, size.width, box.right - x), size.height)
        for x, drop in zip(xs, drops, strict=True)
    ]


def _level(angle: float) -> float:
    """0 across the table from me, and 1 on my side of it."""
    return min(1, max(0, 0.5 + cos(angle)))


def _inward(angle: float) -> float:
    """Of two seats on one side, the card of the further lies nearer the middle."""
    return cos(angle) if sin(angle) > 0.01 else -cos(angle)


def trick(seats: Sequence[Seat], size: AnySize, places: Sequence[Box]) -> list[Placed]:
    played = zip(seats, places, strict=True)
    placed = (Placed(seat.played, size, box) for seat, box in played if seat.played)
    return sorted(placed, key=lambda each: each.box.x)


def players(seats: Sequence[Seat], names: Names, places: Sequence[Box], look: Look) -> list[Piece]:
    """Whose card each is, where its place does not say."""
    step = min(abs(box.x - places[0].x) for box in places[1:])
    return [
        Piece(box.x, box.bottom, line((shortened(name, step - 1, look), QUIET)))
        for seat, name, box in zip(seats, names, places, strict=True)
        if seat.played
    ]


@lru_cache(maxsize=256)
def loose(cards: tuple[Card, ...], plan: Plan) -> Sequence[Placed]:
    # Round a table, the first rows are for the stock and the scores.
    box = plan.middle.split(plan.middle.height - bool(plan.cards) - len(plan.cards) % 2)[1]
    size = largest(len(cards), plan.size, box)
    if size is plan.size and box.height > size.height:
        box = box.split(1)[0]
    return in_rows(cards, size, box)


@lru_cache(maxsize=1024)
def corners(
    piles: tuple[Pile, ...], sides: tuple[Side, ...], plan: Plan, pack: Pack
) -> Sequence[Piece]:
    """The stock, and the scores."""
    stocks = [piece for pile in piles for piece in _stock(pile, plan, pack)]
    return [*stocks, *_scores(sides, plan.sides, pack.look)]


def _stock(pile: Pile, plan: Plan, pack: Pack) -> Iterator[Piece]:
    """The card that is under it is never left out."""
    box, cards = plan.stock, [card for card in (pile.card, pile.under) if card]
    if not plan.cards:
        yield from _stock_in_brief(pile, box, pack)
        return
    size = HELD if box.height >= HELD.height else CardSize.SMALL
    x, placed = box.x, []
    for card in cards:
        wide = size.width if card is cards[-1] else size.width // 2 + 1
        placed.append(Placed(card, size, Box(x, box.y, wide, size.height)))
        x += wide
    yield from pieces_of(placed, pack)
    for row, run in enumerate(((pile.caption, QUIET), (pile.detail, GILT)), size is HELD):
        yield Piece(x + 1, box.y + row, line(run))


def _stock_in_brief(pile: Pile, box: Box, pack: Pack) -> Iterator[Piece]:
    left, card = pile.total, pile.under or pile.card
    if card is None or not box.height:
        return
    size = CardSize.SMALL if box.height > CardSize.SMALL.height else CardSize.TINY
    sprite, y = sprite_of(card, size, pack), box.centred(1, min(box.height, size.height + 1)).y
    yield Piece(box.x, y, sprite)
    x, y = (box.x, y + size.height) if box.height > 1 else (box.x + size.width, y)
    yield Piece(x, y, line((f"×{left}" if left else "", PLAIN)))


def _scores(sides: Sequence[Side], box: Box, look: Look) -> Iterator[Piece]:
    """Each side by name, to the right."""
    for number, side in enumerate(sides[: box.height]):
        row = _score(number, side, box.width, look)
        yield Piece(box.right - row.width, box.y + number, row)


def _score(number: int, side: Side, width: int, look: Look) -> Sprite:
    mark, detail = side_mark(number, side.score), side.detail and f"{side.detail} "
    detail = fit(detail, width - width_of(mark[0]) - _LEAST_NAMES, look)
    names = side_names(side, width - width_of(mark[0] + detail) - 1, look)
    return line((f"{names} ", PLAIN), (detail, GILT), mark)


def side_names(side: Side, width: int, look: Look) -> str:
    """Each has its share of the room."""
    whole = " + ".join(side.names)
    if width_of(whole) <= width:
        return whole
    each = (width + 1) // len(side.names) - 1
    return fit("+".join(shortened(name, max(5, each), look) for name in side.names), width, look)
