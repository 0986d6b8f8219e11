"""One WebSocket: its first message says which visit it carries, and then it carries it."""

import asyncio
import logging
from contextlib import aclosing, suppress
from dataclasses import replace

from aiohttp import WSCloseCode, WSMsgType, web

from engine.hub import Door
from engine.phrases import Phrase, Refused, excerpt, phrase
from engine.presentation.words.language import Language
from server.garbage import release_error
from server.gateway.identity import Identity
from server.gateway.shares import Share
from server.gateway.throttle import LineThrottle
from server.web import cookie, messages
from server.web.connection import HttpConnection
from server.web.context import Sender, WebContext
from server.web.destination import NOTHING_HERE, Destination, destination_at
from server.web.messages import Hello, Message, Signal
from server.web.visits import Visit, Visits

_log = logging.getLogger("tavolata.web")

_TO_CLOSE = 2.0
_ENVELOPE = 1024
"""Bytes that a message may have beyond its line."""
_CRASH = phrase("Something went wrong on our side. Your seat is kept: connect again.")
_NOT_TEXT = phrase("That message was not text. Send JSON in a text frame.")
_GOODBYE = phrase("Goodbye!")


class Socket:
    def __init__(
        self, context: WebContext, visits: Visits, connection: HttpConnection, sender: Sender
    ) -> None:
        self._context, self._gateway, self._visits = context, context.gateway, visits
        self._connection, self._sender = connection, sender
        self._visit: Visit | None = None
        self._throttle = LineThrottle(self._gateway.limits.lines_per_second)
        self._ws = web.WebSocketResponse(
            timeout=_TO_CLOSE,
            # Answered here, so that a flood of pings is slowed like any other.
            autoping=False,
            heartbeat=context.limits.heartbeat_seconds,
            # It takes 211 KiB a socket, and has broken Safari.
            compress=False,
            max_msg_size=self._gateway.limits.input_bytes + _ENVELOPE,
            decode_text=False,
        )

    def can_open(self, request: web.BaseRequest) -> bool:
        # aiohttp would put a subprotocol that it does not know in the log.
        if request.method != "GET" or "Sec-WebSocket-Protocol" in request.headers:
            return False
        try:
            return self._ws.can_prepare(request).ok
        except ValueError:
            return False

    async def serve(self, request: web.BaseRequest, identity: Identity) -> web.StreamResponse:
        identity = replace(identity, browser=self._sender.browser)
        self._ws.headers["Server"] = "Tavolata"
        await self._ws.prepare(request)
        client = excerpt(request.headers.get("User-Agent", "").rpartition(") ")[2], 60)
        _log.info("socket conn=%d address=%s client=%r", identity.number, identity.address, client)
        self._context.events["sockets"] += 1
        self._connection.farewell.add_done_callback(self._server_stops)
        try:
            if (first := await self._next()) is not None:
                share = self._gateway.shares.of(identity)
                work = self._carry(identity, share, first)
                await self._gateway.admission.run(self._connection, share.run(work))
        except Refused as refused:
            self._gateway.events["requests_refused"] += 1
            _log.info("refused conn=%d reason=%r", identity.number, refused.reason.template)
            await self._end(refused.reason, WSCloseCode.POLICY_VIOLATION)
        except ConnectionError:
            pass
        except Exception:
            await self._crash(identity)
        finally:
            self._connection.farewell.remove_done_callback(self._server_stops)
            release_error(self._ws.exception())
        return self._ws

    async def _carry(self, identity: Identity, share: Share, first: Message) -> None:
        await share.turn()
        if self._connection.has_closed:
            return
        hello = messages.hello_in(first)
        if hello and hello.version != self._context.assets.version:
            await self._send(messages.signal(Signal.RELOAD))
            return
        token = ""
        if hello and self._sender.token is None:
            token = hello.token or cookie.new_token()
            self._sender = self._sender._replace(token=token)
            identity = replace(identity, browser=self._sender.browser)
        visit = self._visit = await self._find_visit(identity, hello)
        self._visits.attach(visit, self._hang_up)
        speaking = asyncio.create_task(self._speak(visit, identity, token))
        try:
            if hello is None:
                await visit.receive(first)
            while (message := await self._next()) is not None:
                await share.turn()
                await visit.receive(message)
        except ConnectionError:
            raise
        except Exception:
            # The page is about to be told that it has ended, so there is nobody to wait for.
            self._visits.close(visit)
            raise
        finally:
            speaking.cancel()
            self._visits.detach(visit, self._hang_up)

    async def _find_visit(self, identity: Identity, hello: Hello | None) -> Visit:
        if hello is None:
            return await self._visits.open(identity, Destination(scripted=True), self._sender)
        if visit := self._visits.held(identity.browser, hello.tab):
            self._context.events["resumed"] += 1
            _log.info("resumed conn=%d player=%s", identity.number, visit.session.visitor.id)
            return visit
        if (destination := destination_at(hello.path)) is None:
            raise Refused(NOTHING_HERE)
        if hello.again and hello.hidden and destination.door is Door.WEB:
            self._visits.check_not_in_use(identity.browser)
        destination = replace(destination, again=hello.again)
        destination = await self._context.look_up(destination, self._sender)
        if destination.refusal:
            raise Refused(destination.refusal)
        return await self._visits.open(identity, destination, self._sender, hello.tab)

    async def _next(self) -> Message | None:
        """None once the socket has closed."""
        while True:
            frame = await self._ws.receive()
            await self._throttle.before_line()
            # What a client leaves behind would be work that no limit on its address counts.
            if self._connection.has_closed:
                return None
            match frame.type:
                case WSMsgType.TEXT if "ping" in (message := messages.decode(frame.data)):
                    await self._send(messages.signal(Signal.PONG))
                case WSMsgType.TEXT:
                    return message
                case WSMsgType.BINARY:
                    raise Refused(_NOT_TEXT)
                case WSMsgType.PING:
                    await self._ws.pong(frame.data)
                case WSMsgType.PONG:
                    pass
                case _:
                    return None

    async def _speak(self, visit: Visit, identity: Identity, token: str) -> None:
        try:
            await self._send(messages.signal(Signal.READY, token))
            async with aclosing(visit.conversation.frames()) as frames:
                async for frame in frames:
                    await self._send(messages.encode(frame))
            await self._end(visit.session.visitor.farewell or _GOODBYE, WSCloseCode.OK)
        except ConnectionError:
            self._connection.abort()
        except Exception:
            self._visits.close(visit)
            await self._crash(identity)

    async def _send(self, data: bytes) -> None:
        await self._ws.send_frame(data, WSMsgType.TEXT)

    async def _end(self, reason: Phrase, code: WSCloseCode) -> None:
        """A page comes back by itself only from a restart."""
        kind = Signal.ENDED
        if self._connection.farewell.done():
            kind, code = Signal.RESTARTING, WSCloseCode.SERVICE_RESTART
        if not self._ws.closed:
            with suppress(ConnectionError):
                await self._send(messages.signal(kind, self._lang.say(reason)))
                await self._ws.close(code=code)

    async def _crash(self, identity: Identity) -> None:
        self._gateway.events["errors"] += 1
        _log.exception("socket failed conn=%d", identity.number)
        await self._end(_CRASH, WSCloseCode.INTERNAL_ERROR)

    def _server_stops(self, _: object) -> None:
        """A visit hears of it from the hub."""
        if self._visit is None:
            self._connection.drop("shutdown")

    def _hang_up(self) -> None:
        self._connection.drop("replaced")

    @property
    def _lang(self) -> Language:
        return self._visit.session.lang if self._visit else self._context.language(self._sender)
