"""Sharing out the one core, by what each client's work really costs.

A way in runs all that it does for a connection under that connection's `Share`, and waits for
`turn` before it takes on more. Nothing is refused, and a client that has the server to itself
never waits.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine, Generator, Hashable
from typing import Any, ClassVar, TypeVar

from engine.hub import network_of
from server.gateway.identity import Identity
from server.gateway.throttle import Throttle

_T = TypeVar("_T")

_CONNECTION, _ADDRESS = 0.08, 0.2
"""Of the core: a tenth and a quarter, less something for the protocol's untimed work."""
_CONNECTION_BURST, _ADDRESS_BURST = 0.5, 2.0
"""Seconds of work that can be had at once: the largest window's first frame, or a family's."""
_COMPANY = 30.0
"""Whoever was served within so many seconds may want the core at any moment."""
_WORTH_BOOKING, _BOOKED_EVERY = 0.002, _COMPANY / 3
"""Less work than this waits for more, but not so long that its owner stops counting as company."""


class _Accounts:
    """Of connections, or of addresses. One outlives its holder until it is paid off."""

    def __init__(self, rate: float, burst: float, now: Callable[[], float]) -> None:
        self._rate, self._burst, self._now = rate, burst, now
        self._throttles: dict[Hashable, Throttle] = {}
        self._last: Hashable = None
        self._last_at = self._other_at = self._swept_at = -float("inf")

    def spend(self, holder: Hashable, seconds: float) -> None:
        now = self._now()
        if holder != self._last:
            self._last, self._other_at = holder, self._last_at
        self._last_at = now
        if now - self._swept_at > _COMPANY:
            self._swept_at = now
            self._throttles = {who: each for who, each in self._throttles.items() if each.owes}
        if now - self._other_at < _COMPANY:
            if holder not in self._throttles:
                self._throttles[holder] = Throttle(self._rate, self._burst / self._rate, self._now)
            self._throttles[holder].spend(seconds)

    def wait(self, holder: Hashable) -> float:
        throttle = self._throttles.get(holder)
        return throttle.wait if throttle else 0.0


class Shares:
    def __init__(
        self,
        now: Callable[[], float] = time.monotonic,
        worked: Callable[[], float] = time.thread_time,
    ) -> None:
        self.now, self.worked = now, worked
        self.connections = _Accounts(_CONNECTION, _CONNECTION_BURST, now)
        self.addresses = _Accounts(_ADDRESS, _ADDRESS_BURST, now)

    def of(self, identity: Identity) -> "Share":
        """All the shares of one connection draw on the same account."""
        return Share(self, identity.number, network_of(identity.address))


class Share:
    paying: ClassVar["Share | None"] = None
    """For the code that is running now."""

    def __init__(self, shares: Shares, number: int, network: str) -> None:
        self._shares, self._number, self._network = shares, number, network
        self._unbooked, self._book_at = 0.0, -float("inf")

    @property
    def wait(self) -> float:
        """Seconds until this connection may have more."""
        shares = self._shares
        return max(shares.connections.wait(self._number), shares.addresses.wait(self._network))

    async def turn(self) -> None:
        while wait := self.wait:  # noqa: ASYNC110 (its address may have spent more meanwhile)
            await asyncio.sleep(wait)

    def call(self, work: Callable[..., _T], *arguments: Any) -> _T:
        """Pay for a call, and for every task that it starts."""
        if Share.paying:
            return work(*arguments)
        shares = self._shares
        Share.paying, began = self, shares.worked()
        try:
            return work(*arguments)
        finally:
            del arguments  # As in `_Timed.throw`.
            Share.paying = None
            self._unbooked += shares.worked() - began
            if self._unbooked >= _WORTH_BOOKING or shares.now() >= self._book_at:
                self._book()

    async def run(self, work: Coroutine[Any, Any, _T]) -> _T:
        """Pay for each step of a coroutine, and not for what others do while it waits."""
        loop = asyncio.get_running_loop()
        if loop.get_task_factory() is None:
            loop.set_task_factory(_start_task)
        return await _Timed(work, self)

    def _book(self) -> None:
        seconds, self._unbooked = self._unbooked, 0.0
        self._book_at = self._shares.now() + _BOOKED_EVERY
        self._shares.connections.spend(self._number, seconds)
        self._shares.addresses.spend(self._network, seconds)


class _Timed(Coroutine[Any, Any, _T]):
    __slots__ = ("_share", "_work")

    def __init__(self, work: Coroutine[Any, Any, _T], share: Share) -> None:
        self._work, self._share = work, share

    def send(self, value: Any = None) -> Any:
        return self._share.call(self._work.send, value)

    def throw(self, *error: Any) -> Any:
        try:
            return self._share.call(self._work.throw, *error)
        finally:
            del error  # Its traceback holds this frame, so it would be in a cycle.

    def close(self) -> None:
        self._work.close()

    def __await__(self) -> Generator[Any, Any, _T]:
        return self  # type: ignore[return-value]  # It has all that `await` asks of a generator.

    __next__ = send


def _start_task(loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> asyncio.Task[Any]:
    """A task that is given a context of its own, as the hub's are, works for everybody."""
    if Share.paying and options.get("context") is None:
        work = _Timed(work, Share.paying)
    return asyncio.Task(work, loop=loop, **options)
