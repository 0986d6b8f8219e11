"""What moves during a beat: the spotlight's cards turn over, and then the event's motions play."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.presentation.tableau.model import Fly, Shout, Spot, seat_at
from tui.art import cards, coins
from tui.art.cards import CardSize
from tui.art.palette import Colour
from tui.felt import motion
from tui.felt.contents import Contents
from tui.felt.hands import card_sprite
from tui.felt.middle import Middle
from tui.felt.ring import Seating
from tui.felt.stage import Box, Piece, Point

_BOW = (5, 1)
"""How far a card swings out from the straight way, so that two can pass each other."""


class Flights(NamedTuple):
    """One beat's movement on one viewer's felt."""

    contents: Contents
    places: Seating
    middle: Middle

    def at(self, progress: float) -> Iterator[Piece]:
        """What is in the air, from 0 to 1 of the way through."""
        motions, timing = self.contents.motions, self.contents.timing
        end, turns = max(timing), timing.turns
        if turns:
            yield from self._turning(progress * end / turns, is_held_up=turns < timing.lands)
        if progress * end <= turns:
            return
        progress = (progress * end - turns) / (end - turns)
        flights = [each for each in motions if isinstance(each, Fly)]
        if flights:
            is_horse = flights[0].thing == "horse"
            for flight in flights[:1] if is_horse else flights:
                yield self._flying(flight, progress, is_laden=len(flights) > 1)
        elif shout := next((each for each in motions if isinstance(each, Shout)), None):
            seat = seat_at(shout.at)
            around = (
                self.middle.cards[-1]
                if seat in (None, self.contents.spotlight.seat)
                else self.places.boxes[seat]
            )
            yield from motion.sparks(around, progress)

    def _turning(self, progress: float, *, is_held_up: bool) -> Iterator[Piece]:
        boxes, size = self.middle.cards, self.middle.size
        if size not in cards.PAINTED and is_held_up:
            # A card that is turned and then held up is seen large, even in the smallest window.
            size = CardSize.MEDIUM
            boxes = [Box((self.places.cloth.width - size.width) // 2, 0, *size.value)]
        for box, sides in zip(boxes, self.contents.turned, strict=False):
            down, up = (card_sprite(card, size, self.contents.style) for card in sides)
            yield Piece(box.x, box.y, cards.turning(down, up, progress, Colour.FELT))

    def _flying(self, flight: Fly, progress: float, *, is_laden: bool) -> Piece:
        """A horse carries the coin that would follow it."""
        look, card = self.contents.style.look, flight.card
        lies = self.middle.spots.get(flight.thing)
        start, end = lies.middle if lies else self._point(flight.origin), self._point(flight.target)
        over = self._point(flight.over, reach=2) if flight.over else None
        if card:
            at = motion.along(start, end, progress, _bowed(start, end))
            return motion.carried(card_sprite(card, CardSize.SMALL, self.contents.style), at)
        at = motion.along(start, end, progress, over)
        if flight.thing != "horse":
            return motion.coin(at, progress, look)
        return motion.carried(coins.horse(look, Colour.FELT, end[0] < start[0], is_laden), at)

    def _point(self, spot: Spot, reach: int = 1) -> Point:
        """A pile that is not drawn here stands for the spotlight."""
        if (seat := seat_at(spot)) is not None:
            return self.places.before(seat, reach)
        return self.middle.spots.get(spot, self.middle.cards[-1]).middle


def _bowed(start: Point, end: Point) -> Point:
    (x, y), side = ((a + b) // 2 for a, b in zip(start, end, strict=True)), 1 if start < end else -1
    is_across = abs(start[0] - end[0]) > 2 * abs(start[1] - end[1])
    return (x, y + side * _BOW[1]) if is_across else (x + side * _BOW[0], y)
