"""Binding, who may hold a connection, and shutting down."""

import asyncio
import socket

import asyncssh
import pytest

from engine.phrases import Refused, phrase
from server.ssh.keys import ModeratorKeys, load_host_key
from server.ssh.listener import Listener
from tests.support.ssh import FIRST_QUESTION, HOST, Session, limited, until

FAREWELL = phrase("Back in a minute.")


def another_listener(server):
    return Listener(
        server.hub, load_host_key(server.data_dir), ModeratorKeys(server.moderator_keys)
    )


async def is_let_in(reader):
    try:
        return (await reader.readline()).startswith(b"SSH-2.0-")
    except ConnectionError:
        return False


def can_bind(address):
    try:
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
            probe.bind((address, 0))
    except OSError:
        return False
    return True


many_addresses = pytest.mark.skipif(not can_bind("127.0.0.2"), reason="only one loopback address")


async def test_a_port_in_use_is_one_sentence(server):
    with pytest.raises(Refused, match=f"Port {server.port} is already in use"):
        await another_listener(server).start(HOST, server.port)


async def test_a_host_that_is_no_address_is_one_sentence(server):
    with pytest.raises(Refused, match="correct --host"):
        await another_listener(server).start("no..such", 0)


async def test_any_free_port_is_the_same_one_on_every_address(server, monkeypatch):
    hosts = [HOST, "::1" if can_bind("::1") else "127.0.0.2"]
    found = [socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM)[0] for host in hosts]

    async def resolve(host, port, **options):
        return [(*entry[:4], (entry[4][0], port, *entry[4][2:])) for entry in found]

    listener = another_listener(server)
    with monkeypatch.context() as patch:
        patch.setattr(asyncio.get_running_loop(), "getaddrinfo", resolve)
        await listener.start("both", 0)
    for host in hosts:
        reader, writer = await asyncio.open_connection(host, listener.port)
        assert await is_let_in(reader)
        writer.close()
    assert listener.venue.line() == f"ssh -p {listener.port} both"
    await listener.shutdown(FAREWELL)


@many_addresses
async def test_64_from_one_address_however_fast_they_come(server):
    sockets = await asyncio.gather(*(server.knock() for _ in range(80)))
    let_in = await asyncio.gather(*(is_let_in(reader) for reader, _ in sockets))
    assert sum(let_in) == 64

    refused = await server.run()
    assert (refused.status, "Too many connections" in refused.err) == (255, True)
    assert await is_let_in((await server.knock("127.0.0.2"))[0])

    sockets[let_in.index(True)][1].close()
    await until(lambda: server.listener.connections == 64)
    assert (await server.run()).status == 0


@limited(connections_per_address=1)
async def test_an_ipv6_subscriber_is_one_address(server):
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"]
    let_in = []
    for address in addresses:
        ours, theirs = socket.socketpair()
        transport, _ = await asyncio.get_running_loop().create_connection(
            asyncio.Protocol, sock=theirs
        )
        transport._extra["peername"] = (address, 1)
        server.listener._arrived(transport)
        reader, writer = await asyncio.open_connection(sock=ours)
        server.exits.callback(writer.close)
        let_in.append(await is_let_in(reader))
    assert let_in == [True, False, True]


@many_addresses
@limited(waiting_connections=8)
async def test_scanners_push_out_each_other_and_never_a_player(server):
    playing = await server.script()
    await playing.ask("help", "join")
    slow_to_start = await server.connect()
    for number in range(60):
        reader, _ = await server.knock(f"127.0.0.{2 + number % 3}")
        await is_let_in(reader)
        assert server.listener.waiting <= 8

    server.appoint("chief")
    await server.connect("mod", key="chief")
    await (await Session.open(slow_to_start)).wait_for("help")
    await playing.ask("name Anna", "Anna")


@limited(login_seconds=1.5)
async def test_whoever_starts_nothing_is_closed_and_holds_nothing(server):
    playing = await Session.open(await server.connect())
    silent, _ = await server.knock()
    no_channel = await server.script(options=("-N",))
    finished = await server.connect()
    await finished.run("nonsense")
    unstarted = await server.connect()
    await asyncssh.SSHClientChannel(unstarted, unstarted._loop, "", None, "", 999, 999)._open(
        b"session"
    )

    await silent.read()
    assert await no_channel.exited() == 255
    await until(lambda: server.listener.connections == 1)
    assert server.listener.events["dropped_idle"] == 4
    playing.channel.write(b"name Anna\n")
    await playing.wait_for("Anna")


@limited(packets_per_second=5000)
async def test_eight_channels_on_one_connection(server):
    connection = await server.connect()
    sessions = [await Session.open(connection) for _ in range(8)]
    with pytest.raises(asyncssh.ChannelOpenError, match="At most 8"):
        await Session.open(connection)
    sessions[0].channel.close()
    await until(lambda: server.listener.channels == 7)
    await (await Session.open(connection)).wait_for("help")


async def test_shutdown_tells_everyone_and_waits_for_nobody(server):
    script = await server.script()
    guest = await server.player("Bruno", await script.open_table())
    await guest.wait_for("Bruno")
    newcomer = await server.window()
    await newcomer.wait_for(FIRST_QUESTION)
    deaf = await server.connect()
    await (await Session.open(deaf)).wait_for("help")
    deaf._transport.pause_reading()
    await server.knock()

    lingering = await server.connect()
    told = await Session.open(lingering)

    shutdown = asyncio.create_task(server.listener.shutdown(FAREWELL))
    await told.wait_for("Back in a minute.")
    with pytest.raises(asyncssh.ChannelOpenError):
        await Session.open(lingering)
    await shutdown

    assert (server.listener.connections, len(server.hub.visitors)) == (0, 0)
    for client in (script, guest, newcomer):
        assert await client.exited() == 0
        assert client.text.count("Back in a minute.") == 1
    assert guest.restored
    assert newcomer.restored
    assert "torna." in guest.text
    with pytest.raises(ConnectionRefusedError):
        await server.knock()
