"""The one way to ask any bot for a move. Pure, like the games: `docs/bots.md` has the method.

Only the expert needs numpy and the weights, and they are loaded when it is first asked.
"""

from engine.bots.facts import Fact, Reason
from engine.bots.levels import Level, choose, has_levels, reasons
from engine.bots.seen import Seen, seen_by

__all__ = ["Fact", "Level", "Reason", "Seen", "choose", "has_levels", "reasons", "seen_by"]
