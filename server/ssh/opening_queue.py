"""Full screens open a few at a time, so that a crowd at the door holds up no game in play.

Opening one is dozens of steps of the event loop. With a thousand under way, as after a restart,
each turn of the loop would take a second, and a move takes several turns.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

AT_ONCE = 3
_PATIENCE = 1.0
"""Seconds after which a screen that has not opened no longer keeps the next one waiting."""


class OpeningQueue:
    def __init__(self, patience: float = _PATIENCE) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
        self._patience = patience

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Callable[[], None]]:
        """First come, first served. Yields what to call once the screen is open."""
        await self._places.acquire()
        timer: asyncio.TimerHandle | None

        def give_way() -> None:
            nonlocal timer
            if timer:
                timer.cancel()
                timer = None
                self._places.release()

        timer = asyncio.get_running_loop().call_later(self._patience, give_way)
        try:
            yield give_way
        finally:
            give_way()
