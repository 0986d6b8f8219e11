"""What the hub is handed, and every part of it shares."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from msgspec import Struct, field

from engine.hub.clock import Clock
from engine.hub.journal import Archive, Journal, JournalError
from engine.hub.limits import Limits, Times
from engine.hub.workers import Workers
from engine.phrases import Refused, phrase

_T = TypeVar("_T")
_SLICES_AT_ONCE = 4


class Services(Struct, frozen=True):
    clock: Clock
    journal: Journal
    workers: Workers
    limits: Limits
    times: Times
    started: float
    """When this process took the tables on."""
    replay_turns: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(_SLICES_AT_ONCE)
    )

    async def read(self, query: Callable[[Archive], _T]) -> _T:
        return await or_refuse(self.journal.read(query))


async def or_refuse(journal_call: Awaitable[_T]) -> _T:
    """A call to the journal, with its failure turned into a refusal."""
    try:
        return await journal_call
    except JournalError:
        raise cannot_save() from None


def cannot_save() -> Refused:
    return Refused(phrase("The server cannot use its disk just now. Nothing is lost: try again."))
