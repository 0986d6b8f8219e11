"""The log: one line an event on standard error, with nothing secret or unprintable in it."""

import asyncio
import logging
import os
import re
import sqlite3
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePath
from queue import Full, Queue
from typing import Any

_log = logging.getLogger("tavolata")

_STDERR = 2
_LONGEST_LINE = 4000
_MOST_WAITING = 2000
_FRAMES, _CAUSES = 12, 3
_SECRETS = re.compile(r"torna\.\w+|[0-9a-f]{64}", re.IGNORECASE)
"""Rejoin codes and seeds. Nothing of ours logs them; a library might."""


class OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        source = record.name.removeprefix("tavolata.")
        line = f"{stamp} {record.levelname} {source}: {record.getMessage()}"
        if record.exc_info and record.exc_info[1]:
            line += f" error={_folded(record.exc_info[1])}"
        line = _SECRETS.sub("[hidden]", line)[:_LONGEST_LINE]
        return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


class Unblocking(logging.Handler):
    """Writes from a thread. If nobody reads the other end, lines are dropped and counted."""

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self.setFormatter(OneLine())
        self._descriptor = descriptor
        self._lines: Queue[str | None] = Queue(_MOST_WAITING)
        self._dropped = 0
        self._writer = threading.Thread(target=self._write, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        try:
            line = self.format(record)
        except (TypeError, ValueError):
            line = self._notice(f"unprintable event at {record.filename}:{record.lineno}")
        try:
            self._lines.put_nowait(line)
        except Full:
            self._dropped += 1

    def close(self) -> None:
        if self._writer.is_alive():
            with suppress(Full):
                self._lines.put(None, timeout=0.2)
                self._writer.join(0.2)
        super().close()

    def _notice(self, text: str) -> str:
        return self.format(logging.LogRecord("log", logging.WARNING, "", 0, text, None, None))

    def _write(self) -> None:
        told = 0
        while (line := self._lines.get()) is not None:
            if (dropped := self._dropped) > told:
                line += "\n" + self._notice(f"log lines dropped count={dropped - told}")
                told = dropped
            data = f"{line}\n".encode()
            with suppress(OSError):
                while data:
                    data = data[os.write(self._descriptor, data) :]


@contextmanager
def logging_to_stderr() -> Iterator[None]:
    """To the descriptor itself: `sys.stderr` is not ours while a Textual app runs."""
    root, handler = logging.getLogger(), Unblocking(_STDERR)
    root.addHandler(handler)
    logging.captureWarnings(True)
    try:
        yield
    finally:
        root.removeHandler(handler)
        handler.close()


def log_every_event() -> None:
    """Until this, only trouble is logged, so a start that is refused prints just the reason."""
    _log.setLevel(logging.INFO)


def log_loop_error(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """In place of asyncio's handler, which quotes a failed callback's arguments."""
    _log.error("%s", context["message"].partition("(")[0], exc_info=context.get("exception"))


def _folded(error: BaseException, causes: int = _CAUSES) -> str:
    """The kind of error and where, innermost first. Its message could quote chat or cards."""
    text = type(error).__name__
    if isinstance(error, OSError) and error.strerror:
        text += f"({error.strerror})"
    elif isinstance(error, sqlite3.Error | ImportError | NameError | AttributeError):
        text += f"({error})"
    frames = list(traceback.walk_tb(error.__traceback__))[::-1][:_FRAMES]
    for frame, line in frames:
        file = "/".join(PurePath(frame.f_code.co_filename).parts[-2:])
        text += f" < {file}:{line}:{frame.f_code.co_name}"
    inner = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else None
    if causes and (cause := inner or error.__cause__ or error.__context__):
        text += f" | from {_folded(cause, causes - 1)}"
    return text
