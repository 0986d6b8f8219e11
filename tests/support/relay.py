"""A phone's network: a relay on loopback, which fails in the ways that a real one does."""

import asyncio
from contextlib import asynccontextmanager, suppress

from tests.support.ssh import HOST


class Relay:
    def __init__(self, port):
        self.url = ""
        self.is_down = False
        """New connections are accepted, and then never hear anything."""
        self.stuck = 0
        """How many have met that end."""
        self.rewrite = lambda data: data
        """What it makes of all that is sent to the server, as a badly set proxy does."""
        self._port = port
        self._writers, self._silent = set(), set()

    def fall_silent(self):
        """Every open connection dies, and neither of its ends is told."""
        self._silent |= self._writers

    def cut(self):
        """Every open connection dies, and both ends know."""
        for writer in self._writers:
            writer.transport.abort()

    async def carry(self, reader, writer):
        self._writers.add(writer)
        if self.is_down:
            self.stuck += 1
            return
        their_reader, their_writer = await asyncio.open_connection(HOST, self._port)
        self._writers.add(their_writer)
        await asyncio.gather(
            self._pass(reader, their_writer, lambda data: self.rewrite(data)),
            self._pass(their_reader, writer, bytes),
        )

    async def _pass(self, reader, writer, rewrite):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if writer not in self._silent:
                    writer.write(rewrite(data))
        if writer not in self._silent:
            writer.close()


@asynccontextmanager
async def relay_to(port):
    relay = Relay(port)
    listener = await asyncio.start_server(relay.carry, HOST, 0)
    relay.url = f"http://{HOST}:{listener.sockets[0].getsockname()[1]}"
    try:
        yield relay
    finally:
        listener.close()
        relay.cut()
