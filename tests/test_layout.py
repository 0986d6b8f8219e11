"""What import-linter cannot see of the layout."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

from engine.games import GAMES
from engine.presentation.actions.table import ACTIONS
from engine.presentation.words.game_words import words_of

ROOT = Path(__file__).parents[1]
PACKAGES = ("engine", "store", "tui", "server")


def nodes(*outside):
    """Each file's name with each of its syntax nodes, but for files in these folders."""
    for package in PACKAGES:
        for path in (ROOT / package).rglob("*.py"):
            name = path.relative_to(ROOT).as_posix()
            if not any(folder in name for folder in outside):
                yield from ((name, node) for node in ast.walk(ast.parse(path.read_bytes())))


def test_no_package_is_in_a_cycle_with_its_own_modules():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)


def test_no_general_file_spells_a_game_or_its_verbs():
    words = {*GAMES, *(verb.name for game in GAMES.values() for verb in words_of(game).verbs)}
    words -= set(ACTIONS)
    # The config's table of how long things are kept.
    homonyms = {("server/config.py", "keep")}
    spelled = {
        (name, node.value)
        for name, node in nodes("/games/")
        if isinstance(node, ast.Constant) and node.value in words
    }
    assert spelled <= homonyms


def test_no_front_end_reaches_behind_the_hubs_face():
    behind = re.compile(r"(visitor\.(table|_\w+)|hub\.(lobby|sanctions|tables|journal|_\w+))$")
    reached = {
        (name, ast.unparse(node))
        for name, node in nodes("engine/hub/")
        if isinstance(node, ast.Attribute) and behind.search(ast.unparse(node))
    }
    assert not reached
