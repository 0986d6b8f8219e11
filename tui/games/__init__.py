"""Each game's words and scene, found in the folder that bears its name."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from engine.games import AnyGame
from tui.lines import GameWords

if TYPE_CHECKING:
    from tui.felt.scene import Scene


@cache
def words_of(game: AnyGame) -> GameWords[Any, Any]:
    return cast("GameWords[Any, Any]", import_module(f"{__name__}.{game.name}.words").WORDS)


@cache
def scene_of(game: AnyGame) -> "Scene[Any]":
    return cast("Scene[Any]", import_module(f"{__name__}.{game.name}.scene").SCENE)
