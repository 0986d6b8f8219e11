"""The `tavolata` command. Each subcommand is imported only when it is asked for."""

import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from engine.phrases import Refused

_WRONG_CALL, _INTERRUPTED = 2, 130
_COMMANDS = {
    "serve": ("serve", "Open the table to friends, over SSH."),
    "play": ("local", "Play at this keyboard, with other people and bots."),
    "simulate": ("simulate", "Let bots play many games, and show who wins."),
    "verify": ("verify", "Check records against the rules and the shuffle."),
    "replay": ("local", "Step through a record on the table."),
    "backup": ("backup", "Copy all that a server keeps into one file."),
    "restore": ("backup", "Put a backup into an empty data folder."),
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        status = _app()(words, print_error=False, exit_on_error=False)
    except CycloptsError as error:
        command = f" {words[0]}" if words and words[0] in _COMMANDS else ""
        return _refuse(f"{' '.join(str(error).split())} See: tavolata{command} --help")
    except Refused as refused:
        return _refuse(str(refused.reason))
    except KeyboardInterrupt:
        return _INTERRUPTED
    return int(status or 0)


def _app() -> App:
    app = App(
        name="tavolata",
        help="The Italian family card table, over SSH.",
        help_format="plaintext",
        version=_version,
        default_parameter=Parameter(negative=()),
        suppress_keyboard_interrupt=False,
        result_action="return_value",
    )
    for place, (name, (module, summary)) in enumerate(_COMMANDS.items()):
        app.command(f"server.commands.{module}:{name}", name=name, help=summary, sort_key=place)
    return app


def _version() -> str:
    from importlib.metadata import version

    return f"tavolata {version('tavolata')}"


def _refuse(sentence: str) -> int:
    shown = "".join(char if char.isprintable() else "?" for char in sentence)
    print(f"tavolata: {shown}", file=sys.stderr)
    return _WRONG_CALL
