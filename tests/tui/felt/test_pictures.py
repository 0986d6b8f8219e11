"""Each main picture, as text. After a deliberate change: pytest --snapshot-update."""

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from engine.games import GAMES
from tests.support.felt import GAMES_SHOWN, Staged
from tui.art.palette import Depth, Look


class _Text(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


def _pictures(staged):
    waiting = staged.text
    moves = 3 * len(staged.names) // 2
    playing = staged.start().play_until(lambda match: match.moves_made >= moves).settle().text
    return "\n\n".join([waiting, playing, staged.finish().settle().text]) + "\n"


@pytest.mark.parametrize("table", ["smallest", "largest"])
@pytest.mark.parametrize("window", ["40x20", "80x24", "160x48", "80x24-ascii"])
@pytest.mark.parametrize("game", GAMES_SHOWN)
def test_waiting_room_play_and_result(game, window, table, snapshot):
    size, _, plain = window.partition("-")
    players = GAMES[game].min_players if table == "smallest" else GAMES[game].max_players
    look = Look(Depth.NONE, ascii=True) if plain else Look()
    pictures = _pictures(Staged(game, players, tuple(map(int, size.split("x"))), look=look))
    assert pictures.isascii() == bool(plain)
    assert pictures == snapshot(extension_class=_Text)
