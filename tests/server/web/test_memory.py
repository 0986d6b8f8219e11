"""Full collections are rare, so what a connection leaves in a cycle is a leak."""

import weakref

import pytest

from server.web.connection import HttpConnection
from server.web.sockets import Socket
from server.web.visits import Visit
from tests.support.memory import Census, no_cycle_collector, until_freed
from tests.support.ssh import limited, until
from tests.support.web import knock, open_tab, raw_socket, text_frame


async def fetches_and_goes(server):
    reader, writer = await knock(server)
    writer.write(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n")
    await reader.readline()
    yield
    writer.close()


async def closes_the_tab(server):
    tab = await open_tab(server)
    yield
    await tab.close()


async def quits(server):
    tab = await open_tab(server)
    yield
    await tab.send(command="quit")
    await tab.closed()


def requests(text):
    async def ending(server):
        reader, writer = await knock(server)
        await until(lambda: server.web.fetchers.clients)
        yield
        writer.write(text)
        await reader.read()

    return ending


def sends(last):
    async def ending(server):
        reader, writer = await raw_socket(server)
        writer.write(text_frame('{"command": "name Anna"}'))
        await reader.readuntil(b"Anna")
        yield
        last(writer)

    return ending


ENDINGS = {
    **{each.__name__: each for each in (fetches_and_goes, closes_the_tab, quits)},
    "asks_for_no_record": requests(b"GET /record/presepe-7k3qx HTTP/1.1\r\nHost: a\r\n\r\n"),
    "sends_a_bad_header": requests(b"GET / HTTP/1.1\r\nHost\r\n\r\n"),
    "speaks_no_http": requests(b"\x16\x03\x01\x02\x00\x01\x00\r\n\r\n"),
    "loses_the_signal": sends(lambda writer: writer.transport.abort()),
    "falls_silent": sends(lambda _: None),
    "sends_no_json": sends(lambda writer: writer.write(text_frame("["))),
    "sends_no_frame": sends(lambda writer: writer.write(b"\xff" * 20)),
}


@limited(away_seconds=0.01, heartbeat_seconds=1)
@pytest.mark.parametrize("ending", ENDINGS)
async def test_everything_is_freed_without_the_cycle_collector(server, ending):
    census = Census(HttpConnection, Socket, Visit)
    with no_cycle_collector():
        async for _ in ENDINGS[ending](server):
            held = census.take()
            held += [weakref.ref(ref()._socket) for ref in held if type(ref()) is HttpConnection]
        assert held
        await until_freed(held)
