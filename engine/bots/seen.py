"""All that a bot is given."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from engine.games.hands import Hand, HandGame
from engine.games.match import Match
from engine.games.protocol import Event, Prompt


class Seen(Struct, frozen=True):
    """What one seat has seen when it is asked to move. It holds no state, shuffle or seed."""

    game: str
    rules: Any
    players: int
    seat: int
    events: tuple[Event, ...]
    """The hand in play, from its `Hand` on, as this seat witnessed it. Empty in other games."""
    view: Any
    prompt: Prompt


def seen_by(
    prompt: Prompt, match: Match, history: Sequence[Event], rules: Struct, players: int
) -> Seen:
    """What the seat of this prompt has seen. `history` is every event so far, nothing hidden."""
    game, seat = match.game, prompt.seat
    events: list[Event] = []
    for event in reversed(history) if isinstance(game, HandGame) else ():
        events.append(game.witness(event, seat))
        if isinstance(event, Hand):
            break
    return Seen(game.name, rules, players, seat, tuple(events[::-1]), match.view(seat), prompt)
