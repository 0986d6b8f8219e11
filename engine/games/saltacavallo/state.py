"""All that there is to know about a game in play. It never leaves the engine."""

from msgspec import Struct

from engine.cards import NeapolitanCard
from engine.games.saltacavallo.events import Card, Claim, Win
from engine.games.saltacavallo.settings import Rules
from engine.shuffle import Shuffle


class State(Struct, frozen=True, gc=False):
    rules: Rules
    shuffle: Shuffle
    money: tuple[int, ...]
    deck: tuple[NeapolitanCard, ...]
    shuffles: int = 1
    pot: int = 0
    draw: tuple[NeapolitanCard | None, ...] = ()
    dealer: int | None = None
    turn: int | None = None
    last: Card | None = None
    fined: bool = False
    claims: tuple[Claim, ...] = ()
    win: Win | None = None
