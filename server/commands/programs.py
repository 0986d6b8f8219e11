"""Somebody's program in a seat of a simulation, over its standard input and output."""

import queue
import subprocess
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from engine import json_lines
from engine.games import AnyGame
from engine.games.protocol import Event, Prompt
from engine.phrases import Phrase, Refused, excerpt, phrase

_LONGEST_ANSWER = 1000
_TO_FINISH = 2
"""Seconds in which a program may end by itself, once its input has."""


class Program:
    """Raises `Refused`, naming the program, if it dies, stalls or plays illegally."""

    interrupts = True

    def __init__(self, name: str, command: Sequence[str], seat: int, timeout: float) -> None:
        self._name, self._seat, self._timeout = name, seat, timeout
        self._unsent: list[str] = []
        self._let_by: Sequence[Prompt] = ()
        try:
            self._process = subprocess.Popen(
                command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except OSError as error:
            raise self._failed(phrase("could not be started: {why}", why=error.strerror)) from None

    def sit(self, game: AnyGame, rules: Struct, names: Sequence[str], seat: int) -> None:
        self._game, self._names, self._let_by = game, names, ()
        self._unsent.append(json_lines.start_line(game, rules, names, seat))

    def see(self, events: Iterable[Event]) -> None:
        self._unsent += json_lines.event_lines(events)

    def choose(
        self, prompts: Sequence[Prompt], view: Callable[[], Any]
    ) -> json_lines.Answer | None:
        if prompts == self._let_by:  # As at a table, the same question is not put twice.
            return None
        commands = json_lines.commands_for(self._game, prompts, self._names)
        self._unsent.append(json_lines.moves_line(commands))
        text = self._ask()
        command = json_lines.meant_command(text, commands)
        if command is None:
            fault = phrase(
                "answered “{text}”, which is not one of its moves: {moves}",
                text=excerpt(text, 60),
                moves=excerpt(", ".join(commands), 200),
            )
            raise self._failed(fault)
        self._let_by = () if commands[command] else prompts
        return commands[command]

    def close(self) -> None:
        """It is sent the end of its last game, and then the end of its input."""
        assert self._process.stdin
        with self._process, suppress(queue.Empty, subprocess.TimeoutExpired):
            try:
                self._send_and(self._process.stdin.close, _TO_FINISH)
                self._process.wait(_TO_FINISH)
            finally:  # Even if this process is told to stop while it waits.
                self._process.kill()

    def _ask(self) -> str:
        output = self._process.stdout
        assert output
        try:
            line = self._send_and(lambda: output.readline(_LONGEST_ANSWER), self._timeout)
        except queue.Empty:
            self._process.kill()
            fault = phrase(
                "gave no answer in {seconds} s: check that it flushes its output",
                seconds=f"{self._timeout:g}",
            )
            raise self._failed(fault) from None
        if not line:
            raise self._failed(phrase("ended before the games did"))
        return line.decode("utf-8-sig", "replace")

    def _send_and(self, then: Callable[[], bytes | None], timeout: float) -> bytes | None:
        """On a thread, because a pipe has no timeout of its own. Raises `queue.Empty` on time."""
        pipe, data = self._process.stdin, "".join(f"{line}\n" for line in self._unsent).encode()
        self._unsent = []
        result: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()

        def send() -> None:
            assert pipe
            with suppress(OSError, ValueError):  # It has gone, which reading will show.
                pipe.write(data)
            with suppress(ValueError):  # We gave up on it, and closed the pipes.
                result.put(then())

        threading.Thread(target=send, daemon=True).start()
        return result.get(timeout=timeout)

    def _failed(self, fault: Phrase) -> Refused:
        return Refused(
            phrase(
                "The bot {bot}, in seat {seat}, {fault}.",
                bot=excerpt(self._name, 200),
                seat=self._seat,
                fault=fault,
            )
        )
