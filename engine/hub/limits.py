"""How much anyone may do, and how long a table waits. `guards.rate_limits` does the counting."""

import ipaddress
import math
from enum import IntEnum
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=1)]
Seconds = Annotated[float, Meta(gt=0)]

_HOUR, _DAY = 3600, 24 * 3600


class Keeping(IntEnum):
    """How long an empty table lasts. The numbers are stored."""

    BRIEF = 0
    """Nobody was invited to it, and no game was played."""
    SHORT = 1
    """A public table, or one against bots."""
    LONG = 2
    """It has a game unfinished, or nobody has answered its invitation yet."""
    FOR_GOOD = 3


_LIFETIMES = {Keeping.SHORT: 48 * _HOUR, Keeping.LONG: 60 * _DAY, Keeping.FOR_GOOD: math.inf}


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    name_columns: Count = 20
    line_characters: Count = 300
    chat_burst: Count = 10
    chat_per_second: Seconds = 2
    chat_address_factor: Count = 10
    players: Count = 10_000
    capacity: Count | None = None
    """What the core can carry, in pages. Unless it is set, the server measures it."""
    terminal_weight: Count = 3
    """How many pages cost as much as one full-screen terminal."""
    tables: Count = 10_000
    tables_per_player: Count = 5
    tables_per_address: Count = 50
    megabytes_per_day: Count = 200
    """What one address may add to the database."""
    wrong_codes_per_minute: Count = 20
    onlookers_per_table: Count = 200
    cuts_per_game: Count = 100
    bot_workers: Count = 2
    """Processes in which experts think."""
    mailbox: Count = 128


class Times(Struct, frozen=True, forbid_unknown_fields=True):
    """All in seconds."""

    dropped_grace: Seconds = 30
    host_dropped: Seconds = 60
    host_idle: Seconds = 120
    countdown: Seconds = 10
    evening_gap: Seconds = 6 * _HOUR
    sleep: Seconds = 300
    """Until an empty table leaves memory. Long enough for a host to reconnect."""
    empty_table: Seconds | None = None
    """If it is set, no empty table lasts longer or, unless it is unused, less."""
    unused_table: Seconds = _HOUR
    storage_retry: Seconds = 2

    def lifetime(self, keeping: Keeping) -> float:
        if keeping is Keeping.BRIEF:
            return min(self.unused_table, self.empty_table or math.inf)
        return self.empty_table or _LIFETIMES[keeping]


@lru_cache(maxsize=4096)
def network_of(address: str) -> str:
    """What counts as one address. An IPv6 subscriber has a whole /64."""
    try:
        parsed = ipaddress.ip_address(address.partition("%")[0])
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv4Address):
        return str(parsed)
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
