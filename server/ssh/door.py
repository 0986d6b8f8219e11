"""Who may hold a connection: so many for each address, and so many that are doing nothing yet."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import Protocol, cast

from asyncssh.constants import DISC_TOO_MANY_CONNECTIONS, MSG_DISCONNECT
from asyncssh.packet import Byte, String, UInt32

from server.ssh.limits import SshLimits

_REFUSAL_SECONDS = 1.0
_MOST_REFUSALS = 64


class Entrant(Protocol):
    @property
    def network(self) -> str: ...

    def drop(self, reason: str) -> None: ...


class Door:
    def __init__(self, limits: SshLimits) -> None:
        self._limits = limits
        self._open: Counter[str] = Counter()
        self._waiting: dict[Entrant, asyncio.TimerHandle] = {}
        self._waiting_from: Counter[str] = Counter()
        self._being_refused: set[asyncio.Transport] = set()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def has_room_for(self, network: str) -> bool:
        return self._open[network] < self._limits.connections_per_address

    def enter(self, entrant: Entrant) -> None:
        self._open[entrant.network] += 1
        self.start_waiting(entrant)

    def leave(self, entrant: Entrant) -> None:
        self.stop_waiting(entrant)
        _count_down(self._open, entrant.network)

    def start_waiting(self, entrant: Entrant) -> None:
        """When too many wait, the oldest from the busiest address goes, never the newcomer.

        So a crowd of scanners pushes out its own, and cannot keep anybody from logging in.
        """
        if len(self._waiting) >= self._limits.waiting_connections:
            self._drop(max(self._waiting, key=lambda e: self._waiting_from[e.network]), "crowded")
        self._waiting_from[entrant.network] += 1
        self._waiting[entrant] = asyncio.get_running_loop().call_later(
            self._limits.login_seconds, self._drop, entrant, "idle"
        )

    def stop_waiting(self, entrant: Entrant) -> None:
        if timer := self._waiting.pop(entrant, None):
            timer.cancel()
            _count_down(self._waiting_from, entrant.network)

    def turn_away(self, transport: asyncio.Transport, reason: str) -> None:
        """Say why, with no key exchange; or just hang up, if many are being told already."""
        if len(self._being_refused) >= _MOST_REFUSALS:
            transport.abort()
            return
        self._being_refused.add(transport)
        transport.set_protocol(_Refusal(transport, reason, self._being_refused.discard))

    def close(self) -> None:
        for transport in self._being_refused:
            transport.abort()

    def _drop(self, entrant: Entrant, reason: str) -> None:
        self.stop_waiting(entrant)
        entrant.drop(reason)


class _Refusal(asyncio.Protocol):
    """Stays a moment, because closing on a client that is still talking would lose the words."""

    def __init__(
        self, transport: asyncio.Transport, reason: str, done: Callable[[asyncio.Transport], None]
    ) -> None:
        self._transport, self._reason, self._done = transport, reason, done
        self._timer = asyncio.get_running_loop().call_later(_REFUSAL_SECONDS, transport.abort)

    def data_received(self, data: bytes) -> None:
        payload = b"".join(
            (
                Byte(MSG_DISCONNECT),
                UInt32(DISC_TOO_MANY_CONNECTIONS),
                String(self._reason),
                String(""),
            )
        )
        padding = 4 + -(len(payload) + 9) % 8
        packet = String(Byte(padding) + payload + bytes(padding))
        self._transport.pause_reading()
        self._transport.write(b"SSH-2.0-Tavolata\r\n" + packet)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._done(self._transport)


class Doorstep(asyncio.Protocol):
    """Holds a socket only until its address is known, so a refusal costs next to nothing."""

    def __init__(self, arrived: Callable[[asyncio.Transport], None]) -> None:
        self._arrived = arrived

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._arrived(cast(asyncio.Transport, transport))


def _count_down(counts: Counter[str], name: str) -> None:
    counts[name] -= 1
    if not counts[name]:
        del counts[name]
