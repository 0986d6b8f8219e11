"""How often a person, and an address, may talk, disturb a table, write to disk or guess a code."""

from collections import deque
from typing import TypeVar

from engine.hub.refusals import TooManyGuesses
from engine.hub.services import Services
from engine.hub.tables.viewer import Viewer
from engine.phrases import Refused, phrase

_V = TypeVar("_V")
_MOST_REMEMBERED = 20_000
_NOTICE_BURST, _NOTICES_PER_SECOND = 30, 1
# Room for a script that seats the largest table name by name, and then arranges it.
_WRITE_BURST, _WRITES_PER_SECOND = 300, 5
_WRITE_BYTES = 256


class RateLimits:
    """Each `allow_` method counts one request, or refuses it."""

    def __init__(self, services: Services) -> None:
        limits, self._clock = services.limits, services.clock
        factor = limits.chat_address_factor
        self._talk = _Quota(limits.chat_burst, limits.chat_per_second, factor)
        self._notices = _Quota(_NOTICE_BURST, _NOTICES_PER_SECOND, factor)
        self._writes = _Quota(_WRITE_BURST, _WRITES_PER_SECOND, factor)
        a_day = limits.megabytes_per_day * 1_000_000
        self._bytes = Allowance(a_day, a_day / (24 * 3600))
        self._wrong_codes = Strikes(limits.wrong_codes_per_minute)

    def allow_talk(self, viewer: Viewer) -> None:
        if not self._talk.take(viewer, self._clock.now()):
            raise Refused(phrase("You are talking too fast: wait a moment."))

    def allow_notice(self, viewer: Viewer) -> None:
        """For what others are told of: joining, renaming, cutting, reporting and the like."""
        if not self._notices.take(viewer, self._clock.now()):
            raise _too_much()

    def allow_write(self, viewer: Viewer) -> None:
        """For anything else that is stored, apart from play itself."""
        if not self._writes.take(viewer, self._clock.now()):
            raise _too_much()
        self.stored(viewer.address, _WRITE_BYTES)

    def check_storage(self, address: str) -> None:
        """Before a table is opened or a game is started. What is under way is always stored."""
        if not self._bytes.has(address, self._clock.now()):
            raise Refused(phrase("Your address has stored too much for one day: try again later."))

    def stored(self, address: str, size: int) -> None:
        self._bytes.spend(address, self._clock.now(), size)

    def check_guesses(self, address: str) -> None:
        """Past the limit even a right code is refused, or guessing could simply go on."""
        if self._wrong_codes.is_out(address, self._clock.now()):
            raise TooManyGuesses(phrase("Too many wrong codes from your address: wait a minute."))

    def wrong_guess(self, address: str) -> None:
        self._wrong_codes.add(address, self._clock.now())


class _Quota:
    """An allowance for each person, and a larger one for all those at an address."""

    def __init__(self, burst: float, per_second: float, address_factor: int) -> None:
        self._persons = Allowance(burst, per_second)
        self._addresses = Allowance(burst * address_factor, per_second * address_factor)

    def take(self, viewer: Viewer, now: float) -> bool:
        if not (self._persons.has(viewer.person, now) and self._addresses.has(viewer.address, now)):
            return False
        self._persons.spend(viewer.person, now)
        self._addresses.spend(viewer.address, now)
        return True


class Allowance:
    """A burst, then a steady rate, for each name."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._rate = burst, per_second
        self._left: dict[str, tuple[float, float]] = {}

    def has(self, name: str, now: float) -> bool:
        return self._level(name, now) >= 1

    def spend(self, name: str, now: float, amount: float = 1) -> None:
        _remember(self._left, name, (self._level(name, now) - amount, now))
        # Whoever has their whole burst again is as good as new.
        while self._level(oldest := next(iter(self._left)), now) == self._burst:
            del self._left[oldest]

    def _level(self, name: str, now: float) -> float:
        level, then = self._left.get(name, (self._burst, now))
        return min(self._burst, level + (now - then) * self._rate)


class Strikes:
    """At most so many in any one minute, for each name."""

    def __init__(self, per_minute: int) -> None:
        self._most = per_minute
        self._times: dict[str, deque[float]] = {}

    def is_out(self, name: str, now: float) -> bool:
        times = self._times.get(name, deque())
        return len(times) == self._most and now - times[0] < 60

    def add(self, name: str, now: float) -> None:
        times = self._times.get(name) or deque(maxlen=self._most)
        times.append(now)
        _remember(self._times, name, times)


def _remember(memory: dict[str, _V], name: str, value: _V) -> None:
    memory.pop(name, None)
    memory[name] = value
    if len(memory) > _MOST_REMEMBERED:
        del memory[next(iter(memory))]


def _too_much() -> Refused:
    return Refused(phrase("Too much at once: wait a moment, then try again."))
