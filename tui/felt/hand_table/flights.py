"""Cards in the air. One that is face up goes from where it lay to where it will lie."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.presentation.tableau.model import LOOSE, Fly, Spot, flying, played_spot, seat_spot
from tui.art.cards import AnySize, CardSize
from tui.felt import motion
from tui.felt.hand_table.plan import Plan
from tui.felt.hand_table.rows import Pack, Placed, sprite_of
from tui.felt.stage import Box, Piece

_BEHIND = 0.12
"""Of the way: how far each card of one deal is behind the last."""
_MOST_OF_A_DEAL = 3


class Flights(NamedTuple):
    flights: Sequence[Fly]
    before: dict[Spot, Box]
    after: dict[Spot, Box]
    size: AnySize
    pack: Pack

    def at(self, progress: float) -> Iterator[Piece]:
        for flight in self.flights:
            start = self.before.get(flight.thing, self.before[flight.origin])
            end = self.after.get(flight.thing, self.before[flight.target])
            card = flight.card
            assert card
            sprite = sprite_of(card, self.size if card.identity else CardSize.SMALL, self.pack)
            for place in range(min(flight.count, _MOST_OF_A_DEAL)):
                at = motion.along(start.middle, end.middle, max(0, progress - place * _BEHIND))
                yield motion.carried(sprite, at)


def spots_of(plan: Plan, me: int, piles: Iterable[Spot], trick: Sequence[Box]) -> dict[Spot, Box]:
    spots = {LOOSE: plan.middle} | dict.fromkeys(piles, plan.stock._replace(width=5))
    for seat, box in enumerate(plan.places.boxes):
        spots[seat_spot(seat)] = plan.hand if seat == me else box
        spots[played_spot(seat)] = trick[seat]
    return spots


def by_face(cards: Iterable[Placed]) -> dict[Spot, Box]:
    return {flying(card.face): box for card, _, box in cards if card.identity}
