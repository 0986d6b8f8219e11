"""The SSH port: binding it, and handing each new socket to an `SshConnection`."""

import asyncio
import errno
import os
import socket
from collections.abc import Callable
from dataclasses import replace
from typing import cast

from asyncssh import SSHKey

from engine.phrases import Phrase, Refused, phrase
from engine.presentation.links.venue import Venue
from engine.presentation.words.language import language
from server.gateway.gateway import Gateway
from server.gateway.ports import bind
from server.ssh.connection import SshConnection
from server.ssh.context import SshContext
from server.ssh.keys import ModeratorKeys, fingerprint_of
from server.ssh.limits import SshLimits
from server.ssh.link import options_for
from server.ssh.rejection import Rejections
from tui.health import Health


class Listener:
    """It stops when its gateway shuts down."""

    def __init__(
        self,
        gateway: Gateway,
        host_key: SSHKey,
        moderators: ModeratorKeys,
        limits: SshLimits | None = None,
        health: Callable[[], Health] | None = None,
    ) -> None:
        limits = limits or SshLimits()
        self.venue = Venue(socket.gethostname(), 0, fingerprint_of(host_key))
        """Where it listens, once started. Invitations say the gateway's, which may differ."""
        self._gateway = gateway
        self._context = SshContext(gateway, moderators, limits, health)
        self._options = options_for(host_key, limits)
        self._rejections = Rejections()
        self._server: asyncio.Server | None = None
        gateway.on_shutdown(self._close)

    @property
    def port(self) -> int:
        return self.venue.port

    @property
    def channels(self) -> int:
        clients = self._gateway.admission.clients
        return sum(len(each.channels) for each in clients if isinstance(each, SshConnection))

    async def start(self, host: str | None, port: int) -> None:
        """No host means every interface, IPv4 and IPv6. Port 0 means any one that is free."""
        try:
            self._server = await bind(lambda: _Acceptor(self._arrived), host or "", port)
        except (OSError, UnicodeError) as error:
            raise Refused(_explain(error, host or "*", port)) from None
        bound = self._server.sockets[0].getsockname()[1]
        named = self.venue.host if not host or host in ("0.0.0.0", "::") else host
        self.venue = replace(self.venue, host=named, port=bound)

    def _close(self) -> None:
        if self._server is not None:
            self._server.close()
        self._rejections.close()

    def _arrived(self, transport: asyncio.Transport) -> None:
        peer = transport.get_extra_info("peername")
        if peer is None or (self._server is not None and not self._server.is_serving()):
            transport.abort()
            return
        try:
            identity = self._gateway.admit(peer[0])
        except Refused as refused:
            self._rejections.reject(transport, language(self._gateway.lang).say(refused.reason))
            return
        link = SshConnection(identity, self._context, self._options).link
        transport.set_protocol(link)
        link.connection_made(transport)


class _Acceptor(asyncio.Protocol):
    """Holds a socket only until its address is known, so a refusal costs next to nothing."""

    def __init__(self, arrived: Callable[[asyncio.Transport], None]) -> None:
        self._arrived = arrived

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._arrived(cast(asyncio.Transport, transport))


def _explain(error: OSError | UnicodeError, host: str, port: int) -> Phrase:
    number = error.errno if isinstance(error, OSError) else None
    if number == errno.EADDRINUSE:
        return phrase(
            "Port {port} is already in use: stop what is using it, or choose another with --port.",
            port=str(port),
        )
    if number == errno.EACCES:
        return phrase(
            "This user may not listen on port {port}: choose one above 1023 with --port.",
            port=str(port),
        )
    if number in (None, errno.EADDRNOTAVAIL) or isinstance(error, socket.gaierror):
        return phrase(
            "{host} is not an address of this machine: correct --host, or leave it out.", host=host
        )
    return phrase(
        "Cannot listen on {host}, port {port} ({cause}): check --host and --port.",
        host=host,
        port=str(port),
        cause=os.strerror(number or 0),
    )
