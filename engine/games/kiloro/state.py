"""All that there is to know about a game in play. It never leaves the engine."""

from msgspec import Struct

from engine.cards import FrenchCard
from engine.games.kiloro.cards import strength
from engine.games.kiloro.events import Draw, Flip
from engine.games.kiloro.settings import Rules
from engine.shuffle import Shuffle

ROUNDS = 3


class Slot(Struct, frozen=True):
    card: FrenchCard | None = None
    """Nothing while it is face down."""
    round: int | None = None
    """The round it counts for. Nothing if face down, or about to be replaced."""


class State(Struct, frozen=True, gc=False):
    rules: Rules
    shuffle: Shuffle
    scores: tuple[int, ...]
    kilori: tuple[FrenchCard, ...]
    hands: tuple[tuple[FrenchCard, ...], ...]
    slots: tuple[tuple[Slot, ...], ...]
    chosen: tuple[int | None, ...]
    playing: tuple[int, ...]
    kilori_shuffles: int = 1
    stock: tuple[FrenchCard, ...] = ()
    draw: tuple[FrenchCard | None, ...] = ()
    dealer: int | None = None
    manche: int = 0
    round: int = 1
    counted: tuple[Flip, ...] = ()
    """This round's cards."""
    turn: int | None = None
    last: Flip | None = None
    fresh_slot: int | None = None
    passers: tuple[int, ...] = ()
    last_draw: Draw | None = None
    winner: int | None = None


def places_of(state: State) -> int:
    return (state.rules.second_round, state.rules.final, 1)[state.round - 1]


def best_flips(state: State) -> list[Flip]:
    return sorted(state.counted, key=lambda flip: -strength(flip.card))[: places_of(state)]


def face_down(state: State, seat: int) -> list[int]:
    return [index for index, slot in enumerate(state.slots[seat]) if slot.card is None]


def yet_to_choose(state: State) -> tuple[int, ...]:
    return tuple([seat for seat in state.passers if state.chosen[seat] is None])
