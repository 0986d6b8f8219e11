"""What a seat, or a spectator, may know."""

from msgspec import Struct

from engine.cards import CAVALLO, RE, NeapolitanCard, value_of
from engine.games.saltacavallo.cards import REACH
from engine.games.saltacavallo.events import Claim
from engine.games.saltacavallo.settings import POT, Rules
from engine.games.saltacavallo.state import State


class Rescue(Struct, frozen=True):
    """If this seat turns a card of this value, it pays a player who is out."""

    seat: int
    value: int


class View(Struct, frozen=True, gc=False, cache_hash=True):
    rules: Rules
    money: tuple[int, ...]
    """By seat, in cents or tokens. The prize is never added to it."""
    pot: int
    draw: tuple[NeapolitanCard | None, ...]
    """By seat, the cards drawn for dealer. Empty once the first card is dealt."""
    dealer: int | None
    turn: int | None
    """Who gets the next card. Nobody while a card is being settled."""
    card: NeapolitanCard | None
    """The last card turned."""
    holder: int | None
    """Who turned it."""
    jumped: int | None
    """The seat that its payment jumps over, if it is a cavallo."""
    fined: bool
    """Whether the payment under way is a fine, and not that card's."""
    cards_left: int
    rescues: tuple[tuple[Rescue, ...], ...]
    """By seat, the neighbours' cards that would bring it back. Empty for a seat with money."""
    claims: tuple[Claim, ...]
    """Those that wait to be admitted, oldest first."""
    winner: int | None
    prize: int
    """The pot and the winner's own money, once there is a winner."""


def view_of(state: State) -> View:
    last, players = state.last, len(state.money)
    jumps = last and value_of(last.card) == CAVALLO and players > 2 and not state.fined
    return View(
        rules=state.rules,
        money=state.money,
        pot=state.pot,
        draw=state.draw,
        dealer=state.dealer,
        turn=state.turn,
        card=last.card if last else None,
        holder=last.seat if last else None,
        jumped=(last.seat + 1) % players if last and jumps else None,
        fined=state.fined,
        cards_left=len(state.deck),
        rescues=tuple(_rescues(state, other) for other in range(players)),
        claims=state.claims,
        winner=state.win.seat if state.win else None,
        prize=state.win.amount if state.win else 0,
    )


def _rescues(state: State, seat: int) -> tuple[Rescue, ...]:
    if state.money[seat] or state.win:
        return ()
    return tuple(
        Rescue(payer, value)
        for value, reach in REACH.items()
        if state.money[payer := (seat - reach) % len(state.money)]
        and not (value == RE and state.rules.king == POT)
    )
