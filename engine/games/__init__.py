"""The games. A new one is a package here, and a line in `_ALL`.

What `__all__` names is public. All else in this package is private.
"""

import re

from engine.games.briscola import Briscola
from engine.games.cucu import Cucu
from engine.games.kiloro import Kiloro
from engine.games.match import AnyGame
from engine.games.mercante_in_fiera import MercanteInFiera
from engine.games.saltacavallo import Saltacavallo
from engine.games.scopa import Scopa, Scopone
from engine.games.sette_e_mezzo import SetteEMezzo
from engine.games.settings import fold
from engine.games.tombola import Tombola
from engine.games.tressette import Tressette
from engine.phrases import Refused, excerpt, phrase

__all__ = ["GAMES", "AnyGame", "Refused", "find_game"]

_ALL: tuple[AnyGame, ...] = (
    Saltacavallo(),
    Kiloro(),
    Cucu(),
    Tombola(),
    SetteEMezzo(),
    MercanteInFiera(),
    Briscola(),
    Scopa(),
    Scopone(),
    Tressette(),
)
GAMES: dict[str, AnyGame] = {game.name: game for game in _ALL}


def find_game(name: str) -> AnyGame:
    """The game of this name or alias, however it is spelt or spaced. Raises `Refused`."""
    wanted = _bare(name)
    for game in GAMES.values():
        if wanted in map(_bare, (game.name, *game.aliases)):
            return game
    raise Refused(
        phrase(
            "There is no game called “{name}”: choose from {games}.",
            name=excerpt(name),
            games=tuple(GAMES),
        )
    )


def _bare(name: str) -> str:
    # Keyboards without accents write "cucu'".
    return re.sub(r"[-_'’\s]", "", fold(name))
