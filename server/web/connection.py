"""One HTTP connection, and the bounds on what it may send and leave unread."""

import asyncio
import logging
from typing import Any, cast

from aiohttp import web

from engine.phrases import Phrase
from server.garbage import release_error, release_transport
from server.gateway.admission import Admission
from server.gateway.identity import Identity
from server.gateway.throttle import Throttle
from server.web.context import WebContext
from server.web.forwarded import is_trusted

_log = logging.getLogger("tavolata.web")

_MOST_HEADERS, _LONGEST_HEADER = 64, 8190
_INPUTS_A_SECOND, _INPUT_BURST_SECONDS = 16, 1
"""In `input_bytes`. aiohttp parses all that has arrived, so a flood must be stopped unread."""


class HttpConnection(web.RequestHandler):
    """A `Client` of the web's own admission, and of the gateway's once it is `admit`ted."""

    def __init__(self, server: web.Server, context: WebContext, fetchers: Admission) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]  # Its own way to say none.
            max_headers=_MOST_HEADERS,
            max_line_size=_LONGEST_HEADER,
            max_field_size=_LONGEST_HEADER,
            lingering_time=0,
            read_bufsize=context.gateway.limits.input_bytes,
            auto_decompress=False,
        )
        self.farewell: asyncio.Future[Phrase] = asyncio.get_running_loop().create_future()
        """Done when the server is stopping."""
        self._context, self._limits = context, context.gateway.limits
        self._admission: Admission | None = None
        self._fetchers = fetchers
        self._identity: Identity | None = None
        self._peer = ""
        self._input: Throttle | None = None
        self._stall: asyncio.TimerHandle | None = None

    @property
    def has_closed(self) -> bool:
        return self._socket.is_closing()

    def admit(self, address: str) -> Identity:
        """From now on it counts as an SSH connection does. Raises `Refused`."""
        gateway = self._context.gateway
        if self.has_closed:
            raise ConnectionResetError
        self._identity = gateway.admit(address)
        self._move(gateway.admission, address)
        self._input = self._input or self._new_throttle()
        return self._identity

    def renew(self) -> None:
        """A request has come, so its time starts again."""
        if self._admission is self._fetchers and not self.has_closed:
            self._move(self._fetchers, self._peer)

    def drop(self, reason: str) -> None:
        if self._admission:
            self._admission.drop(self, reason)

    def dismiss(self, farewell: Phrase) -> None:
        self.farewell.set_result(farewell)

    def abort(self) -> None:
        self._socket.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        # aiohttp forgets its transport on closing it, which waits for a client that never reads.
        self._socket = cast(asyncio.Transport, transport)
        self._socket.set_write_buffer_limits(self._limits.output_bytes)
        super().connection_made(transport)
        self._peer = (transport.get_extra_info("peername") or ("",))[0]
        if not is_trusted(self._peer, self._context.proxies):
            if not self._fetchers.has_room_for(self._peer):
                self._context.events["connections_refused"] += 1
                self.abort()
                return
            self._input = self._new_throttle()
        self._move(self._fetchers, self._peer)

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        release_transport(self._socket)
        # A cycle with its WebSocket, which would last until a full collection.
        self._data_received_cb = None
        if self._stall:
            self._stall.cancel()
        admission, self._admission = self._admission, None
        dropped_for = admission.leave(self) if admission else None
        if self._identity:
            number, address = self._identity.number, self._identity.address
            reason = dropped_for or (type(exc).__name__ if exc else "closed")
            _log.info("disconnected conn=%d address=%s reason=%s", number, address, reason)

    def data_received(self, data: bytes) -> None:
        if self._input:
            self._input.spend(len(data))
            if self._input.wait:
                self.drop("flood")
                return
        super().data_received(data)

    def pause_writing(self) -> None:
        super().pause_writing()
        loop = asyncio.get_running_loop()
        self._stall = loop.call_later(self._limits.stalled_seconds, self.drop, "stalled")

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall:
            self._stall.cancel()

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        release_error(exc)
        return super().handle_error(request, status, exc, message)

    def log_exception(self, *args: Any, **kw: Any) -> None:
        """Only malformed requests get here. Scanners would fill the log with them."""
        self._context.events["bad_requests"] += 1

    def _move(self, admission: Admission, address: str) -> None:
        if self._admission:
            self._admission.leave(self)
        self._admission = admission
        admission.enter(self, address)

    def _new_throttle(self) -> Throttle:
        per_second = max(self._limits.input_bytes, _LONGEST_HEADER // 2) * _INPUTS_A_SECOND
        return Throttle(per_second, _INPUT_BURST_SECONDS)
