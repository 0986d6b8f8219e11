"""`tavolata play` and `tavolata replay`: the table in this terminal, with no server."""

import sys
from pathlib import Path

from engine.games import find_game
from engine.phrases import refusal
from engine.verify import verify
from server.commands.serve import Folder
from server.commands.verify import load_records


def play(game: str | None = None, /, *, data_dir: Folder = None) -> int:
    """Play at this keyboard, with other people and bots.

    Parameters
    ----------
    game
        The game's name, in any case, with or without its accent. Without one, the lobby opens.
        A game that was left unfinished comes first.
    data_dir
        Where your name, games and results are kept, in local.db. Default: your data folder.
    """
    name = None if game is None else find_game(game).name
    _need_terminal("play")
    from tui import local

    return local.play(name, Path(data_dir).expanduser() if data_dir else None)


def replay(file: Path, /, *, number: int = 1) -> None:
    """Step through a record on the table, forwards and back.

    Parameters
    ----------
    file
        A record, or one a line.
    number
        Which record, if the file holds several.
    """
    records = load_records(file)
    if not 1 <= number <= len(records):
        raise refusal(f"--number must be from 1 to {len(records)}, the records in that file.")
    record = records[number - 1]
    verify(record)
    _need_terminal("replay")
    from tui.replay import replay as show

    show(record)


def _need_terminal(command: str) -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise refusal(f"{command} needs a terminal: run it in one, with no pipe or redirection.")
