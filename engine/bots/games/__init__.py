"""The habits of each game that has levels."""

from engine.bots.games.briscola import BriscolaHabits
from engine.bots.games.scopa import ScopaHabits
from engine.bots.games.tressette import TressetteHabits
from engine.bots.habits import Habits

HABITS: dict[str, type[Habits]] = {
    "briscola": BriscolaHabits,
    "scopa": ScopaHabits,
    "scopone": ScopaHabits,
    "tressette": TressetteHabits,
}
