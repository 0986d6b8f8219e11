"""The page's port: binding it, and handing each new socket to an `HttpConnection`."""

import asyncio
import errno
import os
import socket
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from engine.phrases import refusal
from server.gateway.admission import Admission
from server.gateway.limits import GatewayLimits
from server.gateway.ports import bind
from server.web.connection import HttpConnection
from server.web.context import WebContext
from server.web.routes import Routes
from server.web.visits import Visits

USUAL_PORT = 8222
_AT_ONCE = 3


class WebListener:
    """It stops when its gateway shuts down."""

    def __init__(self, context: WebContext) -> None:
        self.context, limits = context, context.limits
        self.port = 0
        self.visits = Visits(context)
        self.fetchers = Admission(
            GatewayLimits(
                connections_per_address=limits.web_connections_per_address,
                waiting_connections=limits.web_connections,
                login_seconds=limits.request_seconds,
            ),
            context.events,
        )
        """Connections that fetch pages. They never run anything, so they all count as waiting."""
        self._http = web.Server(Routes(context, self.visits).answer)
        self._server: asyncio.Server | None = None
        context.gateway.on_shutdown(self._close)

    @property
    def sockets(self) -> int:
        clients = self.context.gateway.admission.clients
        return sum(isinstance(each, HttpConnection) for each in clients)

    async def start(self, host: str, port: int) -> None:
        """On that port, or `Refused`."""
        try:
            await self._bind(host, port)
        except (OSError, UnicodeError) as error:
            raise refusal(_explain(error, host or "*", port)) from None

    async def start_anywhere(self, host: str, memory: Path) -> None:
        """On the usual port, or a free one. That is kept in `memory`, so that links last."""
        remembered = _remembered(memory)
        for port in filter(None, (remembered, USUAL_PORT)):
            with suppress(OSError, UnicodeError):
                await self._bind(host, port)
                break
        else:
            await self.start(host, 0)
        if self.port != (remembered or USUAL_PORT):
            _remember(memory, self.port)

    async def _bind(self, host: str, port: int) -> None:
        self._server = await bind(
            lambda: HttpConnection(self._http, self.context, self.fetchers), host, port, _AT_ONCE
        )
        self.port = self._server.sockets[0].getsockname()[1]

    def _close(self) -> None:
        if self._server is not None:
            self._server.close()
        for connection in list(self.fetchers.clients):
            self.fetchers.drop(connection, "shutdown")


def _remember(memory: Path, port: int) -> None:
    with suppress(OSError):
        memory.touch(0o600)
        memory.write_text(f"{port}\n")


def _remembered(memory: Path) -> int | None:
    try:
        port = int(memory.read_text())
    except (OSError, ValueError):
        return None
    return port if 0 < port < 65536 else None


def _explain(error: OSError | UnicodeError, host: str, port: int) -> str:
    number = error.errno if isinstance(error, OSError) else None
    if number == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use: stop what is using it,"
            " or choose another with --web-port."
        )
    if number == errno.EACCES:
        return f"This user may not listen on port {port}: choose one above 1023 with --web-port."
    if number in (None, errno.EADDRNOTAVAIL) or isinstance(error, socket.gaierror):
        return f"{host} is not an address of this machine: correct --web-host, or leave it out."
    cause = os.strerror(number or 0)
    return f"Cannot listen on {host}, port {port} ({cause}): check --web-host and --web-port."
