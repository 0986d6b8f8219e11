"""What each address gives. No request changes anything: all that is done goes over the socket."""

import logging
from dataclasses import replace
from http import HTTPStatus

from aiohttp import web

from engine.hub import Banned, NoSuchTable, TooManyGuesses, network_of
from engine.phrases import Phrase, Refused, phrase
from server.gateway.gateway import Busy
from server.gateway.throttle import Throttle
from server.web import assets, cookie, obstacles, responses
from server.web.connection import HttpConnection
from server.web.context import Sender, WebContext
from server.web.destination import NOTHING_HERE, Destination, destination_at
from server.web.forwarded import is_same_origin
from server.web.screen import shell
from server.web.sockets import Socket
from server.web.visits import Visits

_log = logging.getLogger("tavolata.web")

_BURST_SECONDS = 30
_MOST_REMEMBERED = 20_000
_CHUNK = 64 * 1024
_TOO_FAST = phrase("Too much at once: wait a moment, then try again.")
_STATUSES: dict[type[Refused], HTTPStatus] = {
    Banned: HTTPStatus.FORBIDDEN,
    NoSuchTable: HTTPStatus.NOT_FOUND,
    TooManyGuesses: HTTPStatus.TOO_MANY_REQUESTS,
    Busy: HTTPStatus.SERVICE_UNAVAILABLE,
}


