"""Clients that are slow, silent or greedy."""

import socket

import pytest
from asyncssh import constants
from asyncssh.packet import String

from server.gateway.limits import GatewayLimits
from server.ssh import link
from server.ssh.limits import SshLimits
from tests.support.ssh import FIRST_QUESTION, Session, limited, until

HUGE_WINDOW = 2**31


def served(server):
    """The server's end of its one connection, and of its one channel."""
    (connection,) = server.gateway.admission.clients
    (channel,) = connection.channels
    return connection.link, channel


async def plain_session(server, **options):
    connection = await server.connect()
    session = await Session.open(connection, **options)
    await session.wait_for("help")
    return connection, session


@pytest.mark.parametrize(
    ("asked", "given"), [((0, 0), (80, 24)), ((2**31, 9999), (500, 200)), ((100, 0), (100, 24))]
)
async def test_the_terminal_size_is_clamped(server, asked, given):
    connection = await server.connect()
    session = await Session.open(connection, term_type="xterm", term_size=asked)
    await until(lambda: len(session.output) > 200)
    app = served(server)[1]._terminal._app
    assert app.size == given
    session.channel.change_terminal_size(90, 2**32 - 1)
    await until(lambda: app.size == (90, 200))


async def test_only_a_few_short_variables_are_kept(server):
    env = {f"JUNK{n}": "x" * 1000 for n in range(100)} | {"LANG": "en_GB." + "x" * 9000}
    await plain_session(server, env=env)
    ((name, value),) = served(server)[1]._chan.get_environment_bytes().items()
    assert (name, len(value)) == (b"LANG", 64)


async def test_a_tiny_packet_size_is_not_obeyed(server):
    await plain_session(server, max_pktsize=1)
    assert served(server)[1]._chan._send_pktsize > 100


async def test_a_write_is_one_packet_sent_without_delay(server):
    await plain_session(server)
    ours, channel = served(server)
    before = ours._send_seq
    channel.write(b"x")
    assert ours._send_seq == before + 1
    assert ours._transport.get_extra_info("socket").getsockopt(socket.SOL_TCP, socket.TCP_NODELAY)


@limited(keepalive_seconds=0.2)
async def test_a_quiet_peer_is_kept_alive_and_a_dead_one_is_noticed(server):
    connection, session = await plain_session(server)
    before = connection._recv_seq
    await until(lambda: connection._recv_seq >= before + 6)
    assert not session.closed
    connection._transport.pause_reading()
    await until(lambda: not server.gateway.connections and not server.hub.visitors)


def test_by_default_a_dead_peer_is_noticed_within_a_minute():
    assert SshLimits().keepalive_seconds * (link._MISSED_KEEPALIVES + 1) < 60


@limited(output_bytes=4096)
async def test_a_slow_screen_drops_frames_and_is_repainted(server):
    session = await Session.open(await server.connect(), term_type="xterm", window=1024)
    await until(lambda: len(session.output) > 200)
    session.channel.pause_reading()
    channel = served(server)[1]
    session.channel.write(b"\x0c" * 20 + b"Annunziata")
    await until(lambda: channel.congested)
    app = channel._terminal._app
    await until(lambda: "Annunziata" in "".join(app._framebuffer.picture.glyphs))
    waiting = channel._chan.get_write_buffer_size()
    session.channel.write(b"\x0c" * 20 + b"\r")
    await until(lambda: app.session.visitor.name == "Annunziata")
    assert channel._chan.get_write_buffer_size() == waiting

    session.channel.resume_reading()
    await session.wait_for("Annunziata")


@limited(output_bytes=4096, stalled_seconds=0.3)
async def test_a_window_that_is_never_read_is_closed_and_its_neighbour_is_not(server):
    connection, stuck = await plain_session(server, window=1024)
    neighbour = await Session.open(connection)
    stuck.channel.pause_reading()
    stuck.channel.write(b"help\n" * 100)
    await neighbour.wait_for("help")
    await until(lambda: len(server.hub.visitors) == 1)
    neighbour.channel.write(b"name Anna\n")
    await neighbour.wait_for("Anna")


@limited(stalled_seconds=0.5)
async def test_a_socket_that_is_never_read_holds_a_bounded_amount_and_is_dropped(server):
    connection, session = await plain_session(server, window=HUGE_WINDOW)
    ours, channel = served(server)
    connection._transport.pause_reading()
    session.channel.write(b"help\n" * 20_000)
    await until(lambda: channel.congested)
    assert ours._transport.get_write_buffer_size() < 2 * GatewayLimits().output_bytes
    await until(lambda: not server.gateway.connections and not server.hub.visitors)
    assert server.gateway.events["dropped_stalled"] == 1


@pytest.mark.parametrize("how", ["stops reading", "never finishes a key exchange"])
async def test_output_that_heeds_no_congestion_is_still_bounded(server, how):
    connection, _ = await plain_session(server, window=HUGE_WINDOW)
    ours, channel = served(server)
    connection._transport.pause_reading()
    if how != "stops reading":
        ours._send_kexinit()
    for _ in range(16):
        channel.write(bytes(1024 * 1024))
    await until(lambda: not server.gateway.connections)
    assert len(ours._deferred_packets) < 200


async def test_input_that_is_not_being_used_waits_at_the_sender(server):
    _, session = await plain_session(server, window=1024)
    session.channel.pause_reading()
    session.channel.write(b"help\n" * 200_000)
    channel = served(server)[1]
    await until(lambda: channel.congested)
    assert session.channel.get_write_buffer_size() > 800_000


@pytest.mark.parametrize("flood", ["resizes", "keys", "nothings"])
async def test_a_flood_slows_only_its_sender(server, flood):
    connection = await server.connect()
    flooder = await Session.open(connection, term_type="xterm")
    await until(lambda: len(flooder.output) > 200)
    ours, _ = served(server)
    for number in range(20_000):
        if flood == "resizes":
            flooder.channel.change_terminal_size(80 + number % 50, 24)
        elif flood == "keys":
            flooder.channel.write(b"x")
        else:
            connection.send_packet(constants.MSG_IGNORE, String(""))

    other = await server.window()
    await other.wait_for(FIRST_QUESTION)
    assert ours._recv_seq < 20_000
    assert not flooder.closed
