"""How much anyone may do, how long the table waits, and the counters that hold them to it."""

import ipaddress
from collections import deque
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=1)]
Seconds = Annotated[float, Meta(gt=0)]
_V = TypeVar("_V")

_MOST_REMEMBERED = 20_000


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    name_columns: Count = 20
    line_characters: Count = 300
    chat_burst: Count = 10
    chat_per_second: Seconds = 2
    chat_address_factor: Count = 10
    players: Count = 2000
    tables: Count = 10_000
    tables_per_player: Count = 5
    tables_per_address: Count = 50
    wrong_codes_per_minute: Count = 20
    onlookers_per_table: Count = 200
    cuts_per_game: Count = 100
    mailbox: Count = 128


class Times(Struct, frozen=True, forbid_unknown_fields=True):
    """All in seconds."""

    dropped_grace: Seconds = 30
    host_dropped: Seconds = 60
    host_idle: Seconds = 120
    countdown: Seconds = 10
    empty_table: Seconds = 48 * 3600
    unused_table: Seconds = 3600
    """For an empty table that nobody was invited to and that has no ledger."""
    storage_retry: Seconds = 2


def network_of(address: str) -> str:
    """What counts as one address. An IPv6 subscriber has a whole /64."""
    try:
        parsed = ipaddress.ip_address(address.partition("%")[0])
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv4Address):
        return str(parsed)
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))


class Allowance:
    """A burst, then a steady rate, for each name."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._rate = burst, per_second
        self._left: dict[str, tuple[float, float]] = {}

    def has(self, name: str, now: float) -> bool:
        return self._level(name, now) >= 1

    def spend(self, name: str, now: float) -> None:
        _remember(self._left, name, (self._level(name, now) - 1, now))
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
