"""Where an expert thinks. The hub is handed this, as it is its clock and its journal."""

from collections.abc import Callable
from typing import Protocol, TypeVar

_T = TypeVar("_T")


class Unanswered(Exception):
    """The workers are behind, or the one that had the work has died."""


class Workers(Protocol):
    async def run(self, work: Callable[[], _T], address: str) -> _T:
        """What `work` gives, or `Unanswered`. It must be pure, and fit to be pickled.

        `address` is whose share of the workers it comes out of.
        """


class NoWorkers:
    """Does the work on the spot, and holds up the event loop meanwhile."""

    async def run(self, work: Callable[[], _T], address: str) -> _T:
        return work()
