"""What can happen, and how long each thing deserves."""

from engine.cards import NeapolitanCard
from engine.games.hands import PLAY, SHARED_SECONDS, Cards, Part, Seconds
from engine.games.protocol import Aside, Event, Told


class Table(Event, frozen=True, tag="table"):
    """The cards that are laid face up."""

    cards: Cards


class Redeal(Aside, frozen=True, tag="redeal"):
    """Three or four of them are re, so the same dealer deals again."""


class Play(Event, frozen=True, tag="play"):
    unordered = ("takes",)
    tells = (Told(PLAY, cards=("card", "takes")),)

    seat: int
    card: NeapolitanCard
    takes: Cards
    """Empty when the card stays on the table."""


class Sweep(Event, frozen=True, tag="scopa"):
    """The seat has made a scopa."""

    seat: int


class Rest(Event, frozen=True, tag="rest"):
    """What is left at the end goes to whoever took last."""

    unordered = ("cards",)

    seat: int
    cards: Cards


SECONDS: Seconds = {
    **SHARED_SECONDS, Table: 1.0, Redeal: 2.5, Play: 0.7, Sweep: 2.0, Rest: 1.8, Part: 2.0,
}  # fmt: skip
CAPTURE_SECONDS = 1.6
"""A play that takes is held long enough to see what it takes."""
