"""What a seat, or a spectator, may know."""

from enum import StrEnum

from msgspec import Struct

from engine.cards import FrenchCard
from engine.games.kiloro.events import Draw, Flip
from engine.games.kiloro.settings import Rules
from engine.games.kiloro.state import Slot, State, best_flips, places_of, yet_to_choose
from engine.money import Money


class Standing(StrEnum):
    WAITING = "waiting"
    """Still in, and yet to turn this round's card."""
    THROUGH = "through"
    """Going on as things stand."""
    LAST_IN = "last_in"
    """Going on, with the card to beat. In the final, leading."""
    BEATEN = "beaten"
    """Has turned this round's card, and it is too low."""
    OUT = "out"
    """Left the manche in an earlier round."""


class View(Struct, frozen=True, gc=False, cache_hash=True):
    rules: Rules
    draw: tuple[FrenchCard | None, ...]
    """By seat, the cards drawn for dealer. Empty from the first manche."""
    dealer: int | None
    manche: int
    """From 1; 0 during the draw for dealer."""
    round: int
    """1 to 3."""
    places: int
    """How many go on from this round."""
    slots: tuple[tuple[Slot, ...], ...]
    """By seat: three, or none until it is dealt."""
    playing: tuple[int, ...]
    """Who is still in, in playing order."""
    standings: tuple[Standing, ...]
    """By seat."""
    through: tuple[int, ...]
    """Who goes on as things stand, best card first."""
    to_beat: FrenchCard | None
    """The lowest card that goes on, once every place is taken."""
    turn: int | None
    """Who must turn a card. Nobody while one is being settled, or during a pass."""
    last: Flip | None
    """The last card turned in this manche."""
    fresh_slot: int | None
    """Where `last.seat` has just been given a replacement."""
    choosing: tuple[int, ...]
    """Who has yet to choose a card to pass."""
    chosen: tuple[int | None, ...]
    """By seat, the slot chosen for the pass under way."""
    scores: tuple[int, ...]
    last_draw: Draw | None
    """The last kilòri card. Nothing between an `Earn` and its `Draw`."""
    kilori_left: int
    pot: Money | None
    """What the winner takes, in a game with a stake."""
    winner: int | None


def view_of(state: State) -> View:
    best = best_flips(state)
    to_beat = best[-1] if len(best) == places_of(state) else None
    standings = dict.fromkeys(state.playing, Standing.WAITING)
    standings |= {flip.seat: Standing.BEATEN for flip in state.counted}
    standings |= {f.seat: Standing.LAST_IN if f is to_beat else Standing.THROUGH for f in best}
    return View(
        rules=state.rules,
        draw=state.draw,
        dealer=state.dealer,
        manche=state.manche,
        round=state.round,
        places=places_of(state),
        slots=state.slots,
        playing=state.playing,
        standings=tuple(standings.get(s, Standing.OUT) for s in range(len(state.scores))),
        through=tuple(flip.seat for flip in best),
        to_beat=to_beat.card if to_beat else None,
        turn=state.turn,
        last=state.last,
        fresh_slot=state.fresh_slot,
        choosing=yet_to_choose(state),
        chosen=state.chosen,
        scores=state.scores,
        last_draw=state.last_draw,
        kilori_left=len(state.kilori),
        pot=state.rules.stakes(len(state.scores)),
        winner=state.winner,
    )
