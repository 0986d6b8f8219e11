"""The one way to ask any bot for a move. Pure, like the games: `docs/bots.md` has the method.

Only the expert needs numpy and the weights, and they are loaded when it is first asked.
"""

from engine.bots.facts import Fact as Fact, Reason as Reason
from engine.bots.levels import (
    Hint as Hint,
    Level as Level,
    Mistake as Mistake,
    choose as choose,
    has_levels as has_levels,
    hint as hint,
    mistake as mistake,
    reasons as reasons,
)
from engine.bots.seen import Seen as Seen, seen_by as seen_by