class Routes:
    def __init__(self, context: WebContext, visits: Visits) -> None:
        self._context, self._gateway, self._visits = context, context.gateway, visits
        self._fetches: dict[str, Throttle] = {}

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        """Whatever goes wrong here ends this request and no other."""
        connection = request.protocol
        assert isinstance(connection, HttpConnection)
        connection.renew()
        self._context.events["fetches"] += 1
        try:
            return await self._route(request, connection, self._context.sender(request))
        except ConnectionError:
            connection.abort()
            return web.Response()
        except Exception:
            self._gateway.events["errors"] += 1
            _log.exception("request failed")
            return _last(responses.text(HTTPStatus.INTERNAL_SERVER_ERROR, "Something went wrong."))

    async def _route(
        self, request: web.BaseRequest, connection: HttpConnection, sender: Sender
    ) -> web.StreamResponse:
        if not self._may_fetch(sender.source.address):
            return self._refuse(HTTPStatus.TOO_MANY_REQUESTS, _TOO_FAST, sender)
        path = request.rel_url.raw_path
        is_reading = request.method in ("GET", "HEAD") and not request.body_exists
        if sender.is_exposed and (path == "/ws" or path.startswith("/record/")):
            return self._refuse(HTTPStatus.FORBIDDEN, obstacles.plain_http(self._context), sender)
        if (path == "/ws" or not is_reading) and not self._is_ours(request, sender):
            reason = obstacles.other_origin(self._context, request, sender)
            return self._refuse(HTTPStatus.FORBIDDEN, reason, sender)
        if (request.method, path) == ("POST", "/ws"):
            return self._why_no_socket(sender)
        if not is_reading:
            response = responses.text(HTTPStatus.METHOD_NOT_ALLOWED, "Use GET, with no body.")
            response.headers["Allow"] = "GET, HEAD"
            return _last(response)
        match path.split("/", 3)[1:]:
            case [assets.PREFIX, version, name]:
                return self._file(request, version, name)
            case ["health"] if self._context.is_healthy():
                return responses.text(HTTPStatus.OK, "ok")
            case ["health"]:
                return responses.text(HTTPStatus.SERVICE_UNAVAILABLE, "storage is failing")
            case ["ws"]:
                return await self._socket(request, connection, sender)
            case ["record", _] | ["record", _, ""]:
                return await self._record(request, connection, sender)
        return await self._page(request, sender, destination_at(path))

    def _file(self, request: web.BaseRequest, version: str, name: str) -> web.Response:
        ours = self._context.assets
        if version == ours.version and (asset := ours.files.get(name)):
            return responses.file(request, asset)
        return responses.text(HTTPStatus.NOT_FOUND, "There is no such file.")

    async def _page(
        self, request: web.BaseRequest, sender: Sender, destination: Destination | None
    ) -> web.Response:
        status, destination = await self._look_up(destination, sender)
        lang, origin = self._context.language(sender, destination), sender.source.origin
        html = shell.render(destination, lang, self._context.assets, self._context.venue(origin))
        response = responses.page(request, status, html, origin)
        if destination.refusal is None:
            token, secure = sender.token or cookie.new_token(), sender.source.is_secure
            response.headers["Set-Cookie"] = cookie.set_cookie(token, secure=secure)
        return response

    async def _look_up(
        self, destination: Destination | None, sender: Sender
    ) -> tuple[HTTPStatus, Destination]:
        if sender.is_exposed:
            return HTTPStatus.FORBIDDEN, Destination(refusal=obstacles.plain_http(self._context))
        if destination is None:
            return HTTPStatus.NOT_FOUND, Destination(refusal=NOTHING_HERE)
        address = sender.source.address
        try:
            self._gateway.check_room(address)
            self._gateway.hub.check_ban(address, browser=sender.browser)
        except Refused as refused:
            status = _STATUSES.get(type(refused), HTTPStatus.TOO_MANY_REQUESTS)
            return status, replace(destination, refusal=refused.reason)
        destination = await self._context.look_up(destination, sender)
        if kind := destination.preview and destination.preview.refusal_kind:
            return _STATUSES.get(kind, HTTPStatus.FORBIDDEN), destination
        return HTTPStatus.OK, destination

    async def _socket(
        self, request: web.BaseRequest, connection: HttpConnection, sender: Sender
    ) -> web.StreamResponse:
        socket = Socket(self._context, self._visits, connection, sender)
        if not socket.can_open(request):
            return _last(responses.text(HTTPStatus.BAD_REQUEST, "This is a WebSocket."))
        try:
            identity = connection.admit(sender.source.address)
        except Refused as refused:
            return self._refuse(HTTPStatus.TOO_MANY_REQUESTS, refused.reason, sender)
        return await socket.serve(request, identity)

    def _why_no_socket(self, sender: Sender) -> web.StreamResponse:
        """A browser never tells a page why its socket was refused, so the page asks."""
        try:
            self._gateway.check_room(sender.source.address)
        except Refused as refused:
            return self._refuse(HTTPStatus.TOO_MANY_REQUESTS, refused.reason, sender)
        return self._refuse(HTTPStatus.BAD_REQUEST, obstacles.no_socket(self._context), sender)

    async def _record(
        self, request: web.BaseRequest, connection: HttpConnection, sender: Sender
    ) -> web.StreamResponse:
        try:
            identity = replace(connection.admit(sender.source.address), browser=sender.browser)
        except Refused as refused:
            return self._refuse(HTTPStatus.TOO_MANY_REQUESTS, refused.reason, sender)
        response = _last(web.StreamResponse(headers=responses.headers("application/json")))
        share = self._gateway.shares.of(identity)

        async def send() -> None:
            await share.turn()
            async with self._gateway.record(identity, request.rel_url.parts[2]) as record:
                response.content_length = len(record)
                await response.prepare(request)
                for start in range(0, len(record) if request.method == "GET" else 0, _CHUNK):
                    await response.write(record[start : start + _CHUNK])

        try:
            await self._gateway.admission.run(connection, share.run(send()))
        except Refused as refused:
            return self._refuse(
                _STATUSES.get(type(refused), HTTPStatus.NOT_FOUND), refused.reason, sender
            )
        return response

    def _is_ours(self, request: web.BaseRequest, sender: Sender) -> bool:
        """A browser always says where a socket or a POST comes from. A script need not."""
        ours = (sender.source.origin, self._context.url)
        return all(
            any(is_same_origin(claimed, origin) for origin in ours)
            for claimed in request.headers.getall("Origin", ())
        )

    def _may_fetch(self, address: str) -> bool:
        network = network_of(address)
        throttle = self._fetches.pop(network, None) or Throttle(
            self._context.limits.fetches_per_second, _BURST_SECONDS
        )
        self._fetches[network] = throttle
        if len(self._fetches) > _MOST_REMEMBERED:
            del self._fetches[next(iter(self._fetches))]
        if throttle.wait:
            return False
        throttle.spend(1)
        return True

    def _refuse(self, status: HTTPStatus, reason: Phrase, sender: Sender) -> web.StreamResponse:
        self._gateway.events["requests_refused"] += 1
        lang = self._context.language(sender)
        return _last(responses.text(status, lang.say(reason)))


def _last(response: web.StreamResponse) -> web.StreamResponse:
    """The connection closes after it."""
    response.force_close()
    return response
