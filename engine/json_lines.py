"""A seat for a program: the lines that it is sent, and the commands with which it answers.

A line is one JSON object in ASCII, without its newline.
"""

import json
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from engine.games.match import AnyGame
from engine.games.protocol import GO, Event, Move, Prompt, TableTalk
from engine.money import Money

Answer = tuple[Prompt, Move]
Commands = dict[str, Answer | None]
"""What each command does. None lets optional prompts go by."""


def start_line(game: AnyGame, rules: object, names: Sequence[str], seat: int | None) -> str:
    return _line("start", {"game": game.name, "seat": seat, "players": names, "rules": rules})


def event_lines(witnessed: Iterable[Event]) -> list[str]:
    """Those that the record will have. They must come from the seat's own beats, or `witness`."""
    return [_line("event", event) for event in witnessed if not isinstance(event, TableTalk)]


def moves_line(commands: Commands) -> str:
    return _line("moves", list(commands))


def text_line(text: str) -> str:
    return _line("text", str(text))


def commands_for(game: AnyGame, prompts: Sequence[Prompt], names: Sequence[str]) -> Commands:
    """Every legal move of one seat, as plain mode reads it."""
    commands: Commands = {
        command: (prompt, move)
        for prompt in prompts
        for command, move in _spelled(game, prompt, names)
    }
    if all(prompt.optional for prompt in prompts):
        commands[GO] = None  # It does what the timer would, which out of turn is nothing.
    return commands


def meant_command(text: str, commands: Commands) -> str | None:
    """The one that an answer stands for. The cards that a card takes may be named in any order,
    or left out where there is no choice."""
    if (line := text.strip()) in commands:
        return line
    said = line.casefold().split()
    listed = {command: command.casefold().split() for command in commands}
    meant = [
        command
        for command, words in listed.items()
        if words[:2] == said[:2] and sorted(words[2:]) == sorted(said[2:])
    ] or [command for command, words in listed.items() if words[:2] == said]
    return meant[0] if len(meant) == 1 else None


def _spelled(game: AnyGame, prompt: Prompt, names: Sequence[str]) -> Iterator[tuple[str, Move]]:
    if amounts := prompt.amounts:
        verb = prompt.moves[0].verb
        for amount in range(amounts.least, amounts.most + 1, amounts.step):
            # Money has its decimals or its unit, because a bare number would count steps.
            typed = Money(amount, amounts.currency) if amounts.currency else amount
            yield f"{verb} {str(typed).removeprefix('€')}", Move(verb, amount)
    for move in prompt.moves[1:] if amounts else prompt.moves:
        yield game.command(move, names), move


def _line(key: str, value: object) -> str:
    return json.dumps({key: msgspec.to_builtins(value)})
