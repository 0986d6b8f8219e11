"""Cards side by side, each of which can be found again."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import zip_longest
from typing import NamedTuple

from engine.cards import NeapolitanCard
from engine.presentation.tableau.model import Card, Tone
from tui.art import cards
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.cards import HELD, PAINTED, AnySize, CardSize
from tui.art.palette import Colour, Depth, Look, Pen
from tui.felt.hand_table.plan import fits
from tui.felt.lettering import beside
from tui.felt.stage import Box, Piece

_EDGE = Pen(Colour.BROWN, Colour.STOCK)


class Pack(NamedTuple):
    """How one terminal draws one game's cards."""

    look: Look
    numbers_count: bool


class Placed(NamedTuple):
    card: Card
    size: AnySize
    box: Box
    """As much of it as is not under the next."""


@lru_cache(maxsize=4096)
def sprite_of(card: Card, size: AnySize, pack: Pack) -> Sprite:
    if not card.identity:
        return cards.back(size, pack.look, Colour.FELT)
    face = NeapolitanCard(card.identity)
    sprite = cards.in_hand(face, size, pack.look, numbered=pack.numbers_count)
    if card.tone is Tone.FADED:
        return cards.shaded(sprite)
    return sprite if card.tone is Tone.PLAIN else cards.lit(sprite)


@lru_cache(maxsize=1024)
def in_rows(hand: tuple[Card, ...], size: AnySize, box: Box) -> Sequence[Placed]:
    """In the middle of the box, in as few rows as leave each card whole, or as there are."""
    if not (hand and box.height):
        return []
    whole = max(1, (box.width + 1) // (size.width + 1))
    rows = max(1, min(box.height // size.height, -(-len(hand) // whole)))
    in_row, placed = -(-len(hand) // rows), []
    down = size.height + (rows > 1 < size.height and rows * (size.height + 1) <= box.height + 1)
    top = box.centred(1, (rows - 1) * down + size.height).y
    step = step_of(in_row, size, box.width)
    for row, first in enumerate(range(0, len(hand), in_row)):
        these = hand[first : first + in_row]
        left = max(box.x, box.centred(step * (len(these) - 1) + size.width, 1).x)
        for column, card in enumerate(these):
            x = left + column * step
            wide = min(size.width, box.right - x if column == len(these) - 1 else step)
            at = Box(x, top + row * down, wide, size.height)
            placed.append(Placed(card, size, at))
    return placed


def strip(hand: Sequence[Card], pack: Pack) -> Sprite:
    """Some tiny cards, edge to edge."""
    return reduce(beside, (sprite_of(card, CardSize.TINY, pack) for card in hand))


def step_of(count: int, size: AnySize, width: int) -> int:
    spare = width - size.width + (size is CardSize.TINY)
    return max(1, min(size.width + 1, spare // max(1, count - 1)))


def largest(count: int, most: AnySize, box: Box) -> AnySize:
    """At which so many cards can be read in the box."""
    for size in (CardSize.MEDIUM, HELD, CardSize.SMALL):
        rows = box.height // size.height
        if size.height <= most.height and rows and fits(-(-count // rows), size, box.width):
            return size
    return CardSize.TINY


def pieces_of(placed: Sequence[Placed], pack: Pack) -> Iterator[Piece]:
    """Where one card would touch the next, it ends in a line."""
    for (card, size, box), following in zip_longest(placed, placed[1:]):
        touches = bool(following and following.box.x == box.right and card.identity)
        yield Piece(box.x, box.y, _cut(card, size, pack, box.width, touches))


@lru_cache(maxsize=4096)
def _cut(card: Card, size: AnySize, pack: Pack, width: int, touches: bool) -> Sprite:
    sprite = sprite_of(card, size, pack)
    canvas = Canvas(blank(width, size.height, _EDGE))
    # A small card's margin is worth less than its suit.
    canvas.place(
        -(size is CardSize.SMALL and width < size.width and bool(card.identity)), 0, sprite
    )
    if (
        touches
        and size is not CardSize.TINY
        and (size in PAINTED or pack.look.depth is not Depth.NONE)
    ):
        edge = _EDGE._replace(paper=Colour.MUTED) if card.tone is Tone.FADED else _EDGE
        # A large card's name may need its last column.
        for y in range(size in PAINTED, size.height - (size in PAINTED)):
            canvas.write(width - 1, y, "▕", edge)
    return canvas.sprite()
