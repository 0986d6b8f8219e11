import pytest

from engine.games import GAMES, every_game


@pytest.fixture(autouse=True)
def _every_game_has_a_table(monkeypatch):
    for name, game in every_game().items():
        monkeypatch.setitem(GAMES, name, game)
