"""One table plays on while other clients do their worst. All on loopback, and all bounded."""

import asyncio
import gc
from contextlib import AsyncExitStack

from server.ssh.channel import Channel
from server.ssh.link import Link
from server.web.connection import HttpConnection
from server.web.visits import Visit
from tests.support.memory import Census
from tests.support.ssh import Session, loopback_server, until
from tests.support.web import knock, open_socket, open_tab, raw_socket, text_frame
from tui.app import TavolataApp

WAVES = 4


async def on_screen(server):
    connection = await server.connect()
    session = await Session.open(connection, term_type="xterm")
    await until(lambda: len(session.output) > 200)
    return connection, session


async def flood(server):
    _, session = await on_screen(server)
    for number in range(1000):
        session.channel.change_terminal_size(80 + number % 2, 24)
        session.channel.write(b"x\x7f")


async def stop_reading(server, code):
    connection = await server.connect(code)
    session = await Session.open(connection, window=2**31)
    await session.wait_for("Anna")
    connection._transport.pause_reading()
    session.channel.write(b"help\n" * 5000)


async def come_and_go(server, stop):
    while not stop.is_set():
        connection, _ = await on_screen(server)
        connection.abort()


async def misuse_the_page(server):
    _, slow = await knock(server)
    slow.write(b"GET / HTTP/1.1\r\nHost")
    for frames in (text_frame('{"ping":1}') * 50_000, text_frame('{"command":"help"}') * 50):
        _, writer = await raw_socket(server)
        writer.transport.pause_reading()
        writer.write(frames)
    await (await open_socket(server)).ws.send_str("[" * 4000)
    for _ in range(10):
        await (await open_tab(server)).close()


async def siege(server, code, meanwhile):
    """Everything at once for as long as `meanwhile` takes; then they all hang up."""
    others, stop = server.exits, asyncio.Event()
    async with AsyncExitStack() as server.exits:
        idlers = [server.knock() for _ in range(20)]
        churn = asyncio.create_task(come_and_go(server, stop))
        try:
            await asyncio.gather(
                *idlers, flood(server), stop_reading(server, code), misuse_the_page(server)
            )
            await meanwhile
        finally:
            stop.set()
            await churn
    server.exits = others


async def play_a_game(host):
    await host.open_table("saltacavallo speed=instant budget=0.20 stake=0.10")
    start = len(host.text)
    await host.ask("bot\nstart", "The game begins")
    while "The game is over" not in host.text[start:]:
        await host.ask("go\n" * 10 + "lang en", "English")
    await host.ask("leave", "You have left")


async def test_games_finish_under_siege_and_what_the_server_holds_levels_off(tmp_path):
    census = Census(HttpConnection, Visit, TavolataApp, Link, Channel)

    def alive(*kinds):
        gc.collect()
        return len(census.take(*kinds))

    async with loopback_server(tmp_path, away_seconds=0.01, heartbeat_seconds=1) as server:
        anna, bruno = await server.script("Anna"), await server.script("Bruno")
        besieged = await anna.open_table()
        held = []
        for _ in range(WAVES):
            await siege(server, besieged, play_a_game(bruno))
            await until(lambda: server.gateway.connections == server.hub.overview().players == 2)
            # A screen takes a moment to close, and aiohttp keeps a socket until its heartbeat.
            await until(lambda: not alive(HttpConnection, Visit, TavolataApp))
            await until(lambda: alive(Link, Channel) == 4)
            held.append(len(gc.get_objects()))
        # The first waves fill caches. One leaked screen alone would be more than this.
        assert held[-1] - held[-2] < 1500, held
        assert server.gateway.events["errors"] == 0
