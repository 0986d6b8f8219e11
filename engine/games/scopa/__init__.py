"""Scopa and Scopone: a card takes its like from the table, or cards that add up to it."""

from engine.games.scopa.events import (
    Play as Play,
    Redeal as Redeal,
    Rest as Rest,
    Sweep as Sweep,
    Table as Table,
)
from engine.games.scopa.game import Scopa as Scopa, Scopone as Scopone
from engine.games.scopa.settings import (
    HOUSE_RULES as HOUSE_RULES,
    Rules as Rules,
    ScoponeRules as ScoponeRules,
)
from engine.games.scopa.view import View as View
