"""Players in browsers, without the browsers: what web/js/socket.js sends, on a bare socket.

Thousands share one core, so a frame is searched for its turn and never parsed.
"""

import asyncio
import gzip
import json
import random
import re
import secrets
import time

import aiohttp

from server.web.assets import Assets
from server.web.cookie import new_token
from tests.bench import crowd
from tests.bench.servers import ADDRESSES, LOOPBACK, PATIENCE

_VERSION = Assets().version
_TEXT, _PING, _PONG = 0x1, 0x9, 0xA
_MOVE = re.compile(rb'\{"move":\[[^\]]*\]\]?\}')
_TABLE = re.compile(rb'"path":"/([a-z]+-[a-z0-9]+)"')
_SEATED, _WHOLE = b'"room":"table"', b'"is_whole":true'
_FILES = re.compile(r'(?:href|src)="(/static/[^"]+\.(?:js|css))"')
# Seconds, as in web/js/socket.js.
_QUIET, _RESTART_SPREAD, _LONGEST_PAUSE, _TO_CONNECT = 20, 3, 4, 16


class Page(crowd.Player, asyncio.Protocol):
    def __init__(self, server, word):
        super().__init__()
        self.word = word
        self._server, self._address = server, next(ADDRESSES)
        self._cookie, self._tab = new_token(), secrets.token_hex(14)
        self._transport = self._heartbeat = self._move = None

    @property
    def may_move(self):
        return self._move is not None

    async def connect(self, again=False):
        began, loop = time.perf_counter(), asyncio.get_running_loop()
        self._unread, self._is_upgraded, self._move = b"", False, None
        self._hello = {"path": f"/{self.word}", "version": _VERSION, "tab": self._tab}
        self._hello["again"] = again
        shown, self._lost = self.listen(_SEATED if again else _WHOLE), loop.create_future()
        async with asyncio.timeout(_TO_CONNECT if again else PATIENCE):
            await loop.create_connection(
                lambda: self, LOOPBACK, self._server.web_port, local_addr=(self._address, 0)
            )
            await asyncio.wait((shown, self._lost), return_when=asyncio.FIRST_COMPLETED)
        if not shown.done():
            raise ConnectionResetError("The page was turned away.")
        self.first_frame, self.is_here = self.heard_at - began, True
        return self

    async def come_back(self):
        await asyncio.sleep(random.uniform(0, _RESTART_SPREAD))
        while not self.is_here:
            try:
                await self.connect(again=True)
            except OSError:
                self.hang_up()
                await asyncio.sleep(random.uniform(0.25, 1) * _LONGEST_PAUSE)

    async def ask(self, wanted, **request):
        self.send(request)
        await self.wait_for(wanted)

    def send(self, request):
        self._write(_TEXT, json.dumps(request).encode())

    def start(self):
        self.send({"action": "start"})

    def again(self):
        self.send({"action": "again"})
        self.start()

    def move(self):
        move, self._move = self._move, None
        self._write(_TEXT, move)

    def say(self, text):
        self.send({"talk": text})

    def hang_up(self):
        if self._transport:
            self._transport.abort()

    def connection_made(self, transport):
        self._transport = transport
        host = f"{LOOPBACK}:{self._server.web_port}"
        transport.write(
            f"GET /ws HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nAccept-Language: en\r\n"
            f"Cookie: tavolata={self._cookie}\r\n\r\n".encode()
        )
        self._mind_the_silence()

    def connection_lost(self, error):
        self.is_here = False
        self._heartbeat.cancel()
        if not self._lost.done():
            self._lost.set_result(None)

    def data_received(self, data):
        data = self._unread + data
        if not self._is_upgraded and b"\r\n\r\n" in data:
            self._is_upgraded, data = True, data.partition(b"\r\n\r\n")[2]
            self.send({"open": self._hello})
        while self._is_upgraded and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            self._frame_received(data[0] & 0xF, data[start:end])
            data = data[end:]
        self._unread = data

    def _frame_received(self, kind, frame):
        if kind == _PING:
            self._write(_PONG, frame)
        if kind != _TEXT or frame.startswith(b'{"socket"'):
            return
        if (controls := frame.rfind(b'"hand":' if self.has_a_hand else b'"controls":')) >= 0:
            was_due, found = self.may_move, _MOVE.search(frame, controls)
            self._move = found and found[0]
            if found and not was_due and self.on_turn:
                self.on_turn(self)
        if not self.word and (table := _TABLE.search(frame)):
            self.word = table[1].decode()
        self.hear(frame, is_news=not frame.startswith(b'{"lines"'))

    def _mind_the_silence(self, is_due=False):
        left = self.heard_at + _QUIET - time.perf_counter()
        if is_due and left <= 0:
            self.send({"ping": 1})
        wait = left if left > 0 else _QUIET
        self._heartbeat = asyncio.get_running_loop().call_later(wait, self._mind_the_silence, True)

    def _write(self, kind, payload):
        """Under a mask that changes nothing."""
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self._transport.write(bytes([0x80 | kind]) + length + bytes(4) + payload)


async def connect(server, word):
    return await Page(server, word).connect()


async def in_the_lobby(server):
    page = await connect(server, "")
    await page.ask(b'"room":"lobby"', sit=crowd.name_of(0))
    return page


async def open_table(server, settings):
    """Returns its code. Its host stays, or a page's table would not be kept for long."""
    return (await _host(server, settings)).word


async def seat_friends(server, settings, seats):
    players = [await _host(server, settings)]
    for seat in range(1, seats):
        players.append(await connect(server, players[0].word))
        await players[-1].ask(_SEATED, sit=crowd.name_of(seat))
    return players


async def pass_through(server, code):
    """Somebody new fetches the page and its files, sits a moment, leaves and closes the tab."""
    await _fetch_all(server, f"/{code}")
    page = await connect(server, code)
    try:
        await page.ask(_SEATED, sit="Zio")
        await asyncio.sleep(1.5)
        await page.ask(b'"room":"lobby"', talk="/leave")
        await asyncio.sleep(0.5)
    finally:
        page.hang_up()


async def _host(server, settings):
    page = await in_the_lobby(server)
    await page.ask(_SEATED, talk=f"/new {settings}")
    return page


async def _fetch_all(server, path):
    async with aiohttp.ClientSession(
        f"http://{LOOPBACK}:{server.web_port}",
        connector=aiohttp.TCPConnector(local_addr=(next(ADDRESSES), 0), limit=6),
        auto_decompress=False,
        raise_for_status=True,
    ) as session:

        async def fetch(path):
            async with session.get(path) as response:
                return await response.read()

        html = gzip.decompress(await fetch(path)).decode()
        await asyncio.gather(*map(fetch, _FILES.findall(html)))
