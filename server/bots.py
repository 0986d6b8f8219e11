"""The processes in which experts think, so that no table waits for another's bot.

Run as a module, this is one of them: it reads pickled work, and writes back what the work gives.
Only the server writes to it, and it is sent nothing that a player has typed.
"""

import asyncio
import logging
import os
import pickle
import queue
import sys
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from subprocess import PIPE
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from engine.hub import Unanswered

_log = logging.getLogger("tavolata.bots")
_T = TypeVar("_T")

_TO_GET_A_WORKER, _TO_ANSWER = 2.0, 5.0
"""Seconds that a table waits for a free worker, and in all."""
_STUCK = 60.0
"""Seconds after which a worker is replaced. Its first thought has numpy to load."""
_LENGTH_BYTES = 4
_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_NICENESS = 10
"""The tables come first; but at the very lowest, any other program would starve the experts."""


class BotWorkers:
    """Each starts when all those before it are busy. One address has half of them at most."""

    def __init__(self, most: int, patience: float = _TO_GET_A_WORKER) -> None:
        self.outcomes = Counter({"answered": 0, "behind": 0, "died": 0})
        self._workers = [_Worker() for _ in range(most)]
        self._idle = asyncio.LifoQueue[_Worker]()
        for worker in self._workers:
            self._idle.put_nowait(worker)
        self._patience, self._share = patience, max(1, most // 2)
        self._shares = WeakValueDictionary[str, asyncio.Semaphore]()
        self._running: set[asyncio.Task[Any]] = set()

    @property
    def pids(self) -> list[int]:
        return [worker.process.pid for worker in self._workers if worker.process and worker.is_up]

    async def run(self, work: Callable[[], _T], address: str) -> _T:
        # A task of its own: a late answer must still be read, or the next to ask would get it.
        task = asyncio.create_task(self._run(work, address))
        self._running.add(task)
        task.add_done_callback(self._forget)
        try:
            answer = await asyncio.wait_for(asyncio.shield(task), _TO_ANSWER)
        except TimeoutError:
            self.outcomes["behind"] += 1
            raise Unanswered from None
        self.outcomes["answered"] += 1
        return answer

    async def close(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    def _forget(self, task: "asyncio.Task[Any]") -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # Its asker may have stopped waiting.

    async def _run(self, work: Callable[[], _T], address: str) -> _T:
        share = self._shares.setdefault(address, asyncio.Semaphore(self._share))
        async with AsyncExitStack() as held:
            async with asyncio.timeout(self._patience):
                await held.enter_async_context(share)
                worker = await self._idle.get()
            held.callback(self._idle.put_nowait, worker)
            try:
                answer: _T = await asyncio.wait_for(worker.do(work), _STUCK)
            except (OSError, EOFError) as error:
                _log.warning("bot worker lost reason=%s", type(error).__name__)
                self.outcomes["died"] += 1
                await worker.stop()
                raise Unanswered from None
            return answer


class _Worker:
    process: asyncio.subprocess.Process | None = None

    @property
    def is_up(self) -> bool:
        return self.process is not None and self.process.returncode is None

    async def do(self, work: Callable[[], object]) -> Any:
        if not self.is_up:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __name__),
                stdin=PIPE,
                stdout=PIPE,
                env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
                # So that Ctrl+C is for the server alone to hear.
                process_group=0,
            )
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.process.pid, _NICENESS)
        assert self.process and self.process.stdin and self.process.stdout  # noqa: PT018
        self.process.stdin.write(pickle.dumps(work))
        length = int.from_bytes(await self.process.stdout.readexactly(_LENGTH_BYTES))
        return pickle.loads(await self.process.stdout.readexactly(length))

    async def stop(self) -> None:
        if self.process:
            with suppress(ProcessLookupError):
                self.process.kill()
            await self.process.wait()


def _work() -> None:
    asked = queue.SimpleQueue[Callable[[], object]]()

    def listen() -> None:
        """The input ends when the server does, however it ends. So do we, even in mid-thought."""
        try:
            with os.fdopen(sys.stdin.fileno(), "rb") as pipe:
                while True:
                    asked.put(pickle.load(pipe))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        answer = pickle.dumps(asked.get()())
        sys.stdout.buffer.write(len(answer).to_bytes(_LENGTH_BYTES) + answer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
